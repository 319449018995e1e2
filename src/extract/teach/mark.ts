import { groupBy, own, remember } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import { textsOf } from '../../core/row.ts';
import type { Extent } from '../../html/tree.ts';
import type { PageView } from '../../html/view.ts';
import type { Example, Lesson } from '../wrapper.ts';
import { routeOf } from '../spans/boxes.ts';
import { sourceExtent } from '../spans/offsets.ts';
import { type Span, spansOf } from '../spans/spans.ts';
import { listed, quoted } from '../wording.ts';
import { locate, type OpenRow } from './locate.ts';
import { keyOfSample, type FieldPlan, type MarkedPage, type MarkedRow } from './marked.ts';
import { nearestText, type Occurrence, occurrencesOf } from './occurrences.ts';
import { learnReading } from './value-rule.ts';

/** The words of this many rows are enough to tell data from delimiters. */
const DATA_ROWS = 20;
const MAX_REPORTED = 10;

/** An example, and how messages refer to it. */
export interface NamedExample extends Example {
  /** Such as `line 3`. */
  name: string;
  /** By column, where each value stands in the source, if the user pointed at it. */
  extents?: Record<string, Extent[]>;
}

export interface TaughtPage {
  name: string;
  view: PageView;
  examples: NamedExample[];
  /** For JSON, the list that the page sets out. */
  json?: Lesson['json'];
}

/** The examples, each value at the one place that it came from. */
export interface Marking {
  plans: FieldPlan[];
  pages: MarkedPage[];
  /** The row of each example. One that repeats an earlier example has none. */
  rows: Map<NamedExample, MarkedRow>;
}

const found = new WeakMap<PageView, Map<string, Occurrence[]>>();

export function occurrencesOn(view: PageView, value: string): Occurrence[] {
  return remember(
    remember(found, view, () => new Map()),
    value,
    () => occurrencesOf(view, value),
  );
}

/** The occurrences that were pointed at, or failing that, all. */
function pointedAt(occurrences: Occurrence[], mark?: number, extent?: Extent): Occurrence[] {
  if (mark === undefined && !extent) return occurrences;
  const hits = occurrences.filter((occurrence) => {
    const source = extent && sourceExtent(occurrence.span, occurrence);
    return source ? source.start < extent.end && extent.start < source.end : occurrence.span.open === mark;
  });
  return hits.length > 0 ? hits : occurrences;
}

function openRow(page: TaughtPage, example: NamedExample, columns: string[], complaints: (() => string)[]): OpenRow {
  const cells = new Map<string, Occurrence[][]>();
  for (const column of columns) {
    const cell = textsOf(own(example.values, column)).map((value, index) => {
      const occurrences = occurrencesOn(page.view, value);
      if (occurrences.length === 0) complaints.push(() => notFound(page, example, column, value));
      return pointedAt(occurrences, own(example.at, column)?.[index], own(example.extents, column)?.[index]);
    });
    if (cell.length > 0) cells.set(column, cell);
  }
  return { view: page.view, cells };
}

function notFound(page: TaughtPage, example: NamedExample, column: string, value: string): string {
  const nearest = nearestText(page.view, value);
  const hint = nearest ? `The nearest text is ${quoted(nearest)}.` : 'Nothing there is like it.';
  return `The example on ${example.name}, column ${quoted(column)}: ${quoted(value)} is not in ${page.name}. ${hint}`;
}

function placeOf({ box, text }: Span): string {
  return `${routeOf(box)} ${text}`;
}

/** Flags the occurrences that every page has, whatever its record is. */
function flagTemplate(rows: OpenRow[], columns: string[]): void {
  const places = new Map(
    rows.map(({ view }) => [
      view,
      new Set(
        spansOf(view)
          .filter(({ text }) => text.length < 100)
          .map(placeOf),
      ),
    ]),
  );
  for (const column of columns) {
    const firsts = rows.flatMap(({ cells }) => cells.get(column)?.[0]?.[0] ?? []);
    if (new Set(firsts.map(({ span, start, end }) => span.text.slice(start, end))).size < 2) continue;
    for (const occurrence of rows.flatMap(({ cells }) => cells.get(column)?.flat() ?? [])) {
      occurrence.isTemplate = [...places.values()].every((ofPage) => ofPage.has(placeOf(occurrence.span)));
    }
  }
}

function placesIn({ cells }: OpenRow): string {
  return [...cells.values()].flat(2).map(keyOfSample).join();
}

/** Finds each example's values on its page, and settles how each column is read. */
export function markPages(pages: TaughtPage[], columns: string[]): Marking {
  const complaints: (() => string)[] = [];
  const examples = pages.flatMap((page) =>
    page.examples.map((example) => ({ example, open: openRow(page, example, columns, complaints) })),
  );
  if (complaints.length > 0) {
    const shown = complaints.slice(0, MAX_REPORTED).map((complaint) => complaint());
    throw new InputError(`${listed(shown, complaints.length)}\nType each value as the page shows it.`);
  }
  const list = pages.some((page) => page.examples.length > 1);
  if (!list)
    flagTemplate(
      examples.map(({ open }) => open),
      columns,
    );
  locate(
    examples.map(({ open }) => open),
    columns,
    list,
  );
  const distinct = [...groupBy(examples, ({ open }) => placesIn(open)).values()].flatMap((same) => same.slice(0, 1));
  const rows = new Map(distinct.map(({ example }): [NamedExample, MarkedRow] => [example, new Map()]));
  const plans = columns.flatMap((name) => {
    const data = distinct
      .slice(0, DATA_ROWS)
      .flatMap(({ example }) =>
        columns.flatMap((other) => (other === name ? [] : textsOf(own(example.values, other)))),
      );
    const { reading, cells } = learnReading(
      distinct.map(({ open }) => open.cells.get(name)?.flat() ?? []),
      data.join(' '),
    );
    for (const [index, row] of [...rows.values()].entries()) if (cells[index]?.length) row.set(name, cells[index]);
    const firsts = cells.flatMap((cell) => cell[0]?.span ?? []);
    const many = distinct.some(({ example }) => Array.isArray(own(example.values, name)));
    return firsts.length > 0 ? { name, reading, many, shared: new Set(firsts).size < firsts.length } : [];
  });
  if (plans.every(({ shared }) => shared)) for (const plan of plans) plan.shared = false;
  const marked = pages.map(({ view, examples: ofPage }) => ({
    view,
    rows: ofPage.flatMap((example) => rows.get(example) ?? []),
  }));
  return { plans, pages: marked, rows };
}

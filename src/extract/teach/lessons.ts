import { best, commonest, groupBy, own } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import { type Row, textsOf, type Value } from '../../core/row.ts';
import { shareOf } from '../../core/statistics.ts';
import type { Page } from '../../html/page.ts';
import { collapse } from '../../html/text.ts';
import type { Extent } from '../../html/tree.ts';
import { marksOf, viewOf } from '../../html/view.ts';
import { pageForRules } from '../apply/wrapper.ts';
import type { Sample } from '../cues/kind.ts';
import { type JsonList, rankJsonLists } from '../json/list.ts';
import { isJson } from '../json/payload.ts';
import { jsonTableOn } from '../json/table.ts';
import { lineage } from '../spans/boxes.ts';
import { attributeExtent } from '../spans/offsets.ts';
import type { Example, Lesson } from '../wrapper.ts';
import { type Marking, type NamedExample, occurrencesOn, type TaughtPage } from './mark.ts';
import type { MarkedRow } from './marked.ts';
import { restorePage, abridgedSource } from './snapshot.ts';

/** Learning looks at every span of every page for every column, and the file keeps every page. */
export const LIMITS = { pages: 50, examples: 5000, columns: 100 };

/** This many examples tell which list of a JSON document is meant. */
const TELLING_EXAMPLES = 3;

/** A row as a person sees it on a page. */
export interface ExampleRow extends Example {
  /** How messages refer to it, such as `line 3`. */
  name?: string;
  /** By column, where each value stands in the page's source, if the user pointed at it. */
  extents?: Record<string, Extent[]>;
}

/** A page to learn from, with some or all of its records. */
export interface TeachingPage {
  page: Page;
  /** How messages refer to it. The default is its address. */
  name?: string;
  examples: ExampleRow[];
  /** For JSON: where its records are. The default is the list that holds the examples. */
  list?: JsonList | null;
}

function tidy(value: Value | undefined): Value {
  const texts = textsOf(value).map(collapse).filter(Boolean);
  return Array.isArray(value) && texts.length > 0 ? texts : (texts[0] ?? null);
}

function tidyExample(example: ExampleRow, index: number, columns: string[]): NamedExample[] {
  const cells = columns
    .map((column) => [column, tidy(own(example.values, column))] as const)
    .filter(([, value]) => value !== null);
  return cells.length > 0
    ? [{ ...example, name: example.name ?? `row ${index + 1}`, values: Object.fromEntries(cells) }]
    : [];
}

/** How many of some values a page holds, and half a point more if it holds them whole. */
function holding(page: Page, values: string[]): number {
  const found = values.map((value) => occurrencesOn(viewOf(page), value));
  const whole = shareOf(found, (occurrences) =>
    occurrences.some(({ span, start, end }) => end - start === span.text.length),
  );
  return found.filter(({ length }) => length > 0).length + whole / 2;
}

function textsIn(row: Row): string[] {
  return Object.values(row).flatMap((value) => textsOf(tidy(value)));
}

/** A document as a page to teach on. Of the lists in JSON it shows the one that holds the values, or was taught before. */
function pageToTeach(
  { page, list }: Pick<TeachingPage, 'page' | 'list'>,
  values: string[],
  lessons: Lesson[] = [],
): Page {
  if (list || values.length === 0 || !isJson(page)) return pageForRules({ lessons }, page, list);
  const whole: JsonList = { path: [], kind: 'one', headings: [], pageUrl: page.url };
  const shown = [...rankJsonLists(page), whole].map((each) => pageForRules({ lessons }, page, each));
  return best(shown, (each) => holding(each, values)) ?? page;
}

export function taughtPage(teaching: TeachingPage, columns: string[], lessons?: Lesson[]): TaughtPage {
  const examples = teaching.examples.flatMap((example, index) => tidyExample(example, index, columns));
  const page = pageToTeach(
    teaching,
    examples.slice(0, TELLING_EXAMPLES).flatMap(({ values }) => textsIn(values)),
    lessons,
  );
  const table = jsonTableOn(page);
  const json = table && { ...table.list, keys: table.keys, sources: {} };
  return { name: teaching.name ?? teaching.page.url, view: viewOf(page), examples, json };
}

/** Of several pages, the one that holds most of a row's values, whole if it can be. */
export function pageHolding<Given extends { page: Page }>(pages: Given[], row: Row): Given {
  const values = textsIn(row);
  const holder = best(pages, (given) => holding(pageToTeach(given, values), values));
  if (!holder) throw new InputError('Give at least one page to learn from.');
  return holder;
}

/** Whether a new example is a correction of an old one: they agree on a value that no other example has. */
function corrects(fresh: NamedExample, old: NamedExample, all: NamedExample[]): boolean {
  return Object.entries(fresh.values).some(([column, value]) => {
    const hasIt = (example: NamedExample): boolean => String(own(example.values, column)) === String(value);
    const isUnique = all.filter(hasIt).length === 2;
    return hasIt(old) && isUnique;
  });
}

/** The new pages with the old lessons. On a page that was taught before, a new example replaces the one that it corrects. */
export function withLessons(pages: TaughtPage[], lessons: Lesson[], list: boolean): TaughtPage[] {
  const old: TaughtPage[] = [];
  for (const lesson of lessons) {
    const view = viewOf(restorePage(lesson));
    const examples = lesson.examples.map((example, index) => ({
      ...example,
      name: `saved example ${index + 1} of ${lesson.name}`,
    }));
    const again = pages.find(
      (page) => page.view.text === view.text && marksOf(page.view).length === marksOf(view).length,
    );
    if (!again) {
      old.push({ name: lesson.name, view, examples, json: lesson.json });
      continue;
    }
    const all = [...examples, ...again.examples];
    const isUnique = (fresh: NamedExample): boolean =>
      Object.values(fresh.values)
        .flatMap(textsOf)
        .some((value) => occurrencesOn(view, value).length === 1);
    for (const example of examples) {
      const fresh = again.examples.find((each) => !list || (isUnique(each) && corrects(each, example, all)));
      if (fresh) fresh.values = { ...example.values, ...fresh.values };
      else again.examples.push(example);
    }
  }
  return [...pages, ...old];
}

/** By column, the key of the JSON under which most of its examples stand. */
function sourcesIn(rows: MarkedRow[], keys: string[]): Record<string, string> {
  const keyOf = ({ span }: Sample): string[] => {
    const cell = lineage(span.box).find(({ tag }) => tag === 'td');
    return cell ? keys.slice(cell.index, cell.index + 1) : [];
  };
  const byColumn = groupBy(
    rows.flatMap((row) => [...row]),
    ([column]) => column,
  );
  return Object.fromEntries(
    [...byColumn].map(([column, cells]) => [
      column,
      commonest(cells.flatMap(([, samples]) => samples.flatMap(keyOf))) ?? '',
    ]),
  );
}

/** What the wrapper keeps of a page: its examples, the places of those that were pointed at, and the page itself. */
export function lessonOf({ name, view, examples, json }: TaughtPage, { rows }: Marking): Lesson {
  const marked = examples.flatMap((example) => rows.get(example) ?? []);
  const samples = marked.flatMap((row) => [...row.values()].flat());
  const saved = examples.map((example) => {
    const marks = [...(rows.get(example) ?? [])].map(
      ([column, cell]) => [column, cell.map(({ span }) => span.open)] as const,
    );
    return { values: example.values, at: example.at || example.extents ? Object.fromEntries(marks) : undefined };
  });
  // The folder that a saved page was in is the user's own business.
  const url = view.page.url.startsWith('file:') ? `file:///${view.page.url.split('/').at(-1)}` : view.page.url;
  return {
    name: name.split(/[\\/]/).at(-1) || name,
    url,
    ...(json && { json: { ...json, sources: sourcesIn(marked, json.keys) } }),
    examples: saved,
    snapshot: abridgedSource(
      view.page,
      samples.flatMap(({ span }) => attributeExtent(span) ?? []),
    ),
  };
}

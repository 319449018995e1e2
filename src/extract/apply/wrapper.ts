import { own } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { type Sighting, textsOf, type Value } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { collapse } from '../../html/text.ts';
import { viewOf } from '../../html/view.ts';
import { type ColumnProfile, driftOf } from '../drift.ts';
import { fragmentOf, itemsOf, type JsonList, rankJsonLists } from '../json/list.ts';
import { isContainer, payloadIn } from '../json/payload.ts';
import { type JsonTable, jsonTableOn, listAsTablePage } from '../json/table.ts';
import { REDESIGNED, rediscover } from '../repair/rediscover.ts';
import type { Memory } from '../repair/repair.ts';
import type { PageRows, TaughtColumns } from '../template.ts';
import type { FieldRule, Lesson, RobustWrapper, Wrapper } from '../wrapper.ts';
import { type CueResult, readByCues } from './cues.ts';
import { absoluteLink, extentTaken, splitValue } from './cut.ts';
import { readByDelimiters } from './delimiters.ts';
import { valuesIn } from './layout.ts';
import { sightingsOf } from './sightings.ts';

/** A run over pages of ever new designs keeps this many repairs. */
const MAX_REPAIRS = 4;
const REKEYED =
  'A key that was taught is gone, and a new one has appeared. The answer was read by the cues that survive.';

/** What a wrapper made of a document. */
export interface WrapperRows extends PageRows {
  /** The wrapper, with the rules that a repair has learned. */
  taught: TaughtColumns;
  /** Its own rules found next to nothing. Whatever a repair found is no record if the page says that nothing matched. */
  isBare: boolean;
  /** Where the rules could not read the page, it has at least so many records. */
  fewest?: number;
  /** Where the cues found each value. */
  marked?: Pick<CueResult, 'rows' | 'plans'>;
}

/** What a wrapper remembers of its examples. */
export const memoryIn = memoize(({ columns, lessons }: Wrapper): Memory => {
  const rows = lessons.flatMap(({ examples }) => examples.map(({ values }) => values));
  const cellsOf = (column: string): string[][] =>
    rows.map((row) => textsOf(own(row, column))).filter(({ length }) => length > 0);
  return new Map(columns.map((column) => [column, cellsOf(column)]));
});

/** The list of JSON documents that a wrapper was taught on. */
export function jsonListIn(lessons: Lesson[]): Lesson['json'] {
  return lessons.find(({ json }) => json)?.json;
}

/**
 * The page that a wrapper's rules read. JSON is set out as a table, so that it is taught and read as any page is.
 * `known` is where its records are, if the caller knows.
 */
export function pageForRules({ lessons }: Pick<Wrapper, 'lessons'>, page: Page, known?: JsonList | null): Page {
  const payload = payloadIn(page);
  if (known?.kind !== 'markup' && !isContainer(payload)) return page;
  const taught = jsonListIn(lessons);
  const asTaught = taught && { ...taught, pageUrl: page.url };
  const list = known ?? (asTaught && itemsOf(payload, asTaught) ? asTaught : rankJsonLists(page)[0]);
  if (!list || list.kind === 'markup') return (list && fragmentOf(payload, list)) ?? page;
  // Cells without keys are called what they were called in teaching.
  return listAsTablePage(payload, { ...list, headings: (taught ?? list).headings });
}

/** Reads a list that the cues have lost as a discovered one is repaired, if its columns are whole values. */
function readRediscovered(
  { layouts: [layout], columns }: RobustWrapper,
  page: Page,
  terms: string[],
): Sighting[] | null {
  const isWhole = layout?.fields.every(
    ({ reading, shared }) => !shared && !(reading.attribute ?? reading.after ?? reading.before ?? reading.separators),
  );
  if (!layout?.list || !isWhole) return null;
  const profiles: ColumnProfile[] = layout.fields.map(({ name, known }) => ({ name, known, required: true }));
  const { rows, lost } = rediscover({ layouts: [], profiles }, page, { terms, background: [], hasResults: true });
  if (!rows || lost.length > 0) return null;
  return rows.sightings.map((sighting) => ({
    ...sighting,
    values: Object.fromEntries(columns.map((column) => [column, own(sighting.values, column) ?? null])),
  }));
}

function valueFrom(page: Page, cell: Value | undefined, { reading, many }: FieldRule): Value {
  const values = textsOf(cell).flatMap((written) => {
    const text = collapse(written);
    const part = extentTaken(text, reading);
    if (!part) return [];
    if (reading.spelling === 'absolute') return absoluteLink(page, text, reading.base);
    return splitValue(text.slice(part.start, part.end), reading);
  });
  return values.length > (many ? 0 : 1) ? values : (values[0] ?? null);
}

/**
 * A wrapper's rows from JSON, each value from the key that its examples had. Null if a key that they all had seems
 * to have been renamed, which is for the cues to find out.
 */
function readByKeys(
  { lessons, layouts, columns }: RobustWrapper,
  page: Page,
  { keys, items }: JsonTable,
): Sighting[] | null {
  const taught = lessons.flatMap(({ json }) => json ?? []);
  const fields = layouts.flatMap((layout) => layout.fields);
  const rules = columns.map((column) => ({
    column,
    field: fields.find(({ name }) => name === column),
    key: taught.map(({ sources }) => own(sources, column)).find((key) => key !== undefined && keys.includes(key)),
  }));
  const hasNewKey = keys.some((key) => !taught.some((lesson) => lesson.keys.includes(key)));
  if (taught.length === 0 || (hasNewKey && rules.some(({ field, key }) => field?.required && key === undefined)))
    return null;
  return items.map(({ cells, sighting }) => {
    const values = rules.map(({ column, field, key }) => [
      column,
      field && key ? valueFrom(page, cells.get(key), field) : null,
    ]);
    return { ...sighting, values: Object.fromEntries(values) };
  });
}

/** Reads a page by a wrapper's rules, verifies what it read, and repairs if it must. */
export function applyWrapper(taught: TaughtColumns, page: Page, terms: string[] = []): WrapperRows {
  const { wrapper, repairs } = taught;
  const table = jsonTableOn(page);
  if (table?.items.length === 0) return { sightings: [], fit: 'none', taught, isBare: true };
  const keyed = table && wrapper.kind === 'robust' && readByKeys(wrapper, page, table);
  if (keyed) return { sightings: keyed, fit: 'fits', taught, isBare: false };
  if (wrapper.kind === 'delimiters') {
    const rows = readByDelimiters(page, wrapper.delimiters);
    return { ...rows, taught, isBare: rows.fit === 'misfit' };
  }
  const layouts = [...wrapper.layouts, ...repairs.map(({ layout }) => layout)];
  const { fit, notice, rows, plans, layout, isBare, fewest } = readByCues(page, layouts, memoryIn(wrapper));
  const sightings = sightingsOf(viewOf(page), rows, plans, wrapper.columns);
  const hasMoved = fit === 'fits' && driftOf(valuesIn(sightings), wrapper.layouts[0]?.fields ?? []) === 'moved';
  const again = fit === 'misfit' || hasMoved ? readRediscovered(wrapper, page, terms) : null;
  if (again && again.length >= fewest) {
    const found = `${REDESIGNED}. The columns were found again by their names and values.`;
    return { sightings: again, fit: 'repaired', notice: found, taught, isBare };
  }
  if (hasMoved)
    return { sightings: [], fit: 'misfit', notice: `${REDESIGNED}: its columns have moved.`, taught, isBare };
  const earlier = repairs.find((repair) => repair.layout.fields === plans);
  const isRekeyed = fit === 'fits' && table !== undefined && jsonListIn(wrapper.lessons) !== undefined;
  const told = earlier?.notice ?? (isRekeyed ? REKEYED : undefined);
  const isKept = layout && notice && repairs.length < MAX_REPAIRS;
  return {
    sightings,
    ...(told ? { fit: 'repaired', notice: told } : { fit, notice }),
    taught: isKept ? { wrapper, repairs: [...repairs, { layout, notice }] } : taught,
    isBare,
    ...(fit === 'misfit' && { fewest }),
    marked: { rows, plans },
  };
}

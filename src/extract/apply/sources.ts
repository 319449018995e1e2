import { isDeepStrictEqual } from 'node:util';
import { best, own, remember } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { type Row, type Sighting, textsOf, type Value } from '../../core/row.ts';
import { shareOf } from '../../core/statistics.ts';
import type { Extent } from '../../html/tree.ts';
import { toName } from '../columns/names.ts';
import { offsetOfSpan, recordAt } from '../teach/second-opinion.ts';
import { restorePage } from '../teach/snapshot.ts';
import { columnsIn, type Layout, type Template } from '../template.ts';
import type { FieldRule, Wrapper } from '../wrapper.ts';
import { extentTaken, splitValue } from './cut.ts';
import { blankLayout, findRecordsBy, inTableNames } from './layout.ts';
import { applyWrapper, jsonListIn, type WrapperRows } from './wrapper.ts';

const LESSONS_COMPARED = 3;
/** A discovered column holds a taught one if it gives every example, and this share of the wrapper's other values. */
const LEAST_AGREEMENT = 0.5;

/** By taught column, how to get its value from a row that discovery gave. */
export type Sources = Map<string, Source>;

interface Source {
  copy: (values: Row) => Value;
  /** The share of the rows on the pages taught in which that gives what the wrapper does. */
  agreement: number;
}

/**
 * The place among `records` of each of a wrapper's rows, or -1 for a row that is in none. Null unless the two part the
 * page alike: most rows are in a record, none is in two, and no record has two.
 */
export function homesOf({ sightings, marked }: WrapperRows, records: Extent[]): number[] | null {
  const homes: number[] = [];
  for (const [index, { start }] of sightings.entries()) {
    const samples = marked?.plans.flatMap(({ name, shared }) => (shared ? [] : (marked.rows[index]?.get(name) ?? [])));
    const offsets = samples?.map(({ span }) => offsetOfSpan(span)) ?? [start];
    const [home = -1, another] = new Set(offsets.map((offset) => recordAt(records, offset)).filter((at) => at >= 0));
    if (another !== undefined) return null;
    homes.push(home);
  }
  const housed = homes.filter((home) => home >= 0);
  return housed.length * 2 > homes.length && new Set(housed).size === housed.length ? homes : null;
}

/**
 * The layouts of the pages that a wrapper was taught on, if its records are the ones that discovery finds there, so
 * that it only chooses their columns. These pages decide, so that all pages of a harvest are read in one way.
 */
export const layoutsTaughtBy = memoize((wrapper: Wrapper): Layout[] | null => {
  if (wrapper.records === 'one') return null;
  if (jsonListIn(wrapper.lessons)) return [];
  for (const lesson of wrapper.lessons) {
    const [page, blank] = [restorePage(lesson), blankLayout(null)];
    const found = findRecordsBy(blank, page, { terms: [], background: [], hasResults: true });
    if (homesOf(applyWrapper({ wrapper, repairs: [] }, page), found.sightings))
      return [inTableNames(found, blank, []).layout];
  }
  return null;
});

export function fieldOf(wrapper: Wrapper, column: string): FieldRule | undefined {
  return wrapper.kind === 'robust' ? wrapper.layouts[0]?.fields.find(({ name }) => name === column) : undefined;
}

function asValue(texts: string[], field: FieldRule | undefined): Value {
  return texts.length > (field?.many ? 0 : 1) ? texts : (texts[0] ?? null);
}

/** The ways in which a taught value may come from a discovered one: whole, as its part, or as a link from the site's root. */
function waysOf(field: FieldRule | undefined): ((text: string) => string[])[] {
  const part = (text: string): string[] => {
    const extent = field && extentTaken(text, field.reading);
    return extent ? splitValue(text.slice(extent.start, extent.end), field.reading) : [];
  };
  return [(text) => [text], part, (text) => [text.replace(/^\w+:\/\/[^/]*/, '')]];
}

/** The rows of the pages taught, each with the row that the layouts give for the same record. */
function pairsOf(layouts: Layout[], wrapper: Wrapper): { taught: Row; found: Row; isExample: boolean }[] {
  return wrapper.lessons.slice(0, LESSONS_COMPARED).flatMap((lesson) => {
    const page = restorePage(lesson);
    const rows = applyWrapper({ wrapper, repairs: [] }, page);
    const isExample = (row: Row): boolean =>
      lesson.examples.some(({ values }) =>
        wrapper.columns.every((column) => isDeepStrictEqual(textsOf(own(values, column)), textsOf(own(row, column)))),
      );
    return layouts.flatMap((layout) => {
      const found = findRecordsBy({ ...layout, json: null }, page, { terms: [], background: [], hasResults: false });
      const { sightings } = inTableNames(found, layout, layouts);
      return (homesOf(rows, sightings) ?? []).flatMap((home, index) => {
        const [taught, record] = [rows.sightings[index]?.values, sightings[home]];
        return taught && record ? { taught, found: record.values, isExample: isExample(taught) } : [];
      });
    });
  });
}

function findSources({ layouts }: Template, wrapper: Wrapper): Sources {
  if (!layoutsTaughtBy(wrapper))
    return new Map(
      wrapper.columns.map((column) => [column, { copy: (values) => own(values, column) ?? null, agreement: 1 }]),
    );
  const pairs = pairsOf(layouts, wrapper);
  const sources: Sources = new Map();
  for (const column of wrapper.columns) {
    const field = fieldOf(wrapper, column);
    const filled = pairs.filter(({ taught }) => textsOf(own(taught, column)).length > 0);
    const candidates = waysOf(field).flatMap((way) =>
      columnsIn({ layouts }).map((name) => {
        const copy = (values: Row): Value => asValue(textsOf(own(values, name)).flatMap(way), field);
        const agrees = ({ taught, found }: (typeof pairs)[number]): boolean =>
          isDeepStrictEqual(copy(found), own(taught, column));
        const isSound =
          pairs.every((pair) => !pair.isExample || agrees(pair)) && shareOf(filled, agrees) >= LEAST_AGREEMENT;
        return { copy, agreement: isSound ? shareOf(pairs, agrees) : 0 };
      }),
    );
    const source = best(candidates, ({ agreement }) => agreement);
    if (source?.agreement) sources.set(column, source);
  }
  return sources;
}

const knownSources = memoize((_wrapper: Wrapper) => new Map<string, Sources>());

/** For each taught column that a discovered one holds on the pages taught, how to get it from there. */
export function sourcesOf(template: Template, wrapper: Wrapper): Sources {
  const key = JSON.stringify(template.layouts.map(({ names }) => names));
  return remember(knownSources(wrapper), key, () => findSources(template, wrapper));
}

/** A sighting with the taught columns that its own values give: by their sources, or else by their names and labels. */
export function withCopies(sighting: Sighting, wrapper: Wrapper, sources: Sources): Sighting {
  const byLabel = (column: string): Value => {
    const field = fieldOf(wrapper, column);
    if (field?.reading.attribute) return null;
    const names = [column, ...(field?.naming.labels ?? [])].map(toName);
    const [, value] = Object.entries(sighting.values).find(([name]) => names.includes(toName(name))) ?? [];
    const [, part] = waysOf(field);
    return asValue(
      textsOf(value).flatMap((text) => part?.(text) ?? []),
      field,
    );
  };
  const cells = wrapper.columns.map((column) => [
    column,
    sources.get(column)?.copy(sighting.values) ?? byLabel(column),
  ]);
  return { ...sighting, taught: Object.fromEntries(cells) };
}

import { isDeepStrictEqual } from 'node:util';
import { own, remember } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import type { Row, Sighting, Value } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import { viewOf } from '../../html/view.ts';
import { LIKELY, rankLists } from '../choice/choose.ts';
import { jsonTableOn } from '../json/table.ts';
import { offsetOf, recordAt, rowsIn } from '../teach/second-opinion.ts';
import { restorePage } from '../teach/snapshot.ts';
import { type Applied, columnsIn, type Layout, type TaughtColumns, type Template } from '../template.ts';
import type { Wrapper } from '../wrapper.ts';
import { blankLayout, findRecordsBy, inTableNames, type LayoutEvidence } from './layout.ts';
import { sightingsOf } from './sightings.ts';
import { applyWrapper, jsonListIn, pageForRules, type WrapperRows } from './wrapper.ts';

const LESSONS_COMPARED = 3;
const PASSED_OVER = 'The wrapper passed over some records of the list. They were taken in: check their values.';

/**
 * The place among `records` of each of a wrapper's rows, or -1 for a row that is in none. Null unless the two part the
 * page alike: most rows are in a record, none is in two, and no record has two.
 */
function homesOf({ sightings, marked }: WrapperRows, records: Extent[]): number[] | null {
  const homes: number[] = [];
  for (const [index, { start }] of sightings.entries()) {
    const samples = marked?.plans.flatMap(({ name, shared }) => (shared ? [] : (marked.rows[index]?.get(name) ?? [])));
    const offsets = samples?.map(({ span }) => offsetOf(span)) ?? [start];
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

function findSources({ layouts }: Template, wrapper: Wrapper): Map<string, string> {
  if (!layoutsTaughtBy(wrapper)) return new Map(wrapper.columns.map((column) => [column, column]));
  const pairs = wrapper.lessons.slice(0, LESSONS_COMPARED).flatMap((lesson) => {
    const page = restorePage(lesson);
    const rows = applyWrapper({ wrapper, repairs: [] }, page);
    return layouts.flatMap((layout) => {
      const found = findRecordsBy({ ...layout, json: null }, page, { terms: [], background: [], hasResults: false });
      const { sightings } = inTableNames(found, layout, layouts);
      return (
        homesOf(rows, sightings)?.flatMap((home, index) =>
          home < 0 ? [] : { taught: rows.sightings[index], found: sightings[home] },
        ) ?? []
      );
    });
  });
  const columnIn = (side: 'taught' | 'found', name: string): Value[] =>
    pairs.map((pair) => own(pair[side]?.values, name) ?? null);
  return new Map(
    wrapper.columns.flatMap((column): [string, string][] => {
      const values = columnIn('taught', column);
      const [source, another] = columnsIn({ layouts }).filter((name) =>
        isDeepStrictEqual(columnIn('found', name), values),
      );
      return source && !another && values.some(Boolean) ? [[column, source]] : [];
    }),
  );
}

const knownSources = memoize((_wrapper: Wrapper) => new Map<string, Map<string, string>>());

/** By taught column, the discovered one that holds the same on the pages taught, where one does. */
export function sourcesOf(template: Template, wrapper: Wrapper): Map<string, string> {
  const key = JSON.stringify(template.layouts.map(({ names }) => names));
  return remember(knownSources(wrapper), key, () => findSources(template, wrapper));
}

/** A sighting with those of the taught columns that are copies of discovered ones. */
export function withCopies(sighting: Sighting, { columns }: Wrapper, sources: Map<string, string>): Sighting {
  const cells = columns.map((column) => [column, own(sighting.values, sources.get(column) ?? '') ?? null]);
  return { ...sighting, taught: Object.fromEntries(cells) };
}

/** The taught values of records that the wrapper passed over: in each, the texts most like those of its neighbours. */
function valuesOfPassedOver(wanted: number[], records: Extent[], { marked, taught }: WrapperRows, page: Page): Row[] {
  const { wrapper } = taught;
  const blank = Object.fromEntries(wrapper.columns.map((column) => [column, null]));
  const fields = wrapper.kind === 'robust' ? wrapper.layouts[0]?.fields : undefined;
  if (!marked || !fields || wanted.length === 0) return wanted.map(() => blank);
  const view = viewOf(page);
  const single = fields.filter(({ many, shared }) => !many && !shared);
  return rowsIn(wanted, records, { view, rows: marked.rows }, single).map(
    (row) => (row.size > 0 && sightingsOf(view, [row], single, wrapper.columns)[0]?.values) || blank,
  );
}

/** The discovered records, each with its taught columns, and any that only the wrapper finds. Null if they disagree. */
function join(discovered: Sighting[], rows: WrapperRows, page: Page): Pick<Applied, 'sightings' | 'notice'> | null {
  const records = jsonTableOn(page)?.items.map(({ sighting }) => sighting) ?? discovered;
  const homes = records.length === discovered.length ? homesOf(rows, records) : null;
  if (!homes) return null;
  const taught = new Map(homes.map((home, index) => [home, rows.sightings[index]?.values]));
  const passedOver = [...records.keys()].filter((at) => !taught.has(at));
  for (const [index, values] of valuesOfPassedOver(passedOver, records, rows, page).entries())
    taught.set(passedOver[index] ?? -1, values);
  const homeless = rows.sightings.filter((_sighting, index) => homes[index] === -1);
  const sightings = [
    ...discovered.map((sighting, at) => ({ ...sighting, taught: taught.get(at) })),
    ...homeless.map(alone),
  ];
  sightings.sort((one, other) => one.start - other.start);
  const isTakenIn = passedOver.some((at) => Object.values(taught.get(at) ?? {}).some(Boolean));
  return { sightings, notice: isTakenIn || (passedOver.length > 0 && !rows.marked) ? PASSED_OVER : undefined };
}

function alone(sighting: Sighting): Sighting {
  return { ...sighting, taught: sighting.values };
}

/**
 * Gives each record that the layouts `found` its taught columns. Which records there are does not change. Where the
 * wrapper parts a page in another way than discovery does, its own rows are the records.
 */
export function withTaughtColumns(
  known: Template,
  taught: TaughtColumns,
  found: Applied,
  document: Page,
  { terms, background }: LayoutEvidence,
): Applied {
  const page = pageForRules(taught.wrapper, document, found.template.layouts.find(({ json }) => json)?.json);
  const rows = applyWrapper(taught, page, terms);
  const isChanged = rows.fit === 'misfit' || rows.fit === 'repaired';
  // A harvest meets forms, refusals and error pages too. They have no list, changed or not, and are judged elsewhere.
  if (isChanged && taught.wrapper.records === 'list' && rows.sightings.length < 2 && found.sightings.length === 0) {
    const hasList = (rankLists(page, terms, new Set(background))[0]?.presence ?? 0) >= LIKELY;
    if (!hasList) return { sightings: [], fit: 'none', template: known, outdates: false };
  }
  // Where the cues have lost their hold, as on a page with an empty column, layouts that passed their check are surer.
  const sources = isChanged && found.sightings.length > 0 ? sourcesOf(found.template, taught.wrapper) : null;
  if (sources?.size === taught.wrapper.columns.length && found.sightings.length >= rows.sightings.length)
    return { ...found, sightings: found.sightings.map((each) => withCopies(each, taught.wrapper, sources)) };
  const joined = join(found.sightings, rows, page);
  const { template, outdates } = joined ? found : { template: known, outdates: false };
  return {
    sightings: joined?.sightings ?? rows.sightings.map(alone),
    fit: joined?.notice ? 'repaired' : rows.fit,
    notice: [rows.notice, joined?.notice].filter(Boolean).join(' ') || undefined,
    template: rows.taught === taught ? template : { ...template, taught: rows.taught },
    outdates,
  };
}

import { memoize } from '../../core/memoize.ts';
import type { Row, Sighting } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import { LIKELY, rankLists } from '../choice/choose.ts';
import { NO_LIST, readList } from '../discover/list.ts';
import { recordExtentsOn } from '../json/table.ts';
import { viewOf } from '../../html/view.ts';
import { offsetOf, recordAt, rowsIn } from '../teach/second-opinion.ts';
import { restorePage } from '../teach/snapshot.ts';
import type { Applied, TaughtColumns, Template } from '../template.ts';
import type { Wrapper } from '../wrapper.ts';
import type { LayoutEvidence } from './layout.ts';
import { sightingsOf } from './sightings.ts';
import { applyWrapper, pageForRules, type WrapperRows } from './wrapper.ts';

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
 * Whether a wrapper's records are the ones that discovery finds, so that it only chooses their columns. The pages that
 * it was taught on decide, so that all pages of a harvest are read in one way.
 */
export const sharesRecords = memoize((wrapper: Wrapper): boolean => {
  const sharesOn = (page: Page): boolean => {
    const { sightings } = readList(NO_LIST, page, { terms: [], background: [], hasResults: true });
    return homesOf(applyWrapper({ wrapper, repairs: [] }, page), sightings) !== null;
  };
  return wrapper.records === 'list' && wrapper.lessons.some((lesson) => lesson.json || sharesOn(restorePage(lesson)));
});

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
  const records = recordExtentsOn(page) ?? discovered;
  const homes = records.length === discovered.length ? homesOf(rows, records) : null;
  if (!homes) return null;
  const taught = new Map(homes.map((home, index) => [home, rows.sightings[index]?.values]));
  const passedOver = [...records.keys()].filter((at) => !taught.has(at));
  for (const [index, values] of valuesOfPassedOver(passedOver, records, rows, page).entries())
    taught.set(passedOver[index] ?? -1, values);
  const own = rows.sightings.filter((_sighting, index) => homes[index] === -1);
  const sightings = [...discovered.map((sighting, at) => ({ ...sighting, taught: taught.get(at) })), ...own.map(alone)];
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

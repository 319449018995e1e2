import { evenSample } from '../../../core/collections.ts';
import type { Coverage, Gap } from '../../../core/coverage.ts';
import { counted, figure } from '../../../core/describe.ts';
import { Interruption } from '../../../core/errors.ts';
import { isSameSetting, type Query, settingOf } from '../../../core/query.ts';
import type { Row } from '../../../core/row.ts';
import type { Cursor } from '../../../core/source.ts';
import { DAY } from '../../../core/values/calendar.ts';
import type { PageFacts } from '../../../coverage/index.ts';
import { createAnchorIndex } from '../../../identity/anchor-index.ts';
import { chosenIn } from '../../../identity/options.ts';
import { anchorsOf, type Identifiable } from '../../../identity/rule.ts';
import type { Planner } from '../../../plan/index.ts';
import { inTransaction } from '../../../store/connection.ts';
import { carryLinked } from '../../../store/linked.ts';
import { type PageHead, readPage, type StoredPage } from '../../../store/pages.ts';
import { allValuesOf, putRecords, readRecords } from '../../../store/records.ts';
import { eachRecord, linkOfRecord } from '../../links/detail-pages.ts';
import type { HarvestSettings } from '../../options.ts';
import { identifyingRow } from '../../run/evidence.ts';
import type { Lists } from '../../run/finished.ts';
import { inList } from '../../run/journal.ts';
import { followPlan, type Workings } from '../../run/loop.ts';
import { type NewOnly, ruleOf, type Run } from '../../state.ts';
import { areFalling, instantsIn, sortFieldsOf } from './ways.ts';

/** A record may be published some days after the date that it bears. */
const LATE_DAYS = 7;
const MOST_SORTS_TRIED = 6;

/** What the run lends to the search for new rows. */
export interface NewOnlyHooks {
  beforeAsking: (lists: Lists) => Promise<void>;
  /** A planner for all that lies within some limits. */
  newPlanner(stored: PageFacts[], bounds: HarvestSettings['bounds']): Planner;
}

/** What a search for new rows has done. */
export interface NewRowSearch {
  /** What was read, each as a phrase. */
  looked: string[];
  found: number;
  /** By how much the site's own count has risen. */
  expected: number;
  /** That count, where the site states it. */
  total: number | null;
  lost: PageHead[];
  /** A way was followed to its end, and found no fewer rows than were expected. */
  isSound: boolean;
}

const FULL_REFRESH = 'Leave out --new-only for a full refresh.';

/** Which rows the run before has, and the latest day in each of its columns of dates. */
async function knownRows({ scope }: Workings, before: Run, { dated }: NewOnly) {
  const [rule, index, latest] = [ruleOf(before.state), createAnchorIndex(), new Map<string, number>()];
  for await (const records of readRecords({ ...scope, run: before.run })) {
    for (const record of records) for (const anchor of anchorsOf(rule, record)) index.add(anchor, record.number);
    for (const column of dated) {
      const past = (instantsIn(records.map(allValuesOf), column) ?? []).filter((time) => time <= Date.now() + DAY);
      latest.set(column, Math.max(latest.get(column) ?? -Infinity, ...past));
    }
  }
  return { latest, isNew: (row: Identifiable): boolean => index.find(anchorsOf(rule, row)).length === 0 };
}

/** Gives new rows the options that they were found under, in the columns that the table has for those. */
async function fillOptions({ scope, state }: Workings, before: Run): Promise<void> {
  state.optionColumns = before.state.optionColumns;
  const columns = (state.optionColumns ?? []).flatMap(({ field: name, column }) =>
    (state.start?.outline.fields ?? []).flatMap((field) => (field.name === name ? { field, column } : [])),
  );
  for await (const record of columns.length > 0 ? eachRecord(scope) : []) {
    const { query } = await readPage(scope, record.page);
    const options = Object.fromEntries(columns.map(({ field, column }) => [column, chosenIn(query, field)]));
    await putRecords(scope, [{ ...record, options }]);
  }
}

function gapsOf({ looked, found, expected, lost, isSound }: NewRowSearch): Gap[] {
  const gaps = lost.map(({ query, pageNumber, answer }): Gap => {
    const reason = `Page ${pageNumber} could not be read. ${answer.message ?? answer.diagnosis ?? ''}`.trim();
    return { query, reason, size: null, advice: 'The same command, without --refresh, tries it again.' };
  });
  if (isSound) return gaps;
  const reason =
    looked.length > 0
      ? `The site’s count has risen by ${figure(expected)}, but ${figure(found)} came where new rows were looked for.`
      : 'No cheap way to them was followed to its end.';
  const size = expected > found ? expected - found : null;
  return [...gaps, { query: {}, name: 'the new rows', reason, size, advice: FULL_REFRESH }];
}

/** The verdict of a run that looked only for new rows. The gaps of the runs that it adds to are its own too. */
function newOnlyCoverage(ways: NewOnly, findings: NewRowSearch): Coverage {
  const { looked, found, expected, total } = findings;
  const gaps = [...gapsOf(findings), ...ways.gaps, ...ways.linkGaps];
  const count = expected > 0 ? `has risen by ${figure(expected)}` : 'has not risen';
  const basis = [
    `Only new rows were looked for${looked.length > 0 ? `, in ${looked.join(', and in ')}` : ''}.`,
    `That gave ${counted(found, 'new row')}${total === null ? '' : `, and the site’s own count ${count}`}.`,
    `Changes and removals elsewhere were last looked for on ${ways.since.slice(0, 10)}.`,
  ].join(' ');
  const verdict = gaps.length > 0 ? 'incomplete' : 'estimated';
  return { verdict, complete: false, estimate: null, interval: null, basis, scope: null, gaps, newOnly: true };
}

/** Reads the parts of a site where its new rows are. It proves nothing of the rest, so no row is removed. */
export async function readNewRows(
  workings: Workings,
  before: Run,
  ways: NewOnly,
  hooks: NewOnlyHooks,
): Promise<{ planner: Lists; stop: Interruption | null }> {
  const { options, scope, state, session, site, collector, journal } = workings;
  const { latest, isNew } = await knownRows(workings, before, ways);
  const findings: NewRowSearch = { looked: [], found: 0, expected: 0, total: null, lost: [], isSound: false };
  const lists: Lists = { coverage: () => newOnlyCoverage(ways, findings), covers: () => null, slices: () => [] };
  const rowsOf = ({ answer, sightings }: StoredPage): Row[] => inList(answer, sightings).map(identifyingRow);

  async function fetchPage(query: Query, cursor: Cursor | null): Promise<StoredPage> {
    session.throwIfStopped();
    await hooks.beforeAsking(lists);
    const fetched = await site.ask({ ask: 'page', query, cursor }, journal.countOf(query, cursor?.page ?? 1));
    const { page, added } = await collector.add(fetched.page, fetched.response);
    journal.add(page);
    const [records, { requests }] = [collector.count, session];
    options.onProgress?.({ phase: 'exhaustive', records, requests, remaining: null, query, added, slices: () => [] });
    return page;
  }

  /** Goes on from a page to the list's end, or to a page that has nothing new if the newest come first. */
  async function readOn(first: StoredPage, toEnd: boolean): Promise<void> {
    const hasNews = ({ answer, sightings }: StoredPage): boolean =>
      inList(answer, sightings).some((seen) => isNew({ ...seen, values: identifyingRow(seen), detail: false }));
    let page = first;
    while (page.answer.next && (toEnd || hasNews(page))) page = await fetchPage(page.query, page.answer.next);
    if (page.answer.kind !== 'results' && page.answer.kind !== 'empty') findings.lost.push(page);
  }

  /** The first page of a search in an order that the site offers, if one puts the latest date first. */
  async function sortedByDate(query: Query): Promise<StoredPage | null> {
    const sorts = sortFieldsOf(state.start?.outline.fields ?? []).flatMap((field) =>
      (field.choices ?? [])
        .filter(({ setting }) => !isSameSetting(setting, settingOf(query, field)))
        .map(({ setting }): Query => ({ [field.name]: setting })),
    );
    for (const sort of ways.sort ? [ways.sort] : evenSample(sorts, MOST_SORTS_TRIED)) {
      const page = await fetchPage({ ...query, ...sort }, null);
      const isNewestFirst = (column: string): boolean => {
        const instants = instantsIn(rowsOf(page), column) ?? [];
        const falls = areFalling(instants) || new Set(instants).size === 1;
        return falls && Math.max(...instants) >= (latest.get(column) ?? Infinity);
      };
      if (!ways.dated.some(isNewestFirst)) continue;
      ways.sort = sort;
      return page;
    }
    return null;
  }

  /** Each way reads what it can, and says what that was. Null if it does not apply. */
  const waysFrom = (heads: StoredPage[]): (() => Promise<string | null>)[] => {
    const what = heads.length === 1 ? 'the list' : `each of ${heads.length} lists`;
    const fromTop = async (pages: StoredPage[], order: string): Promise<string> => {
      for (const page of pages) await readOn(page, false);
      return `the top of ${what}, ${order}, down to a page with no new row`;
    };
    return [
      async () => (ways.order === 'newest' ? fromTop(heads, `which has the highest ${ways.orderedBy} first`) : null),
      async () => {
        if (ways.order !== 'oldest') return null;
        for (const list of ways.lists) {
          let page = await fetchPage(list.query, list.end);
          // Rows that have gone move the old end forward.
          while (page.pageNumber > 1 && rowsOf(page).every((values) => isNew({ values, detail: false })))
            page = await fetchPage(list.query, { page: page.pageNumber - 1 });
          for (let cursor = page.answer.next; cursor; cursor = page.answer.next) {
            page = await fetchPage(list.query, cursor);
            if (page.answer.next) list.end = cursor;
          }
          await readOn(page, true);
        }
        return `the end of ${what}, which has the highest ${ways.orderedBy} last`;
      },
      async () => {
        const pages: StoredPage[] = [];
        for (const { query } of ways.dated.length > 0 ? heads : []) {
          const page = await sortedByDate(query);
          if (!page) return null;
          pages.push(page);
        }
        return pages.length > 0 ? fromTop(pages, 'sorted with the latest date first') : null;
      },
      async () => {
        const newest = ways.dateField && latest.get(ways.dateField.column);
        if (!ways.dateField || !newest || newest === -Infinity) return null;
        const min = new Date(newest - LATE_DAYS * DAY).toISOString().slice(0, 10);
        const bounds = [{ field: ways.dateField.name, min, max: null }];
        const { planner, stop } = await followPlan(workings, {
          newPlanner: (stored) => hooks.newPlanner(stored, bounds),
          beforeAsking: () => hooks.beforeAsking(lists),
        });
        if (stop) throw stop;
        return planner.coverage().verdict === 'incomplete'
          ? null
          : `the search with "${ways.dateField.label}" set to ${min}`;
      },
      async () =>
        ways.order === 'unknown' && findings.total !== null ? fromTop(heads, 'whose order is not known') : null,
    ];
  };

  async function search(): Promise<void> {
    const heads: StoredPage[] = [];
    for (const { query } of ways.lists) heads.push(await fetchPage(query, null));
    const totals = heads.map(({ answer: { total } }) => (total?.precision === 'exact' ? total.count : null));
    const growth = ways.lists.map(({ total }, at) => (total === null ? 0 : (totals[at] ?? total) - total));
    findings.expected = Math.max(0, ...growth);
    findings.total = totals.length > 0 && !totals.includes(null) ? Math.max(...totals.map(Number)) : null;
    for (const way of waysFrom(heads)) {
      const looked = await way();
      if (looked === null) continue;
      findings.looked.push(looked);
      findings.found = 0;
      for await (const record of eachRecord(scope)) findings.found += Number(isNew(record));
      findings.isSound = findings.found >= findings.expected;
      if (findings.isSound) break;
    }
    // Rows that were counted and not found are still owed by the next run.
    for (const [at, list] of ways.lists.entries())
      if (list.total !== null) list.total += Math.min(growth[at] ?? 0, findings.isSound ? Infinity : findings.found);
  }

  await inTransaction(scope, (transaction) => carryLinked(transaction, before.run));
  const stop = await search().then(
    () => null,
    (error: unknown) => (error instanceof Interruption ? error : Promise.reject(error)),
  );
  if (state.stale) while (await collector.settle('final'));
  // A few pages say less of what tells records apart than the full run did.
  if (state.recipe.columns.learned?.names.join() === before.state.recipe.columns.learned?.names.join())
    state.recipe.identity = before.state.recipe.identity;
  await fillOptions(workings, before);
  for await (const record of ways.linkGaps.length > 0 ? eachRecord(scope) : [])
    ways.linkGaps = ways.linkGaps.filter(({ name }) => name !== linkOfRecord(record));
  if (!stop) state.planned = { coverage: lists.coverage() };
  return { planner: lists, stop };
}

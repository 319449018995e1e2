import { remember } from '../../core/collections.ts';
import { queryKey } from '../../core/query.ts';
import type { ProofCheck } from '../../coverage/index.ts';
import { type AnchorIndex, createAnchorIndex, filingOf } from '../../identity/anchor-index.ts';
import { learnPassingParts } from '../../identity/learn.ts';
import { type IdentityRule, isSameRecord } from '../../identity/rule.ts';
import { closestFirst, predecessorOf, ruleAcrossRuns } from '../../identity/successor.ts';
import { restoreRun } from '../../store/archive.ts';
import { addChanges, type Change, deleteChanges } from '../../store/changes.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, readPageHeads } from '../../store/pages.ts';
import {
  deleteRecords,
  idOf,
  putRecords,
  readRecords,
  readRecordsByNumber,
  type StoredRecord,
} from '../../store/records.ts';
import type { ChangeCounts } from '../report.ts';
import { loadEvidence } from '../run/evidence.ts';
import { optionColumnsOf, ruleOf, type RunState } from '../state.ts';
import { findDrift, type Pairs } from './column-changes.ts';
import { keyOf, type PagePlace, startConfirming } from './confirm.ts';
import { keepDetailNames } from './detail-names.ts';
import { COPY_RUN, earlierRecords } from './earlier.ts';
import { differencesOf, inFull, keepDetailColumns, readInBoth, readsPagesAlike, withLastPage } from './extras.ts';

/** Two runs of a harvest, and what the later one has shown. */
export interface RunPair {
  before: RunState;
  now: RunState;
  /** The records that the later run has seen. */
  count: number;
  areBothComplete: boolean;
  /** How much of a search the later run is sure to hold. */
  covers: ProofCheck['covers'];
}

interface Comparison {
  /** Where the earlier records lie, as the present rules read them. */
  earlierScope: Scope;
  rule: IdentityRule;
  /** Over the earlier run's records. */
  index: AnchorIndex;
  /** The earlier records that have a successor, with its number. */
  claimed: Map<number, number>;
  /** A record as the successor of an earlier one. */
  succeed: (record: StoredRecord, earlier: StoredRecord) => StoredRecord;
  firstSeen: (earlier: StoredRecord) => string | undefined;
  /** Whether an earlier record would have been seen again, were it still there. */
  isGone: (record: StoredRecord) => Promise<boolean>;
}

/** The columns of options that may differ between the runs by what was asked, and not by what the site holds. */
function unsureOptionsOf({ before, now, areBothComplete }: RunPair): string[] {
  const isSure = (name: string): boolean =>
    areBothComplete &&
    [before, now].every((run) => run.optionColumns?.some(({ column, isAlwaysSet }) => column === name && isAlwaysSet));
  return [before, now].flatMap(optionColumnsOf).filter((column) => !isSure(column));
}

async function startComparison(scope: Scope, pair: RunPair, earlierScope: Scope): Promise<Comparison> {
  const { before, now, covers } = pair;
  const earlierRun = { ...scope, run: scope.run - 1 };
  const fields = now.start?.outline.fields ?? [];
  const evidence = [
    ...(await loadEvidence(earlierRun, before.evidence, fields)),
    ...(await loadEvidence(scope, now.evidence, fields)),
  ];
  const acrossRuns = ruleAcrossRuns(ruleOf(before), ruleOf(now), learnPassingParts(evidence));
  const rule = { ...acrossRuns, volatile: [...acrossRuns.volatile, ...unsureOptionsOf(pair)] };
  const index = createAnchorIndex();
  for await (const records of readRecords(earlierScope)) {
    for (const record of records)
      for (const anchor of filingOf(index, rule, record).filed) index.add(anchor, record.number);
  }
  // A record is often first seen in a search that is cut short, and later in one that is read to its end.
  const inCoveredSearch: boolean[] = [];
  const untestedLists = new Map<string, Set<number>>();
  const times = new Map<number, string>();
  for await (const { id, query, numbers, fetchedAt } of readPageHeads(earlierRun)) {
    times.set(id, fetchedAt);
    const cover = numbers.length > 0 ? covers(query) : null;
    if (cover === 'all') for (const number of numbers) inCoveredSearch[number] = true;
    else if (cover) for (const number of numbers) remember(untestedLists, queryKey(query), () => new Set()).add(number);
  }
  const coveredPages = new Map<number, boolean>();
  const isGone = async ({ number, page, carried }: StoredRecord): Promise<boolean> => {
    // The last rows of a list that may have a cap can slide out of sight. Those before one that is still there cannot.
    for (const rows of Array.from(untestedLists.values(), (list) => [...list])) {
      const lastKept = rows.findLastIndex((row) => claimed.has(row));
      for (const row of rows.slice(0, lastKept + 1)) inCoveredSearch[row] = true;
    }
    untestedLists.clear();
    if (!carried) return inCoveredSearch[number] ?? false;
    const gone = coveredPages.get(page) ?? covers((await readPage(scope, page)).query) === 'all';
    coveredPages.set(page, gone);
    return gone;
  };
  const [claimed, keepsPages] = [new Map<number, number>(), readsPagesAlike(before, now)];
  const firstSeen = (earlier: StoredRecord): string | undefined => earlier.firstSeen ?? times.get(earlier.page);
  const succeed: Comparison['succeed'] = (record, earlier) => {
    claimed.set(earlier.number, record.number);
    return {
      ...(keepsPages ? withLastPage(record, earlier) : record),
      inheritedId: idOf(earlier),
      firstSeen: firstSeen(earlier),
    };
  };
  return { earlierScope, rule, index, claimed, succeed, firstSeen, isGone };
}

/** For each record, the earlier ones that are filed under its anchors. */
async function withCandidates(
  { earlierScope, rule, index, claimed }: Comparison,
  records: StoredRecord[],
): Promise<[StoredRecord, StoredRecord[]][]> {
  const found = records.map((record) =>
    index.find(filingOf(index, rule, record).sought).filter((number) => !claimed.has(number)),
  );
  const loaded = await readRecordsByNumber(earlierScope, [...new Set(found.flat())]);
  const byNumber = new Map(loaded.map((record) => [record.number, record]));
  return records.map((record, at) => [
    record,
    closestFirst(
      record,
      (found[at] ?? []).flatMap((number) => byNumber.get(number) ?? []),
    ),
  ]);
}

/** The records that can only be one earlier record. */
async function* plainPairs(scope: Scope, comparison: Comparison): Pairs {
  for await (const records of readRecords(scope)) {
    for (const [record, [earlier, another]] of await withCandidates(comparison, records)) {
      if (earlier && !another) yield readInBoth(earlier, record);
    }
  }
}

/** Gives unchanged records their old ids. They go first, so that no changed look-alike takes one. */
async function linkUnchanged(scope: Scope, comparison: Comparison): Promise<void> {
  const { rule, claimed } = comparison;
  for await (const records of readRecords(scope)) {
    const linked = (await withCandidates(comparison, records)).map(([record, candidates]) => {
      const same = candidates.find(
        (earlier) =>
          !claimed.has(earlier.number) &&
          isSameRecord(rule, earlier, record) &&
          Object.keys(differencesOf(rule, earlier, record)).length === 0,
      );
      return same ? comparison.succeed(record, same) : { ...record, inheritedId: null, firstSeen: null };
    });
    await putRecords(scope, linked);
  }
}

/** The other records of the run, each as changed or added. */
async function* linkChanged(scope: Scope, comparison: Comparison): AsyncGenerator<Change[]> {
  const { rule, claimed, isGone } = comparison;
  for await (const records of readRecords(scope)) {
    const changes: Change[] = [];
    for (const [record, candidates] of await withCandidates(
      comparison,
      records.filter(({ inheritedId }) => !inheritedId),
    )) {
      const open = [];
      for (const earlier of candidates)
        if (!claimed.has(earlier.number)) open.push({ record: earlier, gone: await isGone(earlier) });
      const earlier = predecessorOf(rule, record, open);
      const successor = earlier ? comparison.succeed(record, earlier) : record;
      if (earlier) await putRecords(scope, [successor]);
      const old = earlier ? differencesOf(rule, earlier, record) : {};
      // With a wrapper, what has changed may be in no column that is shown.
      if (earlier && record.taught && Object.keys(old).length === 0) continue;
      changes.push({
        kind: earlier ? 'changed' : 'added',
        id: idOf(earlier ?? record),
        values: inFull(successor).values,
        old,
      });
    }
    yield changes;
  }
}

/**
 * Gives the run's records the ids that they had before, and stores what was added, changed and removed. `rechecks` are the
 * pages to ask for again before some more of the unconfirmed records can be called removed.
 */
export async function compareRuns(
  scope: Scope,
  given: RunPair,
): Promise<{ counts: ChangeCounts; rechecks: PagePlace[] }> {
  await deleteRecords(scope, 'carried');
  await deleteChanges(scope);
  const earlierRun = { ...scope, run: scope.run - 1 };
  await restoreRun(earlierRun);
  const earlier = await earlierRecords(earlierRun, given.before, given.now);
  const pair = { ...given, before: earlier.state };
  const comparison = await startComparison(scope, pair, earlier.scope);
  await keepDetailNames(scope, plainPairs(scope, comparison), pair.before, pair.now);
  const { columns, ignored, tokens } = await findDrift(plainPairs(scope, comparison), pair.before);
  if (readsPagesAlike(pair.before, pair.now)) keepDetailColumns(pair.before, pair.now);
  const { rule } = comparison;
  // Without a link or key, a record is filed under all of its values, and must be looked up in the same way.
  if (rule.byLink || rule.key !== null || rule.givenKey.length > 0) {
    comparison.rule = {
      ...rule,
      volatile: [...rule.volatile, ...ignored],
      volatileParts: [...rule.volatileParts, ...tokens],
    };
  }
  const counts: ChangeCounts = { added: 0, changed: 0, removed: 0, unconfirmed: 0, columns };
  const note = async (changes: Change[]): Promise<void> => {
    await addChanges(scope, counts.added + counts.changed + counts.removed, changes);
    for (const { kind } of changes) counts[kind]++;
  };

  await linkUnchanged(scope, comparison);
  for await (const changes of linkChanged(scope, comparison)) await note(changes);

  const rechecks = new Map<string, PagePlace>();
  let pagesToConfirm: Awaited<ReturnType<typeof startConfirming>> | undefined;
  const isConfirmed = async ({ number }: StoredRecord): Promise<boolean> => {
    const pages = (pagesToConfirm ??= await startConfirming(scope, comparison.claimed))(number);
    for (const page of pages) rechecks.set(keyOf(page), page);
    return pages.length === 0;
  };
  for await (const records of readRecords(comparison.earlierScope)) {
    const [removed, carried]: [Change[], StoredRecord[]] = [[], []];
    for (const record of records.filter(({ number }) => !comparison.claimed.has(number))) {
      const id = idOf(record);
      if ((await comparison.isGone(record)) && (await isConfirmed(record)))
        removed.push({ kind: 'removed', id, values: inFull(record).values, old: {} });
      else
        carried.push({
          ...record,
          number: pair.count + counts.unconfirmed++,
          inheritedId: id,
          carried: true,
          firstSeen: comparison.firstSeen(record),
        });
    }
    await note(removed);
    await putRecords(scope, carried);
  }
  await deleteRecords({ ...scope, run: COPY_RUN }, 'all');
  return { counts, rechecks: [...rechecks.values()] };
}

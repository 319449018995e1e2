import { filingOf } from '../../identity/anchor-index.ts';
import { isSameRecord } from '../../identity/rule.ts';
import { closestFirst, predecessorOf } from '../../identity/successor.ts';
import { restoreRun } from '../../store/archive.ts';
import { addChanges, type Change, deleteChanges } from '../../store/changes.ts';
import type { Scope } from '../../store/connection.ts';
import { readLinked } from '../../store/linked.ts';
import { readPage } from '../../store/pages.ts';
import {
  deleteRecords,
  idOf,
  putRecords,
  readRecords,
  readRecordsByNumber,
  type StoredRecord,
} from '../../store/records.ts';
import { pageKeyOf } from '../links/detail-pages.ts';
import type { ChangeCounts } from '../report.ts';
import type { RunState } from '../state.ts';
import { type Comparison, type RunPair, startComparison, textBesideLink } from './comparison.ts';
import { keyOfPlace, type PagePlace, startConfirming } from './confirm.ts';
import { type ColumnDrift, findDrift, type Pairs } from './column-changes.ts';
import { keepDetailNames } from './detail-names.ts';
import { COPY_RUN, earlierRecords } from './earlier.ts';
import { changeOf, keepDetailColumns, readInBoth, readsPagesAlike, respelled, wholeChange } from './extras.ts';

/** For each record, the earlier ones that are filed under its anchors. */
async function withCandidates(
  { earlierScope, filing, index, claimed, spellings }: Comparison,
  records: StoredRecord[],
  find = (record: StoredRecord) => index.find(filingOf(index, filing, record).sought),
): Promise<[StoredRecord, StoredRecord[]][]> {
  const found = records.map((record) => find(record).filter((number) => !claimed.has(number)));
  const loaded = await readRecordsByNumber(earlierScope, [...new Set(found.flat())]);
  const byNumber = new Map(loaded.map((record) => [record.number, record]));
  return records.map((record, at) => [
    record,
    closestFirst(
      record,
      (found[at] ?? []).flatMap((number) => byNumber.get(number) ?? []),
    ).map((earlier) => (spellings ? respelled(earlier, record, spellings) : earlier)),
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
          !claimed.has(earlier.number) && isSameRecord(rule, earlier, record) && !changeOf(rule, earlier, record),
      );
      return same ? comparison.succeed(record, same) : { ...record, inheritedId: null, firstSeen: null };
    });
    await putRecords(scope, linked);
  }
}

/** The earlier record that has gone from its address, and that a record is in all else. */
async function movedFrom(comparison: Comparison, record: StoredRecord): Promise<StoredRecord | null> {
  const find = () => comparison.lookAlikes.find([textBesideLink(comparison.filing, record)]);
  const alike = (await withCandidates(comparison, [record], find)).flatMap(([, earlier]) => earlier);
  for (const earlier of alike)
    if (!changeOf(comparison.rule, earlier, record) && (await comparison.isGone(earlier))) return earlier;
  return null;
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
      const earlier = predecessorOf(rule, record, open) ?? (await movedFrom(comparison, record));
      const successor = earlier ? comparison.succeed(record, earlier) : record;
      if (earlier) await putRecords(scope, [successor]);
      const change = earlier ? changeOf(rule, earlier, successor) : wholeChange('added', record);
      if (change) changes.push(change);
    }
    yield changes;
  }
}

async function fetchTimeOf(scope: Scope, record: StoredRecord, page: 'list' | 'detail'): Promise<string> {
  const link = page === 'detail' && pageKeyOf(record);
  return ((link && (await readLinked(scope, link))) || (await readPage(scope, record.page))).fetchedAt;
}

const designsOf = ({ recipe }: RunState): number => recipe.list.learned?.layouts.length ?? 0;

/** What a comparison has found, besides the changes that it has stored. */
export interface Compared {
  counts: ChangeCounts;
  emptied: ColumnDrift['emptied'];
  /** The pages to ask for again before some more of the unconfirmed records can be called removed. */
  rechecks: PagePlace[];
}

/** Gives the run's records the ids that they had before, and stores what was added, changed and removed. */
export async function compareRuns(scope: Scope, given: RunPair): Promise<Compared> {
  await deleteRecords(scope, 'carried');
  await deleteChanges(scope);
  const earlierRun = { ...scope, run: scope.run - 1 };
  await restoreRun(earlierRun);
  const earlier = await earlierRecords(earlierRun, given.before, given.now);
  const pair = { ...given, before: earlier.state };
  const comparison = await startComparison(scope, pair, earlier.scope);
  await keepDetailNames(scope, plainPairs(scope, comparison), pair.before, pair.now);
  const { rule, haveLinksMoved, counterparts } = comparison;
  const { columns, ignored, tokens, spellings, emptied } = await findDrift(plainPairs(scope, comparison), {
    before: pair.before,
    rule,
    haveLinksMoved,
    isRedesigned: designsOf(pair.now) > designsOf(given.before),
    knownRestless: pair.knownRestless,
    counterparts,
    fetchTimes: async (old, record, page) => [
      await fetchTimeOf(earlierRun, old, page),
      await fetchTimeOf(scope, record, page),
    ],
    askAgain: (record, page) => pair.askAgain(scope, record, page),
  });
  if (readsPagesAlike(pair.before, pair.now)) keepDetailColumns(pair.before, pair.now);
  const partsOf = (column: string): string[] =>
    [...rule.volatileParts, ...tokens].flatMap((entry) => (entry.column === column ? entry.parts : []));
  const volatileParts = [...rule.volatileParts, ...tokens].map(({ column }) => ({ column, parts: partsOf(column) }));
  comparison.rule = { ...rule, volatile: [...rule.volatile, ...ignored], volatileParts };
  comparison.spellings = spellings;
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
    for (const page of pages) rechecks.set(keyOfPlace(page), page);
    return pages.length === 0;
  };
  for await (const records of readRecords(comparison.earlierScope)) {
    const [removed, carried]: [Change[], StoredRecord[]] = [[], []];
    for (const record of records.filter(({ number }) => !comparison.claimed.has(number))) {
      const id = idOf(record);
      if ((await comparison.isGone(record)) && (await isConfirmed(record)))
        removed.push(wholeChange('removed', record));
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
  return { counts, emptied, rechecks: [...rechecks.values()] };
}

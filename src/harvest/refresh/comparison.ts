import { remember } from '../../core/collections.ts';
import { queryKey } from '../../core/query.ts';
import type { ProofCheck } from '../../coverage/index.ts';
import { type AnchorIndex, createAnchorIndex, filingOf } from '../../identity/anchor-index.ts';
import { learnPassingParts } from '../../identity/learn.ts';
import { type IdentityRule, wholeText } from '../../identity/rule.ts';
import { ruleAcrossRuns } from '../../identity/successor.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, readPageHeads } from '../../store/pages.ts';
import { idOf, readRecords, type StoredRecord } from '../../store/records.ts';
import { loadEvidence } from '../run/evidence.ts';
import { optionColumnsOf, ruleOf, type RunState } from '../state.ts';
import type { ColumnDrift } from './column-changes.ts';
import { type Bridge, bridgeOf, sampleCounterparts } from './counterparts.ts';
import { readsPagesAlike, withLastPage } from './extras.ts';
import { withoutRowNumbers } from './renumbering.ts';
import type { AskAgain } from './restless.ts';

// What is known of the earlier run before any record is matched: where its records are filed, and which would be seen again.

/** More records than this that differ only in their links are not compared, each with each. */
const MOST_LOOK_ALIKES = 5;

/** Two runs of a harvest, and what the later one has shown. */
export interface RunPair {
  before: RunState;
  now: RunState;
  /** The records that the later run has seen. */
  count: number;
  areBothComplete: boolean;
  /** How much of a search the later run is sure to hold. */
  covers: ProofCheck['covers'];
  askAgain: AskAgain;
  /** What an earlier comparison of the two found. A run that is only read again cannot ask the site. */
  knownRestless: string[];
}

export interface Comparison extends Bridge {
  /** Where the earlier records lie, as the present rules read them. */
  earlierScope: Scope;
  /** Over the earlier run's records. */
  index: AnchorIndex;
  /** The earlier records that have a successor, with its number. */
  claimed: Map<number, number>;
  /** The same by all but their links, where those alone tell records apart. */
  lookAlikes: AnchorIndex;
  /** How the columns are spelled, once that is known. */
  spellings?: ColumnDrift['spellings'];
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

export function textBesideLink(filing: IdentityRule, { values }: StoredRecord): string {
  return wholeText(filing, { ...values, url: null });
}

export async function startComparison(scope: Scope, pair: RunPair, earlierScope: Scope): Promise<Comparison> {
  const { before, now, covers } = pair;
  const earlierRun = { ...scope, run: scope.run - 1 };
  const fields = now.start?.outline.fields ?? [];
  const evidence = [
    ...(await loadEvidence(earlierRun, before.evidence, fields)),
    ...(await loadEvidence(scope, now.evidence, fields)),
  ];
  const learned = ruleAcrossRuns(ruleOf(before), ruleOf(now), learnPassingParts(evidence));
  const acrossRuns = await withoutRowNumbers(learned, evidence, [earlierScope, scope]);
  const bridge = bridgeOf(
    { ...acrossRuns, volatile: [...acrossRuns.volatile, ...unsureOptionsOf(pair)] },
    await sampleCounterparts(earlierScope, scope),
  );
  const [{ filing }, index, lookAlikes] = [bridge, createAnchorIndex(), createAnchorIndex()];
  for await (const records of readRecords(earlierScope)) {
    for (const record of records) {
      for (const anchor of filingOf(index, filing, record).filed) index.add(anchor, record.number);
      const text = filing.byLink && filing.key === null ? textBesideLink(filing, record) : '';
      if (text && lookAlikes.find([text]).length < MOST_LOOK_ALIKES) lookAlikes.add(text, record.number);
    }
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
      ...(now.newOnly && { options: earlier.options }),
      inheritedId: idOf(earlier),
      firstSeen: firstSeen(earlier),
    };
  };
  return { ...bridge, earlierScope, index, lookAlikes, claimed, succeed, firstSeen, isGone };
}

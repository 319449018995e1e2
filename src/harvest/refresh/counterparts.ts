import { groupBy, own } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { shareOf } from '../../core/statistics.ts';
import { type IdentityRule, stableText } from '../../identity/rule.ts';
import type { Scope } from '../../store/connection.ts';
import { countRecords, readRecords } from '../../store/records.ts';
import { mayBeSame } from './spelling.ts';

// After a redesign a record's link, the names of its columns and the spelling of its values may all be new. What is
// left to know it by is that it shares more texts with one earlier record than with any other.

const RECORDS_SAMPLED = 200;
/** A text that more of the sampled records have is a category, and leads to no one record. */
const RARE = 5;
/** A column is no longer as it was if fewer than this share of the records have their earlier text in it. */
const LEAST_STEADY = 0.5;
/** Links that have moved leave next to none as they were. New records that resemble old ones may lower the share too. */
const LEAST_STEADY_LINKS = 0.2;

/** The values of one record in two runs. */
export type RowPair = [earlier: Row, now: Row];

const textsIn = (row: Row): string[] => [
  ...new Set(Object.values(row).flatMap((value) => textsOf(value).map((text) => text.toLowerCase()))),
];

/** A row with the one earlier row that is most like it. Between several, the values that may be respelled decide. */
function pairOf(row: Row, closest: Row[]): RowPair[] {
  const likeness = (old: Row): number =>
    textsIn(row).filter((text) => textsIn(old).some((other) => mayBeSame(other, text))).length;
  const [first, second] = closest
    .map((old) => ({ old, score: closest.length > 1 ? likeness(old) : 0 }))
    .sort((one, other) => other.score - one.score);
  return first && first.score !== second?.score && closest.length <= RARE ? [[first.old, row]] : [];
}

/** Some of a run's rows with their earlier selves, by no rule of identity. None if most have no such self. */
export async function sampleCounterparts(earlier: Scope, scope: Scope): Promise<RowPair[]> {
  const count = await countRecords(scope);
  const stride = Math.ceil(count / RECORDS_SAMPLED);
  const sample: { row: Row; texts: Set<string>; shared: number; closest: Row[] }[] = [];
  for await (const records of readRecords(scope)) {
    for (const { number, values: row, carried, detail } of records)
      if (number % stride === 0 && !carried && !detail)
        sample.push({ row, texts: new Set(textsIn(row)), shared: 0, closest: [] });
  }
  const holders = groupBy(
    sample.flatMap((sampled) => [...sampled.texts].map((text) => ({ text, sampled }))),
    ({ text }) => text,
  );
  for (const [text, all] of holders) if (all.length > RARE) holders.delete(text);
  let earlierCount = 0;
  for await (const records of readRecords(earlier)) {
    earlierCount += records.length;
    for (const { values } of records) {
      const texts = textsIn(values);
      for (const sampled of new Set(texts.flatMap((text) => holders.get(text)?.map((it) => it.sampled) ?? []))) {
        const shared = texts.filter((text) => sampled.texts.has(text)).length;
        if (shared > sampled.shared) Object.assign(sampled, { shared, closest: [] });
        if (shared === sampled.shared && sampled.closest.length <= RARE) sampled.closest.push(values);
      }
    }
  }
  const pairs = sample.flatMap(({ row, closest }) => pairOf(row, closest));
  // A run that has read little may have only new records, which are merely like some old ones.
  return 3 * count >= earlierCount && 3 * pairs.length >= Math.min(sample.length, earlierCount / stride) ? pairs : [];
}

/** How records are found again in the run before. */
export interface Bridge {
  /** Tells whether two records are one, and what differs. */
  rule: IdentityRule;
  /** Gives the texts under which both runs file a record. It leaves out the columns that are no longer as they were. */
  filing: IdentityRule;
  haveLinksMoved: boolean;
  counterparts: RowPair[];
}

/** The rule without a link or key that has not lasted, and with another key where one has. */
export function bridgeOf(given: IdentityRule, pairs: RowPair[]): Bridge {
  const cells = (column: string): [string, string][] =>
    pairs
      .map(([old, row]): [string, string] => [
        stableText(given, column, own(old, column)),
        stableText(given, column, own(row, column)),
      ])
      .filter(([old, text]) => old || text);
  const isSteady = (column: string, least = LEAST_STEADY): boolean =>
    cells(column).length === 0 || shareOf(cells(column), ([old, text]) => old === text) >= least;
  const columns = [...new Set(pairs.flat().flatMap((row) => Object.keys(row)))];
  const unsteady = columns.filter((column) => !isSteady(column));
  // A key that has other values is other records'. One that is respelled, or no longer shown, says nothing.
  const isSpent = (column: string): boolean =>
    unsteady.includes(column) && shareOf(cells(column), ([old, text]) => !text || mayBeSame(old, text)) > LEAST_STEADY;
  const haveLinksMoved = !isSteady('url', LEAST_STEADY_LINKS);
  const isUnique = (column: string): boolean =>
    column !== 'url' &&
    !unsteady.includes(column) &&
    new Set(cells(column).flatMap(([, text]) => text || [])).size === pairs.length;
  const hasSpentKey = given.key !== null && isSpent(given.key);
  const needsKey = hasSpentKey || (given.key === null && haveLinksMoved);
  const rule: IdentityRule = {
    ...given,
    byLink: given.byLink && !haveLinksMoved,
    key: needsKey ? (columns.find(isUnique) ?? given.key) : given.key,
    volatile: haveLinksMoved ? [...given.volatile, 'url'] : given.volatile,
  };
  const filing = {
    ...rule,
    key: rule.key !== null && isSpent(rule.key) ? null : rule.key,
    givenKey: rule.givenKey.some(isSpent) ? [] : rule.givenKey,
    volatile: [...rule.volatile, ...unsteady],
  };
  return { rule, filing, haveLinksMoved, counterparts: pairs };
}

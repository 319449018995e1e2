import { createAnchorIndex } from '../../identity/anchor-index.ts';
import { countsRows, numberIn } from '../../identity/explain.ts';
import { type EvidencePage, featuresAcrossRows } from '../../identity/features.ts';
import { chooseKey } from '../../identity/learn.ts';
import { type IdentityRule, stableText, wholeText } from '../../identity/rule.ts';
import type { Scope } from '../../store/connection.ts';
import { readRecords, type StoredRecord } from '../../store/records.ts';

// Within one run, "No." 1, 2, 3 may be the records' own numbers or only their places. Two runs can tell: a place moves
// when a row is added above it.

/** Two records may exchange their values, but this many do not move along by the same step. */
const FEWEST_MOVED = 3;
/** The share of the records that follow the one before. Searches and groups break the count. */
const IN_TURN = 0.7;

/** Whether records that are otherwise as they were have moved along in a column that counts. */
async function hasMovedAlong(column: string, rule: IdentityRule, earlier: Scope, scope: Scope): Promise<boolean> {
  const others = { ...rule, volatile: [...rule.volatile, column] };
  const countOf = ({ values }: StoredRecord): number => numberIn(stableText(rule, column, values[column]));
  const counts = createAnchorIndex();
  let [rows, inTurn, lowest, last] = [0, 0, Infinity, 0];
  for await (const records of readRecords(earlier)) {
    for (const record of records.filter((each) => !each.carried && Number.isInteger(countOf(each)))) {
      counts.add(wholeText(others, record.values), countOf(record));
      inTurn += Number(Math.abs(countOf(record) - last) === 1);
      [rows, lowest, last] = [rows + 1, Math.min(lowest, countOf(record)), countOf(record)];
    }
  }
  // Places start at the first, and follow one another. Years and fees, which may all rise by one step too, do not.
  if (lowest > 1 || inTurn < IN_TURN * rows) return false;
  const moved = new Map<number, number>();
  for await (const records of readRecords(scope)) {
    for (const record of records) {
      const [count, another] = counts.find([wholeText(others, record.values)]);
      const step = count === undefined || another !== undefined ? 0 : countOf(record) - count;
      if (step) moved.set(step, (moved.get(step) ?? 0) + 1);
    }
  }
  return [...moved.values()].some((records) => records >= FEWEST_MOVED);
}

/** The rule without the columns that two runs show to number the rows, and with another key if one of them was the key. */
export async function withoutRowNumbers(
  given: IdentityRule,
  evidence: EvidencePage[],
  [earlier, scope]: [Scope, Scope],
): Promise<IdentityRule> {
  const features = featuresAcrossRows(evidence);
  let rule = given;
  for (const { column } of features.filter((feature) => feature.part === null && countsRows(feature))) {
    if ([...rule.volatile, ...rule.givenKey].includes(column)) continue;
    if (!(await hasMovedAlong(column, rule, earlier, scope))) continue;
    rule = { ...rule, volatile: [...rule.volatile, column] };
    if (rule.key === column) rule.key = chooseKey(rule, features, evidence);
  }
  return rule;
}

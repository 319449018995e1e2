import { isDeepStrictEqual } from 'node:util';
import type { Row } from '../core/row.ts';
import {
  areMarkedApart,
  type Identifiable,
  compareRows,
  givenKeyOf,
  type IdentityRule,
  identifyingLink,
} from './rule.ts';

/** The rule for telling whether a record has changed between two runs. */
export function ruleAcrossRuns(
  before: IdentityRule,
  now: IdentityRule,
  passingParts: IdentityRule['volatileParts'],
): IdentityRule {
  const volatile = [before, now].flatMap((rule) => rule.volatile.filter((column) => !rule.drifting.includes(column)));
  const allParts = [...before.volatileParts, ...now.volatileParts, ...passingParts];
  return {
    ...now,
    // A run that saw few rows has little to choose a key by.
    key: before.key ?? now.key,
    volatile,
    volatileParts: [...new Set(allParts.map(({ column }) => column))].map((column) => ({
      column,
      parts: allParts.flatMap((entry) => (entry.column === column ? entry.parts : [])),
    })),
  };
}

/** The earlier values of the columns in which a record has changed. */
export function changedValues(rule: IdentityRule, before: Identifiable, now: Identifiable): Row {
  // A record's own page spells values its own way, which is no change.
  if (before.detail !== now.detail) return {};
  const blank = Object.fromEntries(Object.keys({ ...before.values, ...now.values }).map((column) => [column, null]));
  const { conflicting, oneSided } = compareRows(rule, { ...blank, ...before.values }, { ...blank, ...now.values });
  return Object.fromEntries([...conflicting, ...oneSided].map((column) => [column, before.values[column] ?? null]));
}

/** Earlier records, with those first that were found under the same options and marks as a record. A mark may not last. */
export function closestFirst<Earlier extends Identifiable>(now: Identifiable, earlier: Earlier[]): Earlier[] {
  const distanceOf = (record: Earlier): number =>
    Number(areMarkedApart(now, record)) + Number(!isDeepStrictEqual(now.options, record.options));
  return earlier.length < 2 ? earlier : earlier.toSorted((left, right) => distanceOf(left) - distanceOf(right));
}

/**
 * Of the earlier records that share a link or key with a record and differ from it, the one that it replaces.
 * Where only a key is shared and most else differs, the key may have been reused: the earlier record must be gone.
 */
export function predecessorOf<Earlier extends Identifiable>(
  rule: IdentityRule,
  now: Identifiable,
  earlier: { record: Earlier; gone: boolean }[],
): Earlier | null {
  const link = identifyingLink(rule, now.values);
  const given = givenKeyOf(rule, now);
  let best: { record: Earlier; score: number } | null = null;
  for (const { record, gone } of earlier) {
    const { agreeing, conflicting, oneSided } = compareRows(rule, record.values, now.values);
    const otherLink = identifyingLink(rule, record.values);
    const sameLink = link !== '' && link === otherLink;
    const sameKey = rule.key !== null && agreeing.includes(rule.key);
    const likeness = agreeing.length - conflicting.length;
    const isAlike = conflicting.length + oneSided.length === 0;
    const isGiven = given !== '' && given === givenKeyOf(rule, record);
    // The user's key stands in for the learned one.
    const byKey = given === '' ? sameKey && (gone || likeness > 0) : isGiven && (gone || likeness >= 0);
    const fits = sameLink || isAlike || (byKey && (isGiven || !link || !otherLink || (gone && likeness > 0)));
    const score = likeness + (Number(sameLink) + Number(isGiven)) * (agreeing.length + conflicting.length);
    if (fits && (!best || score > best.score)) best = { record, score };
  }
  return best?.record ?? null;
}

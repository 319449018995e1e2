import { own } from '../core/collections.ts';
import { type Row, textsOf } from '../core/row.ts';
import { mean, shareOf } from '../core/statistics.ts';
import { type ColumnProfile, KNOWN_LENGTH, MIN_RESEMBLANCE, meanResemblance, valuesUnder } from './drift.ts';
import { stemsIn } from './stems.ts';
import { withoutEllipsis } from './values/tooltips.ts';

/** What each kind of evidence is worth. Looks alone can reach the least score only where they are near perfect. */
const WORTH = { looks: 1, name: 0.6, sameValues: 1.5, sameRecords: 3 };
const MIN_SCORE = 0.8;
/** Where the records are not the same, a pairing must lead every other that either of its columns could still enter. */
const MIN_LEAD = 0.12;

/** By a column's present name, its earlier one. */
export type ColumnMatches = Map<string, string>;

interface Pairing {
  name: string;
  earlier: string;
  score: number;
}

function areNamesakes(name: string, earlier: string): boolean {
  // A numbered name says only where the column stands.
  return !/\d$/.test(earlier) && stemsIn(name).some((stem) => stemsIn(earlier).includes(stem));
}

/** The share of the records with a value in either column that have mostly the same in both. */
function agreement(before: Row[], earlier: string, now: Row[], name: string): number {
  const filled = before
    .map((row, index) => [textsOf(own(row, earlier)), textsOf(own(now[index], name))] as const)
    .filter(([old, texts]) => old.length + texts.length > 0);
  return shareOf(filled, ([old, texts]) => 2 * old.filter((text) => texts.includes(text)).length > old.length);
}

/** The share of an earlier column's text that the present one still has, or has more of: it was split, or is now whole. */
function overlap(before: Row[], earlier: string, now: Row[], name: string): number {
  const shares = before.flatMap((row, index) => {
    const [old, text] = [textsOf(own(row, earlier)).join(' '), textsOf(own(now[index], name)).join(' ')];
    if (!old) return [];
    if (text.startsWith(withoutEllipsis(old))) return 1;
    return old.includes(text) ? text.length / old.length : 0;
  });
  return shareOf(shares, (share) => share > 0) > 0.5 ? mean(shares) : 0;
}

function namesIn(rows: Row[]): string[] {
  return [...new Set(rows.flatMap((row) => Object.keys(row)))];
}

/** Pairs columns off, the surest first. */
function pairOff(
  names: string[],
  earlierNames: string[],
  scoreOf: (name: string, earlier: string) => number,
  lead = 0,
) {
  let open = names
    .flatMap((name) => earlierNames.map((earlier): Pairing => ({ name, earlier, score: scoreOf(name, earlier) })))
    .filter(({ name, earlier, score }) => score > 0 && (name === 'url') === (earlier === 'url'))
    .sort((one, other) => other.score - one.score);
  const competes = (one: Pairing, other: Pairing): boolean => one.name === other.name || one.earlier === other.earlier;
  const isClear = (pairing: Pairing): boolean =>
    pairing.score >= MIN_SCORE &&
    open.every((other) => other === pairing || !competes(pairing, other) || other.score <= pairing.score - lead);
  const matches: ColumnMatches = new Map();
  for (let clear = open.find(isClear); clear; clear = open.find(isClear)) {
    const settled = clear;
    matches.set(settled.name, settled.earlier);
    open = open.filter((other) => !competes(settled, other));
  }
  return matches;
}

/**
 * Finds earlier columns among those of other records: by their names, the values that both have, and the looks of
 * those. Where the site's own keys name the columns, looks alone are not enough. Where values have moved under their names, names
 * say nothing.
 */
export function matchProfiles(
  profiles: Pick<ColumnProfile, 'name' | 'known'>[],
  rows: Row[],
  { byLooks = true, byName = true } = {},
): ColumnMatches {
  const knownIn = new Map(profiles.map(({ name, known }) => [name, known]));
  const scoreOf = (name: string, earlier: string): number => {
    const [values, known = []] = [valuesUnder(rows, name), knownIn.get(earlier)];
    const looks = meanResemblance(values, known);
    const shared = shareOf(values, (value) => known.includes(value.slice(0, KNOWN_LENGTH)));
    const others = WORTH.name * Number(byName && areNamesakes(name, earlier)) + WORTH.sameValues * shared;
    return looks >= MIN_RESEMBLANCE && (byLooks || others > 0) ? WORTH.looks * looks + others : 0;
  };
  return pairOff(namesIn(rows), [...knownIn.keys()], scoreOf, MIN_LEAD);
}

/** The same where the rows are of the same records, in the same order, so that their values decide. */
export function matchColumns(before: Row[], now: Row[]): ColumnMatches {
  const scoreOf = (name: string, earlier: string): number => {
    const share = agreement(before, earlier, now, name);
    // A column that still has its name and most of its values keeps the name, whichever other holds them too.
    if (share > 0.5) return WORTH.sameRecords * (share + Number(name === earlier));
    // Failing that, the name stays with its namesake, as when ages have become dates, or else goes to the largest piece.
    const kept = name === earlier ? 1 : overlap(before, earlier, now, name) / 2;
    return kept > 0 ? MIN_SCORE + kept / 2 : 0;
  };
  return pairOff(namesIn(now), namesIn(before), scoreOf);
}

/** A name for each column: the earlier one that it matches, or else its own, with a number if that is taken. */
export function namesAfter(columns: string[], matches: ColumnMatches, reserved: string[] = []): [string, string][] {
  const taken = new Set([...reserved, ...columns.flatMap((column) => matches.get(column) ?? [])]);
  return columns.map((column) => {
    const matched = matches.get(column);
    if (matched !== undefined) return [column, matched];
    let name = column;
    for (let number = 2; taken.has(name) || (name !== column && columns.includes(name)); number++)
      name = `${column}_${number}`;
    taken.add(name);
    return [column, name];
  });
}

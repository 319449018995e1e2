import type { Row } from '../../../core/row.ts';
import { shareOf } from '../../../core/statistics.ts';
import { KNOWN_LENGTH, meanResemblance } from '../../apply/profile.ts';
import { stemsIn } from '../../stems.ts';
import { type Profile, valuesUnder } from './profiles.ts';

/** What each kind of evidence is worth. Looks alone can reach the least score only where they are near perfect. */
const WORTH = { looks: 1, name: 0.6, known: 1.5, repaired: 1.5 };
const MIN_SCORE = 0.8;
/** A pairing must lead every other that either of its columns could still enter. */
const MIN_LEAD = 0.12;
/** Values that look less like the known ones are not that column, whatever they are called. */
const MIN_LOOKS = 0.45;

interface Pairing {
  fresh: string;
  old: string;
  score: number;
}

/** A new design's rows, and what is known of the old columns. */
export interface Comparison {
  rows: Row[];
  profiles: Profile[];
  /** Rows of the old design. */
  remembered: Row[];
  /** The same page in the old columns, as far as the wrapper's cues could find them. */
  repaired: Row[];
}

function scoreOf(fresh: string, { name, known }: Profile, { rows, remembered, repaired }: Comparison): number {
  const values = valuesUnder(rows, fresh);
  const looks = meanResemblance(values, known);
  if (looks < MIN_LOOKS || (fresh === 'url') !== (name === 'url')) return 0;
  const shareIn = (others: string[]): number => {
    const held = new Set(others.map((value) => value.slice(0, KNOWN_LENGTH)));
    return shareOf(values, (value) => held.has(value.slice(0, KNOWN_LENGTH)));
  };
  // A numbered name says only where the column stands.
  const isNamesake = !/\d$/.test(name) && stemsIn(fresh).some((stem) => stemsIn(name).includes(stem));
  return (
    WORTH.looks * looks +
    WORTH.name * Number(isNamesake) +
    WORTH.known * shareIn([...known, ...valuesUnder(remembered, name)]) +
    WORTH.repaired * shareIn(valuesUnder(repaired, name))
  );
}

/** For each column of a new design that is clearly one of the old, the old name. */
export function matchColumns(columns: string[], comparison: Comparison): Map<string, string> {
  let open: Pairing[] = columns
    .flatMap((fresh) =>
      comparison.profiles.map((profile) => ({ fresh, old: profile.name, score: scoreOf(fresh, profile, comparison) })),
    )
    .sort((one, other) => other.score - one.score);
  const competes = (one: Pairing, other: Pairing): boolean => one.fresh === other.fresh || one.old === other.old;
  const isClear = (pairing: Pairing): boolean =>
    pairing.score >= MIN_SCORE &&
    open.every((other) => other === pairing || !competes(pairing, other) || other.score <= pairing.score - MIN_LEAD);
  const names = new Map<string, string>();
  for (let clear = open.find(isClear); clear; clear = open.find(isClear)) {
    const settled = clear;
    names.set(settled.fresh, settled.old);
    open = open.filter((other) => !competes(settled, other));
  }
  return names;
}

import type { Coverage } from '../core/coverage.ts';
import { figure } from '../core/describe.ts';
import { sumOf } from '../core/statistics.ts';

/** How many records something is thought to hold. */
export interface Size {
  likely: number;
  low: number;
  high: number;
  /** How that is known, as a sentence. */
  method: string;
}

/** How far off a total that the site calls rough may be, as a factor. */
const ROUGH_ERROR = 1.3;
/** Standard deviations on either side of a share: 95% for a normal distribution. */
const DEVIATIONS = 1.96;
/** The share that may be missing where all went well but nothing proves it, and where nothing even checks a split. */
const UNPROVEN_SHARE = { usual: 0.03, unwitnessed: 0.09 };

export const BY_PARTS = 'The size of the database is added up from the slices that were counted or read to the end.';
const BY_OVERLAP =
  'The size of the database is estimated from how many rows of wide lists turned up again in the slices that were read.';

type Figure = 'likely' | 'low' | 'high';

export function exactly(count: number, method: string): Size {
  return { likely: count, low: count, high: count, method };
}

/** Wilson's interval for a share of `hits` in `tries`. */
function shareInterval(hits: number, tries: number): [number, number] {
  const square = DEVIATIONS ** 2;
  const middle = (hits + square / 2) / (tries + square);
  const margin = (DEVIATIONS * Math.sqrt((hits * (tries - hits)) / tries + square / 4)) / (tries + square);
  return [Math.max(middle - margin, 0.001), Math.min(middle + margin, 1)];
}

export function roughly(count: number): Size {
  const method = `The site states a total of about ${figure(count)}.`;
  return { likely: count, low: count / ROUGH_ERROR, high: count * ROUGH_ERROR, method };
}

/** The size of a list that seems whole, but is not proven to be. */
export function unproven(count: number): Size {
  return { ...exactly(count, BY_PARTS), high: count * (1 + UNPROVEN_SHARE.usual) };
}

export function atLeast(held: number, { likely, low, high, method }: Size): Size {
  return { likely: Math.max(held, likely), low: Math.max(held, low), high: Math.max(held, high), method };
}

export function shareOfSize(held: number, size: Size | null): Pick<Coverage, 'estimate' | 'interval'> {
  if (!size || size.likely === 0) return { estimate: null, interval: null };
  const shareIn = (count: number): number => Math.min(1, held / count);
  return { estimate: shareIn(size.likely), interval: [shareIn(size.high), shareIn(size.low)] };
}

/** A search that was split, with a size for every part. */
export interface SplitCounts {
  parts: { size: Size; held: number }[];
  /** The records held of the search, and those of them that the parts showed. */
  held: number;
  inParts: number;
  /** The records that were found without the split, and those of them that no part showed. */
  witnesses: number;
  outside: number;
  /** The parts are known to leave nothing out. */
  isSure: boolean;
}

/** The size of a search by its parts, which may leave out the records that have no value in their field. */
export function sizeByParts({ parts, held, inParts, witnesses, outside, isSure }: SplitCounts): Size {
  // Parts may overlap, so only what they lack is added to what is held.
  const lacking = (key: Figure): number => sumOf(parts, (part) => part.size[key] - part.held);
  const hits = witnesses - outside;
  const [lowest, highest] = outside > 0 ? shareInterval(hits, witnesses) : [1 - UNPROVEN_SHARE.unwitnessed, 1];
  // What the parts lack may be just what is held from elsewhere.
  const whole = (key: Figure, share: number): number =>
    Math.max(held + (key === 'low' ? 0 : lacking(key)), (inParts + lacking(key)) / Math.max(share, 0.01));
  return {
    likely: whole('likely', outside > 0 ? hits / witnesses : 1),
    low: whole('low', highest),
    high: isSure ? whole('high', 1) : whole('high', lowest) + held * UNPROVEN_SHARE.usual,
    method: outside > 0 ? BY_OVERLAP : BY_PARTS,
  };
}

/** Scales some parts of a search up to the whole, by how many of the search's own rows they hold. */
export function sizeByOverlap(parts: Size[], hits: number, rows: number): Size | null {
  if (hits < 2) return null;
  const added = (key: Figure): number => sumOf(parts, (size) => size[key]);
  const [lowest, highest] = shareInterval(hits, rows);
  return {
    likely: (added('likely') * rows) / hits,
    low: added('low') / highest,
    high: added('high') / lowest,
    method: BY_OVERLAP,
  };
}

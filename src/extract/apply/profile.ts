import { evenSample, remember } from '../../core/collections.ts';
import { mean } from '../../core/statistics.ts';
import { shapeOf } from '../cues/shape.ts';

/** A known value is kept to this length, which is enough to know it again. */
export const KNOWN_LENGTH = 100;
/** This many of a page's values are enough to judge a field by. Fewer than the least have no profile to speak of. */
const SAMPLED = 5;
export const MIN_PROFILED = 3;
/** Several values that resemble the known ones less than this are something else. */
const MIN_RESEMBLANCE = 0.45;

const shapes = new WeakMap<string[], Set<string>>();

/** How much a value looks like the known ones, from 0 to 1. */
export function resemblance(value: string, known: string[]): number {
  const seen = remember(shapes, known, () => new Set(known.flatMap(shapeOf)));
  return mean(shapeOf(value.slice(0, KNOWN_LENGTH)).map((trait) => Number(seen.has(trait))));
}

export function meanResemblance(values: string[], known: string[]): number {
  return mean(evenSample(values, SAMPLED).map((value) => resemblance(value, known)));
}

/** Whether a page's values for a field could be of the same kind as the known ones. */
export function looksLike(values: string[], known: string[]): boolean {
  return values.length < MIN_PROFILED || meanResemblance(values, known) >= MIN_RESEMBLANCE;
}

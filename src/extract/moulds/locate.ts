import type { Extent } from '../../html/tree.ts';
import type { Part } from '../outline/part.ts';

/** A text of a record, and where it stands in the record's whole text. */
export interface Word extends Extent {
  leaf: Part;
}

/** A value with more places than this in one record is too short to be placed. */
const MOST_OCCURRENCES = 50;

/** The places of a record's texts in its whole text, which joins them as the page spaces them. */
export function wordsIn(text: string, leaves: Part[]): Word[] {
  let end = 0;
  return leaves.map((leaf) => {
    const start = text.indexOf(leaf.text, end);
    end = start + leaf.text.length;
    return { leaf, start, end };
  });
}

export function overlap(one: Extent, other: Extent): boolean {
  return one.start < other.end && other.start < one.end;
}

function occurrencesOf(value: string, text: string): Extent[] {
  const found: Extent[] = [];
  for (let start = text.indexOf(value); start >= 0 && found.length < MOST_OCCURRENCES; ) {
    found.push({ start, end: start + value.length });
    start = text.indexOf(value, start + 1);
  }
  return found;
}

/**
 * Where in a record's text each value was taken from, or null where it was not taken from there. Values that are
 * whole texts are placed first, in order. A value that is part of a text must then have just one place left.
 */
export function locateValues(values: string[], text: string, words: Word[]): (Extent | null)[] {
  const [starts, ends] = [new Set(words.map(({ start }) => start)), new Set(words.map(({ end }) => end))];
  const isWhole = ({ start, end }: Extent): boolean => starts.has(start) && ends.has(end);
  const places: (Extent | null)[] = values.map(() => null);
  const isFree = (extent: Extent): boolean => !places.some((place) => place && overlap(place, extent));
  const occurrences = values.map((value) => occurrencesOf(value, text));
  for (const [index, found] of occurrences.entries()) {
    const whole = found.filter(isWhole);
    // Published data repeats what the page shows, so two columns may have one text.
    places[index] = whole.find(isFree) ?? whole[0] ?? null;
  }
  const longestFirst = [...values.entries()].sort(([, left], [, right]) => right.length - left.length);
  for (const [index] of longestFirst) {
    const [only, another] = places[index] ? [] : (occurrences[index]?.filter(isFree) ?? []);
    if (only && !another) places[index] = only;
  }
  return places;
}

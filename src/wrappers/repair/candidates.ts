import { tally } from '../collections.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import type { FieldRule, Reading } from '../model.ts';
import { cut } from '../read/cut.ts';
import { resemblance } from '../read/profile.ts';
import { marginOf } from '../read/vote.ts';
import { spotsOf } from '../sheet/spots.ts';
import type { Sheet } from '../sheet/types.ts';
import { namedShare, stemsOfField } from './naming.ts';
import { type Standing, standingsOf } from './survivors.ts';

/** Longer texts are whole sections of a page, not values. */
const MAX_VALUE_LENGTH = 5000;
/** A value that has lost the text before it needs more to speak for it than one that has not. */
const UNCUT_DOUBT = 0.75;

/** A spot of a changed page, with what speaks for its being a field. Each measure runs from 0 to 1. */
export interface Candidate extends Sample, Standing {
  reading: Reading;
  /** How far the words around it, and its own, are those that singled out the examples. */
  worded: number;
  /** How much it looks like the known values. */
  looks: number;
  /** How plainly the page calls it by the field's name. */
  named: number;
  /** How many spots of the page have the same text. */
  copies: number;
}

/** Every spot of a page as a candidate for a field. */
export function candidatesFor(field: FieldRule, sheet: Sheet): Candidate[] {
  const stems = stemsOfField(field);
  const uncut = { ...field.reading, after: undefined };
  const spots = spotsOf(sheet, field.reading.attribute).filter(({ text }) => text.length <= MAX_VALUE_LENGTH);
  const samples = spots.flatMap((spot) => {
    const reading = cut(spot, field.reading) ? field.reading : uncut;
    const sample = cut(spot, reading);
    return sample ? { ...sample, reading } : [];
  });
  const standings = standingsOf(field, samples);
  const copies = tally(samples.map(valueOf));
  return samples.map((sample, index) => ({
    ...sample,
    margin: standings[index]?.margin ?? 0,
    vote: (standings[index]?.vote ?? 0) * (sample.reading === uncut ? UNCUT_DOUBT : 1),
    worded: Math.min(1, Math.max(0, ...(field.wordedPlaces ?? []).map((place) => marginOf(place, sample, 0)))),
    looks: resemblance(valueOf(sample), field.known),
    named: namedShare(sample.spot, stems, field.many),
    copies: copies.get(valueOf(sample)) ?? 1,
  }));
}

import { mean, median } from '../../core/statistics.ts';
import type { Candidate } from '../lists/candidates.ts';
import { type Part, type LeafRange, rangeOf, textLength } from '../outline/part.ts';
import type { PageSetting } from './setting.ts';

/** Named measures of a candidate. Shares run from 0 to 1, and counts are logarithms. */
export type Features = Record<string, number>;

/** A candidate with what most of its measures need. */
export interface MeasuredCandidate extends Candidate {
  setting: PageSetting;
  spans: LeafRange[];
  lengths: number[];
  /** From its first record to its last. */
  whole: LeafRange;
  first: Part;
  /** A rough worth: much text, in many records that are alike and have several parts. */
  strength: number;
}

/** Measures that look at every leaf are taken on this many records. */
export const SAMPLE = 20;
/** Repetition is as convincing at this many records as at any number. */
const CONVINCING_COUNT = 10;
/** A list with this many times the records of another cuts the page more finely. */
const FINER = 1.5;

export function subjectOf(
  setting: PageSetting,
  { records, marks, text, sifted, likeness }: Candidate,
): MeasuredCandidate {
  const spans = records.map(rangeOf);
  const whole = { from: spans[0]?.from ?? 0, to: spans.at(-1)?.to ?? 0 };
  const lengths = spans.map((span) => textLength(setting.outline, span));
  const repetition = Math.log1p(Math.min(records.length - 0.9, CONVINCING_COUNT)) * mean(likeness.each) ** 2;
  const strength = median(lengths) * records.length * repetition * Math.log1p(likeness.commonSlots);
  const first = records[0]?.[0] ?? setting.outline.root;
  return { records, marks, text, sifted, likeness, setting, spans, lengths, whole, first, strength };
}

/** How a candidate stands to the strongest of the others: elsewhere on the page, or other readings of its own part. */
export function rivalry(subject: MeasuredCandidate, all: MeasuredCandidate[]): Features {
  const { whole, records, text, strength } = subject;
  const rivals = { any: strength, apart: 0, finer: 0, coarser: 0, fuller: 0 };
  const meet = (kind: keyof typeof rivals, other: MeasuredCandidate): void => {
    if (other.strength > rivals[kind]) rivals[kind] = other.strength;
  };
  for (const other of all) {
    const count = other.records.length;
    meet('any', other);
    if (other.whole.from >= whole.to || other.whole.to <= whole.from) meet('apart', other);
    else if (count >= FINER * records.length) meet('finer', other);
    else if (count * FINER <= records.length) meet('coarser', other);
    else if (count === records.length && other.text > text) meet('fuller', other);
  }
  const against = (rival: number): number => rival / (strength + rival || 1);
  return {
    strength: strength / (rivals.any || 1),
    rivalApart: against(rivals.apart),
    rivalFiner: against(rivals.finer),
    rivalCoarser: against(rivals.coarser),
    rivalFuller: against(rivals.fuller),
  };
}

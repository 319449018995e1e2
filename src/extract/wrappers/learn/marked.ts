import { remember } from '../../../core/collections.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import { keyOf } from '../cues/label.ts';
import type { FieldRule } from '../model.ts';
import type { Sheet } from '../sheet/types.ts';

/** By column, where a record's values are. */
export type MarkedRow = Map<string, Sample[]>;

/** A page on which some or all records have been pointed out. */
export interface MarkedPage {
  sheet: Sheet;
  rows: MarkedRow[];
}

/** What is settled about a field before its cues are weighed. */
export type FieldPlan = Pick<FieldRule, 'name' | 'many' | 'shared' | 'reading'>;

/** A column's samples, each once. */
export function samplesIn(pages: MarkedPage[], name: string): Sample[] {
  const samples = pages.flatMap(({ rows }) => rows.flatMap((row) => row.get(name) ?? []));
  return [...new Map(samples.map((sample) => [sample.spot, sample])).values()];
}

/** The marked values that have words, as they would read if taken for labels. */
export function dataKeys(pages: MarkedPage[]): Set<string> {
  const samples = pages.flatMap(({ rows }) => rows.flatMap((row) => [...row.values()].flat()));
  const keys = samples
    .filter(({ spot }) => !spot.attribute)
    .flatMap((sample) => [keyOf(valueOf(sample)), keyOf(sample.spot.text)]);
  return new Set(keys.filter((key) => /\p{L}/u.test(key)));
}

const sheetNumbers = new WeakMap<Sheet, number>();
let sheetsNumbered = 0;

/** The same text for two samples that start at one place of one page. */
export function addressOf({ spot, start }: Sample): string {
  return `${remember(sheetNumbers, spot.sheet, () => sheetsNumbered++)} ${spot.open} ${start}`;
}

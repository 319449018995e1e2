import { remember } from '../../core/collections.ts';
import type { PageView } from '../../html/view.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import { keyOf } from '../cues/label.ts';
import type { FieldRule } from '../wrapper.ts';

/** By column, where a record's values are. */
export type MarkedRow = Map<string, Sample[]>;

/** A page on which some or all records have been pointed out. */
export interface MarkedPage {
  view: PageView;
  rows: MarkedRow[];
}

/** What is settled about a field before its cues are weighed. */
export type FieldPlan = Pick<FieldRule, 'name' | 'many' | 'shared' | 'reading'>;

/** A column's samples, each once. */
export function samplesIn(pages: MarkedPage[], name: string): Sample[] {
  const samples = pages.flatMap(({ rows }) => rows.flatMap((row) => row.get(name) ?? []));
  return [...new Map(samples.map((sample) => [sample.span, sample])).values()];
}

/** The marked values that have words, as they would read if taken for labels. */
export function dataKeys(pages: MarkedPage[]): Set<string> {
  const samples = pages.flatMap(({ rows }) => rows.flatMap((row) => [...row.values()].flat()));
  const keys = samples
    .filter(({ span }) => !span.attribute)
    .flatMap((sample) => [keyOf(valueOf(sample)), keyOf(sample.span.text)]);
  return new Set(keys.filter((key) => /\p{L}/u.test(key)));
}

const viewNumbers = new WeakMap<PageView, number>();
let viewsNumbered = 0;

/** The same text for two samples that start at one place of one page. */
export function addressOf({ span, start }: Sample): string {
  return `${remember(viewNumbers, span.view, () => viewsNumbered++)} ${span.open} ${start}`;
}

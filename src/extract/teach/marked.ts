import { remember } from '../../core/collections.ts';
import type { Box, PageView } from '../../html/view.ts';
import { reachOf } from '../apply/assemble.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import { keyOfLabel } from '../cues/label.ts';
import { commonBox, lineage, selectorsOf } from '../spans/boxes.ts';
import type { FieldRule } from '../wrapper.ts';

const ITEM_TAGS = /^(?:li|dd|tr|article|option)$/;
const CELL_TAGS = /^t[dh]$/;
/** This many siblings of one kind are a list, even if each is a bare text. */
const MIN_BARE_ITEMS = 5;

/** A row's samples, without the headings that it shares with other rows. */
export function ownSamples(row: MarkedRow, plans: FieldPlan[]): Sample[] {
  return plans.flatMap(({ name, shared }) => (shared ? [] : (row.get(name) ?? [])));
}

/** Whether an element's siblings may be other records, as opposed to other fields of its own. */
function mayRepeat(box: Box, samples: Sample[]): boolean {
  if (ITEM_TAGS.test(box.tag)) return true;
  if (CELL_TAGS.test(box.tag)) return new Set(samples.map(({ span }) => span.firstChunk)).size > 1;
  const [name] = selectorsOf(box);
  const alike = (box.parent?.children ?? []).filter((other) => other.tag === box.tag && selectorsOf(other)[0] === name);
  return alike.length >= (box.endChunk - box.firstChunk > 1 ? 2 : MIN_BARE_ITEMS);
}

/** The part of a page that is surely one row's own: the stretch of its values, or the element around them. */
function territoryOf(samples: Sample[], others: number[]): { open: number; close: number } {
  const [first, ...rest] = samples.map(({ span }) => span.box);
  const isShared = ({ open, close }: Box): boolean => others.some((mark) => open <= mark && mark <= close);
  const core = first && rest.reduce(commonBox, first);
  const isEdge = (box: Box): boolean => mayRepeat(box, samples) || (box.parent !== null && isShared(box.parent));
  const element = core && !isShared(core) ? lineage(core).find(isEdge) : undefined;
  // An element that holds several fields loose among its text may hold the next record in the same way.
  const isLoose = element === core && core !== undefined && others.length === 0 && !ITEM_TAGS.test(core.tag);
  return element && !isLoose ? element : reachOf(samples);
}

/** The marks that the rows cover. Whatever is in there and was not pointed out is not a field. */
export function coveredMarks(rows: MarkedRow[], plans: FieldPlan[]): Set<number> {
  const samples = rows
    .map((row) => ownSamples(row, plans))
    .sort((one, other) => reachOf(one).open - reachOf(other).open);
  const marks = new Set<number>();
  for (const [index, own] of samples.entries()) {
    const neighbours = [samples[index - 1], samples[index + 1]].flatMap((other) => other?.[0]?.span.open ?? []);
    const { open, close } = territoryOf(own, neighbours);
    for (let mark = open; mark <= close; mark++) marks.add(mark);
  }
  return marks;
}

/** By column, where a record's values are. */
export type MarkedRow = Map<string, Sample[]>;

/** A page on which some or all records have been pointed out. */
export interface MarkedPage {
  view: PageView;
  rows: MarkedRow[];
}

/** What is settled about a field before its cues are weighed. */
export type FieldPlan = Pick<FieldRule, 'name' | 'many' | 'lone' | 'shared' | 'reading'>;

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
    .flatMap((sample) => [keyOfLabel(valueOf(sample)), keyOfLabel(sample.span.text)]);
  return new Set(keys.filter((key) => /\p{L}/u.test(key)));
}

const viewNumbers = new WeakMap<PageView, number>();
let viewsNumbered = 0;

/** The same text for two samples that start at one place of one page. */
export function keyOfSample({ span, start }: Sample): string {
  return `${remember(viewNumbers, span.view, () => viewsNumbered++)} ${span.open} ${start}`;
}

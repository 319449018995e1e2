import type { SliceView } from '../contract.ts';
import { standingOf } from '../evidence/limits.ts';
import { findingOf, mainSplitOf, recordsOf, type Slice } from '../evidence/slice.ts';
import { asSent, type Plan, topsOf } from '../state.ts';
import { isLeftToKeywords } from './coverage.ts';

/** As many as a person can look through. */
const MOST_VIEWS = 200;

function stateOf(plan: Plan, slice: Slice): SliceView['state'] {
  if (findingOf(slice) === 'gap') return isLeftToKeywords(plan, slice) ? 'split' : 'gap';
  if (mainSplitOf(slice) && findingOf(slice) !== 'done') return 'split';
  if (findingOf(slice) !== 'open') return 'done';
  if (!slice.gathered) return 'reading';
  return slice.listing && standingOf(plan.limits, slice.listing) === 'whole' ? 'done' : 'waiting';
}

/** The top of the tree of slices, level by level. */
export function sliceViewsOf(plan: Plan): SliceView[] {
  const tops = topsOf(plan);
  const queue = tops.slice(0, MOST_VIEWS).map((slice) => ({ slice, parent: null as number | null }));
  const views: SliceView[] = [];
  for (const { slice, parent } of queue) {
    const records = slice === plan.root ? plan.ledger.held : recordsOf(slice).size;
    const parts = (mainSplitOf(slice)?.parts ?? []).filter((part) => part.listing?.kind !== 'empty');
    queue.push(...parts.slice(0, MOST_VIEWS - queue.length).map((part) => ({ slice: part, parent: views.length })));
    views.push({ query: asSent(plan, slice.query), parent, state: stateOf(plan, slice), records });
  }
  for (const { slice, query, records } of plan.crawl?.highlights.slice(0, MOST_VIEWS - views.length) ?? []) {
    const parent = queue.findIndex((entry) => entry.slice === slice);
    if (parent >= 0) views.push({ query: asSent(plan, query), parent, state: 'done', records });
  }
  return views;
}

import { best } from '../core/collections.ts';
import type { Interval } from '../core/controls.ts';
import { type Query, queryKey } from '../core/query.ts';
import type { AnswerKind } from '../core/source.ts';
import { greatest, median } from '../core/statistics.ts';
import { isWithin, spanOf } from '../coverage/queries.ts';
import { placeOf } from './contract.ts';
import { type Axis, between } from './controls/axis.ts';
import { formModelOf, rangeControlOf } from './controls/learned.ts';
import { rangesOf } from './controls/ranges.ts';
import { enterRecords } from './evidence/records.ts';
import type { Slice } from './evidence/slice.ts';
import type { StoredSearch } from './evidence/stored-pages.ts';
import { asSent, keyOf, type Plan, type Task } from './state.ts';

// A run may have been begun by a planner with other constants or methods. Wherever this one has a free choice, it
// takes the searches that are stored, so that the slices which were finished stay finished and only the open ones cost.

/** A run with this many pages has left its sampling behind, and so has one that has turned a page. */
const SAMPLED_PAGES = 60;
/** Fewer stored pages than this, or than this share of another control's, are mere samples and no split. */
const SPLIT_PAGES = { least: 10, share: 0.3 };

/** A stored range that was read on past its first page, or had no other. */
export interface StoredSpan {
  span: Interval;
  pages: number;
}

/** The unread searches that keep all of a slice's settings, apart from those of some fields. */
function storedWithin(plan: Plan, slice: Slice, free: string[]): StoredSearch[] {
  if (!plan.stored.isResuming) return [];
  const kept = Object.entries(asSent(plan, slice.query)).filter(([name]) => !free.includes(name));
  return plan.stored
    .searches()
    .filter(({ query }) => kept.every(([name, setting]) => String(query[name]) === String(setting)));
}

/** Does some sampling, or gives it up at its first request if the run was past that already. */
export function* unlessSampled<Result>(plan: Plan, sampling: Task<Result>): Task<Result | null> {
  const { pages } = plan.options.stored;
  const isPast = plan.stored.isResuming && (pages.length > SAMPLED_PAGES || pages.some((page) => page.pageNumber > 1));
  for (let next = sampling.next(); ; next = sampling.next(yield next.value)) {
    if (next.done) return next.value;
    if (isPast && !plan.stored.find(placeOf(next.value))) return null;
  }
}

/** Controls, with those first by which the stored pages split a slice, in the order that they did. */
export function inStoredOrder<Control extends { id: string }>(
  plan: Plan,
  slice: Slice,
  controls: Control[],
): Control[] {
  if (!plan.stored.isResuming) return controls;
  const whole = asSent(plan, slice.query);
  const splits = controls.map((control) => {
    const range = rangesOf(slice.fields).find(({ id }) => id === control.id);
    const names = range ? [...range.from, ...range.to].map(({ name }) => name) : [control.id];
    return { control, names, ids: [] as number[] };
  });
  for (const { query, pages } of storedWithin(plan, slice, [...slice.stems.keys()])) {
    // Samples of a control are first pages, and only a split reads on.
    if (pages.length === 1 && pages[0]?.next) continue;
    // A search belongs to the split whose part, with that search in it, was asked for last.
    const openedAt = ({ names }: { names: string[] }): number => {
      const part = Object.entries(query).filter(([name]) => names.includes(name) || Object.hasOwn(whole, name));
      const isNarrower = queryKey(Object.fromEntries(part)) !== queryKey(whole);
      return (isNarrower && plan.stored.firstIdOf(Object.fromEntries(part))) || 0;
    };
    const split = best(splits.filter(openedAt), openedAt);
    for (const { id } of pages) split?.ids.push(id);
  }
  const fewest = Math.max(SPLIT_PAGES.least, greatest(splits.map(({ ids }) => ids.length)) * SPLIT_PAGES.share);
  const turnOf = ({ ids }: { ids: number[] }): number => (ids.length < fewest ? Infinity : median(ids));
  return splits.sort((left, right) => turnOf(left) - turnOf(right) || 0).map(({ control }) => control);
}

/** The stored searches that are narrower than a slice, or those of them with one kind of answer, the earliest first. */
export function storedQueriesOf(plan: Plan, slice: Slice, kind?: AnswerKind): Query[] {
  const searches = storedWithin(plan, slice, [...slice.stems.keys()]).filter(
    ({ pages: [page] }) => page?.pageNumber === 1 && page.kind === (kind ?? page.kind),
  );
  const form = searches.length > 0 && formModelOf(plan);
  return searches.flatMap(({ query }) => (form && isWithin(form, query, slice.query) ? [query] : []));
}

/** The stored ranges of a slice. */
export function storedSpansOf(plan: Plan, slice: Slice, axis: Axis): StoredSpan[] {
  const names = [...axis.from, ...axis.to].map(({ name }) => name);
  const searches = storedWithin(plan, slice, names);
  if (searches.length === 0) return [];
  const [form, range] = [formModelOf(plan), { ...rangeControlOf(axis), limits: axis.domain }];
  return searches.flatMap(({ query, pages }) => {
    const span = spanOf(form, range, query);
    const isRead = pages.length > 1 || !pages[0]?.next || span[0] === span[1];
    const isOwn = span[0] <= span[1] && keyOf(plan, { ...slice.query, ...between(axis, ...span) }) === queryKey(query);
    return isRead && isOwn && pages[0]?.pageNumber === 1 ? [{ span, pages: pages.length }] : [];
  });
}

/** The earliest stored search in one box of a slice: its text, and its further settings. */
export function storedTextOf(plan: Plan, slice: Slice, box: string): { text: string; settings: Query } | undefined {
  const search = storedWithin(plan, slice, [box]).find(
    ({ query, pages }) =>
      query[box] && pages[0]?.pageNumber === 1 && keyOf(plan, { ...slice.query, ...query }) === queryKey(query),
  );
  return search && { text: String(search.query[box]), settings: search.query };
}

/** Takes in the stored pages that the plan had no use for. The table holds their records, so the proof must too. */
export function* readUnusedPages(plan: Plan): Task {
  for (const { query, pageNumber } of plan.stored.searches().flatMap(({ pages }) => pages)) {
    const page = yield pageNumber === 0
      ? { ask: 'fields', partial: query }
      : { ask: 'page', query, cursor: pageNumber > 1 ? { page: pageNumber } : null };
    enterRecords(plan.ledger, page.records, plan.random);
  }
}

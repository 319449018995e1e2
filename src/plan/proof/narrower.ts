import type { Query } from '../../core/query.ts';
import { greatest, quantile, sumOf } from '../../core/statistics.ts';
import { askRemote, candidateAxesOf, keepsWithin } from '../controls/axis-by-column.ts';
import { type Axis, between, createAxis, hasBothEnds, knownPositionsOf } from '../controls/axis.ts';
import { choiceFieldsOf, fieldsWithRole, isTickBox, otherSettingsOf, tickExtremesOf } from '../controls/fields.ts';
import { type RangeFields, rangesOf } from '../controls/ranges.ts';
import { countsDays, isTelling, positionOfYear, scalesOf } from '../controls/scales.ts';
import { exactTotalOf, hasSameFirstPage, isSameList, type Listing } from '../evidence/listing.ts';
import { recordsInSlice, type Slice } from '../evidence/slice.ts';
import { open, readLastPage } from '../reading.ts';
import { facetsOf } from '../splits/by-counts.ts';
import { keyOf, type Plan, type Task } from '../state.ts';

// Searches within a list that cost no learning. They look for records that the list lacks, and divide nothing.

/** The formats that are tried for a range. */
const MOST_FORMATS = 5;
/** Where a day that divides the records is looked for, and how far into that span, since most records are recent. */
const LIKELY_YEARS: [number, number] = [1995, 2035];
const LATENESS = 0.7;
/** The search for it ends when all the records lie within this many days. */
const NARROWEST_SEARCH = 30;
/** A select with no more choices than this is as cheap a test as a range. */
const FEW_CHOICES = 6;
/** So many rows of a part show whether it is a run of a list, in which a few that tie may change places. */
const TELLING_RUN = 50;
const TIED_ROWS = 3;

/** The pages that may check one plain list with a total. Going back to the list after them costs a request too. */
const MOST_CHECKS = 9;

/** The checks that are left, where a whole harvest is one list that states its total. */
export function checksLeft(plan: Plan, slice: Slice): number {
  const isPlain = slice === plan.root && slice.splits.length === 0 && exactTotalOf(slice.listing) !== null;
  return isPlain ? MOST_CHECKS - plan.pages + (slice.listing?.pages.length ?? 0) : Infinity;
}

/** The whole of a range of dates that no column shows, or two sides of it that both have records. */
function* blindSidesOf(plan: Plan, slice: Slice, range: RangeFields, wantsHalves: boolean): Task<Query[]> {
  for (const scale of scalesOf(range).filter(countsDays).slice(0, MOST_FORMATS)) {
    const axis = createAxis(range, scale);
    if ((yield* askRemote(plan, axis, slice.query)).kind !== 'empty') continue;
    const [first, last] = axis.domain;
    let [low = 0, high = 0] = wantsHalves ? LIKELY_YEARS.map((year) => positionOfYear(scale, year) ?? 0) : [];
    while (high - low > NARROWEST_SEARCH) {
      const cut = Math.round(low + (high - low) * LATENESS);
      const lower = yield* open(plan, { ...slice.query, ...between(axis, first, cut) });
      if (lower.rows.length === 0) low = cut;
      else if (slice.listing && isSameList(lower, slice.listing)) high = cut;
      else return [between(axis, first, cut), between(axis, cut + 1, last)];
    }
    return [between(axis, first, last)];
  }
  return [];
}

/**
 * The two sides of a range, with their ends written out, since a blank one may stand for "the last thirty days".
 * They meet in the middle where totals can be added up, and else they start at the outermost values seen.
 */
export function* sidesOf(plan: Plan, slice: Slice, range: RangeFields, wantsHalves = true): Task<Query[]> {
  const known = plan.controls.axes.get(range.id);
  if (known === null || slice.spans.has(range.id) || plan.bounds.has(range.id)) return [];
  const own = slice.listing?.values.length ? slice.listing.values : plan.ledger.sample;
  const axes = known ? [known] : candidateAxesOf(plan, range, own).slice(0, MOST_FORMATS);
  for (const guess of axes) {
    const axis: Axis = { ...guess, opens: [false, false], padding: [0, guess.padding[0] ? 0 : guess.padding[1]] };
    const isHalved = exactTotalOf(slice.listing) !== null;
    // The first page gives the same middle before the list is read and after.
    const seen = knownPositionsOf(axis, isHalved ? own.slice(0, slice.listing?.pages[0]?.end) : own);
    // The day after the earliest keeps that record in, also where the site leaves out a range's end.
    let cut = isHalved ? (quantile(seen, 0.5) ?? 0) : (seen[0] ?? 0) + 1;
    while (!known && !isTelling(axis.scale, cut)) cut++;
    const [first, last] = axis.domain;
    const sides = [between(axis, first, cut), between(axis, isHalved ? cut + 1 : (seen.at(-1) ?? cut), last)];
    const lower = yield* open(plan, { ...slice.query, ...sides[0] });
    const isRead = lower.kind === 'too-many' || (lower.kind === 'results' && keepsWithin(axis, lower, first, cut));
    if (known || (isRead && !(slice.listing && isSameList(lower, slice.listing)))) return sides;
  }
  return axes.length > 0 ? [] : yield* blindSidesOf(plan, slice, range, wantsHalves);
}

/**
 * Whether the site gives nothing for all days up to a known record, and gives that record for a few of them. It then limits
 * the length of a range or the size of an answer, and its blank form may well mean "the latest".
 */
export function* refusesLongRanges(plan: Plan, slice: Slice, range: RangeFields): Task<boolean> {
  const own = slice.listing?.values.length ? slice.listing.values : plan.ledger.sample;
  const isTried = plan.controls.axes.has(range.id) || plan.bounds.has(range.id);
  for (const axis of isTried ? [] : candidateAxesOf(plan, range, own).slice(0, MOST_FORMATS)) {
    const [first = 0] = knownPositionsOf(axis, own);
    const list = yield* open(plan, { ...slice.query, ...between(axis, first - 1, first + 1) });
    if (list.kind !== 'results' || (slice.listing && hasSameFirstPage(list, slice.listing))) continue;
    if (!keepsWithin(axis, list, first - 1, first + 1)) continue;
    // The refusal was not understood, so no empty range can be taken at its word.
    plan.limits.refusesMutely = 'yes';
    return true;
  }
  return false;
}

/** The choices of each select and facet of a slice, those with the fewest first. */
export function choicesWithin(plan: Plan, slice: Slice): Query[][] {
  const facets = facetsOf(plan, slice);
  const selects = fieldsWithRole(plan, slice.fields, 'filter').filter(
    (field) => !isTickBox(field) && !facets.some((facet) => facet.field === field.name),
  );
  return [
    ...facets.map(({ field, choices }) => ({ name: field, settings: choices.map(({ setting }) => setting) })),
    ...selects.map((field) => ({ name: field.name, settings: otherSettingsOf(field, slice.query) })),
  ]
    .filter(({ name }) => !slice.spent.includes(name))
    .map(({ name, settings }) => settings.map((setting) => ({ [name]: setting })))
    .sort((left, right) => left.length - right.length);
}

/** `unclear`: the parts are not all of the list, or are no shorter than it. */
type Sum = 'more' | 'equal' | 'unclear';

/** How the totals of some parts compare with a slice's own. It stops at a page limit. */
function* addUp(plan: Plan, slice: Slice, parts: Query[], limit: number): Task<{ sum: Sum; lists: Listing[] }> {
  const total = exactTotalOf(slice.listing) ?? 0;
  const lists: Listing[] = [];
  for (const settings of parts) if (plan.pages < limit) lists.push(yield* open(plan, { ...slice.query, ...settings }));
  const narrower = lists.filter((list) => !slice.listing || !isSameList(list, slice.listing));
  const sizes = narrower.map((list) => exactTotalOf(list) ?? list.rows.length);
  const surplus = sumOf(sizes, (size) => size) - total;
  const isEqual = surplus === 0 && narrower.length === parts.length && !sizes.includes(total);
  return { sum: surplus > 0 ? 'more' : isEqual ? 'equal' : 'unclear', lists: narrower };
}

/** The ways to divide a slice without learning anything, the cheapest first. */
function divisionsOf(plan: Plan, slice: Slice): (Query[] | RangeFields)[] {
  const costOf = (division: Query[] | RangeFields): number =>
    Array.isArray(division)
      ? division.filter((settings) => !plan.queryCache.has(keyOf(plan, { ...slice.query, ...settings }))).length
      : FEW_CHOICES / 2;
  return [...choicesWithin(plan, slice), ...rangesOf(slice.fields).filter(hasBothEnds)].sort(
    (left, right) => costOf(left) - costOf(right),
  );
}

/** Whether the first pages of a few parts show a stated total to be of about the right size. */
export function* bearsOutTotal(plan: Plan, slice: Slice): Task<boolean> {
  for (const division of divisionsOf(plan, slice)) {
    const parts = Array.isArray(division) ? division : yield* sidesOf(plan, slice, division);
    if (parts.length > FEW_CHOICES) break;
    const { sum, lists } = yield* addUp(plan, slice, parts, Infinity);
    if (lists.filter(({ rows }) => rows.length > 0).length > 1 || sum === 'more') return sum !== 'more';
  }
  return false;
}

/** Looks for a record that a slice lacks at the ends of some lists, where all that a cap hides must be. */
export function* showsMoreAtEnds(plan: Plan, slice: Slice, lists: Listing[], limit: number): Task<boolean> {
  const held = recordsInSlice(slice);
  const isNew = ({ rows, lastPage }: Listing): boolean => !held.hasAll([...rows, ...(lastPage ?? [])]);
  for (const list of lists.toSorted((left, right) => (exactTotalOf(right) ?? 0) - (exactTotalOf(left) ?? 0)))
    if (plan.pages < limit && !lists.some(isNew)) yield* readLastPage(plan, list);
  slice.views.push(...lists.filter(isNew));
  return lists.some(isNew);
}

/**
 * Whether a list is sorted by the field that some parts divide it by: each is a run of its rows. Records with no value in
 * that field may then come last, where a cap cuts them off and no such part shows them.
 */
export function followOrder(whole: Listing, parts: Listing[]): boolean {
  const places = new Map(whole.rows.map((number, place) => [number, place]));
  const runs = parts.map(({ rows }) => rows.flatMap((number) => places.get(number) ?? []));
  const isRun = (run: number[]): boolean => greatest(run) - Math.min(...run) < run.length + TIED_ROWS;
  const telling = runs.filter((run) => run.length > TIED_ROWS);
  return telling.length > 0 && telling.every((run) => isRun(run.slice(0, TELLING_RUN)));
}

/**
 * `whole but for blanks`: the parts leave out a few records that have no value in their field, and what a cap hides may be
 * like those. `in order`: the parts hold the list and no more, but it is sorted by their field. `blank at the end`: so it is, and its
 * last rows are in none of them. `unclear`: they were no shorter than the whole, or left much of it out.
 */
export type CapTrial = 'capped' | 'whole' | 'whole but for blanks' | 'in order' | 'blank at the end' | 'unclear';

/** Tests a total that may count only what the site shows, by parts whose totals add up to it. */
export function* testByTotals(plan: Plan, slice: Slice, whole: Listing, limit: number): Task<CapTrial> {
  let [endsSeen, outcome]: [number, CapTrial] = [0, 'unclear'];
  for (const division of divisionsOf(plan, slice)) {
    if (plan.pages >= limit) break;
    const parts = Array.isArray(division) ? division : yield* sidesOf(plan, slice, division);
    const { sum, lists } = yield* addUp(plan, slice, parts, limit);
    // Hidden records may be as many as those with no value in the field, so the longest parts are looked at in any case.
    const last =
      sum === 'equal' ? plan.pages + 2 : sum === 'more' ? Infinity : Math.max(limit, plan.pages + FEW_CHOICES);
    if (yield* showsMoreAtEnds(plan, slice, lists, last)) return 'capped';
    const isDivided = lists.length === parts.length && lists.filter(({ rows }) => rows.length > 0).length > 1;
    if (isDivided && followOrder(whole, lists)) {
      const startsWithValue = lists.some(({ rows }) => rows.includes(whole.rows[0] ?? -1));
      outcome = sum === 'unclear' && startsWithValue ? 'blank at the end' : 'in order';
    } else if (sum === 'equal' || (isDivided && plan.pages < limit && ++endsSeen > 1)) return 'whole';
  }
  const ticked: Listing[] = [];
  for (const field of choiceFieldsOf(slice.fields).filter(isTickBox))
    for (const setting of plan.pages < limit ? tickExtremesOf(field) : [])
      ticked.push(yield* open(plan, { ...slice.query, [field.name]: setting }));
  const others = ticked.filter((list) => !isSameList(list, whole));
  if (yield* showsMoreAtEnds(plan, slice, others, limit)) return 'capped';
  return endsSeen > 0 && outcome !== 'unclear' ? 'whole' : outcome;
}

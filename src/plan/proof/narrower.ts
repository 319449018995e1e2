import type { Query } from '../../core/query.ts';
import { quantile, sumOf } from '../../core/statistics.ts';
import { candidateAxesOf, keepsWithin } from '../controls/axis-by-column.ts';
import { type Axis, between, createAxis, hasBothEnds, knownPositionsOf } from '../controls/axis.ts';
import { fieldsWithRole, isTickBox, otherSettingsOf } from '../controls/fields.ts';
import { type RangeFields, rangesOf } from '../controls/ranges.ts';
import { isTelling, scalesOf } from '../controls/scales.ts';
import { exactTotalOf, isSameList, type Listing } from '../evidence/listing.ts';
import { recordsOf, type Slice } from '../evidence/slice.ts';
import { open, readLastPage } from '../reading.ts';
import { facetsOf } from '../splits/by-counts.ts';
import type { Plan, Task } from '../state.ts';

// Searches within a list that cost no learning. They look for records that the list lacks, and divide nothing.

/** The formats that are tried for a range. */
const MOST_FORMATS = 5;
/** A select with no more choices than this is as cheap a test as a range. */
export const FEW_CHOICES = 6;

/**
 * The two sides of a range, with their ends written out, since a blank one may stand for "the last thirty days".
 * They meet in the middle where totals can be added up, and else they start at the outermost values seen.
 */
export function* sidesOf(plan: Plan, slice: Slice, range: RangeFields): Task<Query[]> {
  const known = plan.controls.axes.get(range.id);
  if (known === null || slice.spans.has(range.id) || plan.bounds.has(range.id)) return [];
  const own = slice.listing?.values.length ? slice.listing.values : plan.ledger.sample;
  const axes = known ? [known] : candidateAxesOf(plan, range, own).slice(0, MOST_FORMATS);
  for (const guess of axes) {
    const axis: Axis = { ...guess, opens: [false, false], padding: [0, guess.padding[0] ? 0 : guess.padding[1]] };
    const seen = knownPositionsOf(axis, own);
    const isHalved = exactTotalOf(slice.listing) !== null;
    let cut = quantile(seen, isHalved ? 0.5 : 0) ?? 0;
    while (!known && !isTelling(axis.scale, cut)) cut++;
    const [first, last] = axis.domain;
    const sides = [between(axis, first, cut), between(axis, isHalved ? cut + 1 : (seen.at(-1) ?? cut), last)];
    const lower = yield* open(plan, { ...slice.query, ...sides[0] });
    const isRead = lower.kind === 'results' && keepsWithin(axis, lower, first, cut);
    if (known || (isRead && !(slice.listing && isSameList(lower, slice.listing)))) return sides;
  }
  // No column shows the range, so only the whole of it can be asked for.
  const blind = scalesOf(range).slice(0, axes.length > 0 ? 1 : 3);
  return blind.map((scale) => createAxis(range, scale)).map((axis) => between(axis, ...axis.domain));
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

function* divisionsOf(plan: Plan, slice: Slice): Generator<Query[] | RangeFields> {
  const choices = choicesWithin(plan, slice);
  yield* choices.filter(({ length }) => length <= FEW_CHOICES / 2);
  yield* rangesOf(slice.fields).filter(hasBothEnds);
  yield* choices.filter(({ length }) => length > FEW_CHOICES / 2);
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
  const held = recordsOf(slice);
  const isNew = ({ rows, lastPage }: Listing): boolean => !held.hasAll([...rows, ...(lastPage ?? [])]);
  for (const list of lists.toSorted((left, right) => (exactTotalOf(right) ?? 0) - (exactTotalOf(left) ?? 0)))
    if (plan.pages < limit && !lists.some(isNew)) yield* readLastPage(plan, list);
  slice.views.push(...lists.filter(isNew));
  return lists.some(isNew);
}

/** Tests a total that may count only what the site shows, by parts whose totals add up to it. */
export function* testByTotals(plan: Plan, slice: Slice, limit: number): Task<'capped' | 'whole' | 'unclear'> {
  let endsSeen = 0;
  for (const division of divisionsOf(plan, slice)) {
    if (plan.pages >= limit) break;
    const parts = Array.isArray(division) ? division : yield* sidesOf(plan, slice, division);
    const { sum, lists } = yield* addUp(plan, slice, parts, limit);
    // Hidden records may be as many as those with no value in the field, so the longest parts are looked at in any case.
    const last = sum === 'equal' ? plan.pages + 2 : sum === 'more' ? Infinity : limit;
    if (yield* showsMoreAtEnds(plan, slice, lists, last)) return 'capped';
    const isDivided = lists.length === parts.length && lists.filter(({ rows }) => rows.length > 0).length > 1;
    if (sum === 'equal' || (isDivided && plan.pages < limit && ++endsSeen > 1)) return 'whole';
  }
  return 'unclear';
}

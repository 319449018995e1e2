import type { Choice } from '../../core/query.ts';
import type { Facet } from '../../core/source.ts';
import { sumOf } from '../../core/statistics.ts';
import { facetsIn } from '../../coverage/queries.ts';
import { roleOf } from '../controls/fields.ts';
import { exactTotalOf, isRejected, isSameList } from '../evidence/listing.ts';
import type { Slice } from '../evidence/slice.ts';
import { open } from '../reading.ts';
import { keyOf, type Plan, type Task } from '../state.ts';
import { MOST_REJECTIONS, type Splitter, type SplitVisitor } from './splitter.ts';

/** More choices than this at once make an address too long for some servers. */
const MOST_TOGETHER = 25;

export function totalOfChoices(choices: Choice[]): number {
  return sumOf(choices, ({ count = 0 }) => count);
}

/** The fields whose choices the site counts within a slice: in its answer, or else on the search page. */
export function facetsOf(plan: Plan, slice: Slice): Facet[] {
  const inAnswer = slice.listing?.facets ?? [];
  const inForm = keyOf(plan, slice.query) === '[]' ? facetsIn(slice.fields) : [];
  const isFree = ({ field: name }: Facet): boolean => {
    const field = slice.fields.find((each) => each.name === name);
    return (
      !Object.hasOwn(plan.options.pinned, name) &&
      !slice.query[name]?.length &&
      (!field || roleOf(plan, field) === 'filter')
    );
  };
  return [...inAnswer, ...inForm.filter(({ field }) => !inAnswer.some((facet) => facet.field === field))]
    .map((facet) => ({ ...facet, choices: facet.choices.filter(({ neutral, count }) => !neutral && count !== 0) }))
    .filter((facet) => facet.choices.length > 1 && isFree(facet));
}

/** Whether a facet's counts leave no room for a record outside its choices. */
export function addsUp({ choices, hasMore }: Facet, { listing }: Slice): boolean {
  const total = exactTotalOf(listing);
  return total === null ? !hasMore : totalOfChoices(choices) === total || (totalOfChoices(choices) > total && !hasMore);
}

/** Whether counts show that a field only divides a slice, so that no experiment need. */
export function isCounted(plan: Plan, slice: Slice, name: string): boolean {
  return facetsOf(plan, slice).some((facet) => facet.field === name && addsUp(facet, slice));
}

/** The pages that a split by a facet should take. A choice that overflows is read twice over. */
export function pagesFor({ limits }: Plan, { choices }: Facet): number {
  const pageSize = Math.max(1, limits.pageSize || limits.longest);
  return sumOf(choices, ({ count = 0 }) => Math.ceil(count / pageSize) * (count > (limits.cap ?? Infinity) ? 2 : 1));
}

/** Choices in as few groups as have room for them, the largest first. */
function packed(choices: Choice[], room: number): Choice[][] {
  const groups: Choice[][] = [];
  for (const choice of choices.toSorted((left, right) => totalOfChoices([right]) - totalOfChoices([left]))) {
    const group = groups.find((each) => each.length < MOST_TOGETHER && totalOfChoices([...each, choice]) <= room);
    if (group) group.push(choice);
    else groups.push([choice]);
  }
  return groups;
}

function* splitByCounts(plan: Plan, facet: Facet, visitor: SplitVisitor): Task<boolean> {
  const { slice, split } = visitor;
  const field = slice.fields.find(({ name }) => name === facet.field);
  // Only a total shows whether choices that are ticked together add up, or must all match.
  const canJoin = field?.multiple && totalOfChoices(facet.choices) === exactTotalOf(slice.listing);
  // A total that equals the cap could be either.
  const groups = packed(facet.choices, canJoin ? (plan.limits.cap ?? 0) - 1 : -1);
  if (slice.listing?.facets.some((each) => each.field === facet.field)) split.offeredOn = slice.listing.firstPage;
  for (let group = groups.shift(); group && !visitor.hasEnough(); group = groups.shift()) {
    const setting = group.length > 1 ? group.flatMap((choice) => choice.setting) : (group[0]?.setting ?? '');
    const [settings, count] = [{ [facet.field]: setting }, totalOfChoices(group)];
    const listing = yield* open(plan, { ...slice.query, ...settings });
    if (group.length > 1 && exactTotalOf(listing) !== count) {
      groups.unshift(...packed([...group, ...groups.splice(0).flat()], -1));
      continue;
    }
    if (slice.listing && isSameList(listing, slice.listing) && count < (exactTotalOf(listing) ?? 0)) return false;
    yield* visitor.take({ settings, count, ...(field?.leadsOn && { opener: field }) });
    if (split.parts.length >= MOST_REJECTIONS && split.parts.every((part) => isRejected(part.listing))) return false;
  }
  if (!addsUp(facet, slice) && facet.hasMore)
    split.doubt = `The site lists only some of the choices of ${facet.label}.`;
  return true;
}

/** Divides a slice by choices that the site counts. Nothing need be learned, and no empty choice is asked for. */
export function facetSplitter(plan: Plan, facet: Facet): Splitter {
  return { id: facet.field, label: facet.label, walk: (visitor) => splitByCounts(plan, facet, visitor) };
}

import type { Field, Query } from '../../core/query.ts';
import { type Axis, between, hasBothEnds, sortedPositionsOf } from '../controls/axis.ts';
import { choiceFieldsOf, otherSettingsOf, roleOf, textBoxesOf } from '../controls/fields.ts';
import { axisOf } from '../controls/learn-axis.ts';
import { prefixBoxOf, startingWith } from '../controls/prefix-box.ts';
import { rangesOf, realChoicesOf } from '../controls/ranges.ts';
import { cellOf } from '../evidence/ledger.ts';
import { sizeOf } from '../evidence/limits.ts';
import { firstPageOf, type Listing } from '../evidence/listing.ts';
import { quantile, sumOf } from '../lists.ts';
import { drawWord } from '../proof/spot-checks.ts';
import { pick, shuffled } from '../random.ts';
import { open } from '../reading.ts';
import type { Plan, Size, Task } from '../state.ts';

/** The requests that may be spent on finding the size of a database that states none. */
const ALLOWANCE = 24;
/** This many rows of wide lists, met again in narrow ones, give the size to about a third. */
const ENOUGH_MATCHES = 10;
/** How far off a sampled size may well be, as a factor. */
const ERROR = 2.5;
const LONGEST_STEM = 4;

/** The size of a list, or a guess where only its first page is known. */
function roughSizeOf(plan: Plan, listing: Listing): number {
  return sizeOf(plan.limits, listing) ?? 2 * Math.max(listing.rows.length, plan.limits.longest);
}

/** Adds up the density of records along one direction of a range, from narrow windows in ever longer stretches. */
function* sizeAlong(
  plan: Plan,
  axis: Axis,
  context: Query,
  start: { position: number; width: number },
  direction: 1 | -1,
): Task<number> {
  const limit = plan.pages + ALLOWANCE / 2;
  const wanted = Math.max(plan.limits.pageSize || plan.limits.longest, 10) / 2;
  const end = axis.domain[direction > 0 ? 1 : 0];
  let { position, width } = start;
  let size = 0;
  for (
    let stretch = width, empties = 0;
    empties < 2 && plan.pages < limit && (end - position) * direction >= 0;
    stretch *= 2
  ) {
    const length = Math.min(stretch, Math.abs(end - position) + 1);
    const span = Math.min(width, length);
    const near = position + direction * Math.floor((length - span) / 2);
    const [low, high] = [near, near + direction * (span - 1)].sort((left, right) => left - right) as [number, number];
    const listing = yield* open(plan, { ...context, ...between(axis, low, high) });
    const count = roughSizeOf(plan, listing);
    size += (count * length) / (span + axis.padding[0]);
    empties = count === 0 ? empties + 1 : 0;
    position += direction * length;
    const isCounted = sizeOf(plan.limits, listing) !== null;
    width =
      listing.total && isCounted
        ? Infinity
        : Math.max(1, Math.round(span * Math.min(wanted / Math.max(count, 0.5), isCounted ? 4 : 0.2)));
    if (!Number.isFinite(width)) width = stretch * 2;
  }
  return size;
}

function* sizeByDensity(plan: Plan, axis: Axis, context: Query): Task<number> {
  const seen = sortedPositionsOf(axis, plan.ledger.sample);
  const position = quantile(seen, 0.5) ?? 0;
  const width = Math.max(1, Math.round(((quantile(seen, 0.8) ?? 0) - (quantile(seen, 0.2) ?? 0)) / 20));
  const above = yield* sizeAlong(plan, axis, context, { position, width }, 1);
  return above + (yield* sizeAlong(plan, axis, context, { position: position - 1, width }, -1));
}

/** One step that narrows a query, with the share of the records that it would keep if they were spread evenly. */
interface Narrowing {
  settings: Query;
  evenShare: number | null;
  /** It was made from a row of the wider list, so that row is bound to be met again. */
  isFromRow: boolean;
}

/** Deals the choices of each select in random order, and each once before any twice. */
function createDealer(plan: Plan): (field: Field) => Narrowing {
  const decks = new Map<string, Query[string][]>();
  return (field) => {
    const all =
      roleOf(plan, field) === 'filter'
        ? otherSettingsOf(field, plan.base)
        : realChoicesOf(field).map(({ setting }) => setting);
    const deck = decks.get(field.name)?.length ? (decks.get(field.name) ?? []) : shuffled(plan.random, all);
    decks.set(field.name, deck.slice(1));
    return { settings: { [field.name]: deck[0] ?? '' }, evenShare: 1 / all.length, isFromRow: false };
  };
}

/** The steps of one random descent: the selects that must be set, then the others, then longer and longer text. */
function* descentOf(
  plan: Plan,
  deal: (field: Field) => Narrowing,
): Task<{ forced: Narrowing[]; optional: Narrowing[] }> {
  const selects = choiceFieldsOf(plan.fields).filter((field) => ['filter', 'partition'].includes(roleOf(plan, field)));
  const isForced = (field: Field): boolean => roleOf(plan, field) === 'partition' || plan.needed.includes(field.name);
  const optional = selects.filter((field) => !isForced(field) && realChoicesOf(field).length > 1);
  const finestFirst = optional.sort((left, right) => realChoicesOf(right).length - realChoicesOf(left).length);
  const steps = finestFirst.map(deal);
  const [field] = textBoxesOf(plan.fields);
  const box = field && (yield* prefixBoxOf(plan, field));
  const value = box ? cellOf(pick(plan.random, plan.ledger.sample)?.values ?? {}, box.column).toLowerCase() : '';
  for (let length = box?.shortest ?? Infinity; box && length <= Math.min(LONGEST_STEM, value.length); length++) {
    steps.push({
      settings: startingWith(box, value.slice(0, length)),
      evenShare: length === 1 ? 1 / 18 : 1 / 7,
      isFromRow: true,
    });
  }
  const word = field && !box ? drawWord(plan) : undefined;
  if (field && word) steps.push({ settings: { [field.name]: word }, evenShare: null, isFromRow: true });
  return { forced: selects.filter(isForced).map(deal), optional: steps };
}

/**
 * Narrows at random until a list's size is plain, and scales that up by the share of each wider list's first page
 * that the narrower one showed too. Where the wider list is refused, choices are taken to share its records evenly.
 */
function* sizeByDescents(plan: Plan): Task<number | null> {
  const deal = createDealer(plan);
  const limit = plan.pages + ALLOWANCE;
  const outcomes: { size: number; share: number; matches: number }[] = [];
  const matches = (): number => sumOf(outcomes, (outcome) => outcome.matches);
  for (let descent = 0; descent < ALLOWANCE && plan.pages < limit && matches() < ENOUGH_MATCHES; descent++) {
    const { forced, optional } = yield* descentOf(plan, deal);
    let listing = yield* open(plan, {
      ...plan.base,
      ...Object.fromEntries(forced.flatMap(({ settings }) => Object.entries(settings))),
    });
    let share = forced.reduce((product, { evenShare }) => product * (evenShare ?? 1), 1);
    let shared = 0;
    const isPlain = (): boolean =>
      sizeOf(plan.limits, listing) !== null &&
      (listing.kind === 'results' || shared > 0 || share < 1) &&
      !isBase(listing);
    const isBase = (each: Listing): boolean => forced.length === 0 && each.query === first.query;
    const first = listing;
    for (const { settings, evenShare, isFromRow } of optional) {
      if (isPlain()) break;
      const wider = firstPageOf(listing);
      listing = yield* open(plan, { ...listing.query, ...settings });
      shared = firstPageOf(listing).filter((number) => wider.includes(number)).length;
      const isComparable = wider.length > 0 && listing.kind !== 'too-many' && (!isFromRow || evenShare === null);
      share *= isComparable ? shared / wider.length : (evenShare ?? 0);
    }
    if (!isBase(listing))
      outcomes.push({ size: roughSizeOf(plan, listing), share, matches: isPlain() ? Math.min(shared, 2) : 0 });
  }
  const shares = sumOf(outcomes, (outcome) => outcome.share);
  return shares > 0 ? sumOf(outcomes, (outcome) => outcome.size) / shares : null;
}

/** Estimates the size of a database that states none, from the first pages of narrow queries. Null if the form allows none. */
export function* sampleSize(plan: Plan): Task<Size | null> {
  let likely: number | null = null;
  const forced = choiceFieldsOf(plan.fields).filter(
    (field) => roleOf(plan, field) === 'partition' || plan.needed.includes(field.name),
  );
  const needsText = textBoxesOf(plan.fields).some(({ name }) => plan.needed.includes(name));
  for (const range of forced.length > 0 || needsText ? [] : rangesOf(plan.fields).filter(hasBothEnds)) {
    const axis: Axis | null = likely === null ? yield* axisOf(plan, range) : null;
    if (axis?.column) likely = yield* sizeByDensity(plan, axis, plan.base);
  }
  likely ??= yield* sizeByDescents(plan);
  if (likely === null) return null;
  const method = 'The size of the database is estimated from a sample of narrow queries.';
  return { likely, low: likely / ERROR, high: likely * ERROR, method };
}

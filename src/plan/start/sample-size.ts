import { type Field, type Query, realChoicesOf, type Setting } from '../../core/query.ts';
import { pick, shuffled } from '../../core/random.ts';
import { shareOf, sumOf } from '../../core/statistics.ts';
import { areSorted } from '../../coverage/alphabet.ts';
import type { Size } from '../../coverage/estimate.ts';
import { type Axis, hasBothEnds } from '../controls/axis.ts';
import { choiceFieldsOf, isTickBox, otherSettingsOf, roleOf, textBoxesOf, wordBoxesOf } from '../controls/fields.ts';
import { axisOf } from '../controls/learn-axis.ts';
import { prefixBoxOf, startingWith } from '../controls/prefix-box.ts';
import { rangesOf } from '../controls/ranges.ts';
import { exactTotalOf, firstPageOf, type Listing } from '../evidence/listing.ts';
import { firstTextIn } from '../evidence/records.ts';
import { drawWord } from '../proof/spot-checks.ts';
import { addsUp, totalOfChoices, facetsOf } from '../splits/by-counts.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { plainSizeOf, roughSizeOf, sizeByDensity } from './samples.ts';

/** The requests that may be spent on random descents. */
const ALLOWANCE = 24;
/** This many rows of wide lists, met again in narrow ones, give the size to about a third. */
const ENOUGH_MATCHES = 10;
const LEAST_MATCHES = 3;
/** How far off a sampled size may well be, as a factor. */
const ERROR = 2.5;
const LONGEST_STEM = 4;
/** The share of names that have a given first letter, and a given later one, when the letter is drawn from a name. */
const LETTER_SHARE = { first: 1 / 15, later: 1 / 5 };

/** One step that narrows a query. */
interface Narrowing {
  settings: Query;
  /** The share of the records that it keeps if they are spread evenly; null where there is no telling. */
  evenShare: number | null;
  /** Whether the wider list's first page shows that share fairly. It does not if the step was made from its rows. */
  isMeasurable: boolean;
}

/** Where one random descent ended. */
interface Descent {
  size: number;
  /** The share of the database that its last list stands for. */
  share: number;
  /** The rows that its last list had in common with the one before. */
  matches: number;
  /** Its share rests on such rows. */
  isByOverlap: boolean;
}

/** Deals the choices of each select in random order, and each once before any twice. */
function createDealer(plan: Plan): (field: Field) => Narrowing {
  const decks = new Map<string, Setting[]>();
  return (field) => {
    const all =
      roleOf(plan, field) === 'filter'
        ? otherSettingsOf(field, plan.base)
        : realChoicesOf(field).map(({ setting }) => setting);
    const [setting = '', ...rest] = decks.get(field.name)?.length
      ? (decks.get(field.name) ?? [])
      : shuffled(plan.random, all);
    decks.set(field.name, rest);
    return { settings: { [field.name]: setting }, evenShare: 1 / all.length, isMeasurable: true };
  };
}

/** Ever longer starts of a known name, or else one known word. */
function* textStepsOf(plan: Plan): Task<Narrowing[]> {
  const [field] = wordBoxesOf(plan.fields);
  const box = field && (yield* prefixBoxOf(plan, field));
  if (!box) {
    const word = drawWord(plan);
    return field && word ? [{ settings: { [field.name]: word }, evenShare: null, isMeasurable: true }] : [];
  }
  const name = firstTextIn(pick(plan.random, plan.ledger.sample)?.values ?? {}, box.column);
  const lengths = Array.from({ length: Math.min(LONGEST_STEM, name.length) }, (_, index) => index + 1);
  const names = plan.example?.values.map(({ values }) => firstTextIn(values, box.column)) ?? [];
  // Codes may all start alike. A sorted page starts alike too, and so says nothing.
  const isCommonStart = (length: number): boolean =>
    names.length > 2 && !areSorted(names) && names.every((each) => each.startsWith(name.slice(0, length)));
  const evenShareOf = (length: number): number => {
    if (isCommonStart(length)) return 1;
    return length === box.shortest ? LETTER_SHARE.first * LETTER_SHARE.later ** (length - 1) : LETTER_SHARE.later;
  };
  return lengths.slice(box.shortest - 1).map((length) => ({
    settings: startingWith(box, box.heedsCase ? name.slice(0, length) : name.slice(0, length).toLowerCase()),
    evenShare: evenShareOf(length),
    isMeasurable: false,
  }));
}

function selectsOf(plan: Plan): { forced: Field[]; optional: Field[] } {
  const selects = choiceFieldsOf(plan.fields).filter((field) => !isTickBox(field) || field.multiple);
  const isForced = (field: Field): boolean => roleOf(plan, field) === 'partition' || plan.needed.includes(field.name);
  const optional = selects.filter((field) => roleOf(plan, field) === 'filter' && !isForced(field));
  const finestFirst = optional.sort((left, right) => realChoicesOf(right).length - realChoicesOf(left).length);
  return { forced: selects.filter(isForced), optional: finestFirst };
}

function settingsOf(steps: Narrowing[]): Query {
  return Object.fromEntries(steps.flatMap(({ settings }) => Object.entries(settings)));
}

/**
 * Narrows at random until a list's size is plain. Its share of the database is the product, over the steps, of the
 * share of the wider list's first page that the narrower one showed too.
 */
function* descend(plan: Plan, deal: (field: Field) => Narrowing): Task<Descent | null> {
  const { forced, optional } = selectsOf(plan);
  const start = forced.map(deal);
  const needsText = textBoxesOf(plan.fields).some(({ name }) => plan.needed.includes(name));
  let query = { ...plan.base, ...settingsOf(start) };
  let listing: Listing | null = needsText ? null : yield* open(plan, query);
  let share = start.reduce((product, { evenShare }) => product * (evenShare ?? 1), 1);
  let [matches, isByOverlap] = [0, false];
  if (listing && forced.length > 0 && plainSizeOf(plan, listing) !== null)
    return { size: roughSizeOf(plan, listing), share, matches, isByOverlap };

  const steps = [
    ...(needsText ? [] : optional.map(deal)),
    ...(plan.root.listing?.total?.precision === 'exact' ? [] : yield* textStepsOf(plan)),
  ];
  for (const { settings, evenShare, isMeasurable } of steps) {
    const wider = listing ? firstPageOf(listing) : [];
    query = { ...query, ...settings };
    listing = yield* open(plan, query);
    matches = firstPageOf(listing).filter((number) => wider.includes(number)).length;
    const isMeasured = isMeasurable && wider.length > 0 && listing.kind !== 'too-many';
    share *= isMeasured ? matches / wider.length : (evenShare ?? 0);
    isByOverlap ||= isMeasured;
    if (plainSizeOf(plan, listing) !== null) break;
  }
  return listing && steps.length + forced.length > 0
    ? { size: roughSizeOf(plan, listing), share, matches, isByOverlap }
    : null;
}

function* sizeByDescents(plan: Plan): Task<number | null> {
  const deal = createDealer(plan);
  const limit = plan.pages + ALLOWANCE;
  const descents: Descent[] = [];
  // One large choice can bring many matches, and yet says little of the others.
  const matches = (): number => sumOf(descents, (descent) => Math.min(descent.matches, 2));
  while (descents.length < ALLOWANCE && plan.pages < limit && matches() < ENOUGH_MATCHES) {
    const descent = yield* descend(plan, deal);
    if (!descent) break;
    descents.push(descent);
  }
  const shares = sumOf(descents, (descent) => descent.share);
  const isTooThin = descents.every((descent) => descent.isByOverlap) && matches() < LEAST_MATCHES;
  return shares > 0 && !isTooThin ? sumOf(descents, (descent) => descent.size) / shares : null;
}

function* firstAxisOf(plan: Plan): Task<Axis | null> {
  for (const range of rangesOf(plan.fields).filter(hasBothEnds)) {
    const axis = yield* axisOf(plan, range);
    if (axis && (axis.column || axis.landmark !== null)) return axis;
  }
  return null;
}

/** By density along a range. Where selects must be set, two of their settings stand for all. */
function* sizeByRange(plan: Plan): Task<number | null> {
  if (textBoxesOf(plan.fields).some(({ name }) => plan.needed.includes(name))) return null;
  const deal = createDealer(plan);
  const starts = [0, 1, 2].map(() => selectsOf(plan).forced.map(deal));
  const listings: Listing[] = [];
  for (const start of starts) listings.push(yield* open(plan, { ...plan.base, ...settingsOf(start) }));
  const [start = []] = starts;
  const areMostlyPlain = start.length > 0 && shareOf(listings, (listing) => plainSizeOf(plan, listing) !== null) > 0.5;
  const axis = areMostlyPlain ? null : yield* firstAxisOf(plan);
  if (!axis) return null;
  const share = start.reduce((product, { evenShare }) => product * (evenShare ?? 1), 1);
  const sizes: number[] = [];
  for (const { query } of listings.slice(0, start.length > 0 ? 2 : 1))
    sizes.push(yield* sizeByDensity(plan, axis, query));
  return sumOf(sizes, (size) => size) / sizes.length / share;
}

/** By the counts of a facet, or else the totals of all the choices of a small select, where each is plain. */
function* sizeByChoices(plan: Plan): Task<number | null> {
  const facets = facetsOf(plan, plan.root).filter((facet) => addsUp(facet, plan.root));
  if (facets.length > 0) return Math.min(...facets.map(({ choices }) => totalOfChoices(choices)));
  const { forced, optional } = selectsOf(plan);
  const select = forced.length > 0 ? (forced.length === 1 ? forced[0] : undefined) : optional.at(-1);
  const hasTotals = exactTotalOf(plan.example) !== null && plan.needed.every((id) => id === select?.name);
  if (!select || !hasTotals || realChoicesOf(select).length > ALLOWANCE) return null;
  let size = 0;
  for (const { setting } of realChoicesOf(select)) {
    const listing = yield* open(plan, { ...plan.base, [select.name]: setting });
    const count = plainSizeOf(plan, listing);
    if (count === null || (count === 0 && plan.limits.refusesMutely !== 'no')) return null;
    size += count;
  }
  return size > 0 ? size : null;
}

/** Estimates the size of a database from the first pages of narrow queries. Null if the form allows none. */
export function* sampleSize(plan: Plan): Task<Size | null> {
  const likely = (yield* sizeByChoices(plan)) ?? (yield* sizeByRange(plan)) ?? (yield* sizeByDescents(plan));
  if (likely === null) return null;
  const method = 'The size of the database is estimated from a sample of narrow queries.';
  return { likely, low: likely / ERROR, high: likely * ERROR, method };
}

import { byFrequency, interleaved } from '../core/collections.ts';
import type { Interval } from '../core/controls.ts';
import type { Query } from '../core/query.ts';
import { pick } from '../core/random.ts';
import { quantile } from '../core/statistics.ts';
import { type Axis, between, hasBothEnds, knownPositionsOf } from './controls/axis.ts';
import { fieldsWithRole, otherSettingsOf, wordBoxesOf } from './controls/fields.ts';
import { axisOf } from './controls/learn-axis.ts';
import { prefixBoxOf, startingWith } from './controls/prefix-box.ts';
import { rangesOf } from './controls/ranges.ts';
import type { Listing } from './evidence/listing.ts';
import { firstTextIn, type Seen } from './evidence/records.ts';
import type { Slice } from './evidence/slice.ts';
import { drawWord, tellingWordsOf } from './proof/spot-checks.ts';
import { open } from './reading.ts';
import { storedQueriesOf } from './resume.ts';
import type { Plan, Task } from './state.ts';

/** The narrower queries that are tried inside an empty one. */
const PROBES = 3;
const PREFIX_PROBES = 2;
/** The empty choices that are probed on a site which has given no cause for doubt. */
const PROBED_CHOICES = 3;
/** How far to either side of one known record they reach, where no column shows a range's values. */
const BLIND_WIDTHS = [30, 3, 300];
/** Where a column does, they hold these shares of the known records. */
const PROBED_SHARES: Interval[] = [
  [0.4, 0.6],
  [0.7, 0.73],
  [0.05, 0.5],
];
/** The places among a column's commonest words from which they take one. */
const WORD_RANKS = [2, 0, 8];

/** Ranges of several widths, so that one is likely to match something and not too much, however much was refused. */
function rangesAmongRecords(axis: Axis, records: readonly Seen[]): Query[] {
  const positions = knownPositionsOf(axis, records);
  const at = (share: number): number => quantile(positions, share) ?? 0;
  if (!axis.column) return BLIND_WIDTHS.map((width) => between(axis, at(0.5) - width, at(0.5) + width));
  return positions.length > 0 ? PROBED_SHARES.map(([low, high]) => between(axis, at(low), at(high))) : [];
}

/** Ways to narrow a slice by one control each, made from known records so that they are likely to match something. */
function* narrowingsOf(plan: Plan, slice: Slice): Task<Query[][]> {
  const isFree = (id: string): boolean => !slice.spent.includes(id);
  const { sample } = plan.ledger;
  const some = <Item>(items: Item[]): Item[] =>
    Array.from({ length: PROBES }).flatMap(() => pick(plan.random, items) ?? []);
  const narrowings: Query[][] = [];
  for (const range of rangesOf(slice.fields).filter(
    (each) => hasBothEnds(each) && isFree(each.id) && !slice.spans.has(each.id),
  )) {
    const axis = yield* axisOf(plan, range);
    if (axis) narrowings.push(rangesAmongRecords(axis, sample));
  }
  for (const field of wordBoxesOf(slice.fields).filter(({ name }) => isFree(name))) {
    const box = yield* prefixBoxOf(plan, field);
    if (!box) {
      // Rare words would match nothing even in a slice that was refused.
      const words = interleaved(
        tellingWordsOf(plan, true).map((common) => WORD_RANKS.flatMap((rank) => common[rank]?.word ?? [])),
      );
      narrowings.push(Array.from({ length: PROBES }, (_, at) => ({ [field.name]: words[at] ?? drawWord(plan) ?? '' })));
      continue;
    }
    const stem = slice.stems.get(box.field) ?? '';
    const texts = sample
      .map(({ values }) => firstTextIn(values, box.column))
      .map((text) => (box.heedsCase ? text : text.toLowerCase()));
    const within = texts.filter((text) => text.startsWith(stem));
    const starts = interleaved(
      [2, 1, 3].map((more) =>
        byFrequency(within.map((text) => text.slice(0, Math.max(stem.length + more, box.shortest)))),
      ),
    );
    // What follows the stem's last letter anywhere in a value is likely to follow it here too.
    const following = texts.flatMap((text) =>
      Array.from(text.slice(1)).filter((_, index) => text[index] === stem.at(-1)),
    );
    const guesses = [...byFrequency(following), ...byFrequency(texts.map((text) => text.charAt(stem.length)))]
      .filter((character) => /[\p{L}\p{N}]/u.test(character))
      .map((character) => stem + character);
    if (/(?:^|\p{L})$/u.test(stem))
      narrowings.push([...new Set([...starts, ...guesses])].map((text) => startingWith(box, text)));
  }
  for (const field of fieldsWithRole(plan, slice.fields, 'filter').filter(({ name }) => isFree(name))) {
    narrowings.push(some(otherSettingsOf(field, slice.query)).map((setting) => ({ [field.name]: setting })));
  }
  return narrowings;
}

/** Too many records cannot well go on with a digit or a sign that no known value has anywhere. */
function endsInStrangeSign({ ledger, controls }: Plan, slice: Slice): boolean {
  return [...slice.stems].some(([field, stem]) => {
    const spelling = ledger.spellings?.get(controls.prefixes.get(field)?.column ?? '');
    return /\P{L}$/u.test(stem) && spelling?.characters.has(stem.slice(-1)) === false;
  });
}

function* probesOf(plan: Plan, slice: Slice): Task<Query[]> {
  const stored = storedQueriesOf(plan, slice).slice(0, PROBES + 1);
  if (stored.length >= PREFIX_PROBES) return stored;
  const narrowings = yield* narrowingsOf(plan, slice);
  // A walk meets many empty prefixes, and the likeliest longer ones are the surest test of each.
  const longer = narrowings
    .flat()
    .filter((settings) => [...slice.stems.keys()].some((id) => Object.hasOwn(settings, id)));
  if (longer.length > 0 && plan.limits.refusesMutely !== 'yes') return longer.slice(0, PREFIX_PROBES);
  const allAtOnce: Query = Object.fromEntries(narrowings.flatMap(([first = {}]) => Object.entries(first)));
  return [...interleaved(narrowings).slice(0, PROBES), ...(narrowings.length > 1 ? [allAtOnce] : [])];
}

function isChoice({ stems, spans }: Slice): boolean {
  return stems.size === 0 && spans.size === 0;
}

/** Where a select always constrains, no wider query has shown how the site refuses. An empty choice may be the first sign. */
function isAmongFirstEmptyChoices({ limits }: Plan, slice: Slice): boolean {
  const { parent } = slice;
  if (!parent || parent.listing || !isChoice(slice) || limits.refusesAloud) return false;
  return limits.probedChoices++ < PROBED_CHOICES;
}

/**
 * Some sites refuse a wide query in the words that they use for "nothing found". Where this one may, narrower
 * queries are tried inside an empty slice, and any record shows the emptiness to be a refusal.
 */
export function* checkEmpty(plan: Plan, slice: Slice, listing: Listing): Task {
  const { refusesMutely } = plan.limits;
  const isUnsuspected = refusesMutely === 'no' && !isAmongFirstEmptyChoices(plan, slice);
  if (isUnsuspected || (slice.isCheck && refusesMutely !== 'yes') || endsInStrangeSign(plan, slice)) return;
  for (const settings of yield* probesOf(plan, slice)) {
    const view = yield* open(plan, { ...slice.query, ...settings });
    if (view.kind !== 'results') continue;
    slice.views.push(view);
    listing.refuted = true;
    plan.limits.refusesMutely = 'yes';
    return;
  }
  slice.isUnsure = true;
}

/** Whether an empty slice stays in doubt. A range or a prefix may well be empty, but a select seldom offers what it lacks. */
export function mayBeRefused({ limits }: Plan, slice: Slice): boolean {
  return slice.isUnsure && (limits.refusesMutely === 'yes' || (limits.refusesMutely === 'likely' && isChoice(slice)));
}

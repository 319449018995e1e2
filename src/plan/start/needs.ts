import { byFrequency, interleaved } from '../../core/collections.ts';
import { folded } from '../../core/folding.ts';
import { type Field, isSameSetting, type Query } from '../../core/query.ts';
import { quantile, shareOf } from '../../core/statistics.ts';
import { between, hasBothEnds, knownPositionsOf } from '../controls/axis.ts';
import { fieldsWithRole, isTickBox, textBoxesOf } from '../controls/fields.ts';
import { axisOf } from '../controls/learn-axis.ts';
import { prefixBoxOf } from '../controls/prefix-box.ts';
import { rangesOf } from '../controls/ranges.ts';
import { suspectMuteRefusals } from '../evidence/limits.ts';
import type { Listing } from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf } from '../evidence/records.ts';
import { ABSENT_WORD, wordsOf } from '../keywords/terms.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { choiceGuesses, wildcardGuesses } from './guesses.ts';
import { holdMatching } from './matching.ts';
import { holdModes } from './modes.ts';
import { learnWhichDate } from './which-date.ts';
import { offerExample } from './widest.ts';

const OTHER_CHOICES = 4;
/** Going through all starts that are longer than this takes tens of thousands of searches. */
const LONGEST_START = 2;
/** If a twentieth of all records lack a field, so many of them show one in 99 cases of 100. */
const SAMPLE = { records: 90, searches: 12 };

/** The names of the fields that a query sets beyond the widest one, by control. */
function controlsSetIn(plan: Plan, query: Query): Map<string, string[]> {
  const ranges = rangesOf(plan.fields);
  const controls = new Map<string, string[]>();
  for (const [name, setting] of Object.entries(query)) {
    if (Object.hasOwn(plan.base, name) && isSameSetting(plan.base[name] ?? '', setting)) continue;
    const range = ranges.find(({ from, to }) => [...from, ...to].some((field) => field.name === name));
    const id = range?.id ?? plan.fields.find(({ comparedBy }) => comparedBy === name)?.name ?? name;
    controls.set(id, [...(controls.get(id) ?? []), name]);
  }
  return controls;
}

function without(plan: Plan, query: Query, names: string[]): Query {
  return { ...plan.base, ...Object.fromEntries(Object.entries(query).filter(([name]) => !names.includes(name))) };
}

function isAnswered(listing: Listing): boolean {
  return listing.kind === 'results' || listing.kind === 'too-many';
}

/** Whether a wildcard was taken as such, and not as a sign or a word to look for. */
function matchesAll(listing: Listing, wildcard: string): boolean {
  const literal = wildcard.includes(ABSENT_WORD) ? 'not' : wildcard.charAt(0);
  const shows = (text: string): boolean =>
    literal === 'not' ? wordsOf(text).includes(literal) : text.includes(literal);
  const texts = listing.values.map(({ values }) =>
    Object.values({ ...values, url: null })
      .flat()
      .join(' '),
  );
  return isAnswered(listing) && shareOf(texts, shows) < 0.5;
}

/** The wildcard that makes a needed box constrain nothing, if the site takes one. */
function* lift(plan: Plan, query: Query, id: string): Task<Query | null> {
  const all = wildcardGuesses(plan.fields).filter((guess) => Object.hasOwn(guess, id));
  const own = all.filter((guess) => guess[id] === query[id]);
  for (const guess of own.length > 0 ? own : all) {
    const listing = yield* open(plan, { ...query, ...guess });
    if (Object.keys(guess).length > 1 ? isAnswered(listing) : matchesAll(listing, String(guess[id]))) return guess;
  }
  return null;
}

/** A range that shows rows with nothing else set. */
function* rangeThatSuffices(plan: Plan): Task<string | undefined> {
  for (const range of rangesOf(plan.fields).filter(hasBothEnds)) {
    const axis = yield* axisOf(plan, range);
    const middle = axis && quantile(knownPositionsOf(axis, plan.ledger.sample), 0.5);
    if (!axis || middle === null || middle === undefined) continue;
    if ((yield* open(plan, { ...plan.base, ...between(axis, middle, middle) })).kind === 'results') return range.id;
  }
  return undefined;
}

/** A select that shows rows with nothing else set. */
function* selectThatSuffices(plan: Plan): Task<string | undefined> {
  const selects = fieldsWithRole(plan, plan.fields, 'filter').filter((field) => !isTickBox(field) && !field.hint);
  for (const field of selects.slice(0, OTHER_CHOICES)) {
    const [guess] = choiceGuesses(plan, field, 1);
    if (isAnswered(yield* open(plan, { ...plan.base, ...guess }))) return field.name;
  }
  return undefined;
}

/** Asks a box for the commonest pieces of the values that it searches. They also bring records that lack another field. */
function* sampleByPieces(plan: Plan, query: Query, { name }: Field): Task {
  const typed = folded(String(query[name] ?? '')).replace(/[*%]/g, '');
  const cells = plan.example?.values.flatMap(({ values }) =>
    searchableColumnsOf([values]).map((column) => folded(firstTextIn(values, column))),
  );
  const words = (cells ?? []).filter((cell) => cell.includes(typed)).flatMap(wordsOf);
  const before = plan.ledger.held;
  let left = SAMPLE.searches;
  for (let length = 1; length <= LONGEST_START + 1; length++) {
    const pieces = words.flatMap((word) =>
      Array.from({ length: word.length - length + 1 }, (_, at) => word.slice(at, at + length)),
    );
    for (const piece of byFrequency(pieces)) {
      if (left-- <= 0 || plan.ledger.held - before >= SAMPLE.records) return;
      if ((yield* open(plan, { ...plan.base, [name]: piece })).kind !== 'results' && length <= LONGEST_START) break;
    }
  }
}

/** Whether another choice of a select that always constrains shows rows alone. The first was refused as too wide, then. */
function* isAnsweredByOtherChoice(plan: Plan): Task<boolean> {
  const selects = fieldsWithRole(plan, plan.fields, 'partition');
  for (const guess of interleaved(selects.map((field) => choiceGuesses(plan, field, OTHER_CHOICES))).slice(
    0,
    OTHER_CHOICES,
  )) {
    if ((yield* open(plan, { ...plan.base, ...guess })).kind === 'results') return true;
  }
  return false;
}

/**
 * Finds which settings of the first list that showed rows the site insists on, by taking them away one at a time.
 * A wildcard then becomes part of the widest query, and the rest are needed in every query.
 */
export function* learnNeeds(plan: Plan, widest: Listing, first: Listing): Task {
  if (widest.kind === 'too-many') return;
  suspectMuteRefusals(plan.limits, widest);
  let { query } = first;
  const unsure = new Set<string>();
  for (const [id, names] of controlsSetIn(plan, query)) {
    const listing = yield* open(plan, without(plan, query, names));
    if (isAnswered(listing)) query = listing.query;
    if (listing.kind === 'empty') unsure.add(id);
    offerExample(plan, listing);
  }
  let needed: string[] = [];
  for (const [id, names] of controlsSetIn(plan, query)) {
    const lifted = yield* lift(plan, query, id);
    if (!lifted) needed.push(id);
    // The operator that the box was answered with stays with it.
    const operators = Object.entries(query).filter(
      ([name]) => names.includes(name) && plan.fields.some(({ comparedBy }) => comparedBy === name),
    );
    plan.base = { ...plan.base, ...Object.fromEntries(operators), ...lifted };
    query = { ...query, ...lifted };
  }
  offerExample(plan, yield* open(plan, query));
  const box = textBoxesOf(plan.fields).find(({ name }) => needed.includes(name));
  const span = rangesOf(plan.fields).find(({ id }) => needed.includes(id));
  if (box) query = yield* holdMatching(plan, query, box);
  if (span) yield* learnWhichDate(plan, span);
  if (needed.length > 0) yield* holdModes(plan, query, box !== undefined);
  needed = needed.filter((id) => plan.controls.roles.get(id) !== 'mode');
  // "Nothing found" without a control may be a refusal. It is set last, so that another can take its place there.
  needed.sort((left, right) => Number(unsure.has(left)) - Number(unsure.has(right)));
  if (needed.length === 0) plan.limits.refusesMutely = 'no';
  if (widest.kind === 'empty' && needed.length > 0 && (yield* isAnsweredByOtherChoice(plan))) return;
  // Many sites want any one field set. A range is the best way in where an empty answer may be a refusal, and either a
  // range or a select can be gone through to its end, which keywords and long prefixes cannot.
  const isByText = box !== undefined && needed.includes(box.name);
  const isEndless = isByText && ((yield* prefixBoxOf(plan, box))?.shortest ?? Infinity) > LONGEST_START;
  const prefersRange = isEndless || (widest.kind === 'empty' && needed.length > 0);
  const substitute =
    (prefersRange ? yield* rangeThatSuffices(plan) : undefined) ??
    (isEndless ? yield* selectThatSuffices(plan) : undefined);
  if (isEndless && substitute !== undefined) yield* sampleByPieces(plan, query, box);
  plan.needed.push(...(substitute === undefined ? needed : [substitute]));
}

/** Whether the site needs text in a box that takes no prefixes, which leaves only keywords. */
export function* needsKeywords(plan: Plan): Task<boolean> {
  const box = textBoxesOf(plan.fields).find(({ name }) => plan.needed.includes(name));
  return box !== undefined && (yield* prefixBoxOf(plan, box)) === null;
}

import { interleaved } from '../../core/collections.ts';
import type { Field, Query } from '../../core/query.ts';
import { type Axis, between, hasBothEnds } from '../controls/axis.ts';
import {
  choiceFieldsOf,
  fieldsWithRole,
  isTickBox,
  neutralChoiceOf,
  operatorOf,
  otherSettingsOf,
  switchFieldsOf,
  textBoxesOf,
  wordBoxesOf,
} from '../controls/fields.ts';
import { readsScale } from '../controls/learn-axis.ts';
import { rangesOf } from '../controls/ranges.ts';
import { positionOfYear } from '../controls/scales.ts';
import type { Listing } from '../evidence/listing.ts';
import { ABSENT_WORD } from '../keywords/terms.ts';
import { askFields, open } from '../reading.ts';
import { storedQueriesOf } from '../resume.ts';
import { keyOf, type Plan, type Task } from '../state.ts';
import { choiceGuesses, guessedAxesOf, textGuesses, wildcardGuesses, windowGuesses } from './guesses.ts';

/** The search for a first list with rows ends after this many requests. */
const ALLOWANCE = 150;
/** The choices of each select that are tried, and the tries with every select set at once. */
const CHOICE_TRIES = 3;
const LAST_CHOICE_TRIES = 30;
const EARLY_TEXTS = 20;
/** The settings of the selects that each text is tried with. */
const MOST_CONTEXTS = 3;
const MOST_MODES = 8;
/** A chain of selects or forms is followed this far. */
const LONGEST_CHAIN = 4;
/** Where a range is first cut when nothing is known of its values: a recent year, or a modest number. */
const FIRST_CUT = { year: 2018, number: 1000 };
const LIKELY_LETTERS = ['a', 'e', 'o', 'r'];

interface Hunt {
  plan: Plan;
  limit: number;
}

/** Halves a range that is too wide, keeping a half that is not empty, until it shows rows or is one value. */
function* bisect({ plan, limit }: Hunt, axis: Axis, context: Query): Task<Listing> {
  let [low, high] = axis.domain;
  let listing = yield* open(plan, { ...context, ...between(axis, low, high) });
  const first = axis.scale.kind === 'number' ? FIRST_CUT.number : positionOfYear(axis.scale, FIRST_CUT.year);
  for (let reach = FIRST_CUT.number; listing.kind === 'too-many' && low < high && plan.pages < limit; reach *= 4) {
    // Values crowd near the first cut, and the ends of the scale are far from any.
    const middle = Math.floor((low + high) / 2);
    const near = Math.min(low + reach, middle);
    const cut =
      first !== null && first > low && first < high
        ? first
        : high <= (first ?? 0)
          ? Math.max(high - reach, middle)
          : near;
    // The upper part comes first: the lower may hold only placeholders, such as 1900-01-01 or a price of 0.
    const above = yield* open(plan, { ...context, ...between(axis, cut + 1, high) });
    if (above.kind === 'results' || above.kind === 'too-many') [low, listing] = [cut + 1, above];
    else {
      high = cut;
      if (low === high) listing = yield* open(plan, { ...context, ...between(axis, low, high) });
    }
  }
  return listing;
}

/** Narrows a query that the site refuses as too wide, by one control after another, until it shows rows. */
function* narrow(hunt: Hunt, start: Listing): Task<Listing | null> {
  const { plan } = hunt;
  let context = start.query;
  for (const range of rangesOf(plan.fields).filter(hasBothEnds)) {
    for (const axis of guessedAxesOf(plan, range)) {
      if (!(yield* readsScale(plan, axis, context))) continue;
      const listing = yield* bisect(hunt, axis, context);
      if (listing.kind === 'results') return listing;
      if (listing.kind === 'too-many') context = listing.query;
      break;
    }
  }
  const selects = (['filter', 'partition'] as const).flatMap((role) => fieldsWithRole(plan, plan.fields, role));
  for (const field of selects.filter(({ name }) => !Object.hasOwn(context, name))) {
    const wider = context;
    // After the last select, nothing else may be left to narrow by.
    for (const guess of choiceGuesses(plan, field, field === selects.at(-1) ? LAST_CHOICE_TRIES : CHOICE_TRIES)) {
      const listing = yield* open(plan, { ...wider, ...guess });
      if (listing.kind === 'results') return listing;
      if (listing.kind === 'too-many') context = listing.query;
    }
  }
  return yield* tryTexts(hunt, [context]);
}

/** Adds letters to a text for as long as the site refuses it as too wide. */
function* lengthen(hunt: Hunt, query: Query, name: string): Task<Listing | null> {
  for (const letter of LIKELY_LETTERS) {
    if (hunt.plan.pages >= hunt.limit) return null;
    const listing = yield* open(hunt.plan, { ...query, [name]: `${String(query[name])}${letter}` });
    if (listing.kind === 'results') return listing;
    if (listing.kind === 'too-many') return yield* lengthen(hunt, listing.query, name);
  }
  return null;
}

function* tryTexts(hunt: Hunt, contexts: Query[], most = MOST_CONTEXTS): Task<Listing | null> {
  const { plan } = hunt;
  const refused: Query[] = [];
  const answered = new Set<Query>();
  for (const guess of textGuesses(plan)) {
    // Once the site has taken text with some settings, those that it rejected it with are dropped.
    for (const context of answered.size > 0 ? [...answered] : contexts) {
      if (plan.pages >= hunt.limit) return null;
      const listing = yield* open(plan, { ...context, ...guess });
      if (listing.kind === 'results') return listing;
      if (listing.kind !== 'invalid' && answered.size < most) answered.add(context);
      if (listing.kind !== 'too-many') continue;
      const name = Object.keys(guess)[0] ?? '';
      refused.push(listing.query);
      // Where all words must match, two common ones together are rarer than either.
      const words = refused.flatMap((query) => query[name] ?? []);
      const together = yield* open(plan, { ...listing.query, [name]: [...new Set(words)].join(' ') });
      const found = together.kind === 'results' ? together : yield* lengthen(hunt, listing.query, name);
      if (found) return found;
    }
  }
  return null;
}

/** Those settings under which the text counts. "Is not" and "is empty" show rows for any, and are no way to ask for all. */
function* thoseThatMatch(plan: Plan, contexts: Query[]): Task<Query[]> {
  const [box] = wordBoxesOf(plan.fields);
  const kept: Query[] = [];
  for (const context of contexts) {
    const isOperator = box && Object.hasOwn(context, operatorOf(plan.fields, box)?.name ?? '');
    if (!isOperator || (yield* open(plan, { ...context, [box.name]: ABSENT_WORD })).kind !== 'results')
      kept.push(context);
  }
  return kept;
}

function* tryEach(hunt: Hunt, context: Query, guesses: Query[]): Task<Listing | null> {
  for (const guess of guesses) {
    if (hunt.plan.pages >= hunt.limit) return null;
    const listing = yield* open(hunt.plan, { ...context, ...guess });
    const found = listing.kind === 'too-many' ? yield* narrow(hunt, listing) : listing;
    if (found?.kind === 'results') return found;
  }
  return null;
}

/** A choice in each of some selects, and in every select that those choices open. */
function* chooseAll(plan: Plan, selects: Field[]): Task<Query> {
  let query = plan.base;
  for (let link = 0, pending = selects; link < LONGEST_CHAIN && pending.length > 0; link++) {
    const opener = pending.find((field) => field.leadsOn);
    for (const field of opener ? pending.slice(0, pending.indexOf(opener) + 1) : pending) {
      query = { ...query, ...choiceGuesses(plan, field, 1)[0] };
    }
    const opened = opener ? choiceFieldsOf(yield* askFields(plan, query)) : [];
    const isWanted = (field: Field): boolean =>
      selects.some(({ name }) => name === field.name) ||
      !choiceFieldsOf(plan.fields).some(({ name }) => name === field.name);
    pending = opened.filter((field) => !Object.hasOwn(query, field.name) && isWanted(field) && !field.hint);
  }
  return query;
}

/** Whether the site rejects a query as it is, and takes it with one of some further settings. It lacks those, then. */
function lacks(plan: Plan, context: Query, further: Query[]): boolean {
  const kindOf = (settings: Query): string | undefined =>
    plan.queryCache.get(keyOf(plan, { ...context, ...settings }))?.kind;
  return kindOf({}) === 'invalid' && further.some((settings) => kindOf(settings) === 'empty');
}

function* tryAllKinds(hunt: Hunt): Task<Listing | null> {
  const { plan } = hunt;
  const selects = choiceFieldsOf(plan.fields).filter(
    (field) => neutralChoiceOf(field) && !['sort', 'format', 'operator'].includes(field.hint ?? ''),
  );
  const required = yield* chooseAll(
    plan,
    selects.filter((field) => field.required),
  );
  const singles = interleaved(selects.map((field) => choiceGuesses(plan, field, CHOICE_TRIES - 1)));
  const others = interleaved(
    fieldsWithRole(plan, plan.fields, 'partition').map((field) => choiceGuesses(plan, field, CHOICE_TRIES)),
  );
  const everything: Query[] = [];
  const lists = selects.filter((field) => !isTickBox(field));
  for (let tries = 0; tries < CHOICE_TRIES; tries++) everything.push(yield* chooseAll(plan, lists));
  everything.push(yield* chooseAll(plan, selects));
  const ranges = rangesOf(plan.fields);
  const wide = ranges.flatMap((range) =>
    guessedAxesOf(plan, range)
      .slice(0, 4)
      .map((axis) => between(axis, ...axis.domain)),
  );
  const windows = interleaved(ranges.map((range) => windowGuesses(plan, range)));
  const rarelyWritten = ranges.flatMap((range) => windowGuesses(plan, range, 'rare'));
  const wildcards = wildcardGuesses(plan.fields);
  const [allChosen = required] = everything;

  // A field may be read only once another says so. Choices and ranges come first, since they can be gone through.
  const othersOf = (field: Field): Query[] =>
    otherSettingsOf(field, required).map((setting) => ({ ...required, [field.name]: setting }));
  const switches = switchFieldsOf(plan);
  const modes = switches
    .filter(({ hint }) => !hint)
    .slice(0, 1)
    .flatMap(othersOf);
  // A box may be preset to match only whole values, which no guess is.
  const textModes = interleaved(switches.map(othersOf)).slice(0, MOST_MODES);
  const inModes = (guesses: Query[]): Query[] =>
    guesses.flatMap((guess) => modes.map((mode) => ({ ...mode, ...guess })));
  const hasBoxes = textBoxesOf(plan.fields).length > 0;
  return (
    (yield* tryEach(hunt, required, [{}, ...wildcards])) ??
    (yield* tryEach(hunt, required, inModes([{}, allChosen, ...wide.slice(0, 2)]))) ??
    (lacks(plan, required, wildcards)
      ? yield* tryTexts({ plan, limit: plan.pages + EARLY_TEXTS }, [required])
      : null) ??
    (yield* tryEach(hunt, required, [...singles, ...others, ...everything])) ??
    (lacks(plan, required, [allChosen]) ? yield* tryEach(hunt, allChosen, [...wide, ...windows.slice(0, 8)]) : null) ??
    (yield* tryEach(hunt, required, wide)) ??
    (yield* tryEach(hunt, required, windows.slice(0, hasBoxes ? 12 : undefined))) ??
    (yield* tryEach(hunt, required, hasBoxes ? [] : rarelyWritten)) ??
    (yield* tryEach(hunt, allChosen, [...wildcards.slice(0, 2), ...wide, ...windows.slice(0, 8)])) ??
    (yield* tryEach(hunt, required, inModes([...wildcards.slice(0, 2), ...wide, ...windows.slice(0, 4)]))) ??
    (yield* tryTexts(textModes.length > 0 ? { plan, limit: plan.pages + EARLY_TEXTS } : hunt, [
      required,
      allChosen,
      ...singles.slice(0, MOST_CONTEXTS).map((one) => ({ ...required, ...one })),
    ])) ??
    (yield* tryTexts(hunt, [...(yield* thoseThatMatch(plan, textModes)), required], MOST_MODES))
  );
}

/** Looks for any query that shows rows, where the widest one does not. */
export function* findFirstList(plan: Plan, widest: Listing): Task<Listing | null> {
  const [stored] = storedQueriesOf(plan, plan.root, 'results');
  if (stored) return yield* open(plan, { ...plan.base, ...stored });
  const hunt: Hunt = { plan, limit: plan.pages + ALLOWANCE };
  return widest.kind === 'too-many' ? yield* narrow(hunt, widest) : yield* tryAllKinds(hunt);
}

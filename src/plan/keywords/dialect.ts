import { type Field, isSameSetting, type Query, queryKey } from '../../core/query.ts';
import { operatorOf } from '../controls/fields.ts';
import type { Listing } from '../evidence/listing.ts';
import type { Plan, Task } from '../state.ts';
import { type Clue, findClues, type TextSearch } from './clues.ts';

/** What follows the start of a word to match the rest: the usual wildcards, or nothing where a box matches parts of words. */
const WILDCARDS = ['*', '', '%', '$'];
/** What stands between words to match any of them. A space comes late: it does so only where nothing else is meant. */
const JOINERS = [' OR ', ' ', ' | ', '|', ' or ', ','];
const MOST_MODES = 4;
/** Words that some engines read as operators, in any case. */
const OPERATOR_WORD = /^(?:and|or|not|xor|near|adj)$/;

/** A way to leave out records that have certain words. */
export type Negation = 'NOT' | 'AND NOT' | 'not' | 'minus' | 'grouped minus';
const NEGATIONS: Negation[] = ['NOT', 'minus', 'grouped minus', 'AND NOT', 'not'];

/** The query syntax that a box has been seen to take. */
export interface QuerySyntax {
  wildcard: string | null;
  /** Whether a bare part of a word matches anywhere in it. */
  matchesInside: boolean;
  joiner: string | null;
  negation: Negation | null;
  /** Whether words with a space between must all match. */
  spaceMeansAnd: boolean;
  /** Further settings that the joiner needs, such as "any of the words". */
  settings: Query;
  /** The columns that it does not search, such as a score or a size. */
  unsearched: string[];
}

export function plainDialect(): QuerySyntax {
  return {
    wildcard: null,
    matchesInside: false,
    joiner: null,
    negation: null,
    spaceMeansAnd: false,
    settings: {},
    unsearched: [],
  };
}

/** Whether a term can stand beside operators: it is one word, and no operator itself. */
export function isOperand(text: string): boolean {
  return !text.includes(' ') && !OPERATOR_WORD.test(text);
}

/** The text that asks for any of some words, and none of some others. */
export function phrase(dialect: QuerySyntax, wanted: string[], unwanted: string[]): string {
  const joiner = dialect.joiner ?? ' ';
  const any = wanted.join(joiner);
  if (unwanted.length === 0 || !dialect.negation) return any;
  const minuses = unwanted.map((word) => `-${word}`).join(' ');
  if (dialect.negation === 'minus') return `${any} ${minuses}`;
  if (dialect.negation === 'grouped minus') return `( ${any} ) ${minuses}`;
  if (!dialect.joiner) return [any, ...unwanted].join(` ${dialect.negation} `);
  return `( ${any} ) ${dialect.negation} ( ${unwanted.join(joiner)} )`;
}

function shows(listing: Listing, clue: Clue): boolean {
  return listing.rows.includes(clue.number);
}

function* learnWildcard(dialect: QuerySyntax, search: TextSearch, [clue, other]: [Clue, Clue]): Task {
  // A stemmer might undo a short cut, so nearly half of the word is left off.
  const startOf = ({ word }: Clue): string => word.slice(0, Math.ceil(word.length * 0.6));
  const matches = (listing: Listing, each: Clue): boolean => shows(listing, each) || listing.next !== null;
  for (const wildcard of WILDCARDS) {
    if (
      !matches(yield* search(startOf(clue) + wildcard), clue) ||
      !matches(yield* search(startOf(other) + wildcard), other)
    )
      continue;
    // An engine that drops the sign, and matches parts of words anyway, needs none.
    const isNeeded = wildcard !== '' && !shows(yield* search(startOf(clue)), clue);
    dialect.wildcard = isNeeded ? wildcard : '';
    dialect.matchesInside = !isNeeded && shows(yield* search(clue.word.slice(1)), clue);
    return;
  }
}

function* learnJoiner(dialect: QuerySyntax, search: TextSearch, clues: Clue[], operators: Query[]): Task {
  const words = clues.map((clue) => clue.word);
  const ways = [
    ...JOINERS.map((joiner) => ({ joiner, settings: {} })),
    ...operators.map((settings) => ({ joiner: ' OR ', settings })),
    ...operators.map((settings) => ({ joiner: ' ', settings })),
  ];
  for (const { joiner, settings } of ways) {
    const listing = yield* search(words.join(joiner), settings, words.length);
    if (!clues.every((clue) => shows(listing, clue))) continue;
    // Where a space joins, "OR" may have been just one more word to look for.
    const bySpace = joiner === ' OR ' ? yield* search(words.join(' '), settings, words.length) : null;
    const isSpaceEnough = bySpace !== null && clues.every((clue) => shows(bySpace, clue));
    dialect.joiner = isSpaceEnough ? ' ' : joiner;
    dialect.settings = settings;
    return;
  }
}

function* learnNegation(dialect: QuerySyntax, search: TextSearch, [kept, dropped, third]: [Clue, Clue, Clue?]): Task {
  const words = (clues: (Clue | undefined)[]): string[] => clues.flatMap((clue) => clue?.word ?? []);
  for (const negation of NEGATIONS) {
    const tried = { ...dialect, negation };
    if (dialect.joiner) {
      const listing = yield* search(
        phrase(tried, words([dropped, kept, third]), words([third, dropped])),
        dialect.settings,
      );
      const showsOthers = listing.next !== null || shows(listing, dropped) || (third && shows(listing, third));
      if (!shows(listing, kept) || showsOthers) continue;
    } else {
      if (!shows(yield* search(phrase(tried, [kept.word], [dropped.word])), kept)) continue;
      if (shows(yield* search(phrase(tried, [kept.word], [dropped.word, kept.word])), kept)) continue;
    }
    dialect.negation = negation;
    return;
  }
}

/** A mode that reads operators may exclude where the others only join. */
function* learnBooleanMode(dialect: QuerySyntax, search: TextSearch, clues: [Clue, Clue, Clue?], modes: Query[]): Task {
  const [first, second] = clues;
  for (const settings of modes.filter((mode) => queryKey(mode) !== queryKey(dialect.settings))) {
    const listing = yield* search(`${first.word} OR ${second.word}`, settings, 2);
    if (!shows(listing, first) || !shows(listing, second)) continue;
    const tried: QuerySyntax = { ...dialect, joiner: ' OR ', settings };
    yield* learnNegation(tried, search, clues);
    if (!tried.negation) continue;
    Object.assign(dialect, tried);
    return;
  }
}

function* spaceMeansAnd(search: TextSearch, clues: Clue[]): Task<boolean> {
  for (const clue of clues) {
    const other = clue.later;
    // Reversed, so that a box that matches phrases does not pass.
    if (other && shows(yield* search(`${other} ${clue.word}`), clue)) return true;
  }
  return false;
}

/** The other settings of the field that says how words are matched: by its wording, or else any with few choices. */
function modesOf(plan: Plan, box: Field): Query[] {
  const unworded = plan.fields.filter(({ hint, choices }) => !hint && choices && choices.length <= MOST_MODES);
  const worded = operatorOf(plan.fields, box) ?? plan.fields.find((field) => field.hint === 'operator');
  const modes = (worded ? [worded] : unworded).flatMap((field) =>
    (field.choices ?? [])
      .filter(({ setting }) => !isSameSetting(setting, field.initial))
      .map(({ setting }) => ({ [field.name]: setting })),
  );
  return modes.slice(0, MOST_MODES);
}

/**
 * Finds out which wildcards and operators a box takes. Each is tried on rare words of known records, so that the
 * right answer is known. Null if too few such words are known yet.
 */
export function* learnDialect(plan: Plan, box: Field, search: TextSearch): Task<QuerySyntax | null> {
  const { clues, unsearched } = yield* findClues(plan.ledger.sample, search);
  const [first, second, third] = clues;
  if (!first || !second) return null;
  const dialect = { ...plainDialect(), unsearched };
  yield* learnWildcard(dialect, search, [first, second]);
  const modes = modesOf(plan, box);
  yield* learnJoiner(dialect, search, clues, modes);
  yield* learnNegation(dialect, search, [first, second, third]);
  if (dialect.joiner && !dialect.negation) yield* learnBooleanMode(dialect, search, [first, second, third], modes);
  const joinsBySpace = dialect.joiner === ' ' && Object.keys(dialect.settings).length === 0;
  dialect.spaceMeansAnd = !joinsBySpace && (yield* spaceMeansAnd(search, clues));
  return dialect;
}

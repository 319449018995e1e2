import type { PrefixBox } from '../../core/controls.ts';
import { folded } from '../../core/folding.ts';
import type { Field, Query } from '../../core/query.ts';
import { shareOf, sumOf } from '../../core/statistics.ts';
import { hasSameFirstPage, type Listing } from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf, type Seen } from '../evidence/records.ts';
import { wordsOf } from '../keywords/terms.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { labelLikeness, modesOf, operatorOf, otherSettingsOf, wordBoxesOf } from './fields.ts';

/** The length of the first prefix that is tried. Sites that set a minimum rarely ask for more. */
const PROBE_LENGTH = 3;
/** A box matches a column's starts if this share of the rows that it returns have the prefix there. */
const CONFORMING_SHARE = 0.9;
/** A column with more words than this, on average, is running text and no name. */
const MOST_WORDS = 3;
const MOST_COLUMNS = 4;
const MOST_ROWS = 20;
const TELLING_ROWS = 10;
const MOST_OPERATORS = 10;
const WILDCARDS = ['%', '*'];

/** One way of typing a prefix. */
type Manner = Pick<PrefixBox, 'field' | 'wildcard' | 'settings'>;

export function startingWith(box: Manner, stem: string): Query {
  return { ...box.settings, [box.field]: stem + box.wildcard };
}

/** Whether a list's rows have a prefix in a column. Matching later words too does no harm: it only adds rows. */
export function conforms(listing: Listing, column: string, stem: string): boolean {
  const start = folded(stem);
  const hasStem = ({ values }: Seen): boolean => ` ${folded(firstTextIn(values, column))}`.includes(` ${start}`);
  return shareOf(listing.values, hasStem) >= CONFORMING_SHARE;
}

/** For each column that the box may search, a value that is long enough to cut a prefix from. */
function valuesToTry(field: Field, example: Listing): { column: string; value: string }[] {
  const rows = example.values.map((record) => record.values);
  const likeness = (column: string): number => {
    const cells = rows.map((row) => firstTextIn(row, column));
    const variety = new Set(cells.map((cell) => cell.slice(0, PROBE_LENGTH))).size / cells.length;
    return (
      labelLikeness(`${field.name} ${field.label}`, column) * 2 +
      variety +
      shareOf(cells, (cell) => /^\p{L}/u.test(cell))
    );
  };
  const tries = searchableColumnsOf(rows).flatMap((column) => {
    // A box for surnames does not find "Surname, Forename".
    const cells = rows.map((row) => firstTextIn(row, column).replace(/, .*/, ''));
    const value = cells.find((cell) => /^[\p{L}\p{N}]{5}/u.test(cell)) ?? cells.find((cell) => cell.length > 1);
    return value && (wordBoxesOf([field]).length > 0 || /^\d+$/.test(value))
      ? [{ column, value, rank: likeness(column) }]
      : [];
  });
  return tries.sort((left, right) => right.rank - left.rank).slice(0, MOST_COLUMNS);
}

/** Asks for the start of a known value, with more of it for as long as the site refuses. */
function* tryStart(
  plan: Plan,
  context: Query,
  manner: Manner,
  value: string,
): Task<{ stem: string; listing: Listing }> {
  for (let length = Math.min(PROBE_LENGTH, value.length - 1); ; length += 2) {
    const stem = value.slice(0, length).trimEnd();
    const listing = yield* open(plan, { ...context, ...startingWith(manner, stem) });
    const mayBeMute = listing.kind === 'empty' && plan.limits.refusesMutely === 'yes' && length === PROBE_LENGTH;
    if ((listing.kind !== 'too-many' && !mayBeMute) || length + 2 >= value.length) return { stem, listing };
  }
}

function longestOf(words: string[]): string | undefined {
  return words.toSorted((left, right) => right.length - left.length)[0];
}

function matchesLaterWords(listing: Listing, column: string, stem: string): boolean {
  return listing.values.some((record) => !folded(firstTextIn(record.values, column)).startsWith(folded(stem)));
}

/** Whether a box finds a record by a word of its running text too. Its prefixes then divide nothing. */
function* searchesOtherColumns(plan: Plan, box: PrefixBox, ask: (text: string) => Task<Listing>): Task<boolean> {
  const owners = new Map<string, number>();
  for (const { number, values } of plan.example?.values.slice(0, MOST_ROWS) ?? []) {
    const own = folded(firstTextIn(values, box.column));
    const texts = searchableColumnsOf([values]).map((column) => wordsOf(firstTextIn(values, column)));
    for (const word of texts.filter((words) => words.length > MOST_WORDS).flat())
      if (/^\p{L}+$/u.test(word) && !own.includes(folded(word))) owners.set(word, number);
  }
  const word = longestOf([...owners.keys()]);
  return word !== undefined && (yield* ask(word)).rows.includes(owners.get(word) ?? -1);
}

/** Learns the rest about a box that seems to match prefixes. Null if it matches anywhere in the value. */
function* describe(plan: Plan, context: Query, box: PrefixBox, value: string, stem: string): Task<PrefixBox | null> {
  const ask = (text: string): Task<Listing> => open(plan, { ...context, ...startingWith(box, text) });
  const inner = value.slice(1, 1 + stem.length).trim();
  const middle = yield* ask(inner);
  if (middle.kind === 'results' && !conforms(middle, box.column, inner)) return null;

  if (yield* searchesOtherColumns(plan, box, ask)) return null;

  const texts = plan.example?.values.map((record) => firstTextIn(record.values, box.column)) ?? [];
  // The longest word is the least likely to be refused as too common.
  const later = longestOf(texts.flatMap((text) => text.match(/(?<=\s)[\p{L}\p{N}]{3,}/gu) ?? []));
  const byLater = later === undefined ? null : yield* ask(later);
  box.matchesWords =
    byLater !== null && (byLater.kind === 'too-many' || matchesLaterWords(byLater, box.column, later ?? ''));
  // A walk would meet each record once for each of its words, so running text is better searched by keywords.
  if (box.matchesWords && sumOf(texts, (text) => text.split(' ').length) > texts.length * MOST_WORDS) return null;

  const otherCase = stem === stem.toLowerCase() ? stem.toUpperCase() : stem.toLowerCase();
  box.heedsCase = otherCase !== stem && (yield* ask(otherCase)).kind === 'empty';
  for (box.shortest = 1; box.shortest < stem.length; box.shortest++) {
    const start = box.heedsCase ? stem.slice(0, box.shortest) : stem.slice(0, box.shortest).toLowerCase();
    const listing = yield* ask(start);
    if (listing.kind === 'results' && !conforms(listing, box.column, start)) return null;
    if (listing.kind === 'empty') plan.limits.refusesMutely = 'yes';
    if (listing.kind !== 'invalid' && listing.kind !== 'error') break;
  }
  return box;
}

/** The further ways to type a prefix: with a wildcard, and with each operator. */
function mannersOf(plan: Plan, field: Field): Manner[] {
  const operator = operatorOf(plan.fields, field);
  const settings = operator ? otherSettingsOf(operator, {}).slice(0, MOST_OPERATORS) : [];
  const withOperators = settings.map((setting) => ({ [operator?.name ?? '']: setting }));
  return [
    ...WILDCARDS.map((wildcard) => ({ field: field.name, wildcard, settings: {} })),
    ...['', '%'].flatMap((wildcard) => withOperators.map((each) => ({ field: field.name, wildcard, settings: each }))),
  ];
}

function* tryManner(plan: Plan, field: Field, manner: Manner, value: string): Task<PrefixBox | null> {
  const example = plan.example as Listing;
  const { stem, listing } = yield* tryStart(plan, example.query, manner, value);
  // If the example's own rows conform, an ignored box would pass too, but it would fail with the value's middle.
  const column = searchableColumnsOf(listing.values.map((record) => record.values)).find((name) =>
    conforms(listing, name, stem),
  );
  if (column === undefined) return null;
  const box = { ...manner, label: field.label, column, shortest: 1, heedsCase: false, matchesWords: false };
  return yield* describe(plan, example.query, box, value, stem);
}

function* learnPrefixBox(plan: Plan, field: Field, example: Listing, mode: Query): Task<PrefixBox | null> {
  // The example may have been found with a wildcard, which the box then needs.
  const typed = String(example.query[field.name] ?? '');
  const wildcard = WILDCARDS.find((sign) => /\p{L}/u.test(typed) && typed.endsWith(sign)) ?? '';
  const plain: Manner = { field: field.name, wildcard, settings: mode };
  for (const { column, value } of valuesToTry(field, example)) {
    const box = yield* tryManner(plan, field, plain, value);
    if (box) return box;
    const whole = yield* open(plan, { ...example.query, ...mode, [field.name]: value });
    const isThisColumn =
      shareOf(whole.values, (record) => firstTextIn(record.values, column).includes(value)) >= CONFORMING_SHARE;
    const isUnchanged = example.rows.length >= TELLING_ROWS && hasSameFirstPage(whole, example);
    // The list stays as it was if the site ignores the box, or if all rows share the value.
    if (isUnchanged && !isThisColumn) return null;
    if (isUnchanged || !isThisColumn) continue;
    for (const manner of mannersOf(plan, field)) {
      const found = yield* tryManner(plan, field, { ...manner, settings: { ...mode, ...manner.settings } }, value);
      if (found) return found;
    }
    return null;
  }
  return null;
}

/** How to ask a box for prefixes, found out once by asking the site. Null if it cannot be done. */
export function* prefixBoxOf(plan: Plan, field: Field): Task<PrefixBox | null> {
  const known = plan.controls.prefixes.get(field.name);
  if (known !== undefined || !plan.example) return known ?? null;
  let box: PrefixBox | null = null;
  for (const mode of [{}, ...modesOf(plan)]) box ??= yield* learnPrefixBox(plan, field, plan.example, mode);
  plan.controls.prefixes.set(field.name, box);
  return box;
}

import { cellOf, columnsOf, type Seen } from '../evidence/ledger.ts';
import type { Dialect } from './dialect.ts';
import { isUnspaced, wordsOf } from './terms.ts';

/** Terms are counted in this many of the newest records. Those are the most like the records still to be found. */
const MOST_ENTRIES = 4000;
const MOST_WORDS = 60;
/** A record's weight falls with this power of the number of searches that have caught it. */
const FADING = 1.5;
/** The longest start of a word that is tried with a wildcard: of a plain word, and of a code with digits. */
const LONGEST_START = { word: 3, code: 8 };
/** The common words of one record that are combined with each other, and the most words in one combination. */
const COMBINED = { candidates: 8, longest: 4 };

/** Something to search for. */
export interface Term {
  text: string;
  /** Its traits. Terms of one shape, such as short words, tend to pay alike, and so do those of one column. */
  shape: string;
  column: string;
  /** The records that it should match. */
  entries: Set<Entry>;
  /** The sum of their weights. */
  weight: number;
}

type Traits = Pick<Term, 'shape' | 'column'>;

/** A record, as the vocabulary knows it. */
export interface Entry {
  number: number;
  words: { text: string; column: string }[];
  terms: Term[];
  /** The searches that have caught it. A record that was hard to catch is like the missing ones, so it weighs more. */
  catches: number;
}

/** The terms of the newest records. Its size does not grow with the database. */
export interface Vocabulary {
  /** By record number, the oldest first. */
  entries: Map<number, Entry>;
  terms: Map<string, Term>;
  dialect: Dialect;
  /** Terms whose lists overflow. Where a space means "and", a combination of them may not. */
  crowded: Set<string>;
}

export function createVocabulary(dialect: Dialect): Vocabulary {
  return { entries: new Map(), terms: new Map(), dialect, crowded: new Set() };
}

function weightOf(entry: Entry): number {
  return 1 / Math.max(1, entry.catches) ** FADING;
}

function shapeOf(word: string): string {
  if (/\d/.test(word)) return /^\d+$/.test(word) ? 'number' : 'code';
  return `${isUnspaced(word) ? 'unspaced' : 'word'} ${word.length < 4 ? word.length : Math.min(word.length - (word.length % 2), 12)}`;
}

function startsOf(word: string): string[] {
  const characters = Array.from(word);
  const longest = Math.min(characters.length - 1, /\d/.test(word) ? LONGEST_START.code : LONGEST_START.word);
  return characters.slice(0, longest).map((_, index) => characters.slice(0, index + 1).join(''));
}

/** A crowded term with each later word added, and so on for as long as the combination is crowded too. */
function combinationsOf(crowded: Set<string>, start: string[], words: string[]): string[] {
  if (start.length >= COMBINED.longest || (start.length > 0 && !crowded.has(start.join(' ')))) return [];
  return words.flatMap((word, index) => {
    const longer = [...start, word];
    return [
      ...(start.length > 0 ? [longer.join(' ')] : []),
      ...combinationsOf(crowded, longer, words.slice(index + 1)),
    ];
  });
}

/** The terms that should match a record, with their traits. */
function termsOf({ dialect, crowded }: Vocabulary, all: Entry['words']): Map<string, Traits> {
  const words = all.filter(({ column }) => !dialect.unsearched.includes(column));
  const terms = new Map<string, Traits>();
  for (const { text, column } of words) {
    terms.set(text, { shape: shapeOf(text), column });
    // Engines for unspaced scripts may index single characters, whatever else they take.
    if (isUnspaced(text) && text.length > 1)
      for (const character of text) terms.set(character, { shape: 'character', column });
    if (dialect.wildcard === null) continue;
    for (const start of startsOf(text))
      terms.set(start + dialect.wildcard, { shape: `start of ${shapeOf(start)}`, column });
  }
  const common = dialect.spaceMeansAnd
    ? [...new Set(words.map(({ text }) => text))].filter((text) => crowded.has(text))
    : [];
  for (const text of combinationsOf(crowded, [], common.slice(0, COMBINED.candidates).sort()))
    terms.set(text, { shape: `${text.split(' ').length} words`, column: '' });
  return terms;
}

function detach(vocabulary: Vocabulary, entry: Entry, terms: Term[]): void {
  for (const term of terms) {
    term.entries.delete(entry);
    term.weight -= weightOf(entry);
    if (term.entries.size === 0) vocabulary.terms.delete(term.text);
  }
}

/** Derives an entry's terms, at first or after the dialect or the crowded terms have changed. */
export function indexEntry(vocabulary: Vocabulary, entry: Entry): void {
  const texts = termsOf(vocabulary, entry.words);
  detach(
    vocabulary,
    entry,
    entry.terms.filter(({ text }) => !texts.has(text)),
  );
  entry.terms = Array.from(texts, ([text, traits]) => {
    const term = vocabulary.terms.get(text) ?? { text, ...traits, entries: new Set(), weight: 0 };
    vocabulary.terms.set(text, term);
    if (!term.entries.has(entry)) term.weight += weightOf(entry);
    term.entries.add(entry);
    return term;
  });
}

export function enter(vocabulary: Vocabulary, { number, values }: Seen): void {
  const words = columnsOf([values]).flatMap((column) =>
    wordsOf(cellOf(values, column)).map((text) => ({ text, column })),
  );
  const entry: Entry = { number, words: words.slice(0, MOST_WORDS), terms: [], catches: 0 };
  vocabulary.entries.set(number, entry);
  indexEntry(vocabulary, entry);
  const [oldest] = vocabulary.entries.values();
  if (!oldest || vocabulary.entries.size <= MOST_ENTRIES) return;
  detach(vocabulary, oldest, oldest.terms);
  vocabulary.entries.delete(oldest.number);
}

/** Notes that one more search has caught a record. */
export function noteCatch(entry: Entry): void {
  const before = weightOf(entry);
  entry.catches++;
  for (const term of entry.terms) term.weight += weightOf(entry) - before;
}

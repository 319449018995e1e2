import { cellOf, columnsOf, type Seen } from '../evidence/ledger.ts';
import type { Dialect } from './dialect.ts';
import { isUnspaced, wordsOf } from './terms.ts';

/** Terms are counted in this many of the newest records. Those are the most like the records still to be found. */
const MOST_ENTRIES = 4000;
/** A record's weight falls with this power of the number of finished searches that match it. */
const FADING = 1;
const MOST_WORDS = 60;
/** The longest start of a word that is tried with a wildcard: of a plain word, and of a code with digits. */
const LONGEST_START = { word: 3, code: 8 };
/** The common words of one record that are paired with each other. */
const MOST_PAIRED = 8;

/** Something to search for. */
export interface Term {
  text: string;
  /** Terms of one kind, such as short words of one column, tend to pay alike. */
  kind: string;
  /** The entries that have it. */
  count: number;
  /** The same, with each entry weighed by how easily it could have been missed. */
  weight: number;
}

interface Entry {
  words: { text: string; column: string }[];
  terms: Term[];
}

/** The terms of the newest records. Its size does not grow with the database. */
export interface Vocabulary {
  entries: Entry[];
  /** The number of records ever entered. */
  entered: number;
  terms: Map<string, Term>;
  dialect: Dialect;
  /** Words whose lists overflow. Where a space means "and", a pair of them may not. */
  crowded: Set<string>;
}

export function createVocabulary(dialect: Dialect): Vocabulary {
  return { entries: [], entered: 0, terms: new Map(), dialect, crowded: new Set() };
}

function shapeOf(word: string): string {
  if (/\d/.test(word)) return /^\d+$/.test(word) ? 'number' : 'code';
  return `${isUnspaced(word) ? 'unspaced' : 'word'} ${Math.min(word.length, 4)}`;
}

function startsOf(word: string): string[] {
  const longest = Math.min(word.length - 1, /\d/.test(word) ? LONGEST_START.code : LONGEST_START.word);
  return Array.from({ length: Math.max(0, longest) }, (_, index) => word.slice(0, index + 1));
}

/** The terms that would match a record, with their kinds. */
function termsOf({ dialect, crowded }: Vocabulary, words: Entry['words']): Map<string, string> {
  const terms = new Map<string, string>();
  for (const { text, column } of words) {
    terms.set(text, `${shapeOf(text)} ${column}`);
    // Engines for unspaced scripts may index single characters or pairs, whatever else they take.
    if (isUnspaced(text) && text.length > 1) for (const character of text) terms.set(character, `character ${column}`);
    if (dialect.wildcard === null || /^[\u{10000}-\u{10ffff}]/u.test(text)) continue;
    for (const start of startsOf(text)) terms.set(start + dialect.wildcard, `start ${shapeOf(start)} ${column}`);
  }
  const common = dialect.spaceMeansAnd
    ? [...terms.keys()].filter((text) => crowded.has(text) && !text.includes(' '))
    : [];
  const paired = common.slice(0, MOST_PAIRED).sort();
  paired.forEach((first, index) => {
    paired.slice(index + 1).forEach((second, offset) => {
      const pair = `${first} ${second}`;
      terms.set(pair, 'pair');
      if (crowded.has(pair))
        for (const third of paired.slice(index + offset + 2)) terms.set(`${pair} ${third}`, 'triple');
    });
  });
  return terms;
}

function index(vocabulary: Vocabulary, entry: Entry): void {
  entry.terms = [...termsOf(vocabulary, entry.words)].map(([text, kind]) => {
    const term = vocabulary.terms.get(text) ?? { text, kind, count: 0, weight: 0 };
    vocabulary.terms.set(text, term);
    term.count++;
    return term;
  });
}

function unindex(vocabulary: Vocabulary, terms: Term[]): void {
  for (const term of terms) {
    if (--term.count === 0) vocabulary.terms.delete(term.text);
  }
}

export function enter(vocabulary: Vocabulary, { values }: Seen): void {
  const words = columnsOf([values]).flatMap((column) =>
    wordsOf(cellOf(values, column)).map((text) => ({ text, column })),
  );
  const entry: Entry = { words: words.slice(0, MOST_WORDS), terms: [] };
  const place = vocabulary.entered++ % MOST_ENTRIES;
  index(vocabulary, entry);
  unindex(vocabulary, vocabulary.entries[place]?.terms ?? []);
  vocabulary.entries[place] = entry;
}

/** Derives the terms again, of all entries or of those that have a term, after the dialect or the crowded words changed. */
export function reindex(vocabulary: Vocabulary, having?: Term): void {
  for (const entry of vocabulary.entries) {
    const { terms } = entry;
    if (having && !terms.includes(having)) continue;
    index(vocabulary, entry);
    unindex(vocabulary, terms);
  }
}

/**
 * Weighs every term. A record that many of the finished searches match is unlike the missing ones, which none of
 * them match, so it counts for little.
 */
export function weigh(vocabulary: Vocabulary, finished: ReadonlySet<string>): void {
  const spent = new Set<Term>();
  for (const term of vocabulary.terms.values()) {
    term.weight = 0;
    if (finished.has(term.text)) spent.add(term);
  }
  for (const { terms } of vocabulary.entries) {
    const matches = terms.reduce((count, term) => count + Number(spent.has(term)), 0);
    const weight = 1 / Math.max(1, matches) ** FADING;
    for (const term of terms) term.weight += weight;
  }
}

/** The terms of each entry that has any of these terms. */
export function entriesWith(vocabulary: Vocabulary, terms: Term[]): Term[][] {
  const wanted = new Set(terms);
  return vocabulary.entries.map((entry) => entry.terms).filter((own) => own.some((term) => wanted.has(term)));
}

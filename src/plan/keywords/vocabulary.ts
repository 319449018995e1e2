import { firstTextIn, searchableColumnsOf, type Seen } from '../evidence/records.ts';
import type { QuerySyntax } from './dialect.ts';
import { fixedPartsOf, isUnspaced, wordsOf } from './terms.ts';

/** Terms are counted in this many of the newest records. Those are the most like the records still to be found. */
const MOST_INDEXED = 4000;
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
  records: Set<IndexedRecord>;
  /** The sum of their weights. */
  weight: number;
}

type Traits = Pick<Term, 'shape' | 'column'>;

/** A record, as the vocabulary knows it. */
export interface IndexedRecord {
  number: number;
  words: { text: string; column: string }[];
  terms: Term[];
  /** The searches that have caught it. A record that was hard to catch is like the missing ones, so it weighs more. */
  catches: number;
}

/** The terms of the newest records. Its size does not grow with the database. */
export interface Vocabulary {
  /** By record number, the oldest first. */
  records: Map<number, IndexedRecord>;
  terms: Map<string, Term>;
  dialect: QuerySyntax;
  /** Terms whose lists overflow. Where a space means "and", a combination of them may not. */
  crowded: Set<string>;
}

export function createVocabulary(dialect: QuerySyntax): Vocabulary {
  return { records: new Map(), terms: new Map(), dialect, crowded: new Set() };
}

function weightOf(indexed: IndexedRecord): number {
  return 1 / Math.max(1, indexed.catches) ** FADING;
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
function termsOf({ dialect, crowded }: Vocabulary, all: IndexedRecord['words']): Map<string, Traits> {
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

function detach(vocabulary: Vocabulary, indexed: IndexedRecord, terms: Term[]): void {
  for (const term of terms) {
    term.records.delete(indexed);
    term.weight -= weightOf(indexed);
    if (term.records.size === 0) vocabulary.terms.delete(term.text);
  }
}

/** Derives a record's terms, at first or after the dialect or the crowded terms have changed. */
export function indexRecord(vocabulary: Vocabulary, indexed: IndexedRecord): void {
  const texts = termsOf(vocabulary, indexed.words);
  detach(
    vocabulary,
    indexed,
    indexed.terms.filter(({ text }) => !texts.has(text)),
  );
  indexed.terms = Array.from(texts, ([text, traits]) => {
    const term = vocabulary.terms.get(text) ?? { text, ...traits, records: new Set(), weight: 0 };
    vocabulary.terms.set(text, term);
    if (!term.records.has(indexed)) term.weight += weightOf(indexed);
    term.records.add(indexed);
    return term;
  });
}

export function addTermsOf(vocabulary: Vocabulary, { number, values }: Seen): void {
  const words = searchableColumnsOf([values]).flatMap((column) =>
    [wordsOf, fixedPartsOf]
      .flatMap((partsOf) => partsOf(firstTextIn(values, column)))
      .map((text) => ({ text, column })),
  );
  const indexed: IndexedRecord = { number, words: words.slice(0, MOST_WORDS), terms: [], catches: 0 };
  vocabulary.records.set(number, indexed);
  indexRecord(vocabulary, indexed);
  const [oldest] = vocabulary.records.values();
  if (!oldest || vocabulary.records.size <= MOST_INDEXED) return;
  detach(vocabulary, oldest, oldest.terms);
  vocabulary.records.delete(oldest.number);
}

/** Notes that one more search has caught a record. */
export function noteCatch(indexed: IndexedRecord): void {
  const before = weightOf(indexed);
  indexed.catches++;
  for (const term of indexed.terms) term.weight += weightOf(indexed) - before;
}

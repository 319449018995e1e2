import type { Random } from '../../core/random.ts';
import { type Row, textsOf } from '../../core/row.ts';

/** Enough rows to show how values are spread, at a size that does not grow with the database. */
const SAMPLE_SIZE = 1000;
/** No walk of prefixes goes deeper, so later characters of a value need not be noted. */
export const LONGEST_PREFIX = 24;

/** A record as one page showed it. */
export interface Seen {
  number: number;
  values: Row;
}

/** What the starts of all of a column's values are made of. */
export interface PrefixAlphabet {
  characters: Set<string>;
  /** The length of the shortest value, and of the shortest first word. */
  shortest: number;
  shortestWord: number;
}

/** What is known of all the records seen so far, by whatever query. */
export interface Ledger {
  /** How many there are. They are numbered from 0, so a record with this number or a higher one is new. */
  held: number;
  /** An even random sample of them. */
  sample: Seen[];
  /** By column. Null where the form has no box to type a prefix in. */
  spellings: Map<string, PrefixAlphabet> | null;
}

export function createLedger(notesSpelling: boolean): Ledger {
  return { held: 0, sample: [], spellings: notesSpelling ? new Map() : null };
}

/** The first text in a row's column, or the empty text. */
export function firstTextIn(row: Row, column: string): string {
  return Object.hasOwn(row, column) ? (textsOf(row[column])[0] ?? '') : '';
}

/** The columns that a form could search: not the link, and none of Dredge's own. */
export function searchableColumnsOf(rows: readonly Row[]): string[] {
  return [...new Set(rows.flatMap(Object.keys))].filter((column) => column !== 'url' && !column.startsWith('_'));
}

function noteSpelling(spellings: Map<string, PrefixAlphabet>, row: Row): void {
  for (const column of Object.keys(row)) {
    const text = firstTextIn(row, column);
    if (text === '' || column === 'url') continue;
    const spelling = spellings.get(column) ?? { characters: new Set(), shortest: Infinity, shortestWord: Infinity };
    spellings.set(column, spelling);
    spelling.shortest = Math.min(spelling.shortest, text.length);
    if (text.includes(' ')) spelling.shortestWord = Math.min(spelling.shortestWord, text.indexOf(' '));
    for (const character of text.slice(0, LONGEST_PREFIX)) spelling.characters.add(character);
  }
}

export function enterRecords(ledger: Ledger, records: readonly Seen[], random: Random): void {
  for (const record of records) {
    if (record.number < ledger.held) continue;
    ledger.held = record.number + 1;
    const place = ledger.sample.length < SAMPLE_SIZE ? ledger.sample.length : Math.floor(random() * ledger.held);
    if (place < SAMPLE_SIZE) ledger.sample[place] = record;
    if (ledger.spellings) noteSpelling(ledger.spellings, record.values);
  }
}

/** A set of record numbers. They are dense, so each takes one bit. */
export class RecordSet {
  #bits = new Uint8Array(64);
  size = 0;

  constructor(numbers: Iterable<number> = []) {
    this.addAll(numbers);
  }

  has(number: number): boolean {
    return ((this.#bits[number >> 3] ?? 0) & (1 << (number & 7))) !== 0;
  }

  /** True if the number was not in the set before. */
  add(number: number): boolean {
    if (this.has(number)) return false;
    const index = number >> 3;
    if (index >= this.#bits.length) {
      const grown = new Uint8Array(index * 2);
      grown.set(this.#bits);
      this.#bits = grown;
    }
    this.#bits[index] = (this.#bits[index] ?? 0) | (1 << (number & 7));
    this.size++;
    return true;
  }

  addAll(numbers: Iterable<number>): void {
    for (const number of numbers) this.add(number);
  }

  /** How many of the numbers are in the set. */
  countOf(numbers: readonly number[]): number {
    return numbers.reduce((count, number) => count + (this.has(number) ? 1 : 0), 0);
  }

  hasAll(numbers: readonly number[]): boolean {
    return numbers.every((number) => this.has(number));
  }
}

import type { Query } from '../../core/query.ts';
import type { Listing } from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf, type Seen } from '../evidence/records.ts';
import type { Task } from '../state.ts';
import { isUnspaced, wordsOf } from './terms.ts';

const MOST_RECORDS = 200;
const MOST_COLUMNS = 8;
/** A column is not searched if this many of its words fail to find their records. */
const MISSES = 2;
const WANTED_CLUES = 3;
const MOST_TRIES = 8;

/** Asks for the first pages of a text, with further settings. */
export type TextSearch = (text: string, settings?: Query, pages?: number) => Task<Listing>;

/** A rare word of a known record. */
export interface Clue {
  word: string;
  column: string;
  /** The record's number. */
  number: number;
  /** Another word of the same cell, which does not stand just before it. */
  later: string | undefined;
}

/** Long words are the likeliest to be rare in the whole database, and plain ones show syntax better than codes do. */
function meritOf(word: string): number {
  return /\d/.test(word) ? Math.min(word.length, 4) : word.length * (isUnspaced(word) ? 2 : 1);
}

/** For each cell, the best of the words that no other record has; the best first. */
function candidatesOf(records: Seen[]): Clue[] {
  const columns = searchableColumnsOf(records.map((record) => record.values));
  const cells = records.flatMap(({ number, values }) =>
    columns.map((column) => ({ number, column, words: wordsOf(firstTextIn(values, column)) })),
  );
  const owners = new Map<string, Set<number>>();
  for (const { number, words } of cells)
    for (const word of words) owners.set(word, (owners.get(word) ?? new Set<number>()).add(number));
  const byMerit = (left: string, right: string): number => meritOf(right) - meritOf(left);
  const clues = cells.flatMap(({ number, column, words }) => {
    const [word] = words.filter((each) => owners.get(each)?.size === 1).sort(byMerit);
    if (word === undefined) return [];
    const [later] = words.filter((other, index) => other !== word && words[index + 1] !== word).sort(byMerit);
    return [{ word, column, number, later }];
  });
  return clues.sort((left, right) => byMerit(left.word, right.word));
}

/**
 * Finds rare words that the site answers with the records that they came from, and on the way the columns that it
 * does not search. Each clue is of another record, and none matches another's.
 */
export function* findClues(sample: Seen[], search: TextSearch): Task<{ clues: Clue[]; unsearched: string[] }> {
  const candidates = candidatesOf(sample.slice(0, MOST_RECORDS));
  const answers = new Map<Clue, Listing>();
  const unsearched: string[] = [];
  for (const column of [...new Set(candidates.map((clue) => clue.column))].slice(0, MOST_COLUMNS)) {
    const tries = candidates.filter((clue) => clue.column === column).slice(0, MISSES);
    let isSearched = tries.length < MISSES;
    for (const clue of tries) {
      if (isSearched) break;
      const listing = yield* search(clue.word);
      answers.set(clue, listing);
      isSearched = listing.rows.includes(clue.number) || listing.next !== null || listing.kind === 'too-many';
    }
    if (!isSearched) unsearched.push(column);
  }

  const clues: Clue[] = [];
  for (const clue of candidates.filter(({ column }) => !unsearched.includes(column)).slice(0, MOST_TRIES)) {
    if (clues.length === WANTED_CLUES) break;
    if (clues.some((other) => answers.get(other)?.rows.includes(clue.number))) continue;
    const listing = answers.get(clue) ?? (yield* search(clue.word));
    answers.set(clue, listing);
    const isApart = clues.every((other) => !listing.rows.includes(other.number));
    if (listing.rows.includes(clue.number) && !listing.next && isApart) clues.push(clue);
  }
  return { clues, unsearched };
}

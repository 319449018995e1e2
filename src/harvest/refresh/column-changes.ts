import { type Row, textsOf } from '../../core/row.ts';
import { TIME_FROM_NOW } from '../../core/words/identity.ts';
import { containing } from '../../core/words/match.ts';
import { isLink, linkParts } from '../../identity/link.ts';
import type { IdentityRule } from '../../identity/rule.ts';
import { allValuesOf, type StoredRecord } from '../../store/records.ts';
import type { ColumnChanges } from '../report.ts';
import { listColumnsOf, optionColumnsOf, type RunState } from '../state.ts';

/** Fewer records than this may all change in the same way by chance. */
const FEWEST_RECORDS = 8;
/** A clock, a counter or a token differs in at least this share of the records. */
const NEARLY_ALL = 0.9;
/** An age, such as "3 days ago", is a few words. */
const LONGEST_AGE = 30;
const FROM_NOW = containing(TIME_FROM_NOW);

/** Records of two runs that are one and the same, with what both runs have read of them. */
export type Pairs = AsyncIterable<[earlier: StoredRecord, now: StoredRecord]>;

/** What has happened to whole columns, and so is no change to any one record. */
export interface Drift {
  columns: ColumnChanges;
  /** The columns not to compare. */
  ignored: string[];
  /** The parameters that are new at each visit, in links on detail pages. */
  tokens: IdentityRule['volatileParts'];
}

/** The name under which a column of a child table is compared. */
export const childColumn = (list: string, column: string): string => `${list}.${column}`;

function createTally() {
  const counts = new Map<string, number>();
  return {
    add: (key: string): void => void counts.set(key, (counts.get(key) ?? 0) + 1),
    of: (key: string): number => counts.get(key) ?? 0,
    keys: (): string[] => [...counts.keys()],
  };
}

/** What could be a clock, a counter or a token, by column and part of a link. Of a result list, only an age can. */
function fleetingParts({ values, extra }: StoredRecord): Map<string, string> {
  const parts = new Map<string, string>();
  const addLinks = (column: string, texts: string[]): void => {
    for (const [part, value] of texts.filter(isLink).flatMap((link) => [...linkParts(link)])) {
      const key = JSON.stringify([column, part]);
      if (part.startsWith('?') && !parts.has(key)) parts.set(key, value);
    }
  };
  for (const [column, value] of Object.entries(values)) {
    const isAge = typeof value === 'string' && value.length <= LONGEST_AGE && FROM_NOW.test(value);
    if (isAge) parts.set(JSON.stringify([column]), value);
  }
  for (const [column, value] of Object.entries(extra?.values ?? {})) {
    const texts = textsOf(value);
    if (texts.some(isLink)) addLinks(column, texts);
    else if (/\d/.test(texts.join())) parts.set(JSON.stringify([column]), texts.join());
  }
  for (const [list, [item = {}]] of Object.entries(extra?.lists ?? {})) {
    for (const [column, value] of Object.entries(item)) addLinks(childColumn(list, column), textsOf(value));
  }
  return parts;
}

function filledColumns(record: StoredRecord): string[] {
  const filled = (row: Row): string[] => Object.keys(row).filter((column) => textsOf(row[column]).length > 0);
  const inLists = Object.entries(record.extra?.lists ?? {}).flatMap(([list, items]) => [
    ...(items.length > 0 ? [list] : []),
    ...new Set(items.flatMap(filled).map((column) => childColumn(list, column))),
  ]);
  return [...filled(allValuesOf(record)), ...inLists];
}

function knownColumns(state: RunState): string[] {
  const { linked } = state;
  const children = linked.childTables.flatMap(({ name, columns: own }) => [
    name,
    ...own.map((column) => childColumn(name, column)),
  ]);
  return [...listColumnsOf(state), ...optionColumnsOf(state), ...linked.columns, ...children];
}

/** Finds the columns that the site has added or dropped, and what differs at every visit. */
export async function findDrift(pairs: Pairs, before: RunState): Promise<Drift> {
  const [filledBefore, filledNow, compared, differing] = [createTally(), createTally(), createTally(), createTally()];
  let count = 0;
  for await (const [earlier, record] of pairs) {
    count++;
    filledColumns(earlier).forEach(filledBefore.add);
    filledColumns(record).forEach(filledNow.add);
    const earlierParts = fleetingParts(earlier);
    for (const [key, value] of fleetingParts(record)) {
      if (earlierParts.has(key)) compared.add(key);
      if (earlierParts.has(key) && earlierParts.get(key) !== value) differing.add(key);
    }
  }
  // A value that a few records gain or lose, such as a date of revocation, is news about those.
  const isWidespread = (filled: number): boolean => filled >= Math.max(FEWEST_RECORDS, count / 2);
  const known = knownColumns(before);
  const added = filledNow.keys().filter((column) => isWidespread(filledNow.of(column)) && !known.includes(column));
  const removed = filledBefore
    .keys()
    .filter((column) => isWidespread(filledBefore.of(column)) && !filledNow.of(column));
  const fleeting = differing
    .keys()
    .filter((key) => differing.of(key) >= Math.max(FEWEST_RECORDS, NEARLY_ALL * compared.of(key)))
    .map((key) => JSON.parse(key) as [column: string, part?: string]);
  const restless = fleeting.flatMap(([column, part]) => (part ? [] : column));
  const partsOf = (column: string): string[] => fleeting.flatMap(([other, part]) => (other === column && part) || []);
  return {
    columns: { added, removed, restless },
    ignored: [...added, ...removed, ...restless],
    tokens: [...new Set(fleeting.map(([column]) => column))].map((column) => ({ column, parts: partsOf(column) })),
  };
}

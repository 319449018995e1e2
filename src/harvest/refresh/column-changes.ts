import { own, remember } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { shareOf } from '../../core/statistics.ts';
import { columnsOf, markupNamesOf } from '../../extract/index.ts';
import { isLink, linkParts } from '../../identity/link.ts';
import { type IdentityRule, stableText } from '../../identity/rule.ts';
import { allValuesOf, type StoredRecord } from '../../store/records.ts';
import type { ColumnChanges } from '../report.ts';
import { templateOf } from '../run/template.ts';
import { FILE_COLUMNS, listColumnsOf, optionColumnsOf, type RunState } from '../state.ts';
import type { RowPair } from './counterparts.ts';
import { hasCountedUp, tellsAge, namesCounter, tellsTime } from './restless.ts';
import { createSpellings, mayBeSame, type Spellings } from './spelling.ts';

/** Fewer records than this may all change in the same way by chance. */
const FEWEST_RECORDS = 8;
/** A token or a moved address differs in at least this share of the records. */
const NEARLY_ALL = 0.9;
/** The records whose pages are asked for again, and the larger number whose differences are looked at. */
const [RECORDS_ASKED_AGAIN, RECORDS_LOOKED_AT] = [3, 20];

/** Records of two runs that are one and the same, with what both runs have read of them. */
export type Pairs = AsyncIterable<[earlier: StoredRecord, now: StoredRecord]>;

/** What has happened to whole columns, and so is no change to any one record. */
export interface ColumnDrift {
  columns: ColumnChanges;
  /** The columns not to compare. */
  ignored: string[];
  /** The parts of links that are new at each visit, or have moved for all records. */
  tokens: IdentityRule['volatileParts'];
  spellings: Spellings;
  /** The columns that most records filled, and that next to none does now. */
  emptied: string[];
}

/** What tells a clock from news. */
export interface DriftEvidence {
  before: RunState;
  rule: IdentityRule;
  haveLinksMoved: boolean;
  /** The list has a design that the run before did not know. */
  isRedesigned: boolean;
  /** The columns that an earlier comparison of these two runs found to change by themselves. */
  knownRestless: string[];
  /** They show how columns are spelled where no link or key pairs the records off. */
  counterparts: RowPair[];
  /** When a record's page was fetched, in the run before and in this. */
  fetchTimes(earlier: StoredRecord, now: StoredRecord, page: 'list' | 'detail'): Promise<[string, string]>;
  askAgain(record: StoredRecord, page: 'list' | 'detail'): Promise<string[]>;
}

/** The name under which a column of a child table is compared. */
export const childColumn = (list: string, column: string): string => `${list}.${column}`;

/** A record's cells, taught or not, with the texts of each column of a child table as one. */
export function cellsOf(record: StoredRecord): Map<string, string[]> {
  const cells = new Map(Object.entries(allValuesOf(record)).map(([column, value]) => [column, textsOf(value)]));
  for (const [column, value] of Object.entries(record.taught ? record.values : {}))
    cells.set(column, [...new Set([...(cells.get(column) ?? []), ...textsOf(value)])]);
  for (const [list, items] of Object.entries(record.extra?.lists ?? {})) {
    if (items.length > 0) cells.set(list, ['']);
    for (const [column, value] of items.flatMap((item: Row) => Object.entries(item)))
      remember(cells, childColumn(list, column), (): string[] => []).push(...textsOf(value));
  }
  return cells;
}

interface Difference {
  earlier: StoredRecord;
  record: StoredRecord;
  old: string;
  texts: string[];
}

/** How many records filled a column before, now and both times, and how those differ. */
interface Tally {
  before: number;
  now: number;
  both: number;
  differing: number;
  examples: Difference[];
}

function knownColumns(state: RunState): string[] {
  const { linked } = state;
  const children = linked.childTables.flatMap(({ name, columns }) => [
    name,
    ...columns.map((column) => childColumn(name, column)),
  ]);
  const untaught = state.recipe.list.user ? columnsOf(templateOf({ ...state.recipe.list, user: null })) : [];
  return [...listColumnsOf(state), ...untaught, ...optionColumnsOf(state), ...linked.columns, ...children];
}

/** The parts that differ in nearly all of a column's links, and are parameters or the same for every record. */
function movedParts(examples: Difference[]): string[] {
  const links = examples.map(({ old, texts: [text = ''] }) => [linkParts(old), linkParts(text)] as const);
  const parts = [...new Set(links.flat().flatMap((link) => [...link.keys()]))];
  const isShared = (part: string): boolean =>
    new Set(links.map(([old, link]) => `${old.get(part)} ${link.get(part)}`)).size === 1;
  return parts.filter(
    (part) =>
      shareOf(links, ([old, link]) => old.get(part) !== link.get(part)) >= NEARLY_ALL &&
      (part.startsWith('?') || isShared(part)),
  );
}

/** Whether a column counts visits. A salary rises too, so its label or its markup must say so as well. */
function isCounter(column: string, examples: Difference[], { recipe }: RunState): boolean {
  const names = [recipe.list, recipe.detail].flatMap((part) => markupNamesOf(templateOf(part), column));
  const risen = shareOf(examples, ({ old, texts }) => texts.every((text) => hasCountedUp(old, text)));
  return risen >= NEARLY_ALL && [column, ...names].some(namesCounter);
}

/** Whether a column that differs in most records does so at every visit, with others' visits, or with the time of day. */
async function isRestless(column: string, { examples }: Tally, evidence: DriftEvidence): Promise<boolean> {
  if (evidence.knownRestless.includes(column) || isCounter(column, examples, evidence.before)) return true;
  if (shareOf(examples, ({ texts }) => texts.every(tellsAge)) >= NEARLY_ALL) return true;
  if (shareOf(examples, ({ old, texts }) => texts.some((text) => mayBeSame(old, text))) > 0.5) return false;
  let isClock = true;
  const pageOf = ({ values, taught }: StoredRecord) => (own(taught, column) || own(values, column) ? 'list' : 'detail');
  for (const { earlier, record, old, texts } of examples) {
    const [then, now] = await evidence.fetchTimes(earlier, record, pageOf(record));
    isClock &&= tellsTime(old, then) && tellsTime(texts.join(' '), now);
    if (!isClock) break;
  }
  if (isClock) return true;
  let changedAgain = 0;
  const asked = examples.slice(0, RECORDS_ASKED_AGAIN);
  for (const { record, texts } of asked) {
    const lost = await evidence.askAgain(record, pageOf(record));
    changedAgain += Number(texts.some((text) => lost.includes(text)));
  }
  return 2 * changedAgain > asked.length;
}

/** Finds the columns that the site has added, dropped or respelled, and what differs at every visit. */
export async function findDrift(pairs: Pairs, evidence: DriftEvidence): Promise<ColumnDrift> {
  const { before, rule } = evidence;
  const [tallies, spellings] = [new Map<string, Tally>(), createSpellings()];
  for (const [old, row] of evidence.counterparts)
    for (const [column, value] of Object.entries(row)) spellings.add(column, own(old, column), value);
  let count = 0;
  for await (const [earlier, record] of pairs) {
    count++;
    const [oldCells, cells] = [cellsOf(earlier), cellsOf(record)];
    for (const column of new Set([...oldCells.keys(), ...cells.keys()])) {
      const [olds, texts] = [oldCells.get(column) ?? [], cells.get(column) ?? []];
      const tally = remember(
        tallies,
        column,
        (): Tally => ({ before: 0, now: 0, both: 0, differing: 0, examples: [] }),
      );
      tally.before += Number(olds.length > 0);
      tally.now += Number(texts.length > 0);
      if (olds.length === 0 || texts.length === 0) continue;
      tally.both++;
      const stable = new Set(texts.map((text) => stableText(rule, column, text)));
      const old = olds.find((text) => !stable.has(stableText(rule, column, text)));
      const fresh = texts.filter((text) => !olds.includes(text));
      if (old === undefined) spellings.add(column, olds, olds);
      else if (fresh.length > 0) {
        spellings.add(column, old, fresh);
        if (tally.differing++ < RECORDS_LOOKED_AT) tally.examples.push({ earlier, record, old, texts: fresh });
      }
    }
  }
  const where = (test: (tally: Tally, column: string) => boolean): string[] =>
    [...tallies].flatMap(([column, tally]) => (test(tally, column) ? column : []));
  // A value that a few records gain or lose, such as a date of revocation, is news about those.
  const isWidespread = (filled: number): boolean => filled >= Math.max(FEWEST_RECORDS, count / 2);
  const known = knownColumns(before);
  const added = where(({ now }, column) => isWidespread(now) && !known.includes(column));
  const removed = where((tally) => isWidespread(tally.before) && tally.now === 0);
  const emptied = where((tally) => tally.before > Math.max(1, count / 2) && tally.now <= tally.before / 20);

  const [restless, moved, tokens]: [string[], string[], ColumnDrift['tokens']] = [[], [], []];
  const unjudged = [...rule.volatile, ...FILE_COLUMNS, ...optionColumnsOf(before)];
  for (const [column, tally] of tallies) {
    const { both, differing, examples } = tally;
    if (2 * differing <= both || unjudged.includes(column)) continue;
    // Only the wrapper vouches for what is which in a new design.
    if (
      evidence.isRedesigned &&
      examples.every(
        ({ record }) => !Object.hasOwn(allValuesOf(record), column) && Object.hasOwn(record.values, column),
      )
    )
      moved.push(column);
    else if (!examples.every(({ old }) => isLink(old))) {
      if (await isRestless(column, tally, evidence)) restless.push(column);
    } else if (evidence.haveLinksMoved) moved.push(column);
    else if (differing >= Math.max(FEWEST_RECORDS, NEARLY_ALL * both) && column !== 'url')
      tokens.push({ column, parts: movedParts(examples) });
  }
  const columns = { added, removed, restless };
  return { columns, ignored: [...added, ...removed, ...restless, ...moved], tokens, spellings, emptied };
}

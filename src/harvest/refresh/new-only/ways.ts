import { commonest, evenSample, own, remember } from '../../../core/collections.ts';
import { InputError } from '../../../core/errors.ts';
import { type Field, type Query, queryKey } from '../../../core/query.ts';
import { type Row, textsOf } from '../../../core/row.ts';
import type { Cursor } from '../../../core/source.ts';
import { mean, shareOf } from '../../../core/statistics.ts';
import { createColumnReader, readValue } from '../../../core/values/index.ts';
import { stemsIn } from '../../../extract/index.ts';
import { isLink } from '../../../identity/link.ts';
import type { Scope } from '../../../store/connection.ts';
import { readPageHeads } from '../../../store/pages.ts';
import { allValuesOf, readRecordsByNumber } from '../../../store/records.ts';
import { inList } from '../../run/journal.ts';
import { type NewOnly, optionColumnsOf, type Run } from '../../state.ts';

// Where new rows will appear follows from the pages of the last full run, so a site that offers no cheap way costs nothing.

const ROWS_SAMPLED = 200;
/** A list is in a column's order if nine steps in ten go one way. A few rows are entered late, or pinned. */
const LEAST_SLOPE = 0.8;
const MOSTLY = 0.9;
const FEWEST_STEPS = 3;
/** A search whose stated total is this close to the table's rows holds them all. */
const TOTAL_SLACK = 0.02;
/** Looking at the head of each list is cheap only if it takes less than this share of a full run's pages. */
const CHEAP = 1 / 3;

/** A search of the last full run, with its records in order. */
interface List {
  query: Query;
  total: number | null;
  numbers: number[];
  /** The ways to its last two pages. */
  cursors: Cursor[];
  hasEnded: boolean;
}

async function listsOf(earlier: Scope): Promise<List[]> {
  const lists = new Map<string, List>();
  for await (const { query, answer, numbers } of readPageHeads(earlier)) {
    if (answer.kind !== 'results' || answer.repeat > 0) continue;
    const total = answer.total?.precision === 'exact' ? answer.total.count : null;
    const list = remember(
      lists,
      queryKey(query),
      (): List => ({ query, total, numbers: [], cursors: [], hasEnded: false }),
    );
    for (const number of inList(answer, numbers)) list.numbers.push(number);
    if (answer.next) list.cursors = [...list.cursors.slice(-1), answer.next];
    else list.hasEnded = list.numbers.length >= (total ?? 0);
  }
  return [...lists.values()];
}

/** One search that matches every row, or else the fewest that together have shown them all. */
function coverOf(lists: List[], rows: number, optionFields: string[]): List[] {
  const withOptions = lists.filter(({ query }) => optionFields.every((field) => Object.hasOwn(query, field)));
  const fit = (withOptions.length > 0 ? withOptions : lists).toSorted((a, b) => b.numbers.length - a.numbers.length);
  const whole = fit.find(({ total }) => total !== null && Math.abs(total - rows) <= TOTAL_SLACK * rows);
  if (whole) return [whole];
  const shown = new Set<number>();
  return fit.filter(({ numbers }) => {
    const before = shown.size;
    for (const number of numbers) shown.add(number);
    return shown.size > before;
  });
}

/** The instants in a column that holds dates. Null for any other. */
export function instantsIn(rows: Row[], column: string): number[] | null {
  const [texts, reader] = [rows.flatMap((row) => textsOf(own(row, column)).slice(0, 1)), createColumnReader()];
  for (const text of texts) reader.add(text);
  const reading = reader.reading();
  return reading.type.kind === 'date' ? texts.flatMap((text) => readValue(text, reading)?.value ?? []) : null;
}

/** The share of the steps from one value to another that go up, less the share that go down. Too few steps give 0. */
function slopeOf<Value>(values: Value[], compare: (one: Value, other: Value) => number): number {
  const steps = values.flatMap((value, at) => (at > 0 && Math.sign(compare(value, values[at - 1] ?? value))) || []);
  return steps.length >= FEWEST_STEPS ? mean(steps) : 0;
}

export function areFalling(instants: number[]): boolean {
  return slopeOf(instants, (one, other) => one - other) <= -LEAST_SLOPE;
}

/** Whether texts are numbers that are given out in turn, such as `2024-CV-0012`, and no amounts. */
function areSerials(texts: string[]): boolean {
  const shapes = texts.map((text) => text.replace(/\d+/g, '0'));
  const shape = commonest(shapes) ?? '';
  const isAmount = !isLink(shape) && /0[.,]0|\p{Sc}/u.test(shape);
  const isUnique = new Set(texts).size >= MOSTLY * texts.length;
  return shape.includes('0') && !isAmount && isUnique && shareOf(shapes, (each) => each === shape) >= MOSTLY;
}

/** What a list has first. The column that keeps its order best decides, and among equals a date, then a serial number. */
function orderOf(rows: Row[], columns: string[]): Pick<NewOnly, 'order' | 'orderedBy'> {
  const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });
  const found = columns.map((column) => {
    const instants = instantsIn(rows, column);
    if (instants) return { column, rank: 2, slope: slopeOf(instants, (one, other) => one - other) };
    const texts = rows.flatMap((row) => textsOf(own(row, column)).slice(0, 1));
    return { column, rank: Number(areSerials(texts)), slope: slopeOf(texts, collator.compare) };
  });
  const [sorted] = found
    .filter(({ slope }) => Math.abs(slope) >= LEAST_SLOPE)
    .sort(
      (one, other) => Math.abs(other.slope) - Math.abs(one.slope) || other.rank - one.rank || one.slope - other.slope,
    );
  if (!sorted) return { order: 'unknown', orderedBy: null };
  return { order: sorted.rank === 0 ? 'other' : sorted.slope < 0 ? 'newest' : 'oldest', orderedBy: sorted.column };
}

/** The columns that say when something happened, and not when it is due, the latest first. */
function pastDatesOf(rows: Row[], columns: string[], until: string): string[] {
  const dated = columns.map((column) => ({ column, latest: Math.max(...(instantsIn(rows, column) ?? [])) }));
  const past = dated.filter(({ latest }) => latest > -Infinity && latest <= Date.parse(until) + 86_400_000);
  return past.sort((one, other) => other.latest - one.latest).map(({ column }) => column);
}

/** The field that takes the first day of a range, and the column that it is most likely about. */
function dateFieldOf(fields: Field[], dated: string[]): NewOnly['dateField'] {
  const starts = fields.filter(
    ({ hint, bound, accepts }) => bound === 'from' && (hint === 'date' || accepts?.type === 'date'),
  );
  for (const column of dated) {
    const isNamesake = ({ name, label }: Field): boolean =>
      stemsIn(`${name} ${label}`).some((stem) => stemsIn(column).includes(stem));
    const field = starts.find(isNamesake);
    if (field) return { name: field.name, label: field.label, column };
  }
  const [[field, another], [column]] = [starts, dated];
  return field && column && !another ? { name: field.name, label: field.label, column } : null;
}

export function sortFieldsOf(fields: Field[]): Field[] {
  return fields.filter(({ hint, choices }) => hint === 'sort' && choices);
}

/** How a run after `before` can find the new rows. Throws if there is no cheap way. */
export async function findWays(earlier: Scope, before: Run, hasBounds: boolean): Promise<NewOnly> {
  const { state, report, startedAt } = before;
  if (state.newOnly)
    return { ...structuredClone(state.newOnly), linkGaps: [...state.newOnly.linkGaps, ...state.linked.gaps] };
  const optionFields = (state.optionColumns ?? []).map(({ field }) => field);
  const cover = coverOf(await listsOf(earlier), report?.records ?? 0, optionFields);
  const numbers = evenSample(cover[0]?.numbers ?? [], ROWS_SAMPLED);
  const records = new Map((await readRecordsByNumber(earlier, numbers)).map((it) => [it.number, allValuesOf(it)]));
  const rows = numbers.map((number) => records.get(number) ?? {});
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))].filter(
    (name) => !optionColumnsOf(state).includes(name),
  );
  const [fields, dated] = [state.start?.outline.fields ?? [], pastDatesOf(rows, columns, startedAt)];
  const isCheap = cover.length <= Math.max(1, CHEAP * (report?.pages ?? 0));
  const { order, orderedBy } = orderOf(rows, columns);
  const endIsInReach = cover.every(({ hasEnded, cursors }) => hasEnded && cursors.every(({ link }) => link));
  const ways: NewOnly = {
    since: startedAt,
    gaps: (state.planned ?? report)?.coverage.gaps ?? [],
    linkGaps: state.linked.gaps,
    lists: (isCheap ? cover : []).map(({ query, total, cursors }) => ({ query, total, end: cursors[0] ?? null })),
    order: order === 'oldest' && !endIsInReach ? 'other' : order,
    orderedBy,
    dated,
    dateField: hasBounds ? null : dateFieldOf(fields, dated),
  };
  const canCount = order === 'unknown' && cover.every(({ total }) => total !== null);
  const canSort = dated.length > 0 && sortFieldsOf(fields).length > 0;
  const byOrder = ways.order === 'newest' || ways.order === 'oldest' || canCount || canSort;
  if (ways.dateField || (ways.lists.length > 0 && byOrder)) return ways;
  const why = !isCheap
    ? `its rows come from ${cover.length} searches`
    : `its list is ${orderedBy ? `ordered by ${orderedBy}` : 'in no order that Dredge can see'}`;
  throw new InputError(
    `This site offers no cheap way to find what is new: ${why}, and it has no date field to search by. Nothing was ` +
      `fetched. Leave out --new-only for a full refresh, of about ${report?.totalRequests ?? 0} requests.`,
  );
}

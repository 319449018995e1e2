import { own } from '../core/collections.ts';
import { counted } from '../core/describe.ts';
import { DredgeError } from '../core/errors.ts';
import type { OutputRow } from '../core/row.ts';
import { sum } from '../core/statistics.ts';
import {
  type ColumnReading,
  type ColumnType,
  createColumnReader,
  isPlaceholder,
  readValue,
} from '../core/values/index.ts';
import { flatten } from './cell-text.ts';
import { type Cell, cellOf, type Table, uniqueNames } from './table.ts';
import type { TextFormat } from './text-formats.ts';

/** What a first pass over the rows found out about one column. */
export interface Column {
  name: string;
  /** How it is written: `list` where any row has several values. */
  kind: ColumnType['kind'] | 'list';
  reading: ColumnReading;
  /** The length of its longest cell as text. */
  longest: number;
  cellIn(row: OutputRow): Cell;
}

const LONGEST_EXAMPLE = 40;

function listed(texts: string[]): string {
  return texts
    .map((text) => `"${text.length > LONGEST_EXAMPLE ? `${text.slice(0, LONGEST_EXAMPLE)}…` : text}"`)
    .join(', ');
}

/** `2 values are not numbers: "exempt", "see note"`. */
export function describeMisfits({ type, misfits, currency }: ColumnReading): string {
  const noun = type.kind === 'date' ? 'date' : 'number';
  const what = misfits.count === 1 ? `is not a ${noun}` : `are not ${noun}s`;
  return `${counted(misfits.count, 'value')} ${what}${currency ? ` in ${currency}` : ' like the others'}: ${listed(misfits.examples)}`;
}

export function describeShortYears({ years: [first, last] }: ColumnReading): string {
  return `has two-digit years, which were read as ${first === last ? first : `${first} to ${last}`}`;
}

/** Tells of whatever keeps a column as text, and of whatever converting it assumed or left out. */
function noticesOf({ name, kind, reading }: Column): string[] {
  const { doubt, misfits, placeholders, shortYears } = reading;
  if (kind === 'list') return [];
  if (kind === 'text') {
    const cause = doubt ?? (misfits.count > 0 ? describeMisfits(reading) : null);
    return cause ? [`Column "${name}" stays text, because ${cause}.`] : [];
  }
  const empty = counted(sum([...placeholders.values()]), 'cell');
  return [
    placeholders.size > 0 ? `Column "${name}" is left empty in ${empty} with ${listed([...placeholders.keys()])}.` : [],
    shortYears ? `Column "${name}" ${describeShortYears(reading)}.` : [],
  ].flat();
}

/** A column whose type is set, and beside it one that keeps the values that are not of that type. */
function splitOffMisfits(column: Column, name: string): [Column, Column] {
  const fits = (cell: Cell): boolean => {
    const text = flatten(cell ?? '').trim();
    return text === '' || isPlaceholder(text) || readValue(text, column.reading) !== null;
  };
  const only =
    (wanted: boolean): Column['cellIn'] =>
    (row) =>
      fits(column.cellIn(row)) === wanted ? column.cellIn(row) : null;
  return [
    { ...column, cellIn: only(true) },
    { ...column, name, kind: 'text', cellIn: only(false) },
  ];
}

/** Reads all the rows once, to learn the type of each column before anything is written. */
export async function surveyTable(table: Table): Promise<{ columns: Column[]; rowCount: number; notices: string[] }> {
  const surveys = table.columns.map((name) => {
    // An id links tables, so it must not be a number in one and text in another.
    const set = own(table.types, name) ?? (name === '_id' ? ({ kind: 'text' } as const) : undefined);
    return {
      name,
      converts: set !== undefined && set.kind !== 'text',
      reader: createColumnReader(set),
      isList: false,
      longest: 0,
    };
  });
  let rowCount = 0;
  for await (const batch of table.rows()) {
    rowCount += batch.length;
    for (const survey of surveys) {
      for (const row of batch) {
        const cell = cellOf(row, survey.name);
        if (cell === null) continue;
        const text = flatten(cell);
        survey.longest = Math.max(survey.longest, text.length);
        if (Array.isArray(cell) && !survey.converts) survey.isList = true;
        else survey.reader.add(text);
      }
    }
  }

  const notices: string[] = [];
  const columns = surveys.flatMap(({ name, converts, reader, isList, longest }): Column[] => {
    const reading = reader.reading();
    const kind = isList ? 'list' : (converts ? reading.type : reader.type()).kind;
    const column: Column = { name, kind, reading, longest, cellIn: (row) => cellOf(row, name) };
    notices.push(...noticesOf(column));
    if (!converts || reading.misfits.count === 0) return [column];
    const beside = uniqueNames([...table.columns, `${name}_text`]).at(-1) ?? name;
    notices.push(`In column "${name}", ${describeMisfits(reading)}. Such values are in the column "${beside}".`);
    return splitOffMisfits(column, beside);
  });
  return { columns, rowCount, notices };
}

/** For when the second pass over the rows does not find what the first did. */
export function rowsChanged(): DredgeError {
  return new DredgeError('The rows changed while they were being written. Export them again.');
}

/** A cell of a column of numbers or dates: the number, or milliseconds since 1970, and its plain spelling. */
export function typedValue(cell: Cell, { reading }: Column): ReturnType<typeof readValue> {
  const text = flatten(cell ?? '').trim();
  const found = readValue(text, reading);
  if (!found && text !== '' && !isPlaceholder(text)) throw rowsChanged();
  return found;
}

/** A cell of a list column, in which a single value is a list of one. */
export function listValue(cell: Exclude<Cell, null>): string[] {
  return Array.isArray(cell) ? cell : [String(cell)];
}

/** The currency of each column of money, for the formats whose numbers cannot show it. */
export function currencyNotes(columns: Column[]): [label: string, text: string][] {
  return columns.flatMap(({ name, kind, reading }): [string, string][] =>
    kind === 'number' && reading.currency ? [[`Currency of ${name}`, reading.currency]] : [],
  );
}

export function withinChild(name: string, notices: string[]): string[] {
  return notices.map((notice) => `In "${name}": ${notice}`);
}

/** The table for a text format: columns that are set to be numbers or dates in plain spelling, the rest as they are. */
export async function spellSetTypes(table: Table, format: TextFormat): Promise<{ table: Table; notices: string[] }> {
  if (Object.values(table.types ?? {}).every(({ kind }) => kind === 'text')) return { table, notices: [] };
  const types = Object.fromEntries(
    table.columns.map((name) => [name, own(table.types, name) ?? ({ kind: 'text' } as const)]),
  );
  const { columns, notices } = await surveyTable({ ...table, types });
  function spell(column: Column, row: OutputRow): Cell {
    if (column.kind === 'text' || column.kind === 'list') return column.cellIn(row);
    const found = typedValue(column.cellIn(row), column);
    return found && (column.kind === 'number' && format.startsWith('json') ? found.value : found.spelling);
  }
  async function* rows(): AsyncGenerator<OutputRow[]> {
    for await (const batch of table.rows()) {
      yield batch.map((row) => Object.fromEntries(columns.map((column) => [column.name, spell(column, row)])));
    }
  }
  const currencies = currencyNotes(columns).map(
    ([label, currency]) => `${label}, which its numbers do not show: ${currency}.`,
  );
  return { table: { columns: columns.map(({ name }) => name), rows }, notices: [...notices, ...currencies] };
}

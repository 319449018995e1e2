import { DredgeError } from '../core/errors.ts';
import {
  type ColumnType,
  convert,
  createColumnReader,
  type DateColumn,
  type NumberColumn,
} from '../core/values/index.ts';
import { type Cell, cellOf, flatten, type Table } from './table.ts';

/** What a first pass over the rows found out about one column. */
export interface Column {
  name: string;
  /** `list` where any row has several values. */
  type: ColumnType | { kind: 'list' };
  /** The length of its longest cell as text. */
  longest: number;
}

/** Reads all the rows once, to learn the type of each column before anything is written. */
export async function surveyTable(table: Table): Promise<{ columns: Column[]; rowCount: number }> {
  const surveys = table.columns.map((name) => ({ name, reader: createColumnReader(), isList: false, longest: 0 }));
  let rowCount = 0;
  for await (const batch of table.rows()) {
    rowCount += batch.length;
    for (const survey of surveys) {
      for (const row of batch) {
        const cell = cellOf(row, survey.name);
        if (cell === null) continue;
        const text = flatten(cell);
        survey.longest = Math.max(survey.longest, text.length);
        if (Array.isArray(cell)) survey.isList = true;
        else survey.reader.add(text);
      }
    }
  }
  const columns = surveys.map(
    ({ name, reader, isList, longest }): Column => ({
      name,
      type: isList ? { kind: 'list' } : reader.type(),
      longest,
    }),
  );
  return { columns, rowCount };
}

/** For when the second pass over the rows does not find what the first did. */
export function rowsChanged(): DredgeError {
  return new DredgeError('The rows changed while they were being written. Export them again.');
}

/** A cell of a typed column as a number, or as milliseconds since 1970. */
export function typedValue(cell: Cell, type: NumberColumn | DateColumn): number | null {
  if (cell === null || cell === '') return null;
  const value = convert(flatten(cell).trim(), type);
  if (value === null) throw rowsChanged();
  return value;
}

/** A cell of a list column, in which a single value is a list of one. */
export function listValue(cell: Exclude<Cell, null>): string[] {
  return Array.isArray(cell) ? cell : [String(cell)];
}

/** Tells of each column that stays text only because it reads in two ways. */
export function doubtNotices(columns: Column[]): string[] {
  return columns.flatMap(({ name, type }) =>
    type.kind === 'text' && type.doubtful
      ? [`Column "${name}" stays text, because values such as ${type.doubtful} can be read in two ways.`]
      : [],
  );
}

/** The currency of each column of money, for the formats whose numbers cannot show it. */
export function currencyNotes(columns: Column[]): [label: string, text: string][] {
  return columns.flatMap(({ name, type }): [string, string][] =>
    type.kind === 'number' && type.currency ? [[`Currency of ${name}`, type.currency]] : [],
  );
}

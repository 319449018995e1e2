import { InputError } from '../../core/errors.ts';
import type { Field, Query, Setting } from '../../core/query.ts';
import { textsOf } from '../../core/row.ts';
import { convert, createColumnReader } from '../../core/values/index.ts';
import { dateWriterOf } from '../../plan/index.ts';
import { fieldNamed, resolveSettings } from '../site/index.ts';
import { readTable } from '../../tables/index.ts';

/** The rows of the user's table of queries. An empty cell leaves its field as the form has it. */
export async function readQueries(path: string): Promise<Query[]> {
  const { rows } = await readTable(path);
  if (rows.length === 0)
    throw new InputError(`${path} holds no queries. Give a header of field names, then a row for each query.`);
  return rows.map(({ values }) =>
    Object.fromEntries(
      Object.entries(values).flatMap(([name, value]) => (value && textsOf(value).length > 0 ? [[name, value]] : [])),
    ),
  );
}

/** A spreadsheet saves dates in its own way, and a site that cannot read one may just say that nothing matches. */
function spellerFor(column: string, rows: Query[], fields: Field[], path: string): (setting: Setting) => Setting {
  const field = fieldNamed(fields, column);
  const write = field && dateWriterOf(field);
  if (!write) return (setting) => setting;
  const reader = createColumnReader();
  for (const row of rows) for (const text of textsOf(row[column])) reader.add(text);
  const type = reader.type();
  if (type.kind === 'date' && reader.reading().placeholders.size === 0)
    return (setting) => write(convert(String(setting), type) ?? Number.NaN);
  // A text box may take a year or a wildcard too, and a date that reads both ways is taken to be in the site's.
  if (field.accepts?.type !== 'date') return (setting) => setting;
  throw new InputError(
    `${path}: the column "${column}" does not read as dates in just one way. Write them as 2024-03-31.`,
  );
}

/** The rows with their dates as the form wants them. Throws at any that it cannot take, before the first is asked. */
export function fitQueries(rows: Query[], fields: Field[], path: string): Query[] {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const spellers = new Map(columns.map((column) => [column, spellerFor(column, rows, fields, path)]));
  return rows.map((row, index) => {
    const spelled = Object.entries(row).map(([column, setting]) => [
      column,
      spellers.get(column)?.(setting) ?? setting,
    ]);
    try {
      const query: Query = Object.fromEntries(spelled);
      resolveSettings(query, fields);
      return query;
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${path}, query ${index + 1}: ${error.message}`) : error;
    }
  });
}

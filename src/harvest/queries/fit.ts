import { counted } from '../../core/describe.ts';
import { InputError } from '../../core/errors.ts';
import { type Field, type Query, queryKey, type Setting } from '../../core/query.ts';
import { textsOf } from '../../core/row.ts';
import { nearestName } from '../../core/suggest.ts';
import { convert, createColumnReader, readValue } from '../../core/values/index.ts';
import { dateWriterOf } from '../../plan/index.ts';
import { readTable } from '../../tables/index.ts';
import { resolveSettings } from '../site/settings.ts';
import { matchFields, UnfitQueriesError } from './columns.ts';

/** All that a browser sends from a number field. */
const PLAIN_NUMBER = /^-?(?:\d+|\d*\.\d+)(?:e[-+]?\d+)?$/i;

/** The user's table of queries, as one site can take it. */
export interface FittedQueries {
  /** The field that each column is sent in. */
  fields: Map<string, Field>;
  /** The other columns, which are carried into the rows. */
  carried: string[];
  /** Each row as the user wrote it, with its query by field name and option value, or else why it has none. */
  rows: ({ given: Query; query: Query } | { given: Query; query: null; reason: string })[];
  /** What is asked, each once. */
  queries: Query[];
}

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

type Speller = (setting: Setting) => Setting;

/** A spreadsheet saves dates and numbers in its own way, and a site that cannot read one may just say that nothing matches. */
function spellerFor(column: string, rows: Query[], field: Field, path: string): Speller {
  const [write, input] = [dateWriterOf(field), field.accepts?.type];
  if (!write && input !== 'number') return (setting) => setting;
  const reader = createColumnReader();
  const texts = rows.flatMap((row) => textsOf(row[column])).map((text) => text.normalize('NFKC'));
  for (const text of texts) reader.add(text);
  const reading = reader.reading();
  const twoWays = (what: string, example: string): Error =>
    new UnfitQueriesError(
      `${path}: the column "${column}" does not read as ${what} in just one way. Write them as ${example}.`,
    );
  if (!write) {
    if (reading.doubt && !texts.every((text) => PLAIN_NUMBER.test(text))) throw twoWays('numbers', '1180.5');
    return (setting) => {
      const typed = String(setting).normalize('NFKC');
      const text = (reading.type.kind === 'number' && readValue(typed, reading)?.spelling) || typed;
      if (PLAIN_NUMBER.test(text)) return text;
      throw new InputError(`"${text}" is no number, which ${field.label || field.name} needs.`);
    };
  }
  const type = reader.type();
  if (type.kind === 'date' && reading.placeholders.size === 0)
    return (setting) => write(convert(String(setting).normalize('NFKC'), type) ?? Number.NaN);
  // A text box may take a year or a wildcard too, and a date that reads both ways is taken to be in the site's.
  if (input !== 'date') return (setting) => setting;
  throw twoWays('dates', '2024-03-31');
}

/** Whether a word is nearly one of a field's options. Numbers are near each other by nature. */
function isMisspeltOption(text: string, { choices }: Field): boolean {
  const labels = (choices ?? []).map(({ label }) => label);
  return !/\d/.test(text) && !labels.includes(text) && nearestName(text, labels) !== undefined;
}

/** Fits the rows to a site's fields. Throws at what is surely a mistake in the table, before the first is asked. */
export function fitQueries(given: Query[], siteFields: Field[], source: unknown): FittedQueries {
  const path = typeof source === 'string' ? source : 'The queries';
  const columns = [...new Set(given.flatMap((row) => Object.keys(row)))];
  const fields = columns.length > 0 ? matchFields(given, columns, siteFields, path) : new Map<string, Field>();
  const sent = [...fields].map(([column, field]) => ({ column, field, spell: spellerFor(column, given, field, path) }));
  const rows = given.map((row, index): FittedQueries['rows'][number] => {
    const filled = sent.filter(({ column }) => Object.hasOwn(row, column));
    // Sent as it is, it would ask for the whole database.
    if (filled.length === 0 && Object.keys(row).length > 0)
      return { given: row, query: null, reason: 'It has no value for any field of the form.' };
    try {
      const spelled = filled.map(({ column, field, spell }) => [field.name, spell(row[column] ?? '')]);
      return { given: row, query: resolveSettings(Object.fromEntries(spelled), siteFields) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (filled.some(({ column, field }) => textsOf(row[column]).some((text) => isMisspeltOption(text, field))))
        throw new UnfitQueriesError(`${path}, query ${index + 1}: ${error.message}`);
      return { given: row, query: null, reason: error.message };
    }
  });
  const queries = [
    ...new Map(rows.flatMap(({ query }) => (query ? [[queryKey(query), query] as const] : []))).values(),
  ];
  const [first] = rows;
  if (queries.length === 0 && first?.query === null) throw new UnfitQueriesError(`${path}, query 1: ${first.reason}`);
  return { fields, carried: columns.filter((column) => !fields.has(column)), rows, queries };
}

/** What the user should know of how their table is used, before it is. */
export function noticesOf({ fields, carried, rows }: FittedQueries): string[] {
  const sent = [...fields]
    .filter(([column, { name, label }]) => ![name, label].some((each) => each.toLowerCase() === column.toLowerCase()))
    .map(([column, { name, label }]) => `"${column}" is sent in the field "${label || name}"`);
  const reasons = rows.flatMap((row, index) => (row.query ? [] : `Query ${index + 1}: ${row.reason}`));
  const names = carried.map((column) => `"${column}"`).join(', ');
  return [
    sent.length > 0 ? `Of the queries' columns, ${sent.join(', and ')}.` : [],
    carried.length > 0 ? `Not searched for, but carried into the rows, as no field fits: ${names}.` : [],
    reasons.length > 0 ? `${counted(reasons.length, 'query', 'queries')} cannot be asked here. ${reasons[0]}` : [],
  ].flat();
}

import { groupBy } from '../../core/collections.ts';
import type { OutputRow } from '../../core/row.ts';
import { type ColumnType, readValue } from '../../core/values/index.ts';
import { describeMisfits, describeShortYears, rowsChanged } from '../survey.ts';
import { type Cell, cellOf, type Table, uniqueNames } from '../table.ts';
import type { SourceColumn } from './column.ts';
import { type MergedColumn, SOURCE } from './match.ts';

/** One of the tables to merge. `read` is called for each pass, so that only one table is open at a time. */
export interface MergePart {
  name: string;
  rows: number;
  read(): AsyncIterable<OutputRow[]>;
}

/** How one column of a source reaches the merged table. */
interface Route {
  column: SourceColumn;
  merged: string;
  converts: boolean;
  /** The column beside it that takes the currency. */
  currency: string | undefined;
}

/** A reference stays as shown, however much it looks like a number, unless a map says otherwise. */
export function isConverted({ reading, role, meaning }: SourceColumn): boolean {
  const isLabel = role === 'reference' || meaning === 'reference' || meaning === 'postcode' || meaning === 'phone';
  return reading.type.kind !== 'text' && (reading.isSet || !isLabel);
}

function noticeOf(column: SourceColumn): string[] {
  const { source, name, reading, kind, role } = column;
  const subject = `Column "${name}" of ${source}`;
  if (reading.doubt && role !== 'reference')
    return [`${subject} stays as shown, because ${reading.doubt}. A map can give its type.`];
  if (!isConverted(column))
    return kind === 'date' && !reading.isSet ? [`${subject} stays as shown, because its dates cannot be read.`] : [];
  const isRespelled = reading.type.kind === 'date' || reading.currency !== null || reading.scale > 0;
  return [
    isRespelled && reading.misfits.count > 0 ? `${subject} is left as shown where ${describeMisfits(reading)}.` : [],
    reading.shortYears ? `${subject} ${describeShortYears(reading)}.` : [],
  ].flat();
}

/** The type of a merged column. It is text unless all is converted, lest one source's format be applied to another's values. */
function typeOf({ members }: MergedColumn): ColumnType {
  const filled = members.filter(({ sketch }) => sketch.length > 0);
  const kinds = new Set(filled.map(({ reading }) => `${reading.type.kind} ${reading.clock === 'utc'}`));
  const isWhole = filled.every(
    (column) => isConverted(column) && !column.hasLists && column.reading.misfits.count === 0,
  );
  if (kinds.size !== 1 || !isWhole) return { kind: 'text' };
  return filled[0]?.reading.type.kind === 'date' ? { kind: 'date' } : { kind: 'number', decimal: '.' };
}

function fill(merged: OutputRow, cell: Exclude<Cell, null>, route: Route): void {
  const { reading } = route.column;
  const respell = (text: string): string => {
    const found = readValue(text, reading);
    if (found && route.currency) merged[route.currency] = reading.currency;
    return found?.spelling ?? text;
  };
  if (!route.converts) merged[route.merged] = cell;
  else merged[route.merged] = Array.isArray(cell) ? cell.map(respell) : respell(String(cell));
}

/**
 * The rows of all parts as one table, with dates as `2024-03-04` and amounts as `1200.50`, their currency beside them.
 * `types` say which columns are wholly so.
 */
export function combine(
  parts: MergePart[],
  matched: MergedColumn[],
): { table: Required<Pick<Table, 'columns' | 'rows' | 'types'>>; notices: string[] } {
  const taken = [SOURCE, ...matched.map(({ name }) => name)];
  const laidOut = matched.map((column) => {
    const hasCurrency = column.members.some((member) => isConverted(member) && member.reading.currency !== null);
    return { ...column, currency: hasCurrency ? uniqueNames([...taken, `${column.name}_currency`]).at(-1) : undefined };
  });
  const routes = groupBy(
    laidOut.flatMap(({ name, members, currency }) =>
      members.map((column): Route => ({ column, merged: name, converts: isConverted(column), currency })),
    ),
    ({ column }) => column.source,
  );

  async function* rows(): AsyncGenerator<OutputRow[]> {
    for (const part of parts) {
      const own = routes.get(part.name) ?? [];
      let count = 0;
      for await (const batch of part.read()) {
        count += batch.length;
        yield batch.map((row) => {
          // With no prototype, a column may be named `__proto__`.
          const merged: OutputRow = Object.create(null);
          merged[SOURCE] = part.name;
          for (const route of own) {
            const cell = cellOf(row, route.column.name);
            if (cell !== null) fill(merged, cell, route);
          }
          return merged;
        });
      }
      if (count !== part.rows) throw rowsChanged();
    }
  }

  const columns = [SOURCE, ...laidOut.flatMap(({ name, currency }) => (currency ? [name, currency] : [name]))];
  const types = Object.fromEntries([
    [SOURCE, { kind: 'text' } as const],
    ...matched.map((column) => [column.name, typeOf(column)] as const),
  ]);
  return { table: { columns, rows, types }, notices: matched.flatMap(({ members }) => members.flatMap(noticeOf)) };
}

// Shared by the server and the app, so it imports nothing but types.
import type { Report } from '../index.ts';
import type { ColumnChoice } from './contract.ts';

/** The column of a child table that names the record which a row belongs to. */
export const OWNER = '_record';

/** The columns of a child table as they are shown and downloaded. `choices` are those of the records. */
export function childColumnsOf({ childTables }: Report, child: string, choices: ColumnChoice[]): ColumnChoice[] {
  const columns = childTables.find(({ name }) => name === child)?.columns ?? [];
  const title = choices.find(({ hidden }) => !hidden)?.title;
  return [
    { column: OWNER, title: title === undefined || columns.includes(title) ? OWNER : title, hidden: false },
    ...columns.map((column) => ({ column, title: column, hidden: false })),
  ];
}

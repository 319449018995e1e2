import { own } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import type { Row } from '../core/row.ts';
import type { StoredHarvest, StoredTable, Table } from '../index.ts';
import { OWNER } from './child-columns.ts';
import type { GridRow, HarvestKey } from './contract.ts';
import type { Folder } from './folder.ts';

/** The column by which a child table's rows name their record: the first that is shown. */
export async function namingColumnOf(folder: Folder, key: HarvestKey): Promise<string> {
  const hidden = (await folder.preferences(key)).columns.filter((choice) => choice.hidden);
  const columns = (await folder.find(key))?.report?.columns ?? [];
  return columns.find((name) => !hidden.some(({ column }) => column === name)) ?? '';
}

export async function childRowsOf(harvest: StoredHarvest, child: string, naming: string): Promise<GridRow[]> {
  const table = harvest.childTables().get(child);
  if (!table) throw new InputError(`This harvest has no list called "${child}".`);
  const names = new Map<string, Row[string]>();
  for await (const records of harvest.records())
    for (const { id, values } of records) names.set(id, own(values, naming) ?? null);
  const rows: GridRow[] = [];
  for await (const batch of table.rows()) {
    for (const { _id, ...cells } of batch) {
      const values: Row = { [OWNER]: names.get(String(_id)) ?? null };
      for (const [column, cell] of Object.entries(cells))
        values[column] = typeof cell === 'number' ? String(cell) : cell;
      rows.push({ id: String(_id), values });
    }
  }
  return rows;
}

/** The child tables, with only the rows of these records. */
export function childrenOf(tables: Map<string, StoredTable>, records: GridRow[]): Map<string, Table> {
  const ids = new Set(records.map(({ id }) => id));
  const narrowed = (table: StoredTable): Table => ({
    ...table,
    async *rows() {
      for await (const batch of table.rows()) yield batch.filter(({ _id }) => ids.has(String(_id)));
    },
  });
  return new Map([...tables].map(([name, table]) => [name, narrowed(table)]));
}

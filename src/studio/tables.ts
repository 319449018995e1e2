import { counted } from '../core/describe.ts';
import { LimitError } from '../core/errors.ts';
import type { OutputRow, Row, Value } from '../core/row.ts';
import type { StoredHarvest } from '../index.ts';
import type { GridRow, HarvestKey, RowWindow, Selection } from './contract.ts';
import { childRowsOf, namingColumnOf } from './child-tables.ts';
import type { Folder } from './folder.ts';
import { indexRows, type RowIndex } from './selection.ts';

/** A table is searched in memory, where this many ordinary rows take about a gigabyte. */
const MOST_ROWS = 1_000_000;
const OLD_PREFIX = '_old_';

/** Gives the selected rows of a harvest, and the columns that they need besides the table's own. */
export type SelectRows = (key: HarvestKey, selection: Selection) => Promise<Pick<RowWindow, 'rows' | 'further'>>;

type Loaded = RowIndex & Pick<RowWindow, 'further'>;

async function recordsOf(harvest: StoredHarvest): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  for await (const records of harvest.records()) {
    for (const { id, values, page, place } of records) rows.push({ id, values, source: { page, place } });
  }
  return rows;
}

function changeOf(row: OutputRow): GridRow {
  const cells = Object.entries(row) as [string, Value][];
  const changed = [row._changed].flat();
  const old: Row = Object.fromEntries(
    cells
      .filter(([name]) => name.startsWith(OLD_PREFIX) && changed.includes(name.slice(OLD_PREFIX.length)))
      .map(([name, value]) => [name.slice(OLD_PREFIX.length), value]),
  );
  const values = Object.fromEntries(cells.filter(([name]) => !name.startsWith('_')));
  return { values, change: { kind: String(row._change), old } };
}

async function changesOf(harvest: StoredHarvest): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  for await (const batch of (await harvest.changes()).rows()) rows.push(...batch.map(changeOf));
  return rows;
}

/** `shown` are the columns of the table of records, where that is another run's. */
async function load(
  harvest: StoredHarvest,
  { table, child = '' }: Selection,
  naming: string,
  shown = harvest.report.columns,
): Promise<Loaded> {
  if (harvest.report.records > MOST_ROWS) {
    throw new LimitError(
      `The studio shows up to ${counted(MOST_ROWS, 'row')}. This table needs Dredge’s command line.`,
    );
  }
  if (table === 'child')
    return {
      ...indexRows(await childRowsOf(harvest, child, naming), harvest.childTables().get(child)?.types),
      further: [],
    };
  const rows = await (table === 'records' ? recordsOf(harvest) : changesOf(harvest));
  const changed = new Set(rows.flatMap(({ change }) => (change ? Object.keys(change.old) : [])));
  const further = [...new Set([...harvest.report.columns, ...changed])].filter((column) => !shown.includes(column));
  return { ...indexRows(rows, harvest.table().types), further };
}

/** Keeps the table that was last looked at in memory, until its store changes. */
export function createRowSelector(folder: Folder): SelectRows {
  let held: { id: string; index: Promise<Loaded> } | undefined;
  return async (asked, selection) => {
    const { report, version } = (await folder.find(asked)) ?? {};
    // While a refresh is held, the table is the one before it, and the changes are those that it would make.
    const key = report?.held && selection.table === 'changes' ? { run: report.run, ...asked } : asked;
    const naming = selection.table === 'child' ? await namingColumnOf(folder, key) : '';
    const id = JSON.stringify([key, selection.table, selection.child, naming, version]);
    if (held?.id !== id)
      held = {
        id,
        index: folder.read(key, (harvest) => load(harvest, selection, naming, asked.run ? undefined : report?.columns)),
      };
    try {
      const index = await held.index;
      const choices = selection.table === 'child' ? [] : (await folder.preferences(key)).columns;
      const hidden = choices.filter((choice) => choice.hidden).map(({ column }) => column);
      return { rows: index.select({ ...selection, hidden }), further: index.further };
    } catch (error) {
      held = undefined;
      throw error;
    }
  };
}

import type * as library from '../../src/index.ts';

/** A build of Dredge: this one, or an earlier release. */
export type Build = Pick<typeof library, 'harvest' | 'openHarvest'>;

async function rowsOf(table: library.Table): Promise<library.OutputRow[]> {
  const all = [];
  for await (const rows of table.rows()) all.push(...rows);
  return all;
}

/** What a run gives its reader. */
export interface Contents {
  rows: library.OutputRow[];
  children: Record<string, library.OutputRow[]>;
  changes: library.OutputRow[];
  verdict: string;
}

/** Columns of `--meta` that both builds have. */
const PROVENANCE = ['_id', '_query', '_page', '_fetched', '_url', '_text', '_start', '_end'];

export async function contentsOf(build: Build, store: string, name?: string, run?: number): Promise<Contents> {
  const stored = await build.openHarvest(store, name, run);
  try {
    const columns = [...stored.report.columns, ...PROVENANCE];
    const rows = await rowsOf(stored.table({ meta: true }));
    const children: Contents['children'] = {};
    for (const [list, table] of stored.childTables()) children[list] = await rowsOf(table);
    return {
      rows: rows.map((row) => Object.fromEntries(columns.map((column) => [column, row[column] ?? null]))),
      children,
      changes: await rowsOf(await stored.changes()),
      verdict: stored.report.coverage.verdict,
    };
  } finally {
    await stored.close();
  }
}

/** Each record's id with its values in some columns, in order. */
export function identified({ rows }: Contents, like: Contents): string[] {
  const columns = Object.keys(like.rows[0] ?? {}).filter((column) => column === '_id' || !column.startsWith('_'));
  return rows.map((row) => JSON.stringify(columns.map((column) => row[column]))).sort();
}

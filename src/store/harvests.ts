import type { Scope } from './connection.ts';
import type { Database } from './schema.ts';

/** A harvest's row. Its definition and state are JSON that the store does not look into. */
export interface HarvestRow {
  id: number;
  name: string;
  definition: string;
  createdAt: string;
  state: string;
}

/** The harvests of a store, oldest first, or the one with a name. */
export async function readHarvestRows(database: Database, name?: string): Promise<HarvestRow[]> {
  const all = database.selectFrom('harvests').selectAll().orderBy('id');
  const rows = await (name === undefined ? all : all.where('name', '=', name)).execute();
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    definition: row.definition,
    createdAt: row.created_at,
    state: row.state,
  }));
}

/** The harvest with a name, added if it is new. The caller has claimed the name. */
export async function ensureHarvest(
  database: Database,
  fresh: { name: string; definition: unknown; state: unknown },
): Promise<HarvestRow> {
  for (;;) {
    const [row] = await readHarvestRows(database, fresh.name);
    if (row) return row;
    // Where another process takes the same id first, nothing is inserted, and the loop tries the next.
    const last = await database.selectFrom('harvests').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
    await database
      .insertInto('harvests')
      .values({
        id: (last?.id ?? 0) + 1,
        name: fresh.name,
        definition: JSON.stringify(fresh.definition),
        created_at: new Date().toISOString(),
        state: JSON.stringify(fresh.state),
      })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function saveHarvestState({ database, harvest }: Scope, state: unknown): Promise<void> {
  await database
    .updateTable('harvests')
    .set({ state: JSON.stringify(state) })
    .where('id', '=', harvest)
    .execute();
}

/** Deletes a harvest with all its runs. The caller has claimed its name. */
export function deleteHarvest(database: Database, id: number): Promise<void> {
  const tables = ['runs', 'plans', 'requests', 'pages', 'linked', 'records', 'changes', 'blobs', 'archives'] as const;
  return database.transaction().execute(async (transaction) => {
    for (const table of tables) await transaction.deleteFrom(table).where('harvest', '=', id).execute();
    await transaction.deleteFrom('harvests').where('id', '=', id).execute();
  });
}

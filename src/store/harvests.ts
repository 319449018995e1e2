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

/** A run's row. Its state and report are JSON too. */
export interface RunRow {
  run: number;
  startedAt: string;
  state: string;
  report: string | null;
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

/** A harvest's runs, latest first. */
export async function readRunRows(
  database: Database,
  harvest: number,
  { upTo, limit }: { upTo?: number; limit: number },
): Promise<RunRow[]> {
  const all = database
    .selectFrom('runs')
    .selectAll()
    .where('harvest', '=', harvest)
    .orderBy('run', 'desc')
    .limit(limit);
  const rows = await (upTo === undefined ? all : all.where('run', '<=', upTo)).execute();
  return rows.map((row) => ({
    run: row.run,
    startedAt: row.started_at,
    state: row.state,
    report: row.report,
  }));
}

export async function addRun({ database, harvest, run }: Scope, startedAt: string, state: unknown): Promise<void> {
  const row = { harvest, run, started_at: startedAt, state: JSON.stringify(state), report: null };
  await database.insertInto('runs').values(row).execute();
}

export async function updateRun(
  { database, harvest, run }: Scope,
  parts: { state?: unknown; report?: unknown },
): Promise<void> {
  await database
    .updateTable('runs')
    .set({ state: JSON.stringify(parts.state), report: JSON.stringify(parts.report) })
    .where('harvest', '=', harvest)
    .where('run', '=', run)
    .execute();
}

import type { Scope } from './connection.ts';
import { parseStored } from './packing.ts';
import type { Database } from './schema.ts';

/** A harvest's row. The store keeps its definition and state without looking into them. */
export interface HarvestEntry<Definition, State> {
  id: number;
  name: string;
  definition: Definition;
  createdAt: string;
  state: State;
}

export interface RunEntry<State, Report> {
  run: number;
  startedAt: string;
  state: State;
  report: Report | null;
}

/** The harvests of a store, oldest first, or the one with a name. */
export async function readHarvests<Definition, State>(
  database: Database,
  name?: string,
): Promise<HarvestEntry<Definition, State>[]> {
  const all = database.selectFrom('harvests').selectAll().orderBy('id');
  const rows = await (name === undefined ? all : all.where('name', '=', name)).execute();
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    definition: parseStored(row.definition),
    createdAt: row.created_at,
    state: parseStored(row.state),
  }));
}

/** The harvest with a name, added if it is new. The caller has claimed the name. */
export async function ensureHarvest<Definition, State>(
  database: Database,
  fresh: { name: string; definition: Definition; state: State },
): Promise<HarvestEntry<Definition, State>> {
  for (;;) {
    const [entry] = await readHarvests<Definition, State>(database, fresh.name);
    if (entry) return entry;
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

/** A harvest's latest run, or the latest up to a number, and the one before it, as far as they exist. */
export async function readLatestRuns<State, Report>(
  database: Database,
  harvest: number,
  upTo?: number,
): Promise<RunEntry<State, Report>[]> {
  const all = database.selectFrom('runs').selectAll().where('harvest', '=', harvest).orderBy('run', 'desc').limit(2);
  const rows = await (upTo === undefined ? all : all.where('run', '<=', upTo)).execute();
  return rows.map((row) => ({
    run: row.run,
    startedAt: row.started_at,
    state: parseStored(row.state),
    report: row.report === null ? null : parseStored<Report>(row.report),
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

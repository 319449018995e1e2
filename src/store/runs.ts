import type { z } from 'zod';
import { ARCHIVED_TABLES, archiveRun, readArchivedState } from './archive.ts';
import { putBlob, readBlob } from './blobs.ts';
import type { Scope } from './connection.ts';
import { isFormat1 } from './format.ts';
import { readPageRow } from './pages.ts';
import { readRecords } from './records.ts';
import type { Database, Schema } from './schema.ts';
import { pack, parseStored, unpack } from './values.ts';

/** A run's row. Its state and report are JSON that the store does not look into. */
export interface RunRow {
  run: number;
  startedAt: string;
  state: string;
  report: string | null;
  /** Why the run is held back. Until it is accepted, the run before it stays the one that is read. */
  held: string | null;
}

/** A harvest's runs, latest first. */
export async function readRunRows(
  database: Database,
  harvest: number,
  { upTo, limit }: { upTo?: number; limit?: number } = {},
): Promise<RunRow[]> {
  let runs = database.selectFrom('runs').selectAll().where('harvest', '=', harvest).orderBy('run', 'desc');
  if (upTo !== undefined) runs = runs.where('run', '<=', upTo);
  if (limit !== undefined) runs = runs.limit(limit);
  const rows: RunRow[] = [];
  for (const { run, started_at: startedAt, state, report, held } of await runs.execute()) {
    const whole = state || (await readArchivedState({ database, harvest, run }));
    rows.push({ run, startedAt, state: whole, report, held: held ?? null });
  }
  return rows;
}

/** A held run with the same number is discarded. The caller holds a transaction. */
export async function addRun(scope: Scope, startedAt: string, state: unknown): Promise<void> {
  const { database, harvest, run } = scope;
  await discardRun(scope);
  const row = { harvest, run, started_at: startedAt, state: JSON.stringify(state), report: null, held: null };
  await database.insertInto('runs').values(row).execute();
}

export async function updateRun(
  { database, harvest, run }: Scope,
  { state, report, held }: { state?: unknown; report?: unknown; held?: string | null },
): Promise<void> {
  await database
    .updateTable('runs')
    .set({ state: JSON.stringify(state), report: JSON.stringify(report), held })
    .where('harvest', '=', harvest)
    .where('run', '=', run)
    .execute();
}

/** What a planner leaves beside a run: the proof so far, and the slices that are still open. */
export type PlanPart = 'proof' | 'slices';

/** Replaces the parts that are given. Null removes one. */
export async function savePlan(
  { database, harvest, run }: Scope,
  parts: Partial<Record<PlanPart, unknown>>,
): Promise<void> {
  for (const [name, value] of Object.entries(parts)) {
    const data = pack(JSON.stringify(value ?? null));
    await database
      .insertInto('plans')
      .values({ harvest, run, name, data })
      .onConflict((conflict) => conflict.columns(['harvest', 'run', 'name']).doUpdateSet({ data }))
      .execute();
  }
}

/** Null where none was saved, as in a run of format 1. */
export async function readPlan<Value>(
  { database, harvest, run }: Scope,
  name: PlanPart,
  schema: z.ZodType<Value>,
): Promise<Value | null> {
  if (isFormat1(database)) return null;
  const plans = database.selectFrom('plans').select('data').where('harvest', '=', harvest).where('run', '=', run);
  const row = await plans.where('name', '=', name).executeTakeFirst();
  return row ? parseStored(schema.nullable(), unpack(row.data).toString()) : null;
}

/** Archives the runs that this one has replaced. The caller holds a transaction. */
export async function archiveEarlierRuns(scope: Scope): Promise<void> {
  const { database, harvest } = scope;
  const ofHarvest = (table: 'records' | 'pages' | 'runs') =>
    database.selectFrom(table).select('run').where('harvest', '=', harvest).where('run', '<', scope.run);
  const withRows = await ofHarvest('pages').union(ofHarvest('records')).intersect(ofHarvest('runs')).execute();
  const runs = withRows.map(({ run }) => run).sort((one, other) => one - other);
  for (const run of runs) await archiveRun({ ...scope, run });
}

async function deleteRuns({ database, harvest, run }: Scope, which: '<' | '='): Promise<void> {
  for (const table of [...ARCHIVED_TABLES, 'archives', 'changes', 'plans', 'runs'] as const)
    await database.deleteFrom(table).where('harvest', '=', harvest).where('run', which, run).execute();
}

/** Deletes a held or unfinished run, which is the latest. The caller holds a transaction. */
export function discardRun(scope: Scope): Promise<void> {
  return deleteRuns(scope, '=');
}

/**
 * Deletes the runs before this one, and the bodies that only they had. A page stays while a later run carries a
 * record that was last seen on it. The caller holds a transaction.
 */
export async function pruneBefore(scope: Scope): Promise<void> {
  const { database, harvest } = scope;
  const kept = new Map<number, Schema['pages']>();
  for (const { run } of await readRunRows(database, harvest)) {
    if (run < scope.run) break;
    for await (const records of readRecords({ ...scope, run })) {
      for (const { carried, page } of records)
        if (carried && !kept.has(page)) kept.set(page, await readPageRow(scope, page));
    }
  }
  const old = [...kept.values()].filter(({ run }) => run < scope.run);
  for (const { response_body: hash } of old) if (hash) await putBlob(scope, await readBlob(scope, hash));
  await deleteRuns(scope, '<');
  for (const row of old) await database.insertInto('pages').values(row).execute();
  await database.deleteFrom('blobs').where('harvest', '=', harvest).where('last_run', '<', scope.run).execute();
}

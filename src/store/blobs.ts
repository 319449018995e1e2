import { hash as digest } from 'node:crypto';
import { applyDelta, createDelta } from 'fossil-delta';
import type { Scope } from './connection.ts';
import type { Schema } from './schema.ts';
import { damage, pack, unpack } from './values.ts';

// A harvest keeps each run of bytes once, under its hash. One that later runs no longer use may be kept as its
// difference from its successor. A base was therefore always used later than what rests on it, so there is no cycle,
// and deleting the oldest runs' blobs never takes a base away.

/** For what is written once and kept for long. */
export const THOROUGH = 9;
/** Finding a difference takes memory of about ten times the length. */
const LONGEST_DIFFERENCED = 4_000_000;

const hashOf = (bytes: Uint8Array): string => digest('sha256', bytes, 'base64url');

/** Keeps bytes for a run, and gives their hash. `packed` saves compressing them. */
export async function putBlob(
  { database, harvest, run }: Scope,
  bytes: Uint8Array,
  packed?: Uint8Array,
): Promise<string> {
  const hash = hashOf(bytes);
  await database
    .insertInto('blobs')
    .values({ harvest, hash, last_run: run, base: null, data: packed ?? pack(bytes) })
    .onConflict((conflict) =>
      conflict
        .columns(['harvest', 'hash'])
        .doUpdateSet((row) => ({ last_run: row.ref('excluded.last_run'), base: null, data: row.ref('excluded.data') }))
        .whereRef('blobs.last_run', '<', 'excluded.last_run'),
    )
    .execute();
  return hash;
}

async function readRow({ database, harvest }: Scope, hash: string): Promise<Schema['blobs']> {
  const rows = database.selectFrom('blobs').selectAll().where('harvest', '=', harvest).where('hash', '=', hash);
  const row = await rows.executeTakeFirst();
  if (!row) throw damage(`The blob ${hash} is missing.`);
  return row;
}

export async function readBlob(scope: Scope, hash: string): Promise<Buffer> {
  const differences: Uint8Array[] = [];
  let row = await readRow(scope, hash);
  while (row.base !== null) {
    differences.unshift(unpack(row.data));
    const base = await readRow(scope, row.base);
    if (base.last_run <= row.last_run) throw damage(`The blob ${hash} rests on an older one.`);
    row = base;
  }
  try {
    const bytes = differences.reduce<Buffer>(
      (base, difference) => Buffer.from(applyDelta(base, difference)),
      unpack(row.data),
    );
    if (hashOf(bytes) !== hash) throw new Error(`The blob ${hash} is not what was stored.`);
    return bytes;
  } catch (error) {
    throw damage(error);
  }
}

/** Keeps a blob as its difference from one that was used later, if that is smaller. */
export async function restOn(scope: Scope, hash: string, successor: string): Promise<void> {
  const [row, base] = [await readRow(scope, hash), await readRow(scope, successor)];
  if (row.base !== null || row.last_run >= base.last_run) return;
  const [bytes, baseBytes] = [unpack(row.data), await readBlob(scope, successor)];
  if (Math.max(bytes.length, baseBytes.length) > LONGEST_DIFFERENCED) return;
  const data = pack(createDelta<Uint8Array>(baseBytes, bytes), THOROUGH);
  if (data.length + successor.length >= row.data.length) return;
  const update = scope.database.updateTable('blobs').set({ base: successor, data });
  await update.where('harvest', '=', scope.harvest).where('hash', '=', hash).execute();
}

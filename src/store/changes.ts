import { z } from 'zod';
import type { Row } from '../core/row.ts';
import { inBatches, type Scope } from './connection.ts';
import { parseStored, rowSchema, schemaOf } from './values.ts';

/** How one record differs from the run before. */
export interface Change {
  kind: 'added' | 'changed' | 'removed';
  id: string;
  /** The record as it is now, or as it last was. */
  values: Row;
  /** The earlier values of the columns that changed. */
  old: Row;
  /** The rows that its child tables have gained and lost, by table. In `values` and `old`, such a table has only these. */
  children?: Record<string, { added: Row[]; removed: Row[] }>;
}

const changeSchema = schemaOf<Change>()(
  z.object({
    kind: z.enum(['added', 'changed', 'removed']),
    id: z.string(),
    values: rowSchema,
    old: rowSchema,
    children: z.record(z.string(), z.object({ added: z.array(rowSchema), removed: z.array(rowSchema) })).optional(),
  }),
);

const CHANGES_AT_ONCE = 1000;

export async function deleteChanges({ database, harvest, run }: Scope): Promise<void> {
  await database.deleteFrom('changes').where('harvest', '=', harvest).where('run', '=', run).execute();
}

/** Adds changes after the `count` that the run has so far. */
export async function addChanges({ database, harvest, run }: Scope, count: number, changes: Change[]): Promise<void> {
  const rows = changes.map((change, index) => ({
    harvest,
    run,
    position: count + index,
    change: JSON.stringify(change),
  }));
  for (const batch of inBatches(rows)) await database.insertInto('changes').values(batch).execute();
}

export async function* readChanges({ database, harvest, run }: Scope): AsyncGenerator<Change[]> {
  for (let from = 0; ; from += CHANGES_AT_ONCE) {
    const rows = await database
      .selectFrom('changes')
      .select('change')
      .where('harvest', '=', harvest)
      .where('run', '=', run)
      .where('position', '>=', from)
      .orderBy('position')
      .limit(CHANGES_AT_ONCE)
      .execute();
    if (rows.length === 0) return;
    yield rows.map(({ change }) => parseStored(changeSchema, change));
  }
}

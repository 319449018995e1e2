import { ARCHIVED_TABLES, archiveRun, readArchived, readArchivedState, readRows } from './archive.ts';
import { putBlob, readBlob } from './blobs.ts';
import { inBatches, type Scope } from './connection.ts';
import type { HttpResponse } from '../core/http.ts';
import { linkedOf, type Linked } from './linked.ts';
import { pack } from './values.ts';

// Nothing else changes what a site sent, or a run that has been replaced. Erasing a column must do both.

async function runsWithArchives({ database, harvest }: Scope): Promise<number[]> {
  const archives = database.selectFrom('archives').select('run').distinct().where('harvest', '=', harvest);
  return (await archives.orderBy('run').execute()).map(({ run }) => run);
}

async function unarchive(scope: Scope): Promise<void> {
  const { database, harvest, run } = scope;
  for (const table of ARCHIVED_TABLES) {
    await database.deleteFrom(table).where('harvest', '=', harvest).where('run', '=', run).execute();
    for await (const rows of readArchived(scope, table))
      for (const batch of inBatches(rows)) await database.insertInto(table).values(batch).execute();
  }
  const state = await readArchivedState(scope);
  await database.updateTable('runs').set({ state }).where('harvest', '=', harvest).where('run', '=', run).execute();
  await database.deleteFrom('archives').where('harvest', '=', harvest).where('run', '=', run).execute();
}

/** Deletes the blobs that no row names. Those that stay are first made whole, since a difference may rest on one that goes. */
async function deleteUnusedBlobs(scope: Scope): Promise<void> {
  const { database, harvest } = scope;
  const named = async (table: 'pages' | 'linked'): Promise<(string | null)[]> =>
    (await database.selectFrom(table).select('response_body').where('harvest', '=', harvest).execute()).map(
      (row) => row.response_body,
    );
  const bodies = await database.selectFrom('requests').select('body').where('harvest', '=', harvest).execute();
  const used = new Set([...(await named('pages')), ...(await named('linked')), ...bodies.map(({ body }) => body)]);
  const blobs = await database.selectFrom('blobs').select(['hash', 'base']).where('harvest', '=', harvest).execute();
  for (const { hash } of blobs.filter((blob) => blob.base !== null && used.has(blob.hash))) {
    const whole = { base: null, data: pack(await readBlob(scope, hash)) };
    await database.updateTable('blobs').set(whole).where('harvest', '=', harvest).where('hash', '=', hash).execute();
  }
  for (const batch of inBatches(blobs.flatMap(({ hash }) => (used.has(hash) ? [] : hash))))
    await database.deleteFrom('blobs').where('harvest', '=', harvest).where('hash', 'in', batch).execute();
}

/**
 * Lets `rewrite` change the rows of every run of a harvest, oldest first, and leaves no copy of what they were. A pruned
 * run may still have pages. The caller holds a transaction.
 */
export async function rewriteRuns(scope: Scope, rewrite: (scope: Scope) => Promise<void>): Promise<void> {
  const { database, harvest } = scope;
  const archived = await runsWithArchives(scope);
  for (const run of archived) await unarchive({ ...scope, run });
  const runsIn = (table: 'runs' | 'pages') => database.selectFrom(table).select('run').where('harvest', '=', harvest);
  const runs = (await runsIn('runs').union(runsIn('pages')).execute()).map(({ run }) => run);
  for (const run of runs.toSorted((one, other) => one - other)) await rewrite({ ...scope, run });
  await deleteUnusedBlobs(scope);
  for (const run of archived) await archiveRun({ ...scope, run });
}

export async function replaceResponse(scope: Scope, page: number, response: HttpResponse | null): Promise<void> {
  const stored = {
    response: response && JSON.stringify({ ...response, body: undefined }),
    response_body: response && (await putBlob(scope, response.body)),
  };
  await scope.database
    .updateTable('pages')
    .set(stored)
    .where('harvest', '=', scope.harvest)
    .where('id', '=', page)
    .execute();
}

/** Replaces the response of each of a run's links, given with its key. Null deletes it. */
export async function rewriteLinked(
  scope: Scope,
  rewrite: (linked: Linked, key: string) => HttpResponse | null,
): Promise<void> {
  const { database, harvest, run } = scope;
  for await (const rows of readRows(scope, 'linked')) {
    for (const row of rows) {
      const [linked, place] = [await linkedOf(scope, row), { harvest, run, key: row.key }];
      const response = rewrite(linked, row.key);
      if (!response)
        await database
          .deleteFrom('linked')
          .where((each) => each.and(place))
          .execute();
      else if (response !== linked.response) {
        const { body, ...head } = response;
        const stored = {
          head: JSON.stringify({ ...head, file: linked.file }),
          response_body: await putBlob(scope, body),
        };
        await database
          .updateTable('linked')
          .set(stored)
          .where((each) => each.and(place))
          .execute();
      }
    }
  }
}

/** Replaces the body of each of a run's logged requests. */
export async function rewriteRequestBodies(scope: Scope, rewrite: (body: Buffer) => Uint8Array): Promise<void> {
  const { database, harvest, run } = scope;
  for await (const rows of readRows(scope, 'requests')) {
    for (const { position, body } of rows) {
      if (body === null) continue;
      const stored = { body: await putBlob(scope, rewrite(await readBlob(scope, body))) };
      await database
        .updateTable('requests')
        .set(stored)
        .where((each) => each.and({ harvest, run, position }))
        .execute();
    }
  }
}

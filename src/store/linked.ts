import { z } from 'zod';
import type { HttpResponse } from '../core/http.ts';
import { readRows } from './archive.ts';
import { putBlob, readBlob } from './blobs.ts';
import { inBatches, type Scope } from './connection.ts';
import type { Schema } from './schema.ts';
import { linkKeyOf, parseStored, responseHeadSchema, unpack } from './values.ts';

/** What a record's link led to: a page, which is stored, or a document, which is saved as a file. */
export interface Linked {
  /** For a document, the body is empty. */
  response: HttpResponse;
  fetchedAt: string;
  /** `folder` is as the user named it. Format 1 did not keep it. */
  file?: { name: string; sha256: string; folder?: string };
}

const headSchema = z.intersection(
  responseHeadSchema,
  z.object({ file: z.object({ name: z.string(), sha256: z.string(), folder: z.string().optional() }).optional() }),
);

/** In format 1, the row holds its body. */
export async function linkedOf(scope: Scope, row: Schema['linked'] & { body?: Uint8Array }): Promise<Linked> {
  const { file, ...head } = parseStored(headSchema, row.head);
  const body = row.body ? unpack(row.body) : await readBlob(scope, row.response_body ?? '');
  return { response: { ...head, body }, fetchedAt: row.fetched_at, file };
}

export async function putLinked(scope: Scope, url: string, { response, fetchedAt, file }: Linked): Promise<void> {
  const { database, harvest, run } = scope;
  const { body, ...head } = response;
  const content = {
    fetched_at: fetchedAt,
    head: JSON.stringify({ ...head, file }),
    response_body: await putBlob(scope, body),
  };
  await database
    .insertInto('linked')
    .values({ harvest, run, key: linkKeyOf(url), ...content })
    .onConflict((conflict) => conflict.columns(['harvest', 'run', 'key']).doUpdateSet(content))
    .execute();
}

/** What a run that is not archived has for a link. */
export async function readLinked(scope: Scope, url: string): Promise<Linked | null> {
  const { database, harvest, run } = scope;
  const row = await database
    .selectFrom('linked')
    .selectAll()
    .where('harvest', '=', harvest)
    .where('run', '=', run)
    .where('key', '=', linkKeyOf(url))
    .executeTakeFirst();
  return row ? linkedOf(scope, row) : null;
}

/** Gives a run the pages and documents of an earlier one, where it has none of its own. The caller holds a transaction. */
export async function carryLinked(scope: Scope, from: number): Promise<void> {
  const { database, harvest, run } = scope;
  for await (const rows of readRows({ ...scope, run: from }, 'linked')) {
    for (const batch of inBatches(rows)) {
      const insert = database.insertInto('linked').values(batch.map((row) => ({ ...row, run })));
      await insert.onConflict((conflict) => conflict.doNothing()).execute();
      const hashes = batch.map(({ response_body: hash }) => hash ?? '');
      const blobs = database.updateTable('blobs').set({ last_run: run }).where('harvest', '=', harvest);
      await blobs.where('hash', 'in', hashes).where('base', 'is', null).execute();
    }
  }
}

export async function deleteLinked({ database, harvest, run }: Scope, url: string): Promise<void> {
  await database
    .deleteFrom('linked')
    .where('harvest', '=', harvest)
    .where('run', '=', run)
    .where('key', '=', linkKeyOf(url))
    .execute();
}

export async function* readAllLinked(scope: Scope): AsyncGenerator<Linked> {
  for await (const rows of readRows(scope, 'linked')) for (const row of rows) yield await linkedOf(scope, row);
}

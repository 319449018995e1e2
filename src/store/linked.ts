import { hash } from 'node:crypto';
import type { HttpResponse } from '../core/http.ts';
import type { Scope } from './connection.ts';
import { pack, parseStored, unpack } from './packing.ts';

/** What a record's link led to: a page, which is stored, or a document, which is saved as a file. */
export interface Linked {
  /** For a document, the body is empty. */
  response: HttpResponse;
  fetchedAt: string;
  file?: { name: string; sha256: string };
}

type Head = Omit<HttpResponse, 'body'> & Pick<Linked, 'file'>;

/** An address can be too long for an index. */
const keyOf = (url: string): string => hash('sha256', url, 'base64');

function linkedOf(row: { head: string; body: Uint8Array; fetched_at: string }): Linked {
  const { file, ...head } = parseStored<Head>(row.head);
  return { response: { ...head, body: unpack(row.body) }, fetchedAt: row.fetched_at, file };
}

export async function putLinked(
  { database, harvest, run }: Scope,
  url: string,
  { response, fetchedAt, file }: Linked,
): Promise<void> {
  const { body, ...head } = response;
  const content = { fetched_at: fetchedAt, head: JSON.stringify({ ...head, file }), body: pack(body) };
  await database
    .insertInto('linked')
    .values({ harvest, run, key: keyOf(url), ...content })
    .onConflict((conflict) => conflict.columns(['harvest', 'run', 'key']).doUpdateSet(content))
    .execute();
}

export async function readLinked({ database, harvest, run }: Scope, url: string): Promise<Linked | null> {
  const row = await database
    .selectFrom('linked')
    .selectAll()
    .where('harvest', '=', harvest)
    .where('run', '=', run)
    .where('key', '=', keyOf(url))
    .executeTakeFirst();
  return row ? linkedOf(row) : null;
}

export async function deleteLinked({ database, harvest, run }: Scope, url: string): Promise<void> {
  await database
    .deleteFrom('linked')
    .where('harvest', '=', harvest)
    .where('run', '=', run)
    .where('key', '=', keyOf(url))
    .execute();
}

export async function* readAllLinked({ database, harvest, run }: Scope): AsyncGenerator<Linked> {
  for (let after = ''; ; ) {
    const row = await database
      .selectFrom('linked')
      .selectAll()
      .where('harvest', '=', harvest)
      .where('run', '=', run)
      .where('key', '>', after)
      .orderBy('key')
      .limit(1)
      .executeTakeFirst();
    if (!row) return;
    yield linkedOf(row);
    after = row.key;
  }
}

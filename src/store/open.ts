import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { Access, Connection } from './connection.ts';

export function isPostgres(location: string): boolean {
  return /^postgres(?:ql)?:\/\//i.test(location);
}

/** Opens a SQLite file or a `postgres://` address. For writing, a store that does not exist is made. */
export async function openStore(location: string, access: Access): Promise<Connection> {
  if (isPostgres(location)) return (await import('./postgres.ts')).openPostgres(location, access);
  if (/^(?:file:)?:memory:/.test(location))
    throw new InputError(
      'A store cannot be :memory:, since the table is written from it. Name a file, and delete it afterwards.',
    );
  // The message does not repeat it: a mistyped address may hold a password.
  if (/^\s*[\w+]{2,}:\/|\bpassword=/i.test(location)) {
    throw new InputError('A store is a file, or an address that starts with postgres://. The one given is neither.');
  }
  return (await import('./sqlite.ts')).openSqlite(location, access);
}

/** Does some work in a store, which is closed whatever comes of it. */
export async function withStore<T>(
  location: string,
  access: Access,
  work: (store: Connection) => Promise<T>,
): Promise<T> {
  const store = await openStore(location, access);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** A place for a store that is not to be kept. */
export async function scratchStore(): Promise<{ path: string; remove(): Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), 'dredge-'));
  return { path: join(folder, 'scratch.dredge'), remove: () => rm(folder, { recursive: true, force: true }) };
}

/** Does some work in a store that is then removed. */
export async function withScratchStore<T>(work: (store: Connection) => Promise<T>): Promise<T> {
  const place = await scratchStore();
  try {
    return await withStore(place.path, 'write', work);
  } finally {
    await place.remove();
  }
}

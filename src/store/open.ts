import { InputError } from '../core/errors.ts';
import type { Access, Connection } from './connection.ts';

export function isPostgres(location: string): boolean {
  return /^postgres(?:ql)?:\/\//i.test(location);
}

/** Opens a SQLite file or a `postgres://` address. For writing, a store that does not exist is made. */
export async function openStore(location: string, access: Access): Promise<Connection> {
  if (isPostgres(location)) return (await import('./postgres.ts')).openPostgres(location, access);
  // The message does not repeat it: a mistyped address may hold a password.
  if (/^\s*[\w+]{2,}:\/|\bpassword=/i.test(location)) {
    throw new InputError('A store is a file, or an address that starts with postgres://. The one given is neither.');
  }
  return (await import('./sqlite.ts')).openSqlite(location, access);
}

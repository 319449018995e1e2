import type { Access, Connection } from './connection.ts';

export function isPostgres(location: string): boolean {
  return /^postgres(?:ql)?:\/\//i.test(location);
}

/** Opens a SQLite file or a `postgres://` address. For writing, a store that does not exist is made. */
export async function openStore(location: string, access: Access): Promise<Connection> {
  if (isPostgres(location)) return (await import('./postgres.ts')).openPostgres(location, access);
  return (await import('./sqlite.ts')).openSqlite(location, access);
}

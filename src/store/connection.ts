import type { Database } from './schema.ts';

export type Access = 'read' | 'write';

/** An open store of either kind. */
export interface Connection {
  /** For reading, a snapshot: a harvest that goes on meanwhile does not show in it. */
  database: Database;
  /** How messages name the store. Never holds a password. */
  label: string;
  /** Keeps every other process from writing this harvest until the store is closed, or throws. */
  claim(name: string): Promise<void>;
  /** Rebuilds the store, so that nothing that was deleted stays in its files. False if a reader is in the way. */
  clearFreeSpace(): Promise<boolean>;
  close(): Promise<void>;
}

/** One run of one harvest in a store. */
export interface Scope {
  database: Database;
  harvest: number;
  run: number;
}

/** Does some work wholly or not at all. */
export function inTransaction<T>(scope: Scope, work: (scope: Scope) => Promise<T>): Promise<T> {
  return scope.database.transaction().execute((database) => work({ ...scope, database }));
}

/** Lists short enough for the parameters of one statement. */
export function* inBatches<T>(items: T[], size = 1000): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

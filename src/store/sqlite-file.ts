import { rmSync, statSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { DredgeError, InputError, messageOf } from '../core/errors.ts';

/** SQLite's primary result codes. */
const Code = { busy: 5, readOnly: 8, io: 10, corrupt: 11, full: 13, cannotOpen: 14, notDatabase: 26 } as const;

export function damaged(path: string): InputError {
  return new InputError(`The store ${path} is damaged. It was left as it was. Restore a copy, or name a new --store.`);
}

export function notAStore(path: string): InputError {
  return new InputError(
    `${path} is not a Dredge store. It was left as it was. Name the .dredge file of a harvest, or a new file.`,
  );
}

/** A failure of SQLite, in words that say what to do. */
export function explainFailure(error: unknown, path: string): unknown {
  const code = Number((error as { errcode?: number }).errcode) & 0xff;
  switch (code) {
    case Code.busy:
      return new DredgeError(`Another Dredge is using the store ${path}. Wait for it to end, or stop it.`);
    case Code.full:
    case Code.io:
      return new DredgeError(
        `Cannot write to the store ${path}: ${messageOf(error)}. What was stored is safe. ` +
          'Free some disk space, then run the same command to go on.',
      );
    case Code.corrupt:
      return damaged(path);
    case Code.notDatabase:
      return notAStore(path);
    case Code.readOnly:
    case Code.cannotOpen:
      return new InputError(
        `Cannot open the store ${path}. Check its folder and permissions, or name another --store.`,
      );
    default:
      return error;
  }
}

/**
 * Keeps other writers away until the returned function is called. The lock is SQLite's own, on a file beside the
 * store, so it ends with the process however that dies, and readers of the store are not held up.
 */
export function lockStore(path: string): () => void {
  const lockPath = `${path}-lock`;
  const inode = (): number | undefined => statSync(lockPath, { throwIfNoEntry: false })?.ino;
  let lock: InstanceType<typeof DatabaseSync> | undefined;
  try {
    lock = new DatabaseSync(lockPath);
    const opened = inode();
    lock.exec('pragma journal_mode = off; begin exclusive');
    // The last holder may have removed the file between our opening it and locking it.
    if (opened === undefined || inode() !== opened) throw Object.assign(new Error('busy'), { errcode: Code.busy });
  } catch (error) {
    lock?.close();
    throw explainFailure(error, path);
  }
  const held = lock;
  return () => {
    // Windows cannot remove an open file; elsewhere, removing it first leaves no moment for a second holder.
    if (process.platform !== 'win32') rmSync(lockPath, { force: true });
    held.close();
  };
}

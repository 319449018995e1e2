import { rmSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DatabaseSync } from '@photostructure/sqlite';
import { DredgeError, InputError, messageOf } from '../core/errors.ts';

export function damaged(path: string): InputError {
  return new InputError(`The store ${path} is damaged. It was left as it was. Restore a copy, or name a new --store.`);
}

export function notAStore(path: string): InputError {
  return new InputError(
    `${path} is not a Dredge store. It was left as it was. Name the .dredge file of a harvest, or a new file.`,
  );
}

function inUse(path: string): DredgeError {
  return new DredgeError(`Another Dredge is using the store ${path}. Wait for it to end, or stop it.`);
}

/** A failure of SQLite, in words that say what to do. It goes by the message: errors from reading carry no code. */
export function explainFailure(error: unknown, path: string): unknown {
  if (error instanceof DredgeError) return error;
  const message = messageOf(error);
  if (/database is locked/.test(message)) return inUse(path);
  if (/malformed|no such (?:table|column)/.test(message)) return damaged(path);
  if (/not a database/.test(message)) return notAStore(path);
  if (/readonly database|unable to open/.test(message)) {
    return new InputError(`Cannot open the store ${path}. Check its folder and permissions, or name another --store.`);
  }
  if (!/disk is full|disk I\/O error/.test(message)) return error;
  return new DredgeError(
    `Cannot write to the store ${path}: ${message}. What was stored is safe. ` +
      'Free some disk space, then run the same command to go on.',
  );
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
    if (opened === undefined || inode() !== opened) throw inUse(path);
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

/**
 * Lets go of the files of closed connections on Windows, which cannot delete or rename an open file. SQLite holds a
 * file until its last statement is finalized, and the driver finalizes a statement only when it is collected.
 */
export async function releaseClosedFiles(): Promise<void> {
  if (process.platform !== 'win32') return;
  setFlagsFromString('--expose-gc');
  await setImmediate();
  runInNewContext('gc()');
  await setImmediate();
}

import { randomBytes } from 'node:crypto';
import { access, chmod, constants, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { DredgeError, InputError, Status } from '../core/errors.ts';

const NO_PERMISSION = 'there is no permission to write there. Choose another place, or change the permissions.';
const NO_FOLDER = 'its folder does not exist. Create the folder, or choose another place.';
const NO_ROOM = 'the disk is full. Free some space, or choose another place.';
const HELD_OPEN = 'another program, such as Excel, has it open. Close it there, and run the command again.';

const CAUSES: Record<string, string> = {
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  ENOENT: NO_FOLDER,
  ENOTDIR: NO_FOLDER,
  ENOSPC: NO_ROOM,
  EDQUOT: NO_ROOM,
  EROFS: 'the disk is read-only. Choose another place.',
  EFBIG: 'the file would be larger than this system allows. Choose another place.',
  EBUSY: HELD_OPEN,
  ENAMETOOLONG: 'the name is too long. Choose a shorter one.',
};

/** The system's errors in plain words. Others, such as a failure to read the rows, pass as they are. */
function explain(error: unknown, path: string, status: Status): unknown {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  if (!code || !syscall) return error;
  // Windows reports a rename onto an open file as a lack of permission, though both were just found writable.
  const isHeld = process.platform === 'win32' && syscall === 'rename' && (code === 'EPERM' || code === 'EACCES');
  const explanation = `Cannot write ${path}: ${isHeld ? HELD_OPEN : (CAUSES[code] ?? message)}`;
  if (status === Status.badInput) return new InputError(explanation, { cause: error });
  return new DredgeError(explanation, status, { cause: error });
}

interface Target {
  /** With symbolic links followed, so that a link is written through and stays a link. */
  path: string;
  /** The permissions of the file that is there now. */
  mode?: number;
  /** A device or pipe such as /dev/stdout, which must not be replaced. */
  special: boolean;
}

async function findTarget(path: string): Promise<Target> {
  if (path === '') throw new InputError('The name of the output file is empty. Give one such as rows.csv.');
  try {
    const existing = await stat(path).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    if (existing?.isDirectory() || path.endsWith('/')) {
      throw new InputError(`Cannot write ${path}: it is a folder. Give the name of a file.`);
    }
    if (!existing) return { path, special: false };
    await access(path, constants.W_OK);
    if (!existing.isFile()) return { path, special: true };
    // Only opening it shows a lock, and that is better found before an hour's work than after.
    await (await open(path, 'r+')).close();
    return { path: await realpath(path), mode: existing.mode, special: false };
  } catch (error) {
    throw explain(error, path, Status.badInput);
  }
}

/** Makes an empty file in the target's folder, since a rename is atomic only within one disk. */
async function createTemporary(target: Target, path: string): Promise<string> {
  const temporary = join(dirname(target.path), `.dredge-${randomBytes(6).toString('hex')}.tmp`);
  try {
    await writeFile(temporary, '', { flag: 'wx', mode: target.mode });
    return temporary;
  } catch (error) {
    throw explain(error, path, Status.badInput);
  }
}

/** Throws an InputError that says why, if a file cannot be written at this path. Changes nothing. */
export async function checkWritable(path: string): Promise<void> {
  const target = await findTarget(path);
  if (!target.special) await rm(await createTemporary(target, path));
}

/** Where files are not locked, Excel and LibreOffice only leave a marker beside one that they have open. */
export async function openElsewhereNotices(path: string): Promise<string[]> {
  const markers = [`~$${basename(path)}`, `.~lock.${basename(path)}#`];
  const found = await Promise.all(markers.map((marker) => stat(join(dirname(path), marker)).catch(() => null)));
  const advice = 'Close it there without saving, and open it again to see the new rows.';
  return found.some(Boolean) ? [`${path} seems to be open in Excel or LibreOffice. ${advice}`] : [];
}

async function flushToDisk(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}

/** Has `fill` write an empty temporary file, which then takes the place of `path`. On failure the old file stays. */
export async function replaceFile(path: string, fill: (temporary: string) => Promise<void>): Promise<void> {
  const target = await findTarget(path);
  if (target.special) return fill(path).catch((error) => Promise.reject(explain(error, path, Status.failed)));
  const temporary = await createTemporary(target, path);
  try {
    await fill(temporary);
    await flushToDisk(temporary);
    if (target.mode !== undefined) await chmod(temporary, target.mode);
    await rename(temporary, target.path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw explain(error, path, Status.failed);
  }
}

/** Writes a file whole or not at all. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  return replaceFile(path, (temporary) => writeFile(temporary, content));
}

/** Where a table may go, given who wrote the file that is there. A partial table replaces only its own kind. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { splitExtension } from '../definition.ts';
import type { HarvestState } from '../state.ts';

type Partials = HarvestState['partials'];

/** Who writes a table. */
export interface Author {
  /** The name of the harvest. */
  name: string;
  isFinished: boolean;
  /** The partial tables that its store knows of. They are recognised on disks that keep no fraction of a second too. */
  partials: Partials;
}

// An export changes nothing in the store, and a CSV file has no room for a mark. So a table is signed in the fraction
// of a second of its modification time, which any edit overwrites: fixed milliseconds, and the author's microseconds.
const SIGNED_MILLISECONDS = 271;

function signatureOf(name: string, isFinished: boolean): number {
  return (createHash('sha256').update(name).digest().readUInt32BE() % 500) * 2 + Number(isFinished);
}

async function sign(path: string, { name, isFinished }: Author): Promise<void> {
  // The half keeps rounding from reaching the next microsecond, and the time is never in the future.
  const fraction = (SIGNED_MILLISECONDS * 1000 + signatureOf(name, isFinished) + 0.5) / 1e6;
  const time = Math.floor(Date.now() / 1000 - fraction) + fraction;
  // A disk that refuses leaves the table unsigned, and so the user's.
  if (await isFile(path)) await utimes(path, time, time).catch(() => {});
}

async function signatureOn(path: string): Promise<number | null> {
  const found = await stat(path, { bigint: true }).catch(() => null);
  const microseconds = found?.isFile() ? Number((found.mtimeNs / 1000n) % 1_000_000n) : 0;
  return Math.floor(microseconds / 1000) === SIGNED_MILLISECONDS ? microseconds % 1000 : null;
}

/** Which of the harvests wrote a file: null if it was another, and undefined if none did or it has been edited since. */
export async function authorOf(path: string, names: string[]): Promise<string | null | undefined> {
  const signature = await signatureOn(path);
  if (signature === null) return undefined;
  return names.find((name) => signatureOf(name, signature % 2 === 1) === signature) ?? null;
}

async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isFile() ?? false;
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Whether a file is a partial table of this author, as it was written. One that the user has edited is theirs. */
async function isOwnPartial(path: string, { name, partials }: Author): Promise<boolean> {
  if ((await signatureOn(path)) === signatureOf(name, false)) return true;
  const written = partials[resolve(path)];
  return written !== undefined && (await isFile(path)) && written === (await hashOf(path));
}

/** Where a partial table may go: the path asked for, unless some other file is there. */
async function placeForPartial(path: string, author: Author): Promise<string> {
  const [stem, extension] = splitExtension(path);
  for (let attempt = 0; ; attempt++) {
    const candidate = attempt === 0 ? path : `${stem}.partial${attempt > 1 ? `-${attempt}` : ''}${extension}`;
    if (!(await isFile(candidate)) || (await isOwnPartial(candidate, author))) return candidate;
  }
}

async function removePartialsBeside(path: string, author: Author): Promise<void> {
  const [stem, extension] = splitExtension(basename(path));
  for (const name of await readdir(dirname(path)).catch(() => [])) {
    const middle = name.startsWith(stem) && name.endsWith(extension) ? name.slice(stem.length, -extension.length) : '';
    const other = join(dirname(path), name);
    // One that is open elsewhere stays, which is no reason to fail.
    if (/^\.partial(?:-\d+)?$/.test(middle) && (await isOwnPartial(other, author))) await rm(other).catch(() => {});
  }
}

/** Has a table written, and tells where. A finished one goes to `wanted`, and clears away the author's partial ones. */
export async function writeInPlace(
  wanted: string,
  author: Author,
  write: (path: string) => Promise<void>,
): Promise<string> {
  const path = author.isFinished ? wanted : await placeForPartial(wanted, author);
  await write(path);
  await sign(path, author);
  if (author.isFinished) await removePartialsBeside(path, author);
  return path;
}

/** What a harvest's store is to know of its partial tables, once these have been written. */
export async function partialsAfter(
  written: string[],
  { isFinished, partials }: Omit<Author, 'name'>,
): Promise<Partials> {
  const known = new Map(Object.entries(partials));
  for (const path of written) {
    if (isFinished) known.delete(resolve(path));
    else if (await isFile(path)) known.set(resolve(path), await hashOf(path));
  }
  for (const path of known.keys()) if (!(await isFile(path))) known.delete(path);
  return Object.fromEntries(known);
}

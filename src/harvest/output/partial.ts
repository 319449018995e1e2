import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { splitExtension } from '../definition.ts';
import type { HarvestState } from '../state.ts';

type Partials = HarvestState['partials'];

async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isFile() ?? false;
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Whether a file is a partial table of this harvest, as it was written. One that the user has edited is theirs. */
async function isOwnPartial(path: string, partials: Partials): Promise<boolean> {
  const written = partials[resolve(path)];
  return written !== undefined && (await isFile(path)) && written === (await hashOf(path));
}

function besideName(path: string, attempt: number): string {
  const [stem, extension] = splitExtension(path);
  return `${stem}.partial${attempt > 1 ? `-${attempt}` : ''}${extension}`;
}

/** Where a partial table may go: the path asked for, unless some other file is there. */
export async function placeForPartial(path: string, partials: Partials): Promise<string> {
  for (let attempt = 0; ; attempt++) {
    const candidate = attempt === 0 ? path : besideName(path, attempt);
    if (!(await isFile(candidate)) || (await isOwnPartial(candidate, partials))) return candidate;
  }
}

/** The harvest's partial tables, once one more has been written. */
export async function withPartial(path: string, partials: Partials): Promise<Partials> {
  return (await isFile(path)) ? { ...partials, [resolve(path)]: await hashOf(path) } : partials;
}

/** The harvest's partial tables once a finished one is at `path`. Those that it left beside that path are removed. */
export async function withoutPartials(path: string, partials: Partials): Promise<Partials> {
  const [stem, extension] = splitExtension(resolve(path));
  const beside = Object.keys(partials).filter(
    (other) => other.startsWith(`${stem}.partial`) && other.endsWith(extension),
  );
  for (const other of beside) if (await isOwnPartial(other, partials)) await rm(other);
  return Object.fromEntries(
    Object.entries(partials).filter(([other]) => other !== resolve(path) && !beside.includes(other)),
  );
}

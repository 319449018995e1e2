import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A place for a store that is not to be kept. */
export async function scratchStore(): Promise<{ path: string; remove(): Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), 'dredge-'));
  return { path: join(folder, 'scratch.dredge'), remove: () => rm(folder, { recursive: true, force: true }) };
}

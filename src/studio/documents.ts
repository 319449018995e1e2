import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { counted } from '../core/describe.ts';
import { InputError } from '../core/errors.ts';
import { writeAtomically } from '../index.ts';
import { type ZipChunk, zip } from '../internal.ts';
import type { HarvestKey, Links } from './contract.ts';
import { type Folder, stemOf } from './folder.ts';

/** Where a harvest's documents go. A store may be a stranger's, so a folder that it names counts only beside it. */
function folderFor(folder: Folder, key: HarvestKey, recorded?: string): string {
  const named = resolve(folder.path, recorded ?? '');
  const isBeside = dirname(named) === folder.path && !basename(named).startsWith('.');
  return isBeside ? named : join(folder.path, `${stemOf(key)}-documents`);
}

/** What a harvest takes from behind its records' links. One from the command line goes on as it was made. */
export async function linksOf(folder: Folder, key: HarvestKey): Promise<Links> {
  const { documents: chosen } = await folder.preferences(key);
  if (!(await folder.find(key))?.report)
    return { details: false, documents: chosen ?? false, folder: folderFor(folder, key) };
  return folder.read(key, async (harvest) => {
    const saved = harvest.documents();
    const { value: first } = await saved.next();
    await saved.return(null);
    const documents = chosen ?? harvest.report.columns.includes('files_sha256');
    return { details: harvest.details, documents, folder: folderFor(folder, key, first?.folder) };
  });
}

/** Writes a harvest's documents into one ZIP file, and gives what the user must be told of it. */
export async function zipDocuments(folder: Folder, key: HarvestKey, path: string): Promise<string[]> {
  const { folder: place } = await linksOf(folder, key);
  const names = new Set<string>();
  await folder.read(key, async (harvest) => {
    for await (const { name } of harvest.documents()) names.add(basename(name));
  });
  if (names.size === 0) throw new InputError('No document has been downloaded for this harvest.');
  let missing = 0;
  async function* pieces(): AsyncGenerator<ZipChunk> {
    for (const name of names) {
      const content = await readFile(join(place, name)).catch(() => null);
      if (content) yield [name, content];
      else missing++;
    }
  }
  await writeAtomically(path, zip(pieces(), `The documents are too many for one file. They are all in ${place}.`));
  if (missing === 0) return [];
  return [`It lacks ${counted(missing, 'document')} that ${place} no longer has. A refresh downloads them again.`];
}

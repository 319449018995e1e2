import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';
import { type HarvestSettings, readRecipe } from '../index.ts';
import { definitionFor } from '../internal.ts';
import type { OpenedRecipe } from './contract.ts';

// A recipe may be a stranger's. The library refuses what no recipe may do; here it also names no file to write, and
// never touches a harvest that is in the folder already.

/** A recipe, two wrappers and a table of queries take far less. */
export const MOST = { files: 20, bytes: 20_000_000 };
export const TOO_LARGE = 'That is too large for a recipe, which is a few small files.';
export const RECIPE_NAME = /\.ya?ml$/i;

export type Upload = [name: string, content: Uint8Array];

/** The recipes that have been opened. Each has a temporary folder, for the wrappers and queries that came with it. */
export interface OpenedRecipes {
  open(uploads: Upload[]): Promise<OpenedRecipe>;
  find(id: string): { recipe: OpenedRecipe; settings: HarvestSettings };
  close(): Promise<void>;
}

async function unpacked([name, content]: Upload): Promise<Upload[]> {
  if (!/\.zip$/i.test(name)) return [[name, content]];
  const { unzipSync } = await import('fflate');
  let [files, bytes] = [0, 0];
  const filter = ({ size, originalSize }: { size: number; originalSize: number }): boolean => {
    bytes += Math.max(size, originalSize);
    if (++files > MOST.files || bytes > MOST.bytes) throw new InputError(TOO_LARGE);
    return true;
  };
  try {
    return Object.entries(unzipSync(content, { filter }));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${name} is damaged, or is no ZIP file.`);
  }
}

/** Writes files side by side, whatever folders their names have, and gives the recipe among them. */
async function writeUploads(folder: string, uploads: Upload[]): Promise<string> {
  if (uploads.length > MOST.files) throw new InputError(TOO_LARGE);
  const recipes: string[] = [];
  for (const upload of uploads) {
    for (const [path, content] of await unpacked(upload)) {
      const name = path.split(/[/\\]/).at(-1) ?? '';
      if (!/^[^.\0:][^\0:]*$/.test(name)) continue;
      await writeFile(join(folder, name), content);
      if (RECIPE_NAME.test(name)) recipes.push(join(folder, name));
    }
  }
  const [recipe, another] = recipes;
  if (another) throw new InputError('Open one recipe at a time.');
  if (!recipe) throw new InputError('That is no recipe. Choose a .yaml file, or the .zip file that Dredge saved.');
  return recipe;
}

async function settingsIn(path: string): Promise<HarvestSettings> {
  const { output: _output, report: _report, note: _note, meta: _meta, ...settings } = await readRecipe(path);
  const present = await readdir(dirname(path));
  for (const file of [settings.wrapper, settings.detailWrapper, settings.queries]) {
    if (typeof file === 'string' && !present.some((name) => join(dirname(path), name) === file))
      throw new InputError(`The recipe needs the file ${file}. Choose it together with the recipe.`);
  }
  return settings;
}

async function describe(id: string, path: string, settings: HarvestSettings): Promise<OpenedRecipe> {
  const { list, next, browser, key = [], rename = {}, type = {}, drop = [], checks = {} } = settings;
  const { expect, hours, delay, maxRequests } = settings;
  return {
    id,
    file: path.slice(dirname(path).length + 1),
    definition: await definitionFor(settings),
    settings: { list, next, browser, key, rename, type, drop, checks, expect, hours, delay, maxRequests },
    details: Boolean(settings.details ?? settings.detailWrapper),
    documents: settings.files !== undefined,
    isTaught: Boolean(settings.wrapper || settings.detailWrapper),
  };
}

export function createOpenedRecipes(): OpenedRecipes {
  const opened = new Map<string, ReturnType<OpenedRecipes['find']>>();
  let root: Promise<string> | undefined;
  return {
    async open(uploads) {
      const id = randomUUID();
      const folder = join(await (root ??= mkdtemp(join(tmpdir(), 'dredge-'))), id);
      await mkdir(folder);
      try {
        const path = await writeUploads(folder, uploads);
        const settings = await settingsIn(path);
        const recipe = await describe(id, path, settings);
        opened.set(id, { recipe, settings });
        return recipe;
      } catch (error) {
        await rm(folder, { recursive: true, force: true });
        throw new InputError(messageOf(error).replaceAll(folder + sep, ''));
      }
    },
    find(id) {
      const found = opened.get(id);
      if (!found) throw new InputError('This recipe is no longer open. Choose its file again.');
      return found;
    },
    async close() {
      if (root) await rm(await root, { recursive: true, force: true });
    },
  };
}

import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../core/errors.ts';
import { type HarvestSummary, listHarvests, openHarvest, type StoredHarvest, writeAtomically } from '../index.ts';
import type { HarvestKey, Listing } from './contract.ts';
import { COLUMNS, MANNERS } from './requests.ts';

export const STORE_EXTENSION = '.dredge';

const PREFERENCES = z.object({
  name: z.string(),
  title: z.string().default(''),
  manners: MANNERS.default({}),
  columns: COLUMNS.default([]),
  /** The site is the demo, which the studio must serve again before the harvest can go on. */
  demo: z.boolean().default(false),
});

/** What the studio remembers of a harvest, in a file beside its store. The schema has no place for a cookie. */
export type Preferences = z.output<typeof PREFERENCES>;

/** The stores in one folder. No key leads out of it. */
export interface Folder {
  readonly path: string;
  storeOf(key: HarvestKey): string;
  list(): Promise<{ found: (HarvestSummary & HarvestKey)[]; unreadable: Listing['unreadable'] }>;
  /** A harvest as last reported, with a version that changes when its table may have. Null if it is not there. */
  find(key: HarvestKey): Promise<(HarvestSummary & { version: string }) | null>;
  /** Lends out a snapshot of a harvest. */
  read<Result>(key: HarvestKey, use: (harvest: StoredHarvest) => Promise<Result>): Promise<Result>;
  preferences(key: HarvestKey): Promise<Preferences>;
  remember(key: HarvestKey, changes: Partial<Preferences>): Promise<void>;
  /** Deletes a harvest's whole store. */
  remove(key: HarvestKey): Promise<void>;
}

async function readPreferences(path: string): Promise<Preferences[]> {
  try {
    return PREFERENCES.array().parse(JSON.parse(await readFile(path, 'utf8')));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new InputError(`Cannot read ${path}. It holds only the studio's settings and column names: delete it.`);
  }
}

async function listStores(path: string): ReturnType<Folder['list']> {
  const found: (HarvestSummary & HarvestKey)[] = [];
  const unreadable: Listing['unreadable'] = [];
  for (const file of (await readdir(path)).filter((name) => name.endsWith(STORE_EXTENSION))) {
    try {
      for (const summary of await listHarvests(join(path, file))) found.push({ ...summary, file });
    } catch (error) {
      unreadable.push({ file, message: messageOf(error) });
    }
  }
  return { found, unreadable };
}

export function openFolder(path: string): Folder {
  // Changes are made one after another, so that none is lost between a read and a write.
  let lastChange: Promise<unknown> = Promise.resolve();

  function storeOf({ file }: HarvestKey): string {
    if (file.endsWith(STORE_EXTENSION) && !/[/\\\0]/.test(file)) return join(path, file);
    throw new InputError(`"${file}" is not the name of a store in this folder.`);
  }
  const preferencesFileOf = (key: HarvestKey): string => `${storeOf(key)}-studio.json`;

  async function preferences(key: HarvestKey): Promise<Preferences> {
    const all = await readPreferences(preferencesFileOf(key));
    return all.find(({ name }) => name === key.name) ?? PREFERENCES.parse({ name: key.name });
  }

  async function change(key: HarvestKey, changes: Partial<Preferences>): Promise<void> {
    const others = (await readPreferences(preferencesFileOf(key))).filter(({ name }) => name !== key.name);
    const changed = PREFERENCES.parse({ ...(await preferences(key)), ...changes });
    await writeAtomically(preferencesFileOf(key), `${JSON.stringify([...others, changed], null, 2)}\n`);
  }

  return {
    path,
    storeOf,
    preferences,
    list: () => listStores(path),
    async find(key) {
      const store = storeOf(key);
      const stats = await stat(store).catch(() => null);
      const summary = stats?.size ? (await listHarvests(store)).find(({ name }) => name === key.name) : undefined;
      if (!summary) return null;
      // A store that is being written changes in its log, not in its file, but its report moves on.
      return { ...summary, version: [stats?.mtimeMs, summary.report?.run, summary.report?.pages].join('-') };
    },
    async read(key, use) {
      const harvest = await openHarvest(storeOf(key), key.name);
      try {
        return await use(harvest);
      } finally {
        await harvest.close();
      }
    },
    remember(key, changes) {
      const done = lastChange.then(() => change(key, changes));
      lastChange = done.catch(() => {});
      return done;
    },
    async remove(key) {
      for (const file of [storeOf(key), preferencesFileOf(key)]) await rm(file, { force: true });
    },
  };
}

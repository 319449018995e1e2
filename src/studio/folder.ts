import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../core/errors.ts';
import { openHarvest, type StoredHarvest, writeAtomically } from '../index.ts';
import { removeHarvest } from '../internal.ts';
import type { HarvestKey, Listing } from './contract.ts';
import { COLUMNS, MANNERS, TEACHING } from './requests.ts';
import { createSummaryReader, LOG_SUFFIX, type ReadSummaries, type Summary } from './summaries.ts';
import { createTurns } from './turns.ts';

export const STORE_EXTENSION = '.dredge';
const PREFERENCES_SUFFIX = '-studio.json';

const PREFERENCES = z.object({
  name: z.string(),
  title: z.string().default(''),
  manners: MANNERS.default({}),
  columns: COLUMNS.default([]),
  teaching: TEACHING.nullable().default(null),
  /** The choices for the columns that Dredge finds by itself, while taught ones stand in their place. */
  untaughtColumns: COLUMNS.default([]),
  /** The site is the demo, which the studio must serve again before the harvest can go on. */
  demo: z.boolean().default(false),
  /** What every run must be told again, since the store does not keep it. The last two come from a recipe. */
  documents: z.boolean().optional(),
  expect: z.int().positive().optional(),
  hours: z.string().optional(),
});

/** What the studio remembers of a harvest, in a file beside its store. The schema has no place for a cookie. */
export type Preferences = z.output<typeof PREFERENCES>;

/** The stores in one folder. No key leads out of it. */
export interface Folder {
  readonly path: string;
  storeOf(key: HarvestKey): string;
  /** The harvests in all stores but the files named. */
  list(skipped?: string[]): Promise<{ found: (Summary & HarvestKey)[]; unreadable: Listing['unreadable'] }>;
  find(key: HarvestKey): Promise<Summary | null>;
  /** Lends out a snapshot of a harvest. */
  read<Result>(key: HarvestKey, use: (harvest: StoredHarvest) => Promise<Result>): Promise<Result>;
  /** Has a harvest's store changed while no snapshot is lent out. */
  edit(key: HarvestKey, work: () => Promise<unknown>): Promise<unknown>;
  preferences(key: HarvestKey): Promise<Preferences>;
  remember(key: HarvestKey, changes: Partial<Preferences>): Promise<void>;
  /** Deletes a harvest, and its store if that holds no other. Throws while another process runs it. */
  remove(key: HarvestKey): Promise<void>;
}

/** The start of the name of a file that is made from a harvest. */
export function stemOf({ file }: HarvestKey): string {
  return file.slice(0, -STORE_EXTENSION.length);
}

async function readPreferences(path: string): Promise<Preferences[]> {
  try {
    return PREFERENCES.array().parse(JSON.parse(await readFile(path, 'utf8')));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new InputError(`Cannot read ${path}. It holds only the studio's settings and column names: delete it.`);
  }
}

export function openFolder(path: string): Folder {
  const [summariesOf, turns] = [createSummaryReader(), createTurns()];
  const readSummaries: ReadSummaries = (store) => turns.read(store, () => summariesOf(store));
  // Changes are made one after another, so that none is lost between a read and a write.
  let lastChange: Promise<unknown> = Promise.resolve();

  function storeOf({ file }: HarvestKey): string {
    if (file.endsWith(STORE_EXTENSION) && !/[/\\\0]/.test(file)) return join(path, file);
    throw new InputError(`"${file}" is not the name of a store in this folder.`);
  }
  const preferencesFileOf = (key: HarvestKey): string => storeOf(key) + PREFERENCES_SUFFIX;

  async function preferences(key: HarvestKey): Promise<Preferences> {
    const all = await readPreferences(preferencesFileOf(key));
    return all.find(({ name }) => name === key.name) ?? PREFERENCES.parse({ name: key.name });
  }

  /** Null forgets the harvest. */
  async function change(key: HarvestKey, changes: Partial<Preferences> | null): Promise<void> {
    const others = (await readPreferences(preferencesFileOf(key))).filter(({ name }) => name !== key.name);
    const changed = changes ? [PREFERENCES.parse({ ...(await preferences(key)), ...changes })] : [];
    await writeAtomically(preferencesFileOf(key), `${JSON.stringify([...others, ...changed], null, 2)}\n`);
  }

  function remember(key: HarvestKey, changes: Partial<Preferences> | null): Promise<void> {
    const done = lastChange.then(() => change(key, changes));
    lastChange = done.catch(() => {});
    return done;
  }

  return {
    path,
    storeOf,
    preferences,
    async list(skipped = []) {
      const found: (Summary & HarvestKey)[] = [];
      const unreadable: Listing['unreadable'] = [];
      for (const file of await readdir(path)) {
        if (!file.endsWith(STORE_EXTENSION) || skipped.includes(file)) continue;
        try {
          for (const summary of await readSummaries(join(path, file))) found.push({ ...summary, file });
        } catch (error) {
          unreadable.push({ file, message: messageOf(error) });
        }
      }
      return { found, unreadable };
    },
    find: async (key) => (await readSummaries(storeOf(key))).find(({ name }) => name === key.name) ?? null,
    read: (key, use) =>
      turns.read(storeOf(key), async () => {
        const harvest = await openHarvest(storeOf(key), key.name, key.run);
        try {
          return await use(harvest);
        } finally {
          await harvest.close();
        }
      }),
    edit: (key, work) => turns.edit(storeOf(key), work),
    remember,
    async remove(key) {
      if ((await removeHarvest(storeOf(key), key.name)) > 0) return remember(key, null);
      for (const suffix of ['', LOG_SUFFIX, '-shm', PREFERENCES_SUFFIX])
        await rm(storeOf(key) + suffix, { force: true });
    },
  };
}

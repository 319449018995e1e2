import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, extname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { countsOf, own } from '../../core/collections.ts';
import { DredgeError, InputError } from '../../core/errors.ts';
import { withoutPasswords } from '../../core/secrets/addresses.ts';
import type { Row } from '../../core/row.ts';
import { wholly } from '../../core/words/match.ts';
import { SUM } from '../../core/words/records.ts';
import { isPostgres } from '../../store/open.ts';
import type { Table } from '../../tables/index.ts';
import { readTableInBlocks } from '../../tables/read/blocks.ts';
import type { InputTable } from '../../tables/read/grid.ts';
import { uniqueNames } from '../../tables/table.ts';
import { nameOf } from '../definition.ts';
import type { Report } from '../report.ts';
import { listStoredHarvests, openStoredHarvest } from '../stored/stored.ts';

/** One harvest of a store. */
interface HarvestInput {
  store: string;
  harvest: string;
  /** Its value in the column `source`, if not the harvest's name. */
  name?: string;
  /** The only columns to take, each with the name that it is to go by. */
  columns?: [column: string, name: string][];
  /** Why the latest try at it failed, which its store does not know. */
  failure?: string;
}

/** A store, all of whose harvests are merged; a table file; or one harvest of a store. */
export type MergeInput = string | HarvestInput;

/** A table that is open, and what its harvest reported. A file has no report. */
export interface OpenSource {
  table: Table;
  report: Report | null;
  notices: string[];
  close(): Promise<void>;
}

/** One table to merge. Opening a harvest that failed throws a `FailedSource`. */
export interface MergeSource {
  name: string;
  /** The file, or the store's address without its password. */
  location: string;
  failure?: string;
  open(): Promise<OpenSource>;
}

/** A harvest has no table to give. The merge goes on without it, and says so. */
export class FailedSource extends DredgeError {}

const TOTAL = wholly(SUM);
const BATCH_SIZE = 1000;
const SQLITE_SIGNATURE = 'SQLite format 3';

function asFailure(error: unknown): never {
  throw error instanceof DredgeError ? new FailedSource(error.message, error.status, { cause: error }) : error;
}

function stemOf(path: string): string {
  return basename(path, extname(path));
}

async function isStore(location: string): Promise<boolean> {
  if (/^\w{2,}:\/\//.test(location) || /\.dredge$/i.test(location)) return true;
  const found = await stat(location).catch(() => null);
  if (!found) return false;
  if (found.isDirectory())
    throw new InputError(`${location} is a folder. Name what is in it, as in ${location.replace(/\/$/, '')}/*.dredge.`);
  if (!found.isFile())
    throw new InputError(`${location} can be read only once, and a merge reads twice. Save it as a file.`);
  const start = await buffer(createReadStream(location, { end: SQLITE_SIGNATURE.length - 1 })).catch(() => null);
  return start?.toString('latin1') === SQLITE_SIGNATURE;
}

/** A file's columns, and whether it ends in a row of totals. */
async function outlineOf(path: string): Promise<{ columns: string[]; notices: string[] }> {
  const columns = new Set<string>();
  let last: InputTable['rows'][number] | undefined;
  for await (const block of readTableInBlocks(path)) {
    for (const column of block.columns) columns.add(column);
    last = block.rows.at(-1) ?? last;
  }
  const notices =
    last && TOTAL.test(Object.values(last.values).flat().find(Boolean) ?? '')
      ? [`${path}, line ${last.line} looks like a row of totals, and is merged like any other. Delete it if it is.`]
      : [];
  // Strings that are cut from a file's text keep all of it in memory, and copies do not.
  return structuredClone({ columns: [...columns], notices });
}

function fileSource(path: string): MergeSource {
  let outline: Awaited<ReturnType<typeof outlineOf>> | undefined;
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const block of readTableInBlocks(path))
      for (let start = 0; start < block.rows.length; start += BATCH_SIZE)
        yield block.rows.slice(start, start + BATCH_SIZE).map(({ values }) => values);
  }
  return {
    name: stemOf(path),
    location: path,
    async open() {
      outline ??= await outlineOf(path);
      return {
        table: { columns: outline.columns, rows },
        report: null,
        notices: outline.notices,
        close: async () => {},
      };
    },
  };
}

function narrowed({ types = {}, rows }: Table, columns: [column: string, name: string][]): Table {
  const renamed = <Cell>(cells: Record<string, Cell>): Record<string, Cell> =>
    Object.fromEntries(
      columns.flatMap(([column, name]) =>
        [own(cells, column)].filter((cell) => cell !== undefined).map((cell) => [name, cell]),
      ),
    );
  return {
    columns: columns.map(([, name]) => name),
    types: renamed(types),
    async *rows() {
      for await (const batch of rows()) yield batch.map(renamed);
    },
  };
}

function harvestSource(
  { store, harvest, name = harvest, columns, failure }: HarvestInput,
  meta?: boolean,
): MergeSource {
  // A refresh may end between two passes, and both must read the same run.
  let run: number | undefined;
  return {
    name,
    location: withoutPasswords(store),
    failure,
    async open() {
      const stored = await openStoredHarvest(store, harvest, run).catch(asFailure);
      run = stored.report.run;
      const notices = [
        stored.report.childTables.length > 0
          ? `The child tables of ${name} are not merged. \`dredge export\` writes them.`
          : [],
        stored.later ? `Run ${stored.later.run} of ${name} is held or under way, so run ${run} is merged.` : [],
      ].flat();
      const table = columns ? narrowed(stored.table(), columns) : stored.table({ meta });
      return { table, report: stored.report, notices, close: () => stored.close() };
    },
  };
}

async function sourcesIn(input: MergeInput, meta?: boolean): Promise<MergeSource[]> {
  if (typeof input !== 'string') return [harvestSource(input, meta)];
  if (!(await isStore(input))) return [fileSource(input)];
  const location = withoutPasswords(input);
  const failed = (error: unknown): MergeSource[] => [
    { name: stemOf(location), location, open: async () => asFailure(error) },
  ];
  try {
    const harvests = await listStoredHarvests(input);
    if (harvests.length === 0)
      return failed(new DredgeError(`The store ${location} holds no harvest: its site never answered.`));
    const sources = harvests.map(({ name }) => harvestSource({ store: input, harvest: name }, meta));
    // The name that the user gave to a store of one harvest says more than one that Dredge made up.
    const isUnnamed =
      harvests.length === 1 &&
      !isPostgres(input) &&
      harvests.every(({ name, definition }) => name === nameOf(definition));
    return isUnnamed ? sources.map((source) => ({ ...source, name: stemOf(input) })) : sources;
  } catch (error) {
    return failed(error);
  }
}

/** The tables that the inputs hold, each with a name of its own. */
export async function findSources(inputs: MergeInput[], meta?: boolean): Promise<MergeSource[]> {
  const sources: MergeSource[] = [];
  const seen = new Set<string>();
  for (const input of inputs) {
    for (const source of await sourcesIn(input, meta)) {
      const key = `${resolve(source.location)}\n${source.name}`;
      if (seen.has(key))
        throw new InputError(`${source.location} is named twice, which would double its rows. Name it once.`);
      seen.add(key);
      sources.push(source);
    }
  }
  // north/rows.csv and south/rows.csv are told apart by their folders.
  const counts = countsOf(sources.map(({ name }) => name));
  const inFolder = sources.map(({ name, location }) => `${basename(dirname(resolve(location)))}/${name}`);
  const inFolderCounts = countsOf(inFolder);
  const names = uniqueNames(
    sources.map(({ name }, index) =>
      counts.get(name) === 1 || inFolderCounts.get(inFolder[index] ?? '') !== 1 ? name : (inFolder[index] ?? name),
    ),
  );
  return sources.map((source, index) => ({ ...source, name: names[index] ?? source.name }));
}

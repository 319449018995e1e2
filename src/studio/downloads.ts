import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { own } from '../core/collections.ts';
import { counted } from '../core/describe.ts';
import { Status } from '../core/errors.ts';
import { exportHarvest, formatOf, holdsChildren, type OutputRow, type Table, writeTable } from '../index.ts';
import { childColumnsOf } from './child-columns.ts';
import { childrenOf } from './child-tables.ts';
import type { ColumnChoice, GridRow, HarvestKey } from './contract.ts';
import { zipDocuments } from './documents.ts';
import { stemOf } from './folder.ts';
import { SELECTION } from './requests.ts';
import type { SelectRows } from './tables.ts';
import type { Services } from './services.ts';
import { viewOf } from './views.ts';

const ROWS_IN_A_BATCH = 1000;
const WITHOUT_CHILDREN =
  'It holds the records, and not the lists from their pages. Download each list from its tab, or choose Excel or SQLite to get all in one file.';

/** What the library writes from the store as it is, by the end of the file's name, with the option that asks for it. */
const EVIDENCE = { 'methods.html': 'note', 'report.json': 'report', 'warc.gz': 'output' } as const;
export const TABLE_FORMATS = ['csv', 'xlsx', 'tsv', 'json', 'jsonl', 'parquet', 'sqlite'] as const;

export const DOWNLOAD = SELECTION.extend({
  format: z.enum([...TABLE_FORMATS, 'documents.zip', ...(Object.keys(EVIDENCE) as (keyof typeof EVIDENCE)[])]),
});
type Download = z.output<typeof DOWNLOAD>;

function outputOf({ values, change }: GridRow, columns: ColumnChoice[]): OutputRow {
  const row: OutputRow = change ? { _change: change.kind } : {};
  for (const { column, title } of columns) {
    row[title] = Object.hasOwn(values, column) ? (values[column] ?? null) : null;
    if (change && Object.hasOwn(change.old, column)) row[`_old_${title}`] = change.old[column] ?? null;
  }
  return row;
}

/** The types that are set, by the store's names for columns, and whether rows need ids to link child tables by. */
interface Shape {
  types: Table['types'];
  hasIds: boolean;
}

/** The rows and columns as the user sees them. */
function tableOf(rows: GridRow[], choices: ColumnChoice[], { table }: Download, { types, hasIds }: Shape): Table {
  const shown = choices.filter(({ hidden }) => !hidden);
  const titles = shown.map(({ title }) => title);
  const changed = shown.filter(({ column }) => rows.some(({ change }) => change && Object.hasOwn(change.old, column)));
  return {
    columns:
      table === 'changes'
        ? ['_change', ...titles, ...changed.map(({ title }) => `_old_${title}`)]
        : [...titles, ...(hasIds ? ['_id'] : [])],
    types: Object.fromEntries(
      shown.flatMap(({ column, title }) => {
        const type = own(types, column);
        return type ? [title, `_old_${title}`].map((name) => [name, type]) : [];
      }),
    ),
    *rows() {
      for (let start = 0; start < rows.length; start += ROWS_IN_A_BATCH) {
        yield rows
          .slice(start, start + ROWS_IN_A_BATCH)
          .map((row) => ({ ...outputOf(row, shown), _id: row.id ?? null }));
      }
    },
  };
}

/** Has a file written in a temporary folder, and sends it. `write` gives whatever the user must be told of it. */
export async function sendFile(name: string, write: (path: string) => Promise<string[]>): Promise<Response> {
  const folder = await mkdtemp(join(tmpdir(), 'dredge-'));
  const cleanUp = (): Promise<void> => rm(folder, { recursive: true, force: true });
  try {
    const notices = await write(join(folder, name));
    const stream = createReadStream(join(folder, name)).once('close', () => void cleanUp());
    const headers = {
      'content-type': 'application/octet-stream',
      'dredge-download': encodeURIComponent(JSON.stringify({ name, notices })),
    };
    return new Response(Readable.toWeb(stream) as ReadableStream, { headers });
  } catch (error) {
    await cleanUp();
    throw error;
  }
}

/** A harvest's table or evidence as a file. A table that is not the whole database says so in its name. */
export async function download(
  services: Services,
  selectRows: SelectRows,
  key: HarvestKey,
  request: Download,
): Promise<Response> {
  const { format, search, table, child = '' } = request;
  const stem = stemOf(key) + (key.run ? `.run-${key.run}` : '');
  if (format === 'documents.zip')
    return sendFile(`${stem}.${format}`, (path) => zipDocuments(services.folder, key, path));
  if (format in EVIDENCE) {
    return sendFile(`${stem}.${format}`, async (path) => {
      const option = EVIDENCE[format as keyof typeof EVIDENCE];
      const notices: string[] = [];
      const onNotice = (notice: string): void => void notices.push(notice);
      await exportHarvest(services.folder.storeOf(key), { harvest: key.name, run: key.run, [option]: path, onNotice });
      return notices;
    });
  }
  const { report, columns } = await viewOf(services, key);
  const { rows, further } = await selectRows(key, request);
  const filtered = search.trim() !== '';
  const notes = format === 'xlsx' ? await services.folder.read(key, (harvest) => harvest.methodsNote()) : undefined;
  if (filtered) notes?.unshift(['Filter', `This file holds only the ${counted(rows.length, 'row')} with "${search}".`]);
  const labels = [
    table === 'changes' && 'changes',
    table === 'child' && child.replace(/[^\p{L}\p{N}]+/gu, '-'),
    filtered && 'filtered',
    report?.status !== Status.done && 'partial',
  ];
  return sendFile([stem, ...labels.filter(Boolean), format].join('.'), (path) =>
    services.folder.read(key, async (harvest) => {
      const lists = harvest.childTables();
      const source = table === 'child' ? lists.get(child) : harvest.table();
      const choices = table === 'child' ? childColumnsOf(harvest.report, child, columns) : columns;
      const shown = tableOf(
        rows,
        [...choices, ...further.map((column) => ({ column, title: column, hidden: false }))],
        request,
        { types: source?.types, hasIds: lists.size > 0 },
      );
      const hasChildren = table === 'records' && lists.size > 0;
      const children = hasChildren && holdsChildren(formatOf(path)) ? childrenOf(lists, rows) : undefined;
      const { notices } = await writeTable(path, { ...shown, children, notes });
      return hasChildren && !children ? [...notices, WITHOUT_CHILDREN] : notices;
    }),
  );
}

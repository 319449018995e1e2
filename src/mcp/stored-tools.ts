import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { describeChanges, describeVerdict } from '../core/describe.ts';
import { InputError } from '../core/errors.ts';
import { explainHarvest, describeMerge, merge, openHarvest, type StoredHarvest } from '../index.ts';
import { PAGING, stretchOf, type RowPage, resultOf } from './results.ts';
import type { Workspace } from './workspace.ts';

const NAME = z.string().describe('The name that `harvest` gave.');
export const TABLE_ENDINGS = ['.csv', '.tsv', '.json', '.jsonl', '.xlsx', '.parquet', '.sqlite'];
const READS_ONLY = { readOnlyHint: true, openWorldHint: false };

const ROWS = z.strictObject({
  harvest: NAME,
  table: z.string().optional().describe('A child table that `report.childTables` names, in place of the records.'),
  meta: z.boolean().optional().describe('Add each row’s id, query, page and time.'),
  ...PAGING,
});

const MERGE = z.strictObject({
  harvests: z
    .array(
      z.strictObject({
        harvest: NAME,
        name: z.string().min(1).optional().describe('Its value in the column `source`.'),
      }),
    )
    .min(1),
  output: z.string().describe('The name of a new file for the table, such as all.csv.'),
  map: z
    .array(z.strictObject({ merged: z.string(), source: z.string(), column: z.string(), type: z.string().optional() }))
    .optional()
    .describe('Lines of an earlier call’s `report.mapping`, corrected.'),
});

async function mergeHarvests(workspace: Workspace, { harvests, output, map }: z.output<typeof MERGE>): Promise<object> {
  const inputs = await Promise.all(
    harvests.map(async (each) => ({ ...each, store: await workspace.store(each.harvest) })),
  );
  const notices: string[] = [];
  const options = {
    output: await workspace.fresh(output, TABLE_ENDINGS),
    map,
    onNotice: (notice: string) => notices.push(notice),
  };
  const merged = await merge(inputs, options);
  return { verdict: describeMerge(merged.report), notices, ...merged };
}

async function reading<Result>(store: string, read: (stored: StoredHarvest) => Promise<Result>): Promise<Result> {
  const stored = await openHarvest(store);
  return read(stored).finally(() => stored.close());
}

async function countOf(batches: AsyncIterable<unknown[]>): Promise<number> {
  let count = 0;
  for await (const batch of batches) count += batch.length;
  return count;
}

export function readStoredRows(
  store: string,
  given: Omit<z.output<typeof ROWS>, 'harvest'>,
): Promise<RowPage & { verdict: string }> {
  return reading(store, async (stored) => {
    const { coverage, records, childTables } = stored.report;
    const table = given.table === undefined ? stored.table(given) : stored.childTables().get(given.table);
    const names = childTables.map(({ name }) => name).join(', ') || 'none';
    if (!table) throw new InputError(`There is no child table "${given.table}". The harvest has: ${names}.`);
    const total = given.table === undefined ? records : await countOf(table.rows());
    return { verdict: describeVerdict(coverage, records), ...(await stretchOf(table.rows(), { ...given, total })) };
  });
}

function readChanges(store: string, paging: { offset: number; limit: number }): Promise<object> {
  return reading(store, async (stored) => {
    const [{ changes, coverage, records }, table] = [stored.report, await stored.changes()];
    return {
      verdict: describeVerdict(coverage, records),
      summary: changes
        ? describeChanges(changes)
        : 'This is the first run. Call `harvest` with `refresh` to see what changes.',
      ...(await stretchOf(table.rows(), { ...paging, total: await countOf(table.rows()) })),
    };
  });
}

/** The tools that read a harvest's store, and send no request. */
export function addStoredTools(server: McpServer, workspace: Workspace): void {
  server.registerTool(
    'rows',
    {
      title: 'Read a harvest’s rows',
      description:
        'Gives a page of a harvest’s rows from its store, with no request. Go on from `nextOffset` until it is null.',
      inputSchema: ROWS,
      annotations: READS_ONLY,
    },
    async ({ harvest, ...given }) => resultOf(await readStoredRows(await workspace.store(harvest), given)),
  );
  server.registerTool(
    'changes',
    {
      title: 'List what a refresh changed',
      description: 'Gives a page of the rows that the last refresh added, changed and removed, with their old values.',
      inputSchema: z.strictObject({ harvest: NAME, ...PAGING }),
      annotations: READS_ONLY,
    },
    async ({ harvest, ...paging }) => resultOf(await readChanges(await workspace.store(harvest), paging)),
  );
  server.registerTool(
    'merge',
    {
      title: 'Merge harvests into one table',
      description:
        'Writes one table of several harvests, with their columns matched and the column `source`. Returns each ' +
        'source’s verdict and where each column went. Tell the user of matches that are `doubtful`.',
      inputSchema: MERGE,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    async (given) => resultOf(await mergeHarvests(workspace, given)),
  );
  server.registerTool(
    'explain',
    {
      title: 'Explain a harvest',
      description:
        'Says which form, list, pager, total, key and split a harvest took, with the evidence and the rivals. If the rows ' +
        'are wrong, call `harvest` again with the argument that is named like the option.',
      inputSchema: z.strictObject({ harvest: NAME }),
      annotations: READS_ONLY,
    },
    async ({ harvest }) => resultOf(await explainHarvest(await workspace.store(harvest))),
  );
}

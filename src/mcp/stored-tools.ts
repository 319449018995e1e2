import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { describeChanges, describeVerdict } from '../core/describe.ts';
import { InputError } from '../core/errors.ts';
import { explainHarvest, openHarvest, type StoredHarvest } from '../index.ts';
import { PAGING, pageOf, type RowPage, resultOf } from './results.ts';
import type { Workspace } from './workspace.ts';

const NAME = z.string().describe('The name that `harvest` gave.');
const READS_ONLY = { readOnlyHint: true, openWorldHint: false };

const ROWS = z.strictObject({
  harvest: NAME,
  table: z.string().optional().describe('A child table that `report.childTables` names, in place of the records.'),
  meta: z.boolean().optional().describe('Add each row’s id, query, page and time.'),
  ...PAGING,
});

async function reading<Result>(store: string, read: (stored: StoredHarvest) => Promise<Result>): Promise<Result> {
  const stored = await openHarvest(store);
  return read(stored).finally(() => stored.close());
}

async function countOf(batches: AsyncIterable<unknown[]>): Promise<number> {
  let count = 0;
  for await (const batch of batches) count += batch.length;
  return count;
}

export function readRows(
  store: string,
  given: Omit<z.output<typeof ROWS>, 'harvest'>,
): Promise<RowPage & { verdict: string }> {
  return reading(store, async (stored) => {
    const { coverage, records, childTables } = stored.report;
    const table = given.table === undefined ? stored.table(given) : stored.childTables().get(given.table);
    const names = childTables.map(({ name }) => name).join(', ') || 'none';
    if (!table) throw new InputError(`There is no child table "${given.table}". The harvest has: ${names}.`);
    const total = given.table === undefined ? records : await countOf(table.rows());
    return { verdict: describeVerdict(coverage, records), ...(await pageOf(table.rows(), { ...given, total })) };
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
      ...(await pageOf(table.rows(), { ...paging, total: await countOf(table.rows()) })),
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
    async ({ harvest, ...given }) => resultOf(await readRows(await workspace.store(harvest), given)),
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

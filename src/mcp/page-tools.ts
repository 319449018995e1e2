import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { extract, inspect, learn } from '../index.ts';
import type { VisitPermit } from './gate.ts';
import { PAGING, stretchOf, resultOf } from './results.ts';
import type { Workspace } from './workspace.ts';

const PAGE_ENDINGS = ['.html', '.htm', '.xhtml'];
export const WRAPPER_ENDINGS = ['.wrapper.json'];
const MOST_PAGES = 200;

const PAGES = z.array(z.string()).min(1).max(MOST_PAGES).describe('Saved pages, as paths in the server’s folder.');
const BASE_URL = z.string().optional().describe('For saved pages: the address that they came from, for their links.');

const INSPECT = z.strictObject({
  page: z.string().describe('A web address, or the path of a saved page in the server’s folder.'),
  baseUrl: BASE_URL,
});

const EXTRACT = z.strictObject({
  pages: PAGES,
  wrapper: z.string().optional().describe('A wrapper file from `learn`. Without one, the records are discovered.'),
  baseUrl: BASE_URL,
  ...PAGING,
});

const LEARN = z.strictObject({
  pages: PAGES,
  examples: z
    .array(z.record(z.string(), z.union([z.string(), z.array(z.string()), z.null()])))
    .min(1)
    .describe('A record or two, as objects from column name to the text that the page shows.'),
  output: z.string().describe('The name of a new file for the wrapper. It ends in .wrapper.json.'),
  baseUrl: BASE_URL,
});

function pagesIn(workspace: Workspace, paths: string[]): Promise<string[]> {
  return Promise.all(paths.map((path) => workspace.existing(path, PAGE_ENDINGS)));
}

async function inspectOne(
  workspace: Workspace,
  gate: VisitPermit,
  { page, baseUrl }: z.output<typeof INSPECT>,
): Promise<object> {
  if (!/^https?:\/\//i.test(page)) return inspect(await workspace.existing(page, PAGE_ENDINGS), { baseUrl });
  return gate(page, ({ url, delay, contact, maxRequests }) => inspect(url, { delay, contact, maxRequests }));
}

async function extractRows(workspace: Workspace, given: z.output<typeof EXTRACT>): Promise<object> {
  const wrapper = given.wrapper && (await workspace.existing(given.wrapper, WRAPPER_ENDINGS));
  const { rows, ...rest } = await extract(await pagesIn(workspace, given.pages), { wrapper, baseUrl: given.baseUrl });
  return { ...rest, ...(await stretchOf([rows], { ...given, total: rows.length })) };
}

async function learnRules(workspace: Workspace, given: z.output<typeof LEARN>): Promise<object> {
  const pages = await pagesIn(workspace, given.pages);
  const output = await workspace.fresh(given.output, WRAPPER_ENDINGS);
  const folder = await mkdtemp(join(tmpdir(), 'dredge-'));
  try {
    const examples = join(folder, 'examples.jsonl');
    await writeFile(examples, given.examples.map((example) => JSON.stringify(example)).join('\n'));
    const { wrapper, found, rules, doubts } = await learn(pages, { examples, output, baseUrl: given.baseUrl });
    return { wrapper: given.output, columns: wrapper.columns, found, rules, doubts };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function addPageTools(server: McpServer, workspace: Workspace, gate: VisitPermit): void {
  server.registerTool(
    'inspect',
    {
      title: 'Inspect a page',
      description:
        'Says what is on one page: its forms and their fields, its lists of records and its next page. It submits nothing.',
      inputSchema: INSPECT,
      annotations: { readOnlyHint: true, openWorldHint: true },
    },
    async (given) => resultOf(await inspectOne(workspace, gate, given)),
  );
  server.registerTool(
    'extract',
    {
      title: 'Extract records from saved pages',
      description:
        'Gives the records on saved pages as rows. A page that a wrapper does not fit gives none, and is a "misfit" in `pages`.',
      inputSchema: EXTRACT,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (given) => resultOf(await extractRows(workspace, given)),
  );
  server.registerTool(
    'learn',
    {
      title: 'Learn a wrapper from examples',
      description:
        'Learns rules for a site’s pages from a record or two, and saves them as a wrapper for `extract` and `harvest`.',
      inputSchema: LEARN,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    async (given) => resultOf(await learnRules(workspace, given)),
  );
}

import type { McpServer, ServerContext } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { counted, describeVerdict } from '../core/describe.ts';
import { exportHarvest, harvest, nameHarvest, openHarvest, type Progress, type Report } from '../index.ts';
import type { Gate } from './gate.ts';
import { WRAPPER_ENDINGS } from './page-tools.ts';
import { PAGING, pageOf, type RowPage, resultOf } from './results.ts';
import type { Workspace } from './workspace.ts';

/** Many clients give a call up after a minute. */
const DEFAULT_SECONDS = 45;
const LONGEST_SECONDS = 3600;
const FIRST_ROWS = 20;
const TABLE_ENDINGS = ['.csv', '.tsv', '.json', '.jsonl', '.xlsx', '.parquet', '.sqlite'];

const HARVEST = z.strictObject({
  url: z.string().describe('The address of the search form.'),
  form: z.int().nonnegative().optional().describe('The form to use, as `inspect` numbers them.'),
  set: z
    .record(z.string(), z.union([z.string(), z.array(z.string())]))
    .optional()
    .describe('Fields to hold at one value, by name or label. Leave out to get the whole database.'),
  maxRequests: z.int().positive().optional().describe('The budget of this call, in requests.'),
  maxSeconds: z
    .number()
    .positive()
    .max(LONGEST_SECONDS)
    .default(DEFAULT_SECONDS)
    .describe('The budget of this call, in time.'),
  wrapper: z.string().optional().describe('A wrapper file from `learn`, to read the pages with.'),
  refresh: z.boolean().optional().describe('Run a finished harvest again, and count what changed.'),
  output: z
    .string()
    .optional()
    .describe('The name of a new file for the table, such as rows.csv. It is written once the harvest has ended.'),
});

const ROWS = z.strictObject({
  harvest: z.string().describe('The name that `harvest` gave.'),
  meta: z.boolean().optional().describe('Add each row’s id, query, page and time.'),
  ...PAGING,
});

/** What an agent should do about a harvest that stopped, where that is not to run a command. */
const NEXT_STEPS: Partial<Record<NonNullable<Report['stopped']>['reason'], string>> = {
  budget: 'The budget is spent. Call `harvest` again with the same arguments to go on.',
  signal: 'The time is up. Call `harvest` again with the same arguments to go on.',
  consent:
    'Show these terms to the user. Only they can accept them, by starting the server as `dredge mcp --accept-terms HOST`.',
  login: 'The site needs a login, which this server does not offer. The user can run `dredge harvest` with theirs.',
  blocked: 'The site is turning Dredge away. Tell the user, and do not try to get around it.',
};

async function readRows(
  store: string,
  paging: Omit<z.output<typeof ROWS>, 'harvest'>,
): Promise<RowPage & { verdict: string }> {
  const stored = await openHarvest(store);
  try {
    const { coverage, records } = stored.report;
    const page = await pageOf(stored.table(paging).rows(), { ...paging, total: records });
    return { verdict: describeVerdict(coverage, records), ...page };
  } finally {
    await stored.close();
  }
}

/** Tells a client that asked for it how the harvest is going. The protocol wants a figure that only rises. */
function progressReporter({ mcpReq }: ServerContext): (progress: Progress) => void {
  const progressToken = mcpReq._meta?.progressToken;
  let told = 0;
  return ({ requests, records, remaining }) => {
    if (progressToken === undefined || requests <= told) return;
    told = requests;
    const total = remaining ? requests + remaining.requests : undefined;
    const params = { progressToken, progress: requests, total, message: counted(records, 'record') };
    // A client that has gone also aborts the call.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}

/** Aborts when the call is cancelled or its time is up. Node 20 can collect an `AbortSignal.timeout` that is in `any`. */
function signalOf({ mcpReq }: ServerContext, seconds: number): AbortSignal {
  const clock = new AbortController();
  setTimeout(() => clock.abort(), 1000 * seconds).unref();
  return AbortSignal.any([mcpReq.signal, clock.signal]);
}

async function runHarvest(
  workspace: Workspace,
  gate: Gate,
  given: z.output<typeof HARVEST>,
  context: ServerContext,
): Promise<object> {
  const { url, form, set, refresh, maxRequests = Infinity, maxSeconds } = given;
  const store = await workspace.store(await nameHarvest({ url, form, set }));
  const wrapper = given.wrapper && (await workspace.existing(given.wrapper, WRAPPER_ENDINGS));
  if (given.output) await workspace.fresh(given.output, TABLE_ENDINGS);
  const notices = new Set<string>();
  const onNotice = (message: string): void => void notices.add(message);
  const tell = progressReporter(context);

  const report = await gate(url, async (pass, count) => {
    const result = await harvest({
      ...pass,
      form,
      set,
      refresh,
      store,
      wrapper,
      maxRequests: Math.min(maxRequests, pass.maxRequests),
      // The user's allowance stands for their approval, and is no wish to search on after the finds have dried up.
      yes: true,
      dryUp: {},
      signal: signalOf(context, maxSeconds),
      onNotice,
      onProgress(progress) {
        count(progress.requests);
        tell(progress);
      },
    });
    count(result.report.requests);
    return result.report;
  });

  // Asked for anew, because a file of that name may have appeared while the harvest ran.
  const output = given.output && !report.stopped ? await workspace.fresh(given.output, TABLE_ENDINGS) : undefined;
  if (output) await exportHarvest(store, { output, onNotice });
  return {
    harvest: report.harvest,
    next: report.stopped && NEXT_STEPS[report.stopped.reason],
    output,
    notices: [...notices],
    report,
    ...(await readRows(store, { offset: 0, limit: FIRST_ROWS })),
  };
}

export function addHarvestTools(server: McpServer, workspace: Workspace, gate: Gate): void {
  server.registerTool(
    'harvest',
    {
      title: 'Harvest a search form',
      description:
        'Fetches the database behind a search form as one table, with evidence of how complete it is. Returns the ' +
        'verdict, the report and the first rows; `rows` gives the rest. If `report.stopped` is set the table is not ' +
        'whole, and `next` says what to do. The same arguments resume a harvest, at no cost for what is stored.',
      inputSchema: HARVEST,
      annotations: { destructiveHint: false, openWorldHint: true },
    },
    async (given, context) => resultOf(await runHarvest(workspace, gate, given, context)),
  );
  server.registerTool(
    'rows',
    {
      title: 'Read a harvest’s rows',
      description:
        'Gives a page of a harvest’s rows from its store, with no request. Go on from `nextOffset` until it is null.',
      inputSchema: ROWS,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ harvest: name, ...paging }) => resultOf(await readRows(await workspace.store(name), paging)),
  );
}

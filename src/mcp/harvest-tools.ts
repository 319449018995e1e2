import type { McpServer, ServerContext } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { counted } from '../core/describe.ts';
import { InputError } from '../core/errors.ts';
import {
  exportHarvest,
  harvest,
  type HarvestSettings,
  nameHarvest,
  type Progress,
  type Report,
  readRecipe,
} from '../index.ts';
import { definitionFor } from '../internal.ts';
import type { VisitPermit } from './gate.ts';
import { createJobs, type Jobs } from './jobs.ts';
import { WRAPPER_ENDINGS } from './page-tools.ts';
import { resultOf } from './results.ts';
import { readStoredRows, TABLE_ENDINGS } from './stored-tools.ts';
import type { Workspace } from './workspace.ts';

/** Many clients give a call up after a minute. */
const DEFAULT_SECONDS = 45;
const LONGEST_SECONDS = 3600;
const FIRST_ROWS = 20;

const RECIPE_ENDINGS = ['.yaml', '.yml'];
const QUERY = z.record(z.string(), z.union([z.string(), z.array(z.string())]));

const HARVEST = z.strictObject({
  url: z.string().optional().describe('The address of the search form.'),
  recipe: z
    .string()
    .optional()
    .describe('A recipe file in the folder, in place of `url`. Other arguments override it.'),
  form: z
    .union([z.int().nonnegative(), z.literal('none')])
    .optional()
    .describe('The form to use, as `inspect` numbers them, or "none" for the page’s own list.'),
  list: z
    .union([z.int().positive(), z.string()])
    .optional()
    .describe('The list to read, as `explain` numbers them, or a CSS selector.'),
  next: z.string().optional().describe('The text or CSS selector of the link to the next page.'),
  browser: z.boolean().optional().describe('Open the site in a browser.'),
  key: z.array(z.string()).optional().describe('The columns that tell records apart.'),
  details: z.boolean().optional().describe('Read each record’s own page too, at a request each.'),
  queries: z
    .array(QUERY)
    .min(1)
    .optional()
    .describe('Ask only these searches. Keys are matched to fields by meaning, and others are carried into the rows.'),
  between: z
    .array(z.strictObject({ field: z.string(), min: z.string().optional(), max: z.string().optional() }))
    .optional()
    .describe('Limits on date or number fields.'),
  rename: z.record(z.string(), z.string()).optional().describe('New names for columns.'),
  type: z
    .record(z.string(), z.string())
    .optional()
    .describe('Types by column: text, number, "number:," or date:DD/MM/YYYY.'),
  drop: z
    .array(z.string())
    .optional()
    .describe('Columns never to keep. Only the user can erase one that is already stored.'),
  saveRecipe: z
    .string()
    .optional()
    .describe('The name of a new .yaml file for the recipe, written once the harvest has ended.'),
  set: QUERY.optional().describe('Fields to hold at one value, by name or label. Leave out to get the whole database.'),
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

/** What an agent should do about a harvest that stopped, where that is not to run a command. */
const NEXT_STEPS: Partial<Record<NonNullable<Report['stopped']>['reason'], string>> = {
  budget: 'The budget is spent. Call `harvest` again with the same arguments to go on.',
  signal: 'The time is up. Call `harvest` again with the same arguments to go on.',
  consent:
    'Show these terms to the user. Only they can accept them, by starting the server as `dredge mcp --accept-terms HOST`.',
  login: 'The site needs a login, which this server does not offer. The user can run `dredge harvest` with theirs.',
  blocked: 'The site is turning Dredge away. Tell the user, and do not try to get around it.',
};

const STILL_RUNNING =
  'The time is up, and the harvest is still at work. Call `harvest` again with the same arguments to go on.';
const BUDGET_TOO_SMALL =
  'The budget was spent before a new page was reached. Call `harvest` again with a higher `maxRequests`, or with none.';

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

/** What a call asks for. A recipe cannot name a file to write or to send, nor set the pace or the hours. */
async function settingsOf(workspace: Workspace, given: z.output<typeof HARVEST>): Promise<HarvestSettings> {
  const { url, recipe, wrapper, between, maxSeconds: _seconds, output: _output, saveRecipe: _saved, ...same } = given;
  const asked = {
    ...same,
    url: url === undefined ? undefined : (await definitionFor({ url })).url,
    bounds: between?.map(({ field, min = null, max = null }) => ({ field, min, max })),
    wrapper: wrapper && (await workspace.existing(wrapper, WRAPPER_ENDINGS)),
  };
  if (recipe === undefined) {
    if (asked.url === undefined) throw new InputError('Give `url`, or a `recipe`.');
    return { ...asked, url: asked.url };
  }
  // The gate judges the address, and the server names the files.
  const unused = { output: '', report: '', note: '', files: '', hours: '' };
  const read = await readRecipe(await workspace.existing(recipe, RECIPE_ENDINGS), {
    ...asked,
    ...unused,
    allowPrivate: true,
  });
  if (typeof read.queries === 'string')
    throw new InputError(
      'The recipe names a file of queries, which this server does not read. Give them as `queries`.',
    );
  return { ...read, ...Object.fromEntries(Object.keys(unused).map((name) => [name, undefined])) };
}

/** How a harvest stopped or ended. */
interface Harvested {
  report: Report;
  notices: string[];
  storedPages: boolean;
}

async function runHarvest(
  { workspace, gate, jobs }: { workspace: Workspace; gate: VisitPermit; jobs: Jobs<Harvested> },
  given: z.output<typeof HARVEST>,
  context: ServerContext,
): Promise<object> {
  const settings = await settingsOf(workspace, given);
  const name = await nameHarvest(settings);
  const store = await workspace.store(name);
  if (given.output) await workspace.fresh(given.output, TABLE_ENDINGS);
  if (given.saveRecipe) await workspace.fresh(given.saveRecipe, RECIPE_ENDINGS);
  const tell = progressReporter(context);
  let isWaiting = true;

  const call = { store, given: JSON.stringify(settings), seconds: given.maxSeconds, signal: context.mcpReq.signal };
  const harvested = await jobs(call, (signal, onStored) =>
    gate(settings.url, async (pass, count) => {
      const notices = new Set<string>();
      let storedPages = false;
      const { report } = await harvest({
        ...settings,
        ...pass,
        store,
        delay: Math.max(pass.delay, settings.delay ?? 0),
        maxRequests: Math.min(settings.maxRequests ?? Infinity, pass.maxRequests),
        // The user's allowance stands for their approval, and is no wish to search on after the finds have dried up.
        yes: true,
        dryUp: {},
        signal,
        onNotice: (message) => void notices.add(message),
        onProgress(progress) {
          storedPages = true;
          onStored();
          count(progress.requests);
          if (isWaiting) tell(progress);
        },
      });
      count(report.requests);
      return { report, notices: [...notices], storedPages };
    }),
  ).finally(() => (isWaiting = false));
  if (!harvested) return { harvest: name, running: true, next: STILL_RUNNING };

  const { report, notices, storedPages } = harvested;
  // Asked for anew, because a file of that name may have appeared while the harvest ran.
  const fresh = async (file: string | undefined, endings: string[]): Promise<string | undefined> =>
    file && !report.stopped ? workspace.fresh(file, endings) : undefined;
  const [output, saveRecipe] = [
    await fresh(given.output, TABLE_ENDINGS),
    await fresh(given.saveRecipe, RECIPE_ENDINGS),
  ];
  for (const ending of saveRecipe ? ['.wrapper.json', '.detail.wrapper.json'] : [])
    await fresh(given.saveRecipe?.replace(/\.\w+$/, ending), WRAPPER_ENDINGS);
  if (output || saveRecipe)
    await exportHarvest(store, { output, saveRecipe, onNotice: (message) => void notices.push(message) });
  const isStuck = report.stopped?.reason === 'budget' && !storedPages;
  return {
    harvest: report.harvest,
    next: isStuck ? BUDGET_TOO_SMALL : report.stopped && NEXT_STEPS[report.stopped.reason],
    output,
    recipe: saveRecipe,
    notices,
    report,
    ...(await readStoredRows(store, { offset: 0, limit: FIRST_ROWS })),
  };
}

/** Gives a function that adds `harvest` to a server. Harvests under way stop when the client has hung up. */
export function harvestTool(workspace: Workspace, gate: VisitPermit, closed: AbortSignal): (server: McpServer) => void {
  const parts = { workspace, gate, jobs: createJobs<Harvested>(({ report }) => report.stopped === null, closed) };
  return (server) =>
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
      async (given, context) => resultOf(await runHarvest(parts, given, context)),
    );
}

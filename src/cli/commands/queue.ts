import { type Command, Option } from 'commander';
import { counted } from '../../core/describe.ts';
import type { OutputRow } from '../../core/row.ts';
import type { QueueOptions, SiteStatus } from '../../index.ts';
import { addHarvestFlags, addOutputFlags, type HarvestFlags, settingsOf } from '../harvest-flags.ts';
import { printRows } from '../rows.ts';
import { say } from '../terminal.ts';
import { briefVerdict, describeStates } from '../verdict.ts';

const EXAMPLES = `
Examples:
  dredge queue add https://example.org/search --store postgres://db/dredge --yes
  dredge queue add sites.csv --store postgres://db/dredge --yes --every 7d
  dredge queue status --store postgres://db/dredge
  dredge queue remove example.org-3fa2c19b --store postgres://db/dredge

\`dredge worker\` runs the queue, and \`dredge export STORE --harvest NAME\` writes a site's table.`;

const STORE = ['--store <url>', 'the postgres:// address of the queue and its harvests'] as const;
const STATUS_COLUMNS = ['harvest', 'state', 'records', 'requests', 'verdict', 'next run', 'url'];

type AddFlags = HarvestFlags & Pick<QueueOptions, 'store' | 'every' | 'headerFile'>;

async function add(sources: string[], { store, every, headerFile, ...flags }: AddFlags): Promise<void> {
  const { queueSites } = await import('../../index.ts');
  const { added, unchanged } = await queueSites(sources, { ...settingsOf('', flags), store, every, headerFile });
  process.stdout.write(added.map((name) => `${name}\n`).join(''));
  const left = unchanged.length > 0 ? ` In the queue already: ${counted(unchanged.length, 'site')}.` : '';
  say(`Queued ${counted(added.length, 'site')}.${left} \`dredge worker\` runs the queue.`);
}

function rowOf({ harvest, state, records, totalRequests = 0, run, coverage, nextRunAt, url }: SiteStatus): OutputRow {
  const hasVerdict = run !== undefined && (state === 'done' || state === 'incomplete');
  return {
    harvest,
    state,
    records,
    requests: totalRequests,
    verdict: hasVerdict ? briefVerdict(coverage) : null,
    'next run': nextRunAt && `${nextRunAt.slice(0, 16)}Z`,
    url,
  };
}

async function status({ store, format }: { store: string; format: 'table' | 'jsonl' }): Promise<void> {
  const { queueStatus } = await import('../../index.ts');
  const { sites, workers } = await queueStatus(store);
  if (format === 'jsonl') {
    for (const site of sites) process.stdout.write(`${JSON.stringify(site)}\n`);
  } else {
    await printRows(sites.map(rowOf), STATUS_COLUMNS, format);
    for (const { harvest, message } of sites) if (message) say(`${harvest}: ${message}`);
  }
  const crew = workers > 0 ? `${counted(workers, 'worker')} connected.` : 'No worker is connected.';
  say(`${describeStates(sites)} ${crew}`);
}

async function remove(sites: string[], { store }: { store: string }): Promise<void> {
  const { unqueueSites } = await import('../../index.ts');
  const removed = await unqueueSites(store, sites);
  say(`Took ${counted(removed.length, 'site')} out of the queue. What was harvested stays in the store.`);
}

export function addQueueCommand(program: Command): void {
  const queue = program
    .command('queue')
    .description('Line up many sites in PostgreSQL for workers, and see how they are doing.')
    .addHelpText('afterAll', EXAMPLES);
  const adding = queue
    .command('add')
    .description('Queue sites, and print their names. One that is queued already gets the new options.')
    .argument('<url...>', 'addresses of search forms, or files that list them')
    .requiredOption(...STORE)
    .option('--every <interval>', 'refresh each site this long after its last run, such as 12h or 7d')
    .option('--harvest <name>', 'name the harvest, where one site is given')
    .option('-o, --output <folder|pattern>', 'have the worker write each table too, such as tables/{site}.xlsx');
  addHarvestFlags(addOutputFlags(adding))
    .option('--header-file <file>', 'have the worker send the "Name: value" lines of a file')
    .action(add);
  // They stay known, so that they are refused with the reason.
  for (const option of adding.options) option.hideHelp(option.long === '--cookie' || option.long === '--header');
  queue
    .command('status')
    .description('Show each site’s progress and verdict.')
    .requiredOption(...STORE)
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'jsonl']).default('table'))
    .action(status);
  queue
    .command('remove')
    .description('Stop sites and take them out of the queue. What was harvested stays.')
    .argument('<site...>', 'names as `queue status` shows them, or addresses')
    .requiredOption(...STORE)
    .action(remove);
}

import { type Command, Option } from 'commander';
import { counted, describeHold } from '../../core/describe.ts';
import type { OutputRow } from '../../core/row.ts';
import type { PruneOptions, RunSummary } from '../../index.ts';
import { wholeNumberFrom } from '../arguments.ts';
import { addHarvestChoice } from '../harvest-flags.ts';
import { printRows, type RowFormat } from '../rows.ts';
import { say } from '../terminal.ts';
import { briefVerdict } from '../verdict.ts';

const RUNS_EXAMPLES = `
Examples:
  dredge runs rows.dredge
  dredge runs rows.dredge --format csv > runs.csv`;

const PRUNE_EXAMPLES = `
Examples:
  dredge prune rows.dredge --keep 12

The table stays as it is, with its ids and the days on which its rows were first seen.`;

const COLUMNS = ['run', 'started', 'status', 'verdict', 'records', 'added', 'changed', 'removed', 'requests'];

function rowOf({ run, startedAt: started, report }: RunSummary): OutputRow {
  const { added = null, changed = null, removed = null } = report?.changes ?? {};
  const verdict = report?.held ? 'held' : report?.stopped === null ? briefVerdict(report.coverage) : 'unfinished';
  const { status = null, records = 0, totalRequests: requests = 0 } = report ?? {};
  return { run, started, status, verdict, records, added, changed, removed, requests };
}

async function list(store: string, { harvest, format }: { harvest?: string; format: RowFormat }): Promise<void> {
  const { listRuns } = await import('../../index.ts');
  const runs = await listRuns(store, harvest);
  await printRows(runs.map(rowOf), COLUMNS, format);
  for (const { report } of runs) if (report?.held) say(describeHold(report));
}

async function prune(store: string, options: PruneOptions): Promise<void> {
  const { pruneHarvest } = await import('../../index.ts');
  const { deleted, kept } = await pruneHarvest(store, options);
  say(`Deleted ${counted(deleted.length, 'run')}, and kept ${counted(kept.length, 'run')}.`);
}

export function addRunsCommands(program: Command): void {
  const runs = program
    .command('runs')
    .description('List a harvest’s runs, with what each cost and changed.')
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'csv', 'jsonl']).default('table'));
  addHarvestChoice(runs).addHelpText('after', RUNS_EXAMPLES).action(list);
  const pruning = program
    .command('prune')
    .description('Delete a harvest’s older runs, with their pages and changes.')
    .requiredOption('--keep <n>', 'how many of the latest runs stay', wholeNumberFrom(1));
  addHarvestChoice(pruning).addHelpText('after', PRUNE_EXAMPLES).action(prune);
}

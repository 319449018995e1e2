import { type Command, Option } from 'commander';
import { describeChanges } from '../../core/describe.ts';
import { printTable, type RowFormat } from '../rows.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge harvest https://example.org/search -o rows.csv --refresh
  dredge changes rows.dredge
  dredge changes rows.dredge --format csv > changes.csv`;

async function run(store: string, options: { format: RowFormat; harvest?: string }): Promise<void> {
  const { openHarvest } = await import('../../index.ts');
  const stored = await openHarvest(store, options.harvest);
  try {
    const { changes, stopped } = stored.report;
    if (!changes) return say('This harvest has only one run. Run it again with --refresh to see what changes.');
    await printTable(await stored.changes(), options.format);
    say(`Since the run before: ${describeChanges(changes)}`);
    if (stopped) say('The refresh has not reached its end, so there may be more.');
  } finally {
    await stored.close();
  }
}

export function addChangesCommand(program: Command): void {
  program
    .command('changes')
    .description('List the rows that the last refresh added, changed and removed.')
    .argument('<store>', 'a .dredge file, or a postgres:// address')
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'csv', 'jsonl']).default('table'))
    .option('--harvest <name>', 'which harvest, where the store holds several')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

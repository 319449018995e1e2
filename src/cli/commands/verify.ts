import { type Command, Option } from 'commander';
import { counted, describeRun } from '../../core/describe.ts';
import type { Verification, VerifyOptions } from '../../index.ts';
import { addStoreFlags } from '../harvest-flags.ts';
import { printRows, type RowFormat } from '../rows.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge verify rows.dredge
  dredge verify rows.dredge --format csv > searches.csv

The status is 0 if the proof holds, and 4 if there is none or it fails.`;

const COLUMNS = ['search', 'stated', 'pages', 'records', 'added', 'sum'];

const FINDINGS: Record<Verification['proof'], string> = {
  holds: 'The proof holds.',
  fails: 'The proof fails.',
  partial: 'Only these searches are proven, so the table is not shown to be complete.',
  none: 'There is no proof that the table is complete.',
  'earlier release': 'There is no proof to check.',
};

async function run(store: string, options: VerifyOptions & { format: RowFormat }): Promise<void> {
  const { verifyHarvest } = await import('../../index.ts');
  const { status, proof, reason, searches, pages, report } = await verifyHarvest(store, options);
  await printRows(
    searches.map((search) => ({ ...search })),
    COLUMNS,
    options.format,
  );
  if (pages > 0) say(`Read ${counted(pages, 'stored page')} of run ${report.run} again.`);
  say(`${FINDINGS[proof]} ${reason}`);
  say(`The run’s own verdict: ${describeRun(report)}`);
  if (proof === 'holds' && !report.coverage.complete)
    say('The proof is of the lists. Its gaps are in what they link to.');
  process.exitCode = status;
}

export function addVerifyCommand(program: Command): void {
  const command = program
    .command('verify')
    .description('Check the proof that a table is complete against its stored pages, without asking the site.')
    .addOption(
      new Option('--format <format>', 'how to print the searches').choices(['table', 'csv', 'jsonl']).default('table'),
    );
  addStoreFlags(command).addHelpText('after', EXAMPLES).action(run);
}

import { type Command, Option } from 'commander';
import { describeRun } from '../../core/describe.ts';
import type { VerifyOptions } from '../../index.ts';
import { addStoreFlags } from '../harvest-flags.ts';
import { printable } from '../terminal.ts';
import { describeDecision } from '../verdict.ts';

const EXAMPLES = `
Examples:
  dredge explain rows.dredge
  dredge harvest https://example.org/search -o rows.csv --list 2`;

async function run(store: string, options: VerifyOptions & { format: 'text' | 'json' }): Promise<void> {
  const { explainHarvest } = await import('../../index.ts');
  const { decisions, report } = await explainHarvest(store, options);
  const { url, columns, childTables, columnChoices, coverage } = report;
  const lines = [
    `${url}, run ${report.run}`,
    ...decisions.map(describeDecision),
    [
      `Columns: ${columns.join(', ')}`,
      ...childTables.map((child) => `  In ${child.name}: ${child.columns.join(', ')}`),
      ...(columnChoices?.drop.length ? [`  Never kept: ${columnChoices.drop.join(', ')}`] : []),
      '  To change them: --rename OLD=NEW, --type COLUMN=TYPE or --drop COLUMN',
    ].join('\n'),
    `${describeRun(report)} ${coverage.basis}`,
  ];
  const text = options.format === 'json' ? JSON.stringify({ decisions, report }, null, 2) : lines.join('\n\n');
  process.stdout.write(`${printable(text)}\n`);
}

export function addExplainCommand(program: Command): void {
  const command = program
    .command('explain')
    .description('Say which form, list, pager, total, key and split a harvest took, why, and how to change each.')
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json']).default('text'));
  addStoreFlags(command).addHelpText('after', EXAMPLES).action(run);
}

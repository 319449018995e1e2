import type { Command } from 'commander';
import { counted } from '../../core/describe.ts';
import type { ExportOptions } from '../../index.ts';
import { addOutputFlags } from '../harvest-flags.ts';
import { say } from '../terminal.ts';
import { sayVerdict } from '../verdict.ts';

const EXAMPLES = `
Examples:
  dredge export rows.dredge -o rows.xlsx
  dredge export rows.dredge -o rows.parquet --meta --note methods.html
  dredge export rows.dredge -o pages.warc.gz`;

async function run(store: string, options: ExportOptions): Promise<void> {
  const { exportHarvest, formatOf } = await import('../../index.ts');
  const { report, output, childOutputs } = await exportHarvest(store, { ...options, onNotice: say });
  const what = output && formatOf(output) === 'warc' ? 'the stored pages' : counted(report.records, 'row');
  say(`Wrote ${what} to ${[output, ...childOutputs].join(', ')}.`);
  sayVerdict(report);
  process.exitCode = report.status;
}

export function addExportCommand(program: Command): void {
  const command = program
    .command('export')
    .description('Write a stored harvest in any format, without asking the site again.')
    .argument('<store>', 'a .dredge file, or a postgres:// address')
    .requiredOption(
      '-o, --output <file>',
      '.csv, .tsv, .json, .jsonl, .xlsx, .parquet, .sqlite, or .warc for the pages',
    )
    .option('--wrapper <file>', 'extract the rows again from the stored pages, with this wrapper')
    .option('--harvest <name>', 'which harvest, where the store holds several');
  addOutputFlags(command).addHelpText('after', EXAMPLES).action(run);
}

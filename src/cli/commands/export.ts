import type { Command } from 'commander';
import type { ExportOptions } from '../../index.ts';
import { addOutputFlags, addStoreFlags } from '../harvest-flags.ts';
import { say } from '../terminal.ts';
import { sayVerdict, sayWritten } from '../verdict.ts';

const EXAMPLES = `
Examples:
  dredge export rows.dredge -o rows.xlsx
  dredge export rows.dredge -o rows.parquet --meta --note methods.html
  dredge export rows.dredge -o pages.warc.gz`;

async function run(store: string, options: ExportOptions): Promise<void> {
  const { exportHarvest } = await import('../../index.ts');
  const result = await exportHarvest(store, { ...options, onNotice: say });
  const { report } = result;
  sayWritten(result, options.output);
  sayVerdict(report);
  process.exitCode = report.status;
}

export function addExportCommand(program: Command): void {
  const command = program
    .command('export')
    .description('Write a stored harvest in any format, without asking the site again.')
    .requiredOption(
      '-o, --output <file>',
      '.csv, .tsv, .json, .jsonl, .xlsx, .parquet, .sqlite, or .warc for the pages',
    )
    .option('--wrapper <file>', 'extract the rows again from the stored pages, with this wrapper')
    .option('--save-recipe <file>', 'save the harvest as a recipe in YAML')
    .option('--files <folder>', 'for a .warc: where the downloaded documents are, if they have moved');
  addOutputFlags(addStoreFlags(command)).addHelpText('after', EXAMPLES).action(run);
}

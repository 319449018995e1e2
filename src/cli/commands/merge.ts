import type { Command } from 'commander';
import type { MergeOptions } from '../../index.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge merge counties/*.dredge -o all.csv --save-map map.csv
  dredge merge counties/*.dredge extra.xlsx -o all.xlsx --map map.csv --note methods.html`;

async function run(inputs: string[], options: MergeOptions): Promise<void> {
  const [{ merge }, { sayMerged }] = await Promise.all([import('../../index.ts'), import('../merging.ts')]);
  const result = await merge(inputs, { ...options, onNotice: say });
  sayMerged(result, options);
  process.exitCode = result.report.status;
}

export function addMergeCommand(program: Command): void {
  program
    .command('merge')
    .description('Make one table of several harvests or table files, matching their columns.')
    .argument('<source...>', 'stores, or tables in CSV, TSV, XLSX or JSON')
    .requiredOption('-o, --output <file>', '.csv, .tsv, .json, .jsonl, .xlsx, .parquet or .sqlite')
    .option('--save-map <file>', 'write where each column went, as a table to correct')
    .option('--map <file>', 'follow a corrected map')
    .option('--report <file>', 'write each source’s verdict and the mapping as JSON')
    .option('--note <file>', 'write a methods note, as a web page')
    .option('--meta', 'add each harvested row’s id, query, page and time')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

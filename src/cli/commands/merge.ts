import type { Command } from 'commander';
import { counted } from '../../core/describe.ts';
import type { MergeOptions } from '../../index.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge merge counties/*.dredge -o all.csv --save-map map.csv
  dredge merge counties/*.dredge extra.xlsx -o all.xlsx --map map.csv --note methods.html`;

async function run(inputs: string[], options: MergeOptions): Promise<void> {
  const { merge, describeMapping, describeMerge, describeSource } = await import('../../index.ts');
  const { report, output } = await merge(inputs, { ...options, onNotice: say });
  for (const [merged, origins] of describeMapping(report.mapping)) say([merged, ...origins].join('\n  ← '));
  const doubtful = report.mapping.filter((column) => column.doubtful).length;
  if (doubtful > 0) {
    const advice = options.saveMap
      ? `Correct ${options.saveMap}, and give it with --map.`
      : 'To correct any, use --save-map and then --map.';
    say(`${counted(doubtful, 'match is', 'matches are')} doubtful. ${advice}`);
  }
  const place =
    output === options.output ? output : `${output}, beside ${options.output}, which a partial table does not replace`;
  say(`Wrote ${counted(report.records, 'row')} to ${place}.`);
  say(describeMerge(report));
  for (const source of report.sources) say(`  ${source.name}: ${describeSource(source)}`);
  process.exitCode = report.status;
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
    .addHelpText('after', EXAMPLES)
    .action(run);
}

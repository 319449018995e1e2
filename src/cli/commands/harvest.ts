import type { Command } from 'commander';
import { addHarvestFlags, addOutputFlags, type HarvestFlags, settingsOf } from '../harvest-flags.ts';

const EXAMPLES = `
Examples:
  dredge harvest https://example.org/search -o rows.csv
  dredge harvest https://example.org/search -o rows.xlsx --set county=Kent --between filed=2020-01-01..
  dredge harvest https://example.org/search -o rows.csv --refresh

Stop it at any time: the same command goes on from where it was.`;

export function addHarvestCommand(program: Command): void {
  const command = program
    .command('harvest')
    .description('Fetch the database behind a search form as one table, and say how complete it is.')
    .argument('<url>', 'the address of the search form')
    .option('-o, --output <file>', 'the table: .csv, .tsv, .json, .jsonl, .xlsx, .parquet or .sqlite')
    .option('--store <file|url>', 'where pages and progress are kept (default: beside the table, as .dredge)')
    .option('--harvest <name>', 'name the harvest, in a store that holds several');
  addHarvestFlags(addOutputFlags(command))
    .addHelpText('after', EXAMPLES)
    .action(async (url: string, flags: HarvestFlags) => {
      const { harvestAtTerminal } = await import('../harvesting.ts');
      await harvestAtTerminal(settingsOf(url, flags));
    });
}

import type { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { HarvestSitesOptions } from '../../index.ts';
import { wholeNumberFrom } from '../arguments.ts';
import { addHarvestFlags, addOutputFlags, type HarvestFlags, settingsOf } from '../harvest-flags.ts';

const EXAMPLES = `
Examples:
  dredge harvest https://example.org/search -o rows.csv
  dredge harvest https://example.org/search -o rows.xlsx --set county=Kent --between filed=2020-01-01..
  dredge harvest https://example.org/search -o rows.csv --refresh
  dredge harvest https://example.org/search https://example.com/find -o tables/
  dredge harvest https://example.org/search -o rows.csv --rename holder=firm --save-recipe permits.yaml
  dredge harvest permits.yaml
  dredge harvest sites.csv -o all.csv --queries names.csv --report report.json
  dredge harvest sites.csv -o 'tables/{site}.xlsx' --yes

Several sites run side by side, into one table. For a table each, name a folder, or a pattern with {site}.
Stop it at any time: the same command goes on from where it was.`;

async function run(
  sources: string[],
  {
    concurrency,
    map,
    saveMap,
    verbose,
    ...flags
  }: HarvestFlags & Pick<HarvestSitesOptions, 'concurrency' | 'map' | 'saveMap'> & { verbose?: boolean },
): Promise<void> {
  const { isAddressList } = await import('../../index.ts');
  const [first = ''] = sources;
  const settings = settingsOf(first, flags);
  if (sources.length === 1 && !(await isAddressList(first))) {
    if (map ?? saveMap) throw new InputError('A map is for several sites. For one, use --rename and --type.');
    const { withRecipe } = await import('../../internal.ts');
    return (await import('../harvesting.ts')).harvestAtTerminal(await withRecipe(settings), verbose);
  }
  return (await import('../harvesting-sites.ts')).harvestSitesAtTerminal(sources, {
    ...settings,
    concurrency,
    map,
    saveMap,
    verbose,
  });
}

export function addHarvestCommand(program: Command): void {
  const command = program
    .command('harvest')
    .description('Fetch the database behind a search form as one table, and say how complete it is.')
    .argument('<url...>', 'the address of the search form, or a recipe; or several, or a file that lists them')
    .option('-o, --output <file>', 'the table: .csv, .tsv, .json, .jsonl, .xlsx, .parquet or .sqlite')
    .option('--store <file|url>', 'where pages and progress are kept (default: beside the table, as .dredge)')
    .option('--harvest <name>', 'name the harvest, in a store that holds several')
    .option('-v, --verbose', 'tell each decision about the site as it is made')
    .option('--concurrency <n>', 'how many of several sites run at once (default: 50)', wholeNumberFrom(1))
    .option('--save-map <file>', 'write where each column of several sites went, as a table to correct')
    .option('--map <file>', 'follow a corrected map');
  addHarvestFlags(addOutputFlags(command)).addHelpText('after', EXAMPLES).action(run);
}

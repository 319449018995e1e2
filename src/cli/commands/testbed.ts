import { type Command, Option } from 'commander';
import type { TestbedMeasures } from '../../index.ts';
import { amount, repeated, wholeNumberFrom } from '../arguments.ts';
import { printRows } from '../rows.ts';
import { say } from '../terminal.ts';

const SCORE_EXAMPLES = `
Examples:
  dredge testbed score tbdw
  dredge testbed score tbdw --predictions other-tool --format json`;

const RECORD_EXAMPLES = `
Examples:
  dredge testbed record https://example.org/search -o my-testbed
  dredge testbed record https://example.org/search -o my-testbed --keyword river --keyword bridge`;

interface RecordFlags {
  output: string;
  keyword?: string[];
  form?: number;
  delay?: number;
  cookie?: string[];
}

async function score(
  folder: string,
  { format, predictions }: { format: 'table' | 'json'; predictions?: string },
): Promise<void> {
  const { scoreTestbed, TESTBED_MEASURES } = await import('../../index.ts');
  const result = await scoreTestbed(folder, { predictions });
  if (format === 'json') {
    process.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
    return;
  }
  const labelled = TESTBED_MEASURES.filter((measure) => result[measure] !== null);
  const rowOf = (database: string, measures: TestbedMeasures): Record<string, string> => ({
    database,
    ...Object.fromEntries(labelled.map((measure) => [measure, measures[measure]?.toFixed(3) ?? '-'])),
  });
  const rows = [...result.databases.map((one) => rowOf(one.database, one)), rowOf('average', result)];
  await printRows(rows, ['database', ...labelled], 'table');
}

async function record(url: string, { keyword, cookie, ...same }: RecordFlags): Promise<void> {
  const { recordTestbed } = await import('../../index.ts');
  const { folder, pages } = await recordTestbed(url, { ...same, keywords: keyword, cookies: cookie, onNotice: say });
  for (const [index, page] of pages.entries()) say(`${index + 1}.html: ${page.results} for "${page.keyword}"`);
  say(`Saved in ${folder}. Its labels are Dredge's own proposals: correct them before you score with them.`);
}

export function addTestbedCommand(program: Command): void {
  const testbed = program
    .command('testbed')
    .description('Score on, or add to, labelled result pages in the TBDW layout.');
  testbed
    .command('score')
    .description('Score the links, extents, counts and fields found on a testbed.')
    .argument('<dir>', 'the testbed, with a folder for each database')
    .option('--predictions <dir>', "score another tool's answers, laid out as the testbed's labels are")
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'json']).default('table'))
    .addHelpText('after', SCORE_EXAMPLES)
    .action(score);
  testbed
    .command('record')
    .description("Add a site to a testbed: five keywords' result pages, with labels for you to correct.")
    .argument('<url>', 'the address of the search form')
    .requiredOption('-o, --output <dir>', 'the testbed; the site becomes its next numbered folder')
    .option('--keyword <word>', 'search for this, instead of words from the site', repeated)
    .option('--form <n>', 'use this form, as `dredge inspect` numbers them', wholeNumberFrom(0))
    .option('--delay <seconds>', 'wait this long between requests (default: 1)', amount)
    .option('--cookie <name=value>', 'send a cookie of your own login', repeated)
    .addHelpText('after', RECORD_EXAMPLES)
    .action(record);
}

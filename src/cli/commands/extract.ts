import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ExtractOptions } from '../../index.ts';
import { printRows, type RowFormat } from '../rows.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge extract results.html
  dredge extract page1.html page2.html --base-url https://example.org/search --format csv > rows.csv
  dredge extract results.html --list 2`;

function parseListNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a number from 1, as `dredge inspect` lists them.');
  return Number(text);
}

async function run(paths: string[], { format, ...options }: ExtractOptions & { format: RowFormat }): Promise<void> {
  const { extract } = await import('../../index.ts');
  const { columns, rows, pages } = await extract(paths, options);
  await printRows(rows, columns, format);
  for (const { page, fit } of pages) if (fit === 'none') say(`${page}: no records.`);
}

export function addExtractCommand(program: Command): void {
  program
    .command('extract')
    .description('Print the records on saved pages as one table.')
    .argument('<page...>', 'saved HTML pages of one site')
    .option('--base-url <url>', 'the address that the pages came from, for their relative links')
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'csv', 'jsonl']).default('table'))
    .option('--meta', 'add where each row came from: _page, _url, _text, _start, _end')
    .option('--list <n>', 'take this list, as `dredge inspect` numbers them', parseListNumber)
    .option('--query <words>', 'what was searched for, which helps to find the results')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

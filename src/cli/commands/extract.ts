import { type Command, InvalidArgumentError, Option } from 'commander';
import { Status } from '../../core/errors.ts';
import type { ExtractOptions, PageOutcome } from '../../index.ts';
import { printRows, type RowFormat } from '../rows.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge extract results.html
  dredge extract page1.html page2.html --base-url https://example.org/search --format csv > rows.csv
  dredge extract results.html --list 2
  dredge extract pages/*.html --wrapper wrapper.json --format jsonl`;

function parseListNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a number from 1, as `dredge inspect` lists them.');
  return Number(text);
}

function report(pages: PageOutcome[]): void {
  for (const { page, fit, notice } of pages) {
    if (fit === 'none') say(`${page}: no records.`);
    else if (notice) say(`${page}: ${notice}${fit === 'misfit' ? ' It gives no rows.' : ''}`);
  }
  if (pages.some(({ fit }) => fit === 'repaired'))
    say('To save the repair: dredge learn PAGE --from WRAPPER -o WRAPPER');
  if (pages.some(({ fit }) => fit === 'misfit')) {
    say('To teach the new design: dredge learn PAGE --from WRAPPER --examples FILE -o WRAPPER');
    process.exitCode = Status.misfit;
  }
}

async function run(paths: string[], { format, ...options }: ExtractOptions & { format: RowFormat }): Promise<void> {
  const { extract } = await import('../../index.ts');
  const { columns, rows, pages } = await extract(paths, options);
  await printRows(rows, columns, format);
  report(pages);
}

export function addExtractCommand(program: Command): void {
  program
    .command('extract')
    .description('Print the records on saved pages as one table.')
    .argument('<page...>', 'saved HTML pages of one site')
    .option('--wrapper <file>', 'read the pages by this wrapper, from `dredge learn`')
    .option('--base-url <url>', 'the address that the pages came from, for their relative links')
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'csv', 'jsonl']).default('table'))
    .option('--meta', 'add where each row came from: _page, _url, _text, _start, _end')
    .option('--list <n>', 'take this list, as `dredge inspect` numbers them', parseListNumber)
    .option('--query <words>', 'what was searched for, which helps to find the results')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

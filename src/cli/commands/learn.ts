import { type Command, Option } from 'commander';
import { counted } from '../../core/describe.ts';
import type { LearnFilesOptions } from '../../index.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
The examples are a table with a row for each of a few records, typed as the page shows them.

Examples:
  dredge learn results.html --examples two-rows.csv -o wrapper.json
  dredge learn a.html b.html --examples rows.xlsx --kind delimiters -o wrapper.json
  dredge learn redesigned.html --from wrapper.json -o wrapper.json`;

async function run(paths: string[], options: LearnFilesOptions): Promise<void> {
  const { learn } = await import('../../index.ts');
  const { rules, doubts, examples, found } = await learn(paths, options);
  say(rules.join('\n'));
  if (doubts.length > 0) say(`\nUnsure:\n${doubts.join('\n').replace(/^/gm, '  ')}`);
  say(
    `\nSaved ${options.output}. From ${counted(examples, 'example')}, it finds ${counted(found, 'record')} on the pages taught.`,
  );
}

export function addLearnCommand(program: Command): void {
  program
    .command('learn')
    .description('Learn a wrapper from saved pages and a row or two of example values.')
    .argument('<page...>', 'saved HTML pages of one site')
    .option('--examples <file>', 'example rows: CSV, XLSX or JSON Lines, with an optional _page column')
    .requiredOption('-o, --output <file>', 'where to save the wrapper')
    .option('--from <wrapper>', 'save a repair of this wrapper, or add the examples to its own')
    .addOption(
      new Option('--kind <kind>', 'cues that vote (the default), or delimiters alone').choices([
        'robust',
        'delimiters',
      ]),
    )
    .addOption(new Option('--records <n>', 'what a page holds, if one example leaves it open').choices(['list', 'one']))
    .option('--base-url <url>', 'the address that the pages came from, for their relative links')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

import { type Command, Option } from 'commander';
import { addLoginFlags, type HarvestFlags } from '../harvest-flags.ts';
import { printable, say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge inspect https://example.org/search
  dredge inspect saved.html --base-url https://example.org/search --format json`;

interface InspectFlags extends Pick<HarvestFlags, 'cookie' | 'cookieFile' | 'header'> {
  baseUrl?: string;
  format: 'text' | 'json';
}

async function run(target: string, { format, cookie, header, ...same }: InspectFlags): Promise<void> {
  const { inspect } = await import('../../index.ts');
  const { describeInspection } = await import('../inspection.ts');
  const inspection = await inspect(target, { ...same, cookies: cookie, headers: header, onNotice: say });
  const text = format === 'json' ? JSON.stringify(inspection, null, 2) : describeInspection(inspection);
  // JSON stays exact in a pipe or file, but on a terminal a site's text must not act as a command.
  process.stdout.write(`${format === 'json' && !process.stdout.isTTY ? text : printable(text)}\n`);
}

export function addInspectCommand(program: Command): void {
  const command = program
    .command('inspect')
    .description('Show the forms, fields, lists and pager that Dredge sees on a page. Submits nothing.')
    .argument('<page|url>', 'a saved HTML page, or an address to fetch')
    .option('--base-url <url>', 'the address that a saved page came from, for its relative links')
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json']).default('text'));
  addLoginFlags(command).addHelpText('after', EXAMPLES).action(run);
}

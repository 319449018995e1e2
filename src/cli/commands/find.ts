import { type Command, Option } from 'commander';
import { counted, describeKind } from '../../core/describe.ts';
import { Status } from '../../core/errors.ts';
import type { FindOptions, FindResult, FoundDatabase } from '../../index.ts';
import { amount, wholeNumberFrom } from '../arguments.ts';
import { stopSignal } from '../signals.ts';
import { printable, say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge find https://example.org
  dredge find https://example.org --about "taxi licences" --format jsonl`;

/** An address is there to be copied, so each database gets lines of its own, and nothing is cut. */
function describe(
  { url, kind, title, size, fields, columns, endpoint, exports }: FoundDatabase,
  index: number,
): string {
  const facts = describeKind({ kind, size });
  const details = [
    url,
    fields.length > 0 && `Fields: ${fields.join(', ')}`,
    columns.length > 0 && `Columns: ${columns.join(', ')}`,
    endpoint && `Endpoint: ${endpoint}`,
    ...exports.map((file) => `Export: ${file.url}`),
  ];
  return [`${index + 1}. ${title} (${facts})`, ...details.filter(Boolean)].join('\n   ');
}

function summarize({ databases, pages, requests, unvisited, unread, stopped }: FindResult): string {
  const sentences = [
    `Found ${counted(databases.length, 'candidate')} on ${counted(pages, 'page')}, in ${counted(requests, 'request')}.`,
    unread > 0 && `${counted(unread, 'address', 'addresses')} could not be read, for robots.txt or an error.`,
    unvisited > 0 && `${counted(unvisited, 'address was', 'addresses were')} not looked at.`,
    stopped === 'budget' && 'To look further, raise --max-requests, add --about, or start nearer to the subject.',
  ];
  return sentences.filter(Boolean).join(' ');
}

async function run(url: string, { format, ...options }: FindOptions & { format: 'table' | 'jsonl' }): Promise<void> {
  const { find } = await import('../../index.ts');
  const result = await find(url, { ...options, signal: stopSignal(), onNotice: say });
  const lines = result.databases.map(
    (database, index) => `${format === 'jsonl' ? JSON.stringify(database) : describe(database, index)}\n`,
  );
  // JSON stays exact in a pipe or file, but on a terminal a site's text must not act as a command.
  process.stdout.write(format === 'jsonl' && !process.stdout.isTTY ? lines.join('') : printable(lines.join('')));
  say(summarize(result));
  if (result.stopped === 'signal' || result.stopped === 'blocked') process.exitCode = Status.incomplete;
}

export function addFindCommand(program: Command): void {
  program
    .command('find')
    .description('Look through a site for its search forms, lists and downloads, and show them best first.')
    .argument('<url>', 'the site’s home page, or any page to start from')
    .option('--about <words>', 'look first, and rank first, where these words are')
    .option('--max-requests <n>', 'stop after this many requests (default: 150)', wholeNumberFrom(2))
    .option('--delay <seconds>', 'time between requests (default: 1)', amount)
    .option('--contact <address>', 'put an address for the site’s owner in the User-Agent')
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'jsonl']).default('table'))
    .addHelpText('after', EXAMPLES)
    .action(run);
}

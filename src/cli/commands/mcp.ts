import { type Command, InvalidArgumentError } from 'commander';
import type { Permissions } from '../../mcp/gate.ts';
import { amount, wholeNumberFrom } from '../arguments.ts';

/** Ten minutes at the default pace, which is what `harvest` does without asking. */
const DEFAULT_REQUESTS = 600;

const EXAMPLES = `
Examples, as the command of a server in your MCP client:
  dredge mcp ~/harvests
  dredge mcp ~/harvests --max-requests 5000 --accept-terms records.example.org

These options are yours alone: no tool can change them.`;

/** A host, or the host of a whole address. */
function hosts(text: string, earlier: string[]): string[] {
  const host = URL.parse(text.includes('://') ? text : `https://${text}`)?.hostname;
  if (!host) throw new InvalidArgumentError('Give a host such as records.example.org.');
  return [...earlier, host];
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('Serve Dredge’s tools to an MCP client, over standard I/O.')
    .argument('[folder]', 'the one folder that is read and written', '.')
    .option('--delay <seconds>', 'time between requests', amount, 1)
    .option(
      '--max-requests <n>',
      'the requests that each site may be sent in all',
      wholeNumberFrom(1),
      DEFAULT_REQUESTS,
    )
    .option('--contact <address>', 'put an address for the site’s owner in the User-Agent')
    .option('--accept-terms <host>', 'you have read this site’s terms of use, and accept them', hosts, [])
    .option('--allow-private', 'allow sites on a private network', false)
    .addHelpText('after', EXAMPLES)
    .action(async (folder: string, permissions: Permissions) => {
      const { serveMcp } = await import('../../mcp/index.ts');
      await serveMcp({ ...permissions, folder, version: program.version() ?? '' });
    });
}

import { once } from 'node:events';
import type { Command } from 'commander';
import { portOption } from '../arguments.ts';
import { stopSignal } from '../signals.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge studio
  dredge studio ~/harvests --port 8050

Open the address that it prints. It holds a token, which is new at every start.`;

export function addStudioCommand(program: Command): void {
  program
    .command('studio')
    .description('Harvest, check and correct in your browser.')
    .argument('[folder]', 'where harvests are listed from and kept (default: the current folder)')
    .addOption(portOption())
    .addHelpText('after', EXAMPLES)
    .action(async (folder: string | undefined, { port }: { port?: number }) => {
      const { startStudio } = await import('../../studio/index.ts');
      const studio = await startStudio({ folder, port });
      const stopped = once(stopSignal(), 'abort');
      say('The studio is running. Open this address in your browser, and press Ctrl-C here when you are done:');
      process.stdout.write(`${studio.url}\n`);
      await stopped;
      await studio.close();
    });
}

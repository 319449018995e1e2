import type { Command } from 'commander';
import { portOption } from '../arguments.ts';
import { say } from '../terminal.ts';

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('Serve a small search site on this machine, to try things on.')
    .addOption(portOption())
    .addHelpText(
      'after',
      `
Example:
  dredge demo --port 8040
  dredge harvest http://127.0.0.1:8040/ -o vessels.csv --delay 0    (in another terminal)`,
    )
    .action(async (options: { port?: number }) => {
      const { startDemo } = await import('../../index.ts');
      const demo = await startDemo(options);
      process.stdout.write(`${demo.url}\n`);
      say(`This made-up register holds ${demo.records.toLocaleString('en')} vessels. Harvest it in another terminal:`);
      say(`  dredge harvest ${demo.url} -o vessels.csv --delay 0`);
      say('Press Ctrl-C to stop.');
    });
}

import { type Command, InvalidArgumentError } from 'commander';
import { say } from '../terminal.ts';

const HIGHEST_PORT = 65_535;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${HIGHEST_PORT}.`);
}

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('Serve a small search site on this machine, to try things on.')
    .option('--port <number>', 'the port to serve on (default: any that is free)', parsePort)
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

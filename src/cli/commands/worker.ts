import type { Command } from 'commander';
import { withoutPasswords } from '../../core/secrets/addresses.ts';
import type { WorkerOptions } from '../../index.ts';
import { wholeNumberFrom } from '../arguments.ts';
import { stopSignal } from '../signals.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge worker --store postgres://db/dredge
  dredge worker --store postgres://db/dredge --concurrency 50 --until-done

Start one on each core of each machine. Stop one at any time: the others go on from where it was.`;

async function run(options: WorkerOptions): Promise<void> {
  const signal = stopSignal();
  const { runWorker } = await import('../../index.ts');
  await runWorker({
    ...options,
    signal,
    onNotice: (site, message) =>
      say(`${new Date().toISOString().slice(0, 19)}Z ${site ? `${site}: ` : ''}${withoutPasswords(message)}`),
  });
}

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('Harvest the sites of a queue, beside any number of other workers.')
    .requiredOption('--store <url>', 'the postgres:// address of the queue and its harvests')
    .option('--concurrency <n>', 'how many sites to run at once (default: 20)', wholeNumberFrom(1))
    .option('--until-done', 'end when no site is running or waiting')
    .option(
      '--lease <seconds>',
      'how long it may be silent before its sites are taken over (default: 20)',
      wholeNumberFrom(2),
    )
    .addHelpText('after', EXAMPLES)
    .action(run);
}

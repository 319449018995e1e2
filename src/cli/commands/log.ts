import { type Command, Option } from 'commander';
import { counted } from '../../core/describe.ts';
import type { OutputRow } from '../../core/row.ts';
import type { LogOptions } from '../../index.ts';
import { addStoreFlags } from '../harvest-flags.ts';
import { printTable, type RowFormat } from '../rows.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge log rows.dredge
  dredge log rows.dredge --run 2 --format csv > requests.csv

Without --run it lists every run. Secrets and dropped values are left out.`;

const COLUMNS = ['time', 'method', 'url', 'status', 'body', 'failure', 'bytes', 'seconds', 'run'];

async function run(store: string, { format, ...options }: LogOptions & { format: RowFormat }): Promise<void> {
  const { readLog } = await import('../../index.ts');
  let count = 0;
  async function* rows(): AsyncGenerator<OutputRow[]> {
    count = 0;
    for await (const request of readLog(store, options)) {
      count++;
      yield [request];
    }
  }
  await printTable({ columns: COLUMNS, rows }, format);
  say(count > 0 ? `${counted(count, 'request')}.` : 'No request is logged. Runs of release 0.1.0 kept no log.');
}

export function addLogCommand(program: Command): void {
  const command = program
    .command('log')
    .description('List every request that a harvest sent, with its time, address, body and status.')
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'csv', 'jsonl']).default('table'));
  addStoreFlags(command).addHelpText('after', EXAMPLES).action(run);
}

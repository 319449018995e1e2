import { type Command, Option } from 'commander';
import { describeChanges } from '../../core/describe.ts';
import { Status } from '../../core/errors.ts';
import type { OutputRow } from '../../core/row.ts';
import type { Table } from '../../index.ts';
import { addStoreFlags } from '../harvest-flags.ts';
import { printTable, type RowFormat } from '../rows.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge harvest https://example.org/search -o rows.csv --refresh
  dredge changes rows.dredge
  dredge changes rows.dredge --format csv > changes.csv`;

/** Changes as a person reads them: the news comes first, where a narrow screen does not cut it off. */
function forReading({ columns, rows }: Table): Table {
  const spell = (value: OutputRow[string] | undefined): string => [value ?? []].flat().join('; ') || '(empty)';
  const newsOf = (row: OutputRow): string[] =>
    [row._changed ?? []].flat().map((column) => `${column}: ${spell(row[`_old_${column}`])} → ${spell(row[column])}`);
  return {
    columns: ['_change', '_id', '_changed', ...columns.filter((column) => !/^_(?:changed?$|id$|old_)/.test(column))],
    async *rows() {
      for await (const batch of rows()) yield batch.map((row) => ({ ...row, _changed: newsOf(row) }));
    },
  };
}

async function run(store: string, options: { format: RowFormat; harvest?: string; run?: number }): Promise<void> {
  const { openHarvest } = await import('../../index.ts');
  const stored = await openHarvest(store, options.harvest, options.run);
  try {
    const { report } = stored;
    if (!report.changes)
      return say('This is the harvest’s first run. Run it again with --refresh to see what changes.');
    const changes = await stored.changes();
    await printTable(options.format === 'table' ? forReading(changes) : changes, options.format);
    say(`Run ${report.run}, begun on ${report.startedAt.slice(0, 10)}: ${describeChanges(report.changes)}`);
    if (report.status !== Status.done) say('That refresh is incomplete, so there may be more.');
  } finally {
    await stored.close();
  }
}

export function addChangesCommand(program: Command): void {
  const command = program
    .command('changes')
    .description('List the rows that the last refresh added, changed and removed.')
    .addOption(new Option('--format <format>', 'how to print').choices(['table', 'csv', 'jsonl']).default('table'));
  addStoreFlags(command).addHelpText('after', EXAMPLES).action(run);
}

import { type Command, Option } from 'commander';
import { describeChanges, describeHold } from '../../core/describe.ts';
import { Status } from '../../core/errors.ts';
import type { OutputRow } from '../../core/row.ts';
import type { ChangesOptions, Report, StoredHarvest, Table } from '../../index.ts';
import { addStoreFlags } from '../harvest-flags.ts';
import { atomOf, differencesIn, markdownOf, type ChangeDigest } from '../news.ts';
import { print, printTable, type RowFormat } from '../rows.ts';
import { say } from '../terminal.ts';

const EXAMPLES = `
Examples:
  dredge harvest https://example.org/search -o rows.csv --refresh
  dredge changes rows.dredge
  dredge changes rows.dredge --since 2024-03-01 --format csv > changes.csv
  dredge changes rows.dredge --format atom > changes.xml

As Markdown it prints nothing where there is no news, so that cron sends no mail.`;

const FORMATS = ['table', 'csv', 'jsonl', 'markdown', 'atom'];
/** A feed goes back this many runs, or fewer once it has this many entries. */
const FEED = { runs: 20, entries: 200 };
const INCOMPLETE = 'That refresh is incomplete, so there may be more.';

interface Flags extends ChangesOptions {
  format: RowFormat | 'markdown' | 'atom';
  harvest?: string;
  run?: number;
}

/** Changes as a person reads them: the news comes first, where a narrow screen does not cut it off. */
function forReading({ columns, rows }: Table, report: Report): Table {
  const lists = report.childTables.map(({ name }) => name);
  const isShown = (column: string): boolean => !/^_(?:changed?$|id$|old_)/.test(column) && !lists.includes(column);
  const linesOf = (row: OutputRow): OutputRow[] => {
    const differences = differencesIn(row, report);
    const hasList = [row._changed].flat().some((column) => lists.includes(String(column)));
    return (hasList ? differences : [differences]).map((_changed) => ({ ...row, _changed }));
  };
  return {
    columns: ['_change', '_id', '_changed', ...columns.filter(isShown)],
    async *rows() {
      for await (const batch of rows()) yield batch.flatMap(linesOf);
    },
  };
}

async function newsOf(stored: StoredHarvest, options: ChangesOptions): Promise<ChangeDigest> {
  const batches: OutputRow[][] = [];
  for await (const batch of (await stored.changes(options)).rows()) batches.push(batch);
  return { report: stored.report, rows: batches.flat() };
}

/** The changes of the latest runs, each run's apart, so that a reader that looks seldom misses none. */
async function feedOf(store: string, stored: StoredHarvest, flags: Flags): Promise<ChangeDigest[]> {
  if (flags.since !== undefined || flags.run !== undefined) return [await newsOf(stored, flags)];
  const { listRuns, openHarvest } = await import('../../index.ts');
  const runs = (await listRuns(store, stored.name)).filter(
    ({ run, report }) => run <= stored.report.run && report?.changes,
  );
  const feed: ChangeDigest[] = [];
  for (const { run } of runs.reverse().slice(0, FEED.runs)) {
    if (feed.flatMap(({ rows }) => rows).length >= FEED.entries) break;
    const earlier = await openHarvest(store, stored.name, run);
    feed.push(await newsOf(earlier, flags).finally(() => earlier.close()));
  }
  return feed;
}

async function show(store: string, stored: StoredHarvest, flags: Flags): Promise<unknown> {
  const [{ report, later }, { format, since }] = [stored, flags];
  const pending = later && (later.held ? describeHold(later) : `Run ${later.run} has not ended.`);
  const isIncomplete = report.changes !== null && report.status !== Status.done && !report.held;
  const warning = report.held ? describeHold(report) : isIncomplete ? INCOMPLETE : null;
  if (format === 'atom') return print(atomOf(report, await feedOf(store, stored, flags)));
  if (format === 'markdown') {
    // The changes of the run before are no longer news.
    const news = pending && since === undefined ? { report, rows: [] } : await newsOf(stored, flags);
    return print(markdownOf(news, pending ?? warning));
  }
  if (report.changes || since !== undefined) {
    const changes = await stored.changes(flags);
    await printTable(format === 'table' ? forReading(changes, report) : changes, format);
  } else say('This is the harvest’s first run. Run it again with --refresh to see what changes.');
  if (report.changes && since === undefined)
    say(`Run ${report.run}, begun on ${report.startedAt.slice(0, 10)}: ${describeChanges(report.changes)}`);
  for (const remark of [warning, pending]) if (remark) say(remark);
  return null;
}

async function run(store: string, flags: Flags): Promise<void> {
  const { openHarvest } = await import('../../index.ts');
  const stored = await openHarvest(store, flags.harvest, flags.run);
  await show(store, stored, flags).finally(() => stored.close());
}

export function addChangesCommand(program: Command): void {
  const command = program
    .command('changes')
    .description('List the rows that the last refresh added, changed and removed.')
    .option('--since <run|date>', 'the net changes after a run, or after a day such as 2024-03-31 began')
    .option('--table <name>', 'the changes of a child table, row by row')
    .addOption(new Option('--format <format>', 'how to print').choices(FORMATS).default('table'));
  addStoreFlags(command).addHelpText('after', EXAMPLES).action(run);
}

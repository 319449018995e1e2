import { best, own } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { isDropped } from '../../recipe/columns.ts';
import { type Change, readChanges } from '../../store/changes.ts';
import { inColumns, type StoredTable, tableShapeOf } from '../output/rows.ts';
import type { Report } from '../report.ts';
import { ruleOf } from '../state.ts';
import type { FoundRun } from '../stored/stored.ts';
import { netChanges, runSince } from './net-changes.ts';

export interface ChangesOptions {
  /** Gives the net changes after a run: one by its number, or the last that began before a day or time in ISO 8601. */
  since?: number | string;
  /** Gives the changes of this child table, row by row. */
  table?: string;
}

/** More rows than this are not compared, each with each, to see which has become which. */
const MOST_PAIRED = 200;

/** Changes as a table. A changed row has `_old_NAME` for each column in `_changed`. */
async function asTable(read: () => AsyncIterable<Change[]>, columns: string[], report: Report): Promise<StoredTable> {
  const { rename, drop = [] } = report.columnChoices ?? {};
  const namesIn = (old: Row): string[] =>
    Object.keys(old).flatMap((column) => (isDropped(drop, column) ? [] : (own(rename, column) ?? column)));
  const [shown, changed] = [new Set(columns), new Set<string>()];
  for await (const changes of read()) {
    for (const { old } of changes) for (const column of namesIn(old)) changed.add(column);
  }
  for (const column of changed) shown.add(column);
  const { rowOf, types = {} } = tableShapeOf([...shown], report);
  const ofOld = <Cell>(cells: Record<string, Cell>, names: string[]): Record<string, Cell> =>
    Object.fromEntries(
      Object.entries(cells).flatMap(([name, cell]) => (names.includes(name) ? [[`_old_${name}`, cell]] : [])),
    );
  return {
    types: { ...types, ...ofOld(types, [...changed]) },
    columns: ['_change', '_id', ...shown, '_changed', ...[...changed].map((column) => `_old_${column}`)],
    async *rows() {
      for await (const changes of read()) {
        yield changes.map(({ kind, id, values, old }) => ({
          _change: kind,
          _id: id,
          ...rowOf(values),
          _changed: kind === 'changed' ? namesIn(old) : null,
          ...ofOld(rowOf(old), namesIn(old)),
        }));
      }
    },
  };
}

function differingColumns(old: Row, row: Row): string[] {
  const textIn = (from: Row, column: string): string => textsOf(own(from, column)).join('\n');
  return Object.keys({ ...old, ...row }).filter((column) => textIn(old, column) !== textIn(row, column));
}

/** The changes to a record's rows in one child table. A row that keeps at least half of its cells has changed. */
function childChangesOf({ id, children }: Change, table: string): Change[] {
  const { added = [], removed = [] } = own(children, table) ?? {};
  const gone = new Set(removed);
  const come = added.map((values): Change => {
    const closest = best(removed.length > MOST_PAIRED ? [] : gone, (old) => -differingColumns(old, values).length);
    const differing = closest ? differingColumns(closest, values) : [];
    if (!closest || 2 * differing.length > differingColumns({}, { ...closest, ...values }).length)
      return { kind: 'added', id, values, old: {} };
    gone.delete(closest);
    return { kind: 'changed', id, values, old: inColumns(closest, differing) };
  });
  return [...come, ...[...gone].map((values): Change => ({ kind: 'removed', id, values, old: {} }))];
}

/** What a run, or the runs up to it, added, changed and removed. */
export async function changesOf(
  { scope, run, report }: FoundRun,
  { since, table }: ChangesOptions,
): Promise<StoredTable> {
  const child = report.childTables.find(({ name }) => name === table);
  if (table !== undefined && !child) {
    const names = report.childTables.map(({ name }) => name).join(', ');
    throw new InputError(`There is no child table "${table}". This harvest has ${names || 'none'}.`);
  }
  const { givenKey, key } = ruleOf(run.state);
  const naming = givenKey.length > 0 ? givenKey : key === null ? [] : [key];
  const net = since === undefined ? null : await netChanges(scope, await runSince(scope, since), naming);
  async function* read(): AsyncGenerator<Change[]> {
    for await (const changes of net ? [net] : readChanges(scope))
      yield child ? changes.flatMap((change) => childChangesOf(change, child.name)) : changes;
  }
  return asTable(read, (child ?? report).columns, report);
}

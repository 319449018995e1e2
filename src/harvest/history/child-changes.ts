import { best, own } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import type { Change } from '../../store/changes.ts';
import { inColumns } from '../output/rows.ts';

/** More rows than this are not compared, each with each, to see which has become which. */
const MOST_PAIRED = 200;

function differingColumns(old: Row, row: Row): string[] {
  const textIn = (from: Row, column: string): string => textsOf(own(from, column)).join('\n');
  return Object.keys({ ...old, ...row }).filter((column) => textIn(old, column) !== textIn(row, column));
}

/** The changes to a record's rows in one child table. A row that keeps at least half of its cells has changed. */
export function childChangesOf({ id, children }: Change, table: string): Change[] {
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

import { groupBy, own } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import { type Row, textsOf, type Value } from '../../core/row.ts';
import { type Change, readChanges } from '../../store/changes.ts';
import type { Scope } from '../../store/connection.ts';
import { readRunRows } from '../../store/runs.ts';
import { withChildCells, without } from '../refresh/extras.ts';
import { mayBeSame } from '../refresh/spelling.ts';

// The changes of several runs are added up, and not found by comparing two tables, which would again take each respelling,
// clock and moved address for news.

const ISO_TIME = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[-+]\d\d:\d\d)?)?$/;

/** The run that `since` means: one by its number, or the last that began before a day or a time in UTC. */
export async function runSince(scope: Scope, since: number | string): Promise<number> {
  const runs = await readRunRows(scope.database, scope.harvest, { upTo: scope.run });
  const [text, oldest] = [String(since).trim(), runs.at(-1)];
  let run = Number(text);
  if (!/^\d+$/.test(text)) {
    const match = ISO_TIME.exec(text);
    const time = match ? Date.parse(text.includes(':') && !match[1] ? `${text}Z` : text) : Number.NaN;
    if (Number.isNaN(time))
      throw new InputError(`"${text}" is neither the number of a run nor a date. Write a date as 2024-03-31.`);
    // The first run has no changes, so an earlier day means that one.
    run = runs.find(({ startedAt }) => Date.parse(startedAt) < time)?.run ?? 1;
  } else if (run < 1 || run > scope.run) {
    throw new InputError(`There is no run ${run}. The latest is run ${scope.run}.`);
  }
  if (oldest && run < oldest.run - 1) {
    const earliest = oldest.run - 1;
    throw new InputError(
      `The changes before run ${oldest.run} were pruned. The earliest to give is --since ${earliest}.`,
    );
  }
  return run;
}

function isAsBefore(old: Value | undefined, value: Value | undefined): boolean {
  const [olds, texts] = [textsOf(old), textsOf(value)];
  // Texts with the same shape are in the same spelling, so 03/04 is then not 04/03.
  const shapeOf = (text: string): string => text.replace(/\d+/g, '0');
  const isSame = (one: string, other = ''): boolean =>
    one === other || (/\d/.test(one) && shapeOf(one) !== shapeOf(other) && mayBeSame(one, other));
  return olds.length === texts.length && olds.every((text, at) => isSame(text, texts[at]));
}

/** The rows that are not among the others, each of which stands for one. */
function rowsBesides(rows: Row[], others: Row[]): Row[] {
  const left = without(others, rows, (row) => JSON.stringify(row));
  return without(rows, others, (row) => JSON.stringify(row)).filter((row) => {
    const isSame = (other: Row): boolean =>
      Object.keys({ ...row, ...other }).every((column) => isAsBefore(own(row, column), own(other, column)));
    const at = left.findIndex(isSame);
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

function childrenAfter(first: Change, second: Change): NonNullable<Change['children']> {
  const lists = Object.keys({ ...first.children, ...second.children }).flatMap((list) => {
    const both = (side: 'added' | 'removed'): Row[] =>
      [first, second].flatMap(({ children }) => own(children, list)?.[side] ?? []);
    const [added, removed] = [rowsBesides(both('added'), both('removed')), rowsBesides(both('removed'), both('added'))];
    return added.length + removed.length > 0 ? [[list, { added, removed }] as const] : [];
  });
  return Object.fromEntries(lists);
}

/** Two changes to one record as one. Null if they undo each other. */
function addUp(first: Change, second: Change): Change | null {
  if (first.kind === 'added' && second.kind === 'removed') return null;
  const [children, lists] = [childrenAfter(first, second), Object.keys({ ...first.children, ...second.children })];
  const values = Object.fromEntries(Object.entries(second.values).filter(([column]) => !lists.includes(column)));
  if (first.kind === 'added' || second.kind === 'removed')
    return { kind: first.kind === 'added' ? 'added' : 'removed', id: second.id, values, old: {}, children };
  const earliest =
    first.kind === 'removed' ? { ...first.values, url: values.url ?? null } : { ...second.old, ...first.old };
  const old = Object.entries(earliest).filter(
    ([column, value]) => !lists.includes(column) && !isAsBefore(value, own(values, column)),
  );
  if (old.length + Object.keys(children).length === 0) return null;
  return withChildCells({ kind: 'changed', id: second.id, values, old: Object.fromEntries(old), children });
}

/** What the runs after one, up to the scope's, come to. `key` names the columns by which a record that came back is known. */
export async function netChanges(scope: Scope, since: number, key: string[]): Promise<Change[]> {
  const net = new Map<string, Change>();
  const enter = (first: Change | undefined, change: Change): void => {
    const sum = first ? addUp(first, change) : change;
    if (first) net.delete(first.id);
    if (sum) net.set(sum.id, sum);
  };
  // A record that was removed comes back with another id.
  const nameOf = ({ values }: Change): string => {
    const cells = key.flatMap((column) => textsOf(own(values, column)));
    return JSON.stringify(cells.length > 0 ? cells : (values.url ?? values));
  };
  for (let run = since + 1; run <= scope.run; run++) {
    const gone = groupBy(
      [...net.values()].filter(({ kind }) => kind === 'removed'),
      nameOf,
    );
    for await (const changes of readChanges({ ...scope, run })) {
      for (const change of changes)
        enter(change.kind === 'added' ? gone.get(nameOf(change))?.shift() : net.get(change.id), change);
    }
  }
  return [...net.values()];
}

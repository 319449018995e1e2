import { counted } from '../../core/describe.ts';
import { DredgeError, InputError } from '../../core/errors.ts';
import { isDropped } from '../../recipe/columns.ts';
import type { Connection, Scope } from '../../store/connection.ts';
import { readAllLinked } from '../../store/linked.ts';
import { readRecords } from '../../store/records.ts';
import { readRunRows, updateRun } from '../../store/runs.ts';
import type { HarvestOptions } from '../options.ts';
import { applyChoices, noSuchColumn } from '../run/choices.ts';
import { columnChoicesOf, ownColumnsOf, type Run, type RunState } from '../state.ts';
import { readLatestRuns } from '../stored/runs.ts';
import { isLegible } from './masks.ts';
import { findNamesakes } from './namesakes.ts';
import { type Erasure, eraseColumns } from './purge.ts';

// When a store must be purged: because the user drops a column that it holds, or because a value was not known for a
// dropped column's until all pages had been read.

function holds(state: RunState, name: string): boolean {
  const names = [...ownColumnsOf(state), ...state.linked.childTables.map((child) => child.name)];
  return names.some((column) => isDropped([name], column));
}

/** A stopped run may have detail pages whose columns it has not yet worked out. */
async function hasUnreadPages(scope: Scope, { report }: Run): Promise<boolean> {
  return report?.stopped !== null && !(await readAllLinked(scope).next()).done;
}

async function latestOf({ database }: Connection, harvest: number): Promise<{ run: Run; scope: Scope } | null> {
  const [run] = await readLatestRuns(database, harvest);
  return run ? { run, scope: { database, harvest, run: run.run } } : null;
}

/** Rebuilds the store without its free space, if a purge has left that to do. */
async function clearFreeSpace(store: Connection, harvest: number, change?: Partial<RunState>): Promise<void> {
  const latest = await latestOf(store, harvest);
  if (latest?.run.state.erasing !== 'free space') return;
  if (change) await updateRun(latest.scope, { state: { ...latest.run.state, ...change } });
  if (!(await store.clearFreeSpace())) {
    throw new DredgeError(
      `The dropped columns are erased, but another program is reading ${store.label}, so its free space may still hold them. ` +
        'Close that program, and run this command again.',
    );
  }
  await updateRun(latest.scope, { state: { ...latest.run.state, ...change, erasing: undefined } });
}

/** A nameless column is called by its place, so in an earlier run the same name may be that of one which is kept. */
function erasureOf(drop: string[], { linked }: RunState): Erasure {
  return { drop, ofDetails: [...drop, ...(linked.blanked ?? []).filter((column) => !/^text(?:_|$)/.test(column))] };
}

async function purge(scope: Scope, erasure: Erasure, { onNotice }: HarvestOptions): Promise<void> {
  const { deleted, searches } = await eraseColumns(scope, erasure);
  if (deleted > 0)
    onNotice?.(
      `${counted(deleted, 'stored page')} could not be blanked, and had to go. The rows stay, but \`dredge verify\` may fail.`,
    );
  if (searches > 0) {
    onNotice?.(
      `The searches behind ${counted(searches, 'page')} were for words or numbers in a dropped column, and stay in the store and its ` +
        'log. To be rid of them too, harvest into a new store.',
    );
  }
}

/** Erases the columns that a command newly drops from what its harvest has stored, once the user has agreed. */
export async function purgeNewDrops(store: Connection, harvest: number, options: HarvestOptions): Promise<void> {
  await clearFreeSpace(store, harvest);
  const latest = options.drop?.length ? await latestOf(store, harvest) : null;
  if (!latest) return;
  const { state } = latest.run;
  const wanted = structuredClone(state);
  applyChoices(wanted, options);
  const { drop } = columnChoicesOf(wanted);
  const added = drop.filter((name) => !columnChoicesOf(state).drop.includes(name));
  if (added.length === 0) return;
  const runs: Run[] = [];
  for (const { run } of await readRunRows(store.database, harvest))
    runs.push(...(await readLatestRuns(store.database, harvest, run)).slice(0, 1));
  const mayHoldAny = await hasUnreadPages(latest.scope, latest.run);
  const held = added.filter((name) => mayHoldAny || runs.some((run) => holds(run.state, name)));
  const wrong = added.find((name) => !held.includes(name));
  const seesMore = options.refresh || (options.details && !state.details) || options.wrapper || options.detailWrapper;
  if (wrong !== undefined && latest.run.report?.stopped === null && !seesMore)
    throw noSuchColumn('--drop', wrong, ownColumnsOf(state));
  if (held.length === 0) return;
  if (!options.purge && !(await options.approvePurge?.(held))) {
    throw new InputError(
      `${store.label} already holds ${held.join(', ')}. Dropping erases that for good, from the rows and stored pages of every run, ` +
        'which are your evidence. Nothing was changed. To go ahead, add --purge: --yes is no answer to this.',
    );
  }
  const scopes = runs.some((run) => run.state.recipe.list.user)
    ? runs.map(({ run }) => ({ ...latest.scope, run }))
    : [];
  const { same, wider } = await findNamesakes(scopes, held);
  const isUnseen = (column: string): boolean => !holds(state, column);
  const erased = [...columnChoicesOf(state).drop, ...held, ...same.filter(isUnseen)];
  await purge(latest.scope, erasureOf(erased, state), options);
  // Reading the blanked detail pages again shows which other columns only repeated a dropped one.
  await clearFreeSpace(store, harvest, { seenDropped: erased, ...(state.details && { stale: true }) });
  for (const column of wider.filter(isUnseen)) {
    options.onNotice?.(
      `Read without the present wrapper, the pages have a column ${column} that holds the same among other text. ` +
        'A run that is read in that way has it, until that column is erased too.',
    );
  }
  options.onNotice?.(
    `Erased ${held.join(', ')} from ${store.label}. Tables, archives and copies made before still have it.`,
  );
}

/** Erases what a command has stored of dropped columns before it could tell them. True if there was any. */
export async function purgeLateValues(
  store: Connection,
  scope: Scope,
  state: RunState,
  options: HarvestOptions,
): Promise<boolean> {
  const { drop } = columnChoicesOf(state);
  if (drop.length === 0) return false;
  let isNeeded = state.erasing === 'values';
  for await (const records of readRecords(scope)) {
    isNeeded ||= records.some(({ values, taught }) =>
      [values, taught ?? {}].some((row) =>
        Object.entries(row).some(([column, value]) => isLegible(value) && isDropped(drop, column)),
      ),
    );
  }
  if (!isNeeded) return false;
  await purge(scope, erasureOf(drop, state), options);
  await clearFreeSpace(store, scope.harvest);
  return true;
}

/** Takes a mistyped name out of a stored run's dropped columns, so that the next command is free of it. */
export async function forgetDrop(store: Connection, harvest: number, typed: string): Promise<void> {
  const latest = await latestOf(store, harvest);
  const choices = latest?.run.state.recipe.columns.user;
  if (!latest || !choices) return;
  choices.drop = choices.drop.filter((name) => name !== typed);
  await updateRun(latest.scope, { state: latest.run.state });
}

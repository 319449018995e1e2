import { InputError } from '../../core/errors.ts';
import { inTransaction, type Scope } from '../../store/connection.ts';
import { isPostgres, openStore, withStore } from '../../store/open.ts';
import { discardRun, pruneBefore, updateRun } from '../../store/runs.ts';
import type { Report } from '../report.ts';
import { tableColumnsOf, type Run } from '../state.ts';
import { readAllRuns } from '../stored/runs.ts';
import { findHarvest } from '../stored/stored.ts';

/** A run of a harvest. It has no report until its first page is asked for. */
export interface RunSummary {
  run: number;
  startedAt: string;
  report: Report | null;
}

export interface PruneOptions {
  /** Which harvest, where the store holds several. */
  harvest?: string;
  /** How many runs stay, not counting one that is held or unfinished. */
  keep: number;
}

/** The runs that a store keeps of a harvest, oldest first. */
export function listStoredRuns(location: string, name?: string): Promise<RunSummary[]> {
  return withStore(location, 'read', async (store) => {
    const runs = await readAllRuns(store.database, (await findHarvest(store, name)).id);
    return runs.map(({ run, startedAt, report }) => ({ run, startedAt, report })).reverse();
  });
}

const isSettled = ({ held, report }: Run): boolean => held === null && report?.stopped === null;

/** Lends out a harvest's runs, latest first, while no other program may change them. */
async function changeRuns<Result>(
  location: string,
  name: string | undefined,
  change: (runs: Run[], harvest: Omit<Scope, 'run'>) => Promise<Result>,
): Promise<Result> {
  // Opening a store to write would make one where there is none.
  if (!isPostgres(location)) await (await openStore(location, 'read')).close();
  return withStore(location, 'write', async (store) => {
    const harvest = await findHarvest(store, name);
    await store.claim(harvest.name);
    const { database } = store;
    return change(await readAllRuns(database, harvest.id), { database, harvest: harvest.id });
  });
}

/** Deletes all but the latest runs of a harvest, and gives the numbers of those that went and those that stay. */
export async function pruneStored(
  location: string,
  { harvest: name, keep }: PruneOptions,
): Promise<{ deleted: number[]; kept: number[] }> {
  if (!Number.isInteger(keep) || keep < 1) throw new InputError('Give the number of runs to keep, 1 or more.');
  return changeRuns(location, name, async (runs, harvest) => {
    const oldest = runs.filter(isSettled)[keep - 1]?.run ?? 0;
    const numbers = runs.map(({ run }) => run).reverse();
    const deleted = numbers.filter((run) => run < oldest);
    if (deleted.length > 0) await inTransaction({ ...harvest, run: oldest }, pruneBefore);
    return { deleted, kept: numbers.slice(deleted.length) };
  });
}

/** Deletes the refresh that a check holds. The columns and checks that the user set with it stay. */
export function discardHeld(location: string, name?: string): Promise<void> {
  return changeRuns(location, name, async ([latest, before], harvest) => {
    if (!latest?.held) throw new InputError('No refresh of this harvest is held.');
    if (!before) throw new InputError('The run that is held is the only one, so there is no table to go back to.');
    const { state, report } = before;
    state.recipe.columns.user = latest.state.recipe.columns.user;
    state.recipe.checks.user = latest.state.recipe.checks.user;
    await inTransaction({ ...harvest, run: latest.run }, async (transaction) => {
      await discardRun(transaction);
      const named = report && state.recipe.columns.user ? { ...report, ...tableColumnsOf(state) } : undefined;
      await updateRun({ ...transaction, run: before.run }, { state, report: named });
    });
  });
}

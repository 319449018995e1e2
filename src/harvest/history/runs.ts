import { InputError } from '../../core/errors.ts';
import { inTransaction } from '../../store/connection.ts';
import { isPostgres, openStore } from '../../store/open.ts';
import { pruneBefore } from '../../store/runs.ts';
import type { Report } from '../report.ts';
import type { Run } from '../state.ts';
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
export async function listStoredRuns(location: string, name?: string): Promise<RunSummary[]> {
  const store = await openStore(location, 'read');
  try {
    const runs = await readAllRuns(store.database, (await findHarvest(store, name)).id);
    return runs.map(({ run, startedAt, report }) => ({ run, startedAt, report })).reverse();
  } finally {
    await store.close();
  }
}

const isSettled = ({ held, report }: Run): boolean => held === null && report?.stopped === null;

/** Deletes all but the latest runs of a harvest, and gives the numbers of those that went and those that stay. */
export async function pruneStored(
  location: string,
  { harvest: name, keep }: PruneOptions,
): Promise<{ deleted: number[]; kept: number[] }> {
  if (!Number.isInteger(keep) || keep < 1) throw new InputError('Give the number of runs to keep, 1 or more.');
  // Opening a store to write would make one where there is none.
  if (!isPostgres(location)) await (await openStore(location, 'read')).close();
  const store = await openStore(location, 'write');
  try {
    const harvest = await findHarvest(store, name);
    await store.claim(harvest.name);
    const runs = await readAllRuns(store.database, harvest.id);
    const oldest = runs.filter(isSettled)[keep - 1]?.run ?? 0;
    const numbers = runs.map(({ run }) => run).reverse();
    const deleted = numbers.filter((run) => run < oldest);
    if (deleted.length > 0)
      await inTransaction({ database: store.database, harvest: harvest.id, run: oldest }, pruneBefore);
    return { deleted, kept: numbers.slice(deleted.length) };
  } finally {
    await store.close();
  }
}

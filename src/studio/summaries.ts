import { stat } from 'node:fs/promises';
import { type HarvestSummary, listHarvests, openHarvest } from '../index.ts';

/** SQLite writes to this file beside a store while a harvest runs. */
export const LOG_SUFFIX = '-wal';

/** A harvest as last reported, with a version that changes whenever its store does. */
export interface Summary extends HarvestSummary {
  version: string;
}

/** Gives the harvests in a store: none if it is absent or still empty. */
export type ReadSummaries = (store: string) => Promise<Summary[]>;

async function stampOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => null);
  return stats?.size ? `${stats.mtimeMs}:${stats.size}` : '';
}

/** The report of a run that is under way elsewhere, or was killed, lags behind its table. The table is what is shown. */
async function caughtUp(store: string, summary: HarvestSummary): Promise<HarvestSummary> {
  if (summary.report?.stopped?.reason !== 'running') return summary;
  const stored = await openHarvest(store, summary.name);
  await stored.close();
  const { records, columns } = stored.report;
  return { ...summary, report: { ...summary.report, records, columns } };
}

async function readStore(store: string): Promise<HarvestSummary[]> {
  return Promise.all((await listHarvests(store)).map((summary) => caughtUp(store, summary)));
}

/** An open tab asks every few seconds, so a store is opened again only once its files have changed. */
export function createSummaryReader(): ReadSummaries {
  const known = new Map<string, { version: string; summaries: HarvestSummary[] }>();
  return async (store) => {
    const stamp = await stampOf(store);
    if (!stamp) return [];
    const version = `${stamp} ${await stampOf(store + LOG_SUFFIX)}`;
    const held = known.get(store);
    const summaries = held?.version === version ? held.summaries : await readStore(store);
    known.set(store, { version, summaries });
    return summaries.map((summary) => ({ ...summary, version }));
  };
}

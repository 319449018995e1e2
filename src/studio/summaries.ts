import { stat } from 'node:fs/promises';
import { type HarvestSummary, listHarvests, openHarvest } from '../index.ts';

/** SQLite writes to this file beside a store while a harvest runs. */
export const LOG_SUFFIX = '-wal';

/** A harvest as last reported, with a version that changes whenever its store does. */
export interface Summary extends HarvestSummary {
  version: string;
  isBeforeRefresh?: boolean;
}

/** Gives the harvests in a store: none if it is absent or still empty. */
export type ReadSummaries = (store: string) => Promise<Summary[]>;

async function stampOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => null);
  return stats?.size ? `${stats.mtimeMs}:${stats.size}` : '';
}

/**
 * The table is what is shown, so the report must agree with it. That of a run which is under way elsewhere, or was killed,
 * lags behind it. That of a held refresh is about rows which are not in it.
 */
async function caughtUp(store: string, summary: HarvestSummary): Promise<Omit<Summary, 'version'>> {
  const { report } = summary;
  if (!report || (!report.held && report.stopped?.reason !== 'running')) return summary;
  const stored = await openHarvest(store, summary.name);
  await stored.close();
  if (report.held) {
    const { records, columns, childTables, status } = stored.report;
    return { ...summary, report: { ...report, records, columns, childTables, status } };
  }
  const { stopped, remaining } = report;
  return { ...summary, report: { ...stored.report, stopped, remaining }, isBeforeRefresh: stored.later !== null };
}

async function readStore(store: string): Promise<Omit<Summary, 'version'>[]> {
  return Promise.all((await listHarvests(store)).map((summary) => caughtUp(store, summary)));
}

/** An open tab asks every few seconds, so a store is opened again only once its files have changed. */
export function createSummaryReader(): ReadSummaries {
  const known = new Map<string, { version: string; summaries: Omit<Summary, 'version'>[] }>();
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

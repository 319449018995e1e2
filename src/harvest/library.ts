import { describeHold, describeRun } from '../core/describe.ts';
import { DredgeError, Status } from '../core/errors.ts';
import type { OutputRow } from '../core/row.ts';
import { scratchStore } from '../store/open.ts';
import type { FindOptions, FindResult } from './find/find.ts';
import type { PruneOptions, RunSummary } from './history/runs.ts';
import type { MatchOptions } from './merge/merge.ts';
import type { MergeReport } from './merge/report.ts';
import type { MergeInput } from './merge/sources.ts';
import type { HarvestOptions, HarvestSettings } from './options.ts';
import type { ExportOptions } from './output/export.ts';
import type { HarvestResult, Report } from './report.ts';
import type { Explanation } from './stored/explain.ts';
import type { LoggedRequest, LogOptions } from './stored/log.ts';
import type { HarvestSummary, StoredHarvest } from './stored/stored.ts';
import type { Verification, VerifyOptions } from './stored/verify.ts';

// The store, the network and the planner are loaded on first use: a program that only extracts needs none of them.

/**
 * Harvests a site into its store, and writes the files that the options name. The same options resume it.
 * A harvest that is stopped or has gaps is no error: see `report.status` and `report.coverage`.
 */
export async function harvest(options: HarvestOptions): Promise<HarvestResult> {
  return (await import('./run/run.ts')).runHarvest(options);
}

/** Looks through a site by its links and sitemap, within a budget, and lists the databases on it, best first. */
export async function find(url: string, options?: FindOptions): Promise<FindResult> {
  return (await import('./find/find.ts')).findDatabases(url, options);
}

/** The name that a harvest gets unless it is given one, such as `example.org-3fa2c19b`. It is safe as a file's name. */
export async function nameHarvest(settings: HarvestSettings): Promise<string> {
  return (await import('./run/run.ts')).defaultName(settings);
}

/** Writes a stored harvest's table, report or methods note. It sends no request and changes nothing in the store. */
export async function exportHarvest(store: string, options: ExportOptions): Promise<HarvestResult> {
  return (await import('./output/export.ts')).exportStored(store, options);
}

/** Opens a stored harvest for reading. `name` is needed where the store holds several. `run` is the latest by default. */
export async function openHarvest(store: string, name?: string, run?: number): Promise<StoredHarvest> {
  return (await import('./stored/stored.ts')).openStoredHarvest(store, name, run);
}

/** Checks a run's proof again, from its stored pages. It sends no request and changes nothing in the store. */
export async function verifyHarvest(store: string, options: VerifyOptions = {}): Promise<Verification> {
  return (await import('./stored/verify.ts')).verifyStored(store, options);
}

/** What was decided about a harvest's site, with the evidence, the rivals and the option that changes each. */
export async function explainHarvest(store: string, options: VerifyOptions = {}): Promise<Explanation> {
  return (await import('./stored/explain.ts')).explainStored(store, options);
}

/** The settings in a recipe file, for `harvest`. Those that are `given` override it. */
export async function readRecipe(path: string, given?: Partial<HarvestSettings>): Promise<HarvestSettings> {
  return (await import('./recipes/read.ts')).readRecipeFile(path, given);
}

/** Every request that a harvest sent, oldest first. */
export async function* readLog(store: string, options: LogOptions = {}): AsyncGenerator<LoggedRequest> {
  yield* (await import('./stored/log.ts')).readStoredLog(store, options);
}

/** The runs that a store keeps of a harvest, oldest first. */
export async function listRuns(store: string, name?: string): Promise<RunSummary[]> {
  return (await import('./history/runs.ts')).listStoredRuns(store, name);
}

/** Deletes all but the latest runs of a harvest, and gives the numbers of those that went and those that stay. */
export async function pruneHarvest(
  store: string,
  options: PruneOptions,
): Promise<{ deleted: number[]; kept: number[] }> {
  return (await import('./history/runs.ts')).pruneStored(store, options);
}

/** Deletes the refresh that a check holds, so that the last good run is the latest again. */
export async function discardHeldRun(store: string, name?: string): Promise<void> {
  return (await import('./history/runs.ts')).discardHeld(store, name);
}

export async function listHarvests(store: string): Promise<HarvestSummary[]> {
  return (await import('./stored/stored.ts')).listStoredHarvests(store);
}

/** What `merge` would report, with the columns as it would match them. Nothing is written. */
export async function previewMerge(inputs: MergeInput[], options: MatchOptions = {}): Promise<MergeReport> {
  return (await (await import('./merge/merge.ts')).matchSources(inputs, options)).report;
}

/** The rows that `harvestRows` gave are known not to be all. */
export class IncompleteError extends DredgeError {
  readonly report: Report;

  constructor(report: Report) {
    super(
      report.held ? describeHold(report) : `${describeRun(report)} ${report.stopped?.message ?? report.coverage.basis}`,
      report.status,
    );
    this.report = report;
  }
}

/**
 * Harvests a site and yields its rows. They come once the harvest has ended, since any sighting may add to a row;
 * `onProgress` shows them as they are found. After the rows of a table that is known to be incomplete, it throws
 * `IncompleteError`. With neither `store` nor `output`, nothing is kept.
 */
export async function* harvestRows(options: HarvestOptions): AsyncGenerator<OutputRow, Report> {
  const scratch = options.store || options.output ? null : await scratchStore();
  try {
    const given = scratch?.path ?? options.store;
    const { report, store } = await harvest({ ...options, store: given });
    const stored = await openHarvest(given ?? store, report.harvest);
    try {
      for await (const rows of stored.table(options).rows()) yield* rows;
    } finally {
      await stored.close();
    }
    if (report.status !== Status.done) throw new IncompleteError(report);
    return report;
  } finally {
    await scratch?.remove();
  }
}

import { setMaxListeners } from 'node:events';
import { messageOf, Status } from '../core/errors.ts';
import { refuseUnknown } from '../harvest/check-settings.ts';
import { withoutCredentials } from '../harvest/definition.ts';
import { harvest } from '../harvest/library.ts';
import type { MergeResult } from '../harvest/merge/merge.ts';
import { UnfitQueriesError } from '../harvest/queries/columns.ts';
import type { Explained, Progress, Report } from '../harvest/report.ts';
import type { HostGate } from '../net/contract.ts';
import { isPostgres, openStore } from '../store/open.ts';
import { createLocalGate, hostKey } from './host.ts';
import { withoutSharedFiles, planOneTable, writeOneTable } from './one-table.ts';
import {
  makeFolders,
  type Outcome,
  outcomeOf,
  requireOneHost,
  type SharedSettings,
  type SiteSettings,
  sitesOf,
} from './sites.ts';

/** At a request a second each, these fit one core, and take half of PostgreSQL's default connections. */
const DEFAULT_CONCURRENCY = 50;

export interface HarvestSitesOptions extends SharedSettings {
  /** How many hosts are harvested at once. */
  concurrency?: number;
  /** With one file as `output`: a map of the columns to follow, and a file to save one in, as for `merge`. */
  map?: string;
  saveMap?: string;
  /** Stops every harvest. The same options resume them. */
  signal?: AbortSignal;
  /** Told the names of the sites, before any is asked. */
  onStart?: (sites: string[]) => void;
  onProgress?: (site: string, progress: Progress) => void;
  onNotice?: (site: string, message: string) => void;
  onDecision?: (site: string, decision: Explained) => void;
  /** Called as each site ends. */
  onResult?: (result: SiteResult) => void;
}

/** How one of several sites fared. */
export interface SiteResult extends Outcome {
  harvest: string;
  url: string;
  /** Null where the harvest failed or was never begun. */
  report: Report | null;
  /** The file that the table went to. */
  output: string | null;
}

export interface SitesResult {
  /** In the order that they were given. */
  sites: SiteResult[];
  /** `failed` if any site failed, and otherwise the highest status among them. */
  status: Status;
  /** The one table, where `output` is one file and some site gave a table. */
  merged: (MergeResult & { notices: string[] }) | null;
}

/** `isUnfit` says that the table of queries does not fit the site's form. */
type Harvested = SiteResult & { isUnfit?: boolean };

async function harvestSite(site: SiteSettings, gate: HostGate, options: HarvestSitesOptions): Promise<Harvested> {
  const { signal, onProgress, onNotice, onDecision } = options;
  const nothing = { harvest: site.harvest, url: withoutCredentials(site.url), report: null, output: null };
  if (signal?.aborted) return { ...nothing, state: 'incomplete', message: 'Stopped before this site was begun.' };
  try {
    await makeFolders(site);
    const { report, output } = await harvest({
      ...site,
      gate,
      signal,
      onProgress: (progress) => onProgress?.(site.harvest, progress),
      onDecision: onDecision && ((decision) => onDecision(site.harvest, decision)),
      onNotice: (message) => onNotice?.(site.harvest, message),
    });
    return { ...nothing, ...outcomeOf(report), report, output };
  } catch (error) {
    return {
      ...nothing,
      state: 'failed',
      message: messageOf(error),
      ...(error instanceof UnfitQueriesError && { isUnfit: true }),
    };
  }
}

function groupByHost(sites: SiteSettings[]): SiteSettings[][] {
  const groups = new Map<string, SiteSettings[]>();
  for (const site of sites) {
    const group = groups.get(hostKey(site.url));
    if (group) group.push(site);
    else groups.set(hostKey(site.url), [site]);
  }
  return [...groups.values()];
}

function statusOf(results: Harvested[]): Status {
  if (results.length > 0 && results.every(({ isUnfit }) => isUnfit)) return Status.badInput;
  if (results.some(({ state }) => state === 'failed')) return Status.failed;
  const statuses = new Set(results.map(({ report }) => report?.status ?? Status.incomplete));
  return Math.max(Status.done, ...statuses) as Status;
}

export async function harvestSideBySide(sources: string[], options: HarvestSitesOptions): Promise<SitesResult> {
  refuseUnknown(options, [
    'concurrency',
    'map',
    'saveMap',
    'signal',
    'onStart',
    'onProgress',
    'onNotice',
    'onDecision',
    'onResult',
  ]);
  const { concurrency = DEFAULT_CONCURRENCY, output = '.', store, signal } = options;
  const oneTable = await planOneTable(sources, options);
  const listed = await sitesOf(sources, { ...options, output });
  const sites = oneTable ? listed.map((site) => withoutSharedFiles(site, oneTable)) : listed;
  if (options.cookies || options.headers) requireOneHost(sites, '--cookie and --header');
  // A store that cannot be opened is one fault, to be told once.
  if (store && isPostgres(store)) await (await openStore(store, 'write')).close();
  options.onStart?.(sites.map((site) => site.harvest));

  if (signal) setMaxListeners(0, signal);
  const gate = createLocalGate(signal);
  const results = new Map<SiteSettings, Harvested>();
  // The sites of one host go one after another, so that a host with many leaves room for the others.
  const groups = groupByHost(sites);
  const remaining = groups.values();
  const work = async (): Promise<void> => {
    for (const group of remaining) {
      for (const site of group) {
        const result = await harvestSite(site, gate, options);
        results.set(site, result);
        options.onResult?.(result);
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(Math.max(1, concurrency), groups.length) }, work));
  const inOrder = sites.flatMap((site) => results.get(site) ?? []);
  const merged = oneTable && (await writeOneTable(results, sites, oneTable));
  return { sites: inOrder, status: statusOf(inOrder), merged };
}

import { counted, describeChanges, describeRun } from '../core/describe.ts';
import { harvestSites, type HarvestSitesOptions, type SiteResult } from '../index.ts';
import { sayMerged } from './merging.ts';
import { renderTable } from './rows.ts';
import { stopSignal } from './signals.ts';
import { say } from './terminal.ts';
import { briefVerdict, describeDecision, describeStates } from './verdict.ts';

const PROGRESS_EVERY_MS = 10_000;

function describeResult({ report, message }: SiteResult): string {
  if (!report) return `Failed. ${message}`;
  const changes = report.changes ? ` Since the run before: ${describeChanges(report.changes)}` : '';
  return describeRun(report) + changes;
}

function saySites(sites: SiteResult[]): void {
  const rows = sites.map(({ url, state, report, output }) => ({
    address: url,
    verdict: report && !report.held ? briefVerdict(report.coverage) : state,
    records: report?.records ?? null,
    table: output,
  }));
  say(`\n${renderTable(rows, ['address', 'verdict', 'records', 'table'], process.stderr.columns || Infinity)}\n`);
  for (const { url, state, message } of sites) if (state !== 'done') say(`${url}\n  ${message}`);
}

/** Harvests several sites, tells of each as it ends, sums them up, and sets the exit status. */
export async function harvestSitesAtTerminal(
  sources: string[],
  { verbose, ...options }: HarvestSitesOptions & { verbose?: boolean },
): Promise<void> {
  const signal = stopSignal();
  const records = new Map<string, number>();
  let [ended, total, shownAt] = [0, 0, Date.now()];
  const { sites, status, merged } = await harvestSites(sources, {
    ...options,
    signal,
    onStart(names) {
      total = names.length;
      say(`Harvesting ${counted(total, 'site')}.`);
    },
    onProgress(site, progress) {
      records.set(site, progress.records);
      if (Date.now() - shownAt < PROGRESS_EVERY_MS) return;
      shownAt = Date.now();
      const sum = [...records.values()].reduce((all, count) => all + count, 0);
      say(`${ended} of ${counted(total, 'site')} ended, ${counted(sum, 'record')} so far.`);
    },
    onNotice: (site, message) => say(`${site}: ${message}`),
    onDecision: verbose ? (site, decision) => say(`${site}: ${describeDecision(decision)}`) : undefined,
    onResult(result) {
      ended++;
      if (!signal.aborted) say(`${result.harvest}: ${describeResult(result)}`);
    },
  });
  for (const notice of merged?.notices ?? []) say(notice);
  if (merged) sayMerged(merged, options);
  else saySites(sites);
  say(describeStates(sites));
  if (sites.some(({ state }) => state !== 'done'))
    say(`The same command${options.refresh ? ', without --refresh,' : ''} goes on with those that are not done.`);
  process.exitCode = status;
}

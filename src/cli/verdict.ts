import {
  counted,
  describeChanges,
  describeGap,
  describeQueries,
  describeShare,
  describeRun,
} from '../core/describe.ts';
import type { Coverage, Explained, HarvestResult, Report } from '../index.ts';
import { say } from './terminal.ts';

const GAPS_SHOWN = 5;

/** Says where the table and its child tables went. `asked` is the file that the user named. */
export function sayWritten({ report, output, childOutputs }: HarvestResult, asked: string | undefined): void {
  const what = /\.warc(?:\.gz)?$/i.test(output ?? '') ? 'the stored pages' : counted(report.records, 'row');
  const place = output === asked ? output : `${output}, beside ${asked}, which a partial table does not replace`;
  say(`Wrote ${what}${output ? ` to ${place}` : ''}.`);
  for (const path of childOutputs) say(`Wrote a child table to ${path}, linked by _id.`);
  if (/\.(?:xlsx|sqlite3?|db)$/i.test(output ?? ''))
    for (const { name } of report.childTables) say(`It also holds the child table "${name}", linked by _id.`);
  if (!output && report.childTables.length > 0)
    say('The detail pages hold lists. Give -o to write them as child tables.');
}

/** The closing lines: whether the table is complete, estimated or incomplete, and why. */
export function sayVerdict(report: Report): void {
  const { coverage, stopped, changes, queries } = report;
  if (queries) say(`${describeQueries(queries)} --report lists those without a record.`);
  if (changes) say(`Since the run before: ${describeChanges(changes)}`);
  say(describeRun(report));
  say(coverage.basis);
  for (const gap of coverage.gaps.slice(0, GAPS_SHOWN)) say(`  Gap: ${describeGap(gap)}`);
  const more = coverage.gaps.length - GAPS_SHOWN;
  if (more > 0) say(`  And ${counted(more, 'more gap')}, which --report lists.`);
  if (stopped) say(stopped.message);
}

/** A decision, its evidence, its rivals and the option that changes it, on lines of their own. */
export function describeDecision({ about, taken, evidence, rivals, option }: Explained): string {
  return [
    `${about.charAt(0).toUpperCase()}${about.slice(1)}: ${taken}`,
    `  Why: ${evidence}`,
    ...rivals.map((rival) => `  Not taken: ${rival.what} (${rival.option})`),
    `  To change it: ${option}`,
  ].join('\n');
}

/** A verdict in a word or two, for a table of sites. */
export function briefVerdict({ verdict, estimate }: Coverage): string {
  return verdict === 'complete' || estimate === null ? verdict : `${verdict} (${describeShare(estimate)})`;
}

/** Such as `12 sites: 9 done, 2 incomplete, 1 failed.` */
export function describeStates(sites: { state: string }[]): string {
  const counts = new Map<string, number>();
  for (const { state } of sites) counts.set(state, (counts.get(state) ?? 0) + 1);
  const parts = [...counts].map(([state, count]) => `${count.toLocaleString('en')} ${state}`);
  return `${counted(sites.length, 'site')}${parts.length > 0 ? `: ${parts.join(', ')}` : ''}.`;
}

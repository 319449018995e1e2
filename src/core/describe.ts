import type { Coverage, Gap } from './coverage.ts';
import { describeQuery } from './query.ts';
import type { StatedTotal } from './source.ts';

/** `1,234`. */
export function figure(count: number): string {
  return Math.round(count).toLocaleString('en');
}

/** `1,234 records`, `1 record`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

/** `all 1,234 records`, `the only record`. */
export function describeAll(records: number): string {
  return records === 1 ? 'the only record' : `all ${counted(records, 'record')}`;
}

export function describeDuration(seconds: number): string {
  if (seconds < 90) return counted(Math.max(1, Math.round(seconds)), 'second');
  if (seconds < 90 * 60) return counted(Math.round(seconds / 60), 'minute');
  if (seconds < 48 * 3600) return counted(Math.round(seconds / 360) / 10, 'hour');
  return counted(Math.round(seconds / 86_400), 'day');
}

function describeBytes(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** `about 1,200 requests, 20 minutes and 35 MB, for about 30,000 records`. */
export function describeCost(cost: {
  requests: number;
  seconds: number;
  bytes: number;
  records: number | null;
  atLeast: boolean;
}): string {
  const roughly = cost.atLeast ? 'at least' : 'about';
  const effort = `${counted(cost.requests, 'request')}, ${describeDuration(cost.seconds)} and ${describeBytes(cost.bytes)}`;
  return `${roughly} ${effort}${cost.records === null ? '' : `, for ${roughly} ${counted(cost.records, 'record')} in all`}`;
}

/** A share as a percentage, rounded down so that only the whole reads as 100%. */
export function describeShare(share: number): string {
  return `${Math.floor(share * 1000 + 1e-9) / 10}%`;
}

export function describeGap({ query, name, reason, size, advice }: Gap): string {
  return `${name ?? describeQuery(query)}${size === null ? '' : ` (${counted(size, 'record')})`}: ${reason} ${advice}`;
}

/** The verdict as one sentence, such as `Estimated: 980 records, about 97% of the database (94% to 99%).` */
export function describeVerdict({ verdict, estimate, interval, scope, newOnly }: Coverage, records: number): string {
  const held = counted(records, 'record');
  if (newOnly)
    return `${verdict === 'incomplete' ? 'Incomplete, and new' : 'New'} rows only: the table now has ${held}.`;
  if (verdict === 'complete') return `Complete: ${describeAll(records)}${scope ? `, for ${scope}` : ''}.`;
  if (verdict === 'incomplete' && estimate === 1)
    return `Incomplete: ${held}${scope ? `, for ${scope}` : ''}, with gaps.`;
  const range = interval && interval[0] < interval[1] ? ` (${interval.map(describeShare).join(' to ')})` : '';
  const share = estimate === null ? 'an unknown share' : `about ${describeShare(estimate)}${range}`;
  return `${verdict === 'estimated' ? 'Estimated' : 'Incomplete'}: ${held}, ${share} of ${scope ?? 'the database'}.`;
}

/** As much of a harvest's report as its verdict needs. */
interface Reported {
  coverage: Coverage;
  records: number;
  stopped: object | null;
  changes: { unconfirmed: number } | null;
}

/** A refresh that stopped short. Its table still has the earlier rows, and its share and gaps are only its own. */
export function isPartRefresh({ stopped, changes, coverage }: Reported): boolean {
  return stopped !== null && !coverage.newOnly && (changes?.unconfirmed ?? 0) > 0;
}

export function describePartRefresh({ records, changes }: Reported): string {
  return `Refresh unfinished: ${figure(records - (changes?.unconfirmed ?? 0))} of ${counted(records, 'row')} checked`;
}

/** The verdict on a run, as one sentence. */
export function describeRun(report: Reported): string {
  return isPartRefresh(report) ? `${describePartRefresh(report)}.` : describeVerdict(report.coverage, report.records);
}

export function describeHold({ run, held }: { run: number; held?: string }): string {
  return (
    `Run ${run} is held, and the table is as it was. ${held} If that is right, run the same command with ` +
    '--accept-changes, which sends no request. If not, the next --refresh starts again.'
  );
}

const COLUMN_CHANGES = {
  added: 'New columns',
  removed: 'Columns that are no longer shown',
  restless: 'Columns that change by themselves, as a clock or counter does',
};

export function describeChanges(changes: {
  added: number;
  changed: number;
  removed: number;
  unconfirmed: number;
  columns: Record<keyof typeof COLUMN_CHANGES, string[]>;
}): string {
  const [added, changed, removed] = [changes.added, changes.changed, changes.removed].map((count) =>
    count.toLocaleString('en'),
  );
  const kept = ` Kept from before, neither seen again nor shown to be gone: ${counted(changes.unconfirmed, 'row')}.`;
  const columns = (['added', 'removed', 'restless'] as const)
    .filter((kind) => changes.columns[kind].length > 0)
    .map((kind) => ` ${COLUMN_CHANGES[kind]}, not counted: ${changes.columns[kind].join(', ')}.`);
  return `${added} added, ${changed} changed, ${removed} removed.${changes.unconfirmed > 0 ? kept : ''}${columns.join('')}`;
}

/** Such as `Of 40 queries, 12 found a record, 27 found none, and 1 could not be asked.` */
export function describeQueries(account: {
  count: number;
  matched: number;
  noMatch: unknown[];
  notAsked: unknown[];
}): string {
  const { count, matched, noMatch, notAsked } = account;
  const [found, none, failed] = [matched, noMatch.length, notAsked.length].map((each) => each.toLocaleString('en'));
  const rest =
    notAsked.length > 0 ? `, ${none} found none, and ${failed} could not be asked` : ` and ${none} found none`;
  return `Of ${counted(count, 'query', 'queries')}, ${found} found a record${rest}.`;
}

/** What a database is, and its size, such as `list, over 20 records`. */
export function describeKind({ kind, size }: { kind: string; size: StatedTotal | null }): string {
  return size
    ? `${kind}, ${size.precision === 'exact' ? '' : `${size.precision} `}${counted(size.count, 'record')}`
    : kind;
}

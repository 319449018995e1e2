import { describeShare } from '../../core/describe.ts';
import { type Row, textsOf } from '../../core/row.ts';
import type { Report } from '../../index.ts';
import type { HarvestCard } from '../contract.ts';

export type Tone = 'good' | 'fair' | 'bad' | 'busy' | 'plain';

export function describeTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** An address as a name: without its scheme, `www.` and a lone slash. */
export function siteOf(url: string): string {
  return url.replace(/^https?:\/\/(?:www\.)?/, '').replace(/\/$/, '');
}

export function cellText(values: Row, column: string): string {
  return Object.hasOwn(values, column) ? textsOf(values[column]).join('; ') : '';
}

/** A check holds the latest run back, and the table is that of the one before. */
export function isHeldRefresh({ held, run }: Report): boolean {
  return Boolean(held) && run > 1;
}

/** Where a harvest stands, in a word or two. */
export function standingOf({ activity, report }: HarvestCard): { label: string; tone: Tone } {
  if (activity === 'running') return { label: 'Running', tone: 'busy' };
  if (activity === 'paused') return { label: 'Paused', tone: 'plain' };
  if (!report) return { label: 'Not started', tone: 'plain' };
  const { coverage, stopped } = report;
  if (report.held) return { label: 'Held back', tone: 'fair' };
  if (stopped?.reason === 'approval') return { label: 'Sample', tone: 'plain' };
  if (stopped?.reason === 'running') return { label: 'Unfinished', tone: 'plain' };
  if (stopped?.reason === 'consent') return { label: 'Needs consent', tone: 'fair' };
  if (coverage.verdict === 'complete') return { label: 'Complete', tone: 'good' };
  if (coverage.verdict === 'incomplete') return { label: 'Incomplete', tone: 'bad' };
  return {
    label: coverage.estimate === null ? 'Estimated' : `Estimated ${describeShare(coverage.estimate)}`,
    tone: 'fair',
  };
}

import { InputError } from '../../core/errors.ts';
import type { Outcome } from '../sites.ts';
import type { Position, SiteJob } from './job.ts';

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const LONGEST_INTERVAL = 3660 * DAY;

const UNITS: [spelling: RegExp, seconds: number][] = [
  [/^s(?:ec(?:ond)?s?)?$/, 1],
  [/^m(?:in(?:ute)?s?)?$/, MINUTE],
  [/^h(?:rs?|ours?|ourly)?$/, HOUR],
  [/^d(?:ays?|aily)?$/, DAY],
  [/^w(?:eeks?|eekly)?$/, 7 * DAY],
  [/^month(?:s|ly)?$/, 30 * DAY],
];

/** The waits before a site that is down or blocking is tried again. After the last it is given up. */
const RETRY_SECONDS = [5 * MINUTE, HOUR, 6 * HOUR];

/** The seconds in `12h`, `7 days`, `week` and the like. */
export function parseInterval(text: string): number {
  const [, count = 1, unit = ''] = /^(\d+(?:\.\d+)?)?\s*([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const [, length = 0] = UNITS.find(([spelling]) => spelling.test(unit)) ?? [];
  const seconds = Number(count) * length;
  if (seconds >= 1 && seconds <= LONGEST_INTERVAL) return seconds;
  throw new InputError(`"${text}" is no interval from a second to ten years. Write it as 30min, 12h, 7d or 2weeks.`);
}

/** How a try at a site ended. */
export interface Ending extends Outcome {
  /** The fault may pass: the site is down, or blocking. */
  mayPass: boolean;
}

/** A job after a try that ended at `position`: due for a retry or a refresh, or over. */
export function afterEnding(
  job: SiteJob,
  { state, message, mayPass }: Ending,
  position: Position,
  now: number,
): SiteJob {
  const { every = Infinity } = job.order;
  const retry = mayPass ? RETRY_SECONDS[job.failures] : undefined;
  const ended = { ...job, state, message, failures: 0, dueAt: null };
  if (retry !== undefined && retry < every) return { ...ended, failures: job.failures + 1, dueAt: now + retry * 1000 };
  if (every === Infinity) return ended;
  return { ...ended, since: position, refresh: true, dueAt: now + every * 1000 };
}

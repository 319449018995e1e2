import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';

/** The weight of the newest answer in the running mean of answer times. */
const NEWEST_WEIGHT = 0.3;
/** Until the site has answered, as when a harvest resumes. Taking it for no time would let any cost through unasked. */
const ASSUMED_ANSWER_TIME = 0.2;
/** However slow or busy the site is, the pause that follows from that stays under this many seconds. */
const MAX_SLOWDOWN = 60;
/** The first pause after the site said that it is busy, in seconds, where there is no delay to double. */
const MIN_PENALTY = 0.01;
/** What is left of that pause after each good answer: half after about seven. */
const PENALTY_DECAY = 0.9;
/** The clock is read again this often during a long wait, in case the machine has slept. */
const LONGEST_SLEEP_MS = 60_000;

/** Decides when the next request may go. Times are in seconds. */
export interface Pacer {
  /** Resolves when it is time. An asset keeps to the hours and to a hold, but not to the delay. */
  wait(isAsset: boolean): Promise<void>;
  /** An exchange has just ended, and took this long. */
  record(seconds: number, siteIsBusy: boolean): void;
  /** Nothing is to be sent for this long. */
  hold(seconds: number): void;
  /** The site asks for at least this delay. */
  raiseDelay(seconds: number): void;
  readonly delay: number;
  /** The rest that the site gets after each request at present. */
  readonly pause: number;
  /** What a request takes at present, waiting included. */
  readonly pace: number;
}

export interface PacerOptions {
  delay: number;
  hours: Hours | null;
  signal: AbortSignal;
  onNotice: (message: string) => void;
}

export function createPacer({ delay, hours, signal, onNotice }: PacerOptions): Pacer {
  let answerTime: number | null = null;
  let penalty = 0;
  let lastEnd = -Infinity;
  let heldUntil = 0;
  const now = (): number => performance.now() / 1000;
  // A slow site gets as long to rest as it took to answer, unless the user asked for no delay at all.
  const pause = (): number => Math.max(delay, Math.min(MAX_SLOWDOWN, Math.max(penalty, delay && (answerTime ?? 0))));

  async function sleepWhile(remaining: () => number): Promise<void> {
    for (let left = remaining(); left > 0; left = remaining()) {
      await sleep(Math.min(left * 1000, LONGEST_SLEEP_MS), undefined, { signal });
    }
  }

  return {
    async wait(isAsset) {
      const due = Math.max(heldUntil, isAsset ? 0 : lastEnd + pause());
      await sleepWhile(() => due - now());
      const opening = hours && nextOpening(hours, new Date());
      if (!opening) return;
      onNotice(`Outside the chosen hours: waiting until ${opening.toTimeString().slice(0, 5)}.`);
      await sleepWhile(() => ((nextOpening(hours, new Date())?.getTime() ?? 0) - Date.now()) / 1000);
    },
    record(seconds, siteIsBusy) {
      lastEnd = now();
      answerTime = answerTime === null ? seconds : answerTime + NEWEST_WEIGHT * (seconds - answerTime);
      penalty = siteIsBusy
        ? Math.min(MAX_SLOWDOWN, 2 * Math.max(penalty, delay, MIN_PENALTY / 2))
        : penalty * PENALTY_DECAY;
      if (penalty < MIN_PENALTY / 2) penalty = 0;
    },
    hold(seconds) {
      heldUntil = now() + seconds;
    },
    raiseDelay(seconds) {
      delay = Math.max(delay, seconds);
    },
    get delay() {
      return delay;
    },
    get pause() {
      return pause();
    },
    get pace() {
      return pause() + (answerTime ?? ASSUMED_ANSWER_TIME);
    },
  };
}

const MINUTES_IN_DAY = 24 * 60;

/** A part of each day, in minutes after local midnight. It runs past midnight where `from` is the later. */
export interface Hours {
  from: number;
  to: number;
}

/** Reads `22-6` or `22:30-06:00`. */
export function parseHours(text: string): Hours {
  const [from, to, extra] = text.split(/[-–]/).map(parseTime);
  if (from === undefined || to === undefined || extra !== undefined || Number.isNaN(from + to) || from === to) {
    throw new InputError(`"${text}" is no range of hours. Write two local times, such as 22-6 or 22:30-06:00.`);
  }
  return { from: from % MINUTES_IN_DAY, to: to % MINUTES_IN_DAY };
}

function parseTime(text: string): number {
  const [, hour, minute = 0] = /^(\d{1,2})(?:[:.]([0-5]\d))?$/.exec(text.trim()) ?? [];
  const minutes = Number(hour) * 60 + Number(minute);
  return minutes <= MINUTES_IN_DAY ? minutes : Number.NaN;
}

/** When the hours next begin, or null while they last. */
export function nextOpening({ from, to }: Hours, now: Date): Date | null {
  const minute = now.getHours() * 60 + now.getMinutes();
  if (from < to ? minute >= from && minute < to : minute >= from || minute < to) return null;
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + (minute > from ? 1 : 0), 0, from);
}

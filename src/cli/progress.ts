import { counted, describeDuration } from '../core/describe.ts';
import type { Progress } from '../index.ts';
import { printable, say } from './terminal.ts';

const REDRAW_EVERY_MS = 100;
const LOG_EVERY_MS = 10_000;
const ERASE_LINE = '\r\u001b[K';

const PHASES: Record<Progress['phase'], string> = {
  sampling: 'Sampling',
  exhaustive: 'Harvesting',
  keywords: 'Trying keywords',
  details: 'Reading detail pages',
  files: 'Downloading documents',
  finished: 'Finishing',
};

function describeProgress({ phase, records, requests, remaining }: Progress): string {
  const of =
    remaining?.records && !remaining.atLeast && remaining.records > records
      ? ` of about ${remaining.records.toLocaleString('en')}`
      : '';
  const left = remaining?.requests
    ? `, ${remaining.atLeast ? 'at least' : 'about'} ${describeDuration(remaining.seconds)} left`
    : '';
  return `${PHASES[phase]}: ${counted(records, 'record')}${of}, ${counted(requests, 'request')}${left}`;
}

/** Progress on standard error: one line that is redrawn on a terminal, and a line now and then in a log. */
export interface ProgressDisplay {
  show: (progress: Progress) => void;
  /** Prints a message that stays. */
  notice: (message: string) => void;
  /** Takes the live line away, before other output. */
  clear: () => void;
}

export function createProgressDisplay(): ProgressDisplay {
  const live = process.stderr.isTTY && process.env.TERM !== 'dumb';
  let shownAt = 0;
  let shownPhase: Progress['phase'] | undefined;
  const clear = (): void => {
    if (live) process.stderr.write(ERASE_LINE);
  };
  return {
    show(progress) {
      if (progress.phase === shownPhase && Date.now() - shownAt < (live ? REDRAW_EVERY_MS : LOG_EVERY_MS)) return;
      [shownAt, shownPhase] = [Date.now(), progress.phase];
      const line = describeProgress(progress);
      if (live) process.stderr.write(ERASE_LINE + printable(line).slice(0, (process.stderr.columns || 80) - 1));
      else say(line);
    },
    notice(message) {
      clear();
      say(message);
    },
    clear,
  };
}

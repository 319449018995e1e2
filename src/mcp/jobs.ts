import { setTimeout as sleep } from 'node:timers/promises';

// Going on with a harvest has a cost of its own: robots.txt and the start page at the site's pace, or a list to be
// scrolled through again in a browser. Where that is longer than a call, stopping at the end of each would get nowhere.
// So a harvest stops only once it has stored pages for as long as it took to reach its first, and may outlast its call.

/** A harvest that is told to stop gets this long to write its report, before the call answers without it. */
const GRACE_MS = 5000;
/** One that stores nothing for this long is stopped all the same. */
const LONGEST_WAIT_MS = 30 * 60_000;
const TICK_MS = 50;

/** Runs a harvest until the signal. It calls `onStored` for each page. */
type Work<Result> = (signal: AbortSignal, onStored: () => void) => Promise<Result>;

interface Job<Result> {
  /** The arguments that it was started with. */
  given: string;
  result: Promise<Result>;
  stop: AbortController;
  /** The end of the call that waits for it, or that did last. */
  deadline: number;
}

/** Gives the result of the work, or null if the call's time is up and the work goes on. */
export type Jobs<Result> = (
  call: { store: string; given: string; seconds: number; signal: AbortSignal },
  work: Work<Result>,
) => Promise<Result | null>;

function start<Result>(given: string, deadline: number, work: Work<Result>): Job<Result> {
  const [stop, startedAt] = [new AbortController(), Date.now()];
  let worthwhileAt: number | undefined;
  const clock = setInterval(() => {
    if (Date.now() >= Math.max(job.deadline, worthwhileAt ?? startedAt + LONGEST_WAIT_MS)) stop.abort();
  }, TICK_MS);
  const onStored = (): void => void (worthwhileAt ??= 2 * Date.now() - startedAt);
  const job = { given, deadline, stop, result: work(stop.signal, onStored).finally(() => clearInterval(clock)) };
  return job;
}

/** The harvests under way, by store. A call with the same arguments takes over the one that an earlier call left. */
export function createJobs<Result>(isEnd: (result: Result) => boolean, closed: AbortSignal): Jobs<Result> {
  const jobs = new Map<string, Job<Result>>();
  closed.addEventListener('abort', () => jobs.forEach(({ stop }) => stop.abort()));

  return async ({ store, given, seconds, signal }, work) => {
    const [deadline, earlier] = [Date.now() + 1000 * seconds, jobs.get(store)];
    if (earlier && earlier.given !== given) earlier.stop.abort();
    if (earlier?.stop.signal.aborted) {
      const result = await earlier.result.catch(() => null);
      jobs.delete(store);
      // Starting again would make a second refresh of one that ended while nobody waited.
      if (result !== null && earlier.given === given && isEnd(result)) return result;
    }
    const job = jobs.get(store) ?? start(given, deadline, work);
    job.deadline = deadline;
    jobs.set(store, job);

    const answered = new AbortController();
    const waiting = AbortSignal.any([signal, answered.signal]);
    const timeUp = sleep(1000 * seconds + Math.min(GRACE_MS, 1000 * seconds), null, { signal: waiting }).catch(
      () => null,
    );
    try {
      const result = await Promise.race([job.result, timeUp]);
      if (result !== null) jobs.delete(store);
      else job.deadline = Date.now();
      return result;
    } catch (error) {
      jobs.delete(store);
      throw error;
    } finally {
      answered.abort();
    }
  };
}

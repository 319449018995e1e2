import { DelayedError, type Job } from 'bullmq';
import { counted, describeDuration, describeRun } from '../../core/describe.ts';
import { type LatestRun, positionOfRun, readLatest } from './queued-jobs.ts';
import { PRIORITY, type SiteJob } from './job.ts';
import { Postponement } from './leases.ts';
import { afterEnding, type Ending } from './schedule.ts';
import { type TurnContext, takeTurn } from './turn.ts';

/** A site whose pages bring down each worker that reads them must not go round the fleet for ever. */
const MOST_FRUITLESS_STARTS = 8;
const FRUITLESS: Ending = {
  state: 'failed',
  message: `${counted(MOST_FRUITLESS_STARTS, 'worker')} in a row died on this site without storing a page. Try it with \`dredge harvest\`.`,
  mayPass: false,
};

export type JobContext = Omit<TurnContext, 'onStart'>;

/** PostgreSQL's JSON holds no NUL and no half of a character, and a message may quote a site. */
function storable(message: string | null): string | null {
  return message?.replace(/[\p{Cc}\p{Cs}]/gu, ' ') ?? null;
}

function afterPostponement(data: SiteJob, { message, seconds, host }: Postponement, turns: number): SiteJob {
  // A busy host is looked at again less and less often: a second later for each turn that the job has had.
  const wait = host?.busy ? Math.min(seconds, turns) : seconds;
  const otherHosts = [...new Set([...data.otherHosts, ...(host ? [host.name] : [])])];
  return { ...data, state: 'waiting', message, otherHosts, dueAt: Date.now() + Math.max(0, wait) * 1000 };
}

function describeEnding({ state, message, dueAt }: SiteJob, latest: LatestRun | undefined): string {
  const report = state === 'failed' ? null : latest?.report;
  const verdict = report ? describeRun(report) : 'Failed.';
  const next = dueAt && `Its next run is in ${describeDuration((dueAt - Date.now()) / 1000)}.`;
  return [state !== 'held' && verdict, message, next].filter(Boolean).join(' ');
}

/** Gives a site one turn, and says how its job then stands. */
async function afterTurn(job: Job<SiteJob>, context: JobContext): Promise<SiteJob> {
  const readRun = async (): Promise<LatestRun | undefined> => (await readLatest(context.sql, [job.name])).get(job.name);
  const { data } = job;
  const position = positionOfRun(await readRun());
  const { pages } = position;
  const starts = pages === data.unfinished.pages ? data.unfinished.starts : 0;
  const onStart = async (): Promise<void> => {
    await job.updateData({ ...data, state: 'waiting', message: null, unfinished: { starts: starts + 1, pages } });
    await job.changePriority({ priority: PRIORITY.begun });
    context.onNotice('Started.');
  };
  const end = starts < MOST_FRUITLESS_STARTS ? await takeTurn(data, position, { ...context, onStart }) : FRUITLESS;
  const survived = { ...data, unfinished: { starts: 0, pages } };
  if (end instanceof Postponement) {
    if (end.message !== data.message) context.onNotice(end.message);
    return afterPostponement(survived, end, job.attemptsStarted);
  }
  const latest = await readRun();
  const next = afterEnding(survived, end, positionOfRun(latest), Date.now());
  context.onNotice(describeEnding(next, latest));
  return next;
}

/** Gives a site its turn, notes in its job how that ended, and puts the job back for when it is next due. */
export async function processJob(job: Job<SiteJob>, token: string, context: JobContext): Promise<void> {
  // A job comes early if its last worker died between noting the end of a run and putting the job back.
  const isEarly = job.data.state !== 'waiting' && (job.data.dueAt ?? Infinity) > Date.now();
  const next = isEarly ? job.data : await afterTurn(job, context);
  // BullMQ lets anyone change a job's data, so a worker first makes sure that the job is still its own.
  if (await job.extendLock(token, context.leaseSeconds * 1000)) {
    await job.updateData({ ...next, message: storable(next.message) });
    if (next.dueAt === null) return;
    if (next.state !== 'waiting') await job.changePriority({ priority: PRIORITY.fresh });
    await job.moveToDelayed(Math.ceil(next.dueAt), token);
  }
  // Tells BullMQ to leave the job where it now is.
  throw new DelayedError();
}

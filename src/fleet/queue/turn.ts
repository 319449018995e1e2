import { createHash } from 'node:crypto';
import { ForbiddenError, InputError, messageOf } from '../../core/errors.ts';
import { withoutPasswords } from '../../core/secrets/addresses.ts';
import { harvest } from '../../harvest/library.ts';
import type { HarvestSettings } from '../../harvest/options.ts';
import type { Report } from '../../harvest/report.ts';
import { nextOpening, parseHours } from '../../net/pacer.ts';
import { StoreUnavailableError } from '../../store/postgres-server.ts';
import { hostKey } from '../host.ts';
import { makeFolders, outcomeOf } from '../sites.ts';
import type { Sql } from './connection.ts';
import { readHeaderFile } from './credentials.ts';
import type { Position, SiteJob } from './job.ts';
import { createLeases, Postponement, type Renew } from './leases.ts';
import type { Ending } from './schedule.ts';

/** How long to wait for a store that is away or full, or for a harvest that someone is running by hand. */
const STORE_WAIT_SECONDS = 5;
const CHECK_HOURS_EVERY_MS = 30_000;

/** What a worker lends to a site's turn. */
export interface TurnContext {
  store: string;
  sql: Sql;
  renew: Renew;
  leaseSeconds: number;
  /** Aborts with a Postponement when the worker stops, or has lost the job. */
  signal: AbortSignal;
  /** Called once the hosts are held, before anything is sent. */
  onStart: () => Promise<void>;
  onNotice: (message: string) => void;
}

/** The settings for what is left of the job's run, given how far earlier turns came. */
async function remainingSettings({ order, since, refresh }: SiteJob, position: Position): Promise<HarvestSettings> {
  const { settings, headerFile } = order;
  const spent = position.requests - (position.run === since.run ? since.requests : 0);
  return {
    ...settings,
    ...(headerFile && (await readHeaderFile(headerFile, settings.url))),
    refresh: refresh && position.run === since.run,
    maxRequests: settings.maxRequests && Math.max(1, settings.maxRequests - spent),
  };
}

/**
 * The store's address for one harvest. A worker that hangs keeps its connection open, and with it the harvest's lock,
 * so the connection is given a name by which the next worker can end it.
 */
async function takeOverStore({ store, sql }: TurnContext, name: string): Promise<string> {
  const connectionName = `dredge-${createHash('sha256').update(name).digest('hex').slice(0, 32)}`;
  await sql(
    `select pg_terminate_backend(pid) from pg_stat_activity
     where application_name = $1 and datname = current_database() and usename = current_user`,
    [connectionName],
  );
  return `${store}${store.includes('?') ? '&' : '?'}application_name=${connectionName}`;
}

/** Aborts outside a site's hours, so that it takes up no place in the worker while it waits. */
function watchHours(hours: string | undefined): { signal: AbortSignal; stop(): void } {
  const closed = new AbortController();
  const check = (): void => {
    const opening = hours && nextOpening(parseHours(hours), new Date());
    if (opening) closed.abort(new Postponement(`Waiting for its hours, ${hours}.`, (+opening - Date.now()) / 1000));
  };
  check();
  const timer = setInterval(check, CHECK_HOURS_EVERY_MS);
  return { signal: closed.signal, stop: () => clearInterval(timer) };
}

function endingOfError(error: unknown): Ending | Postponement {
  if (error instanceof Postponement) return error;
  if (error instanceof StoreUnavailableError) return new Postponement(error.message, STORE_WAIT_SECONDS);
  const mayPass = !(error instanceof InputError || error instanceof ForbiddenError);
  return { state: 'failed', message: withoutPasswords(messageOf(error)), mayPass };
}

function endingOfReport(report: Report): Ending {
  return { ...outcomeOf(report), mayPass: report.stopped?.reason === 'blocked' };
}

/** Takes a site's hosts, and harvests it from where the store stands until it ends or must give way. */
export async function takeTurn(job: SiteJob, position: Position, context: TurnContext): Promise<Ending | Postponement> {
  const { url, harvest: name, delay = 1, hours } = job.order.settings;
  const open = watchHours(hours);
  const leases = createLeases(context.sql, {
    harvest: name,
    seconds: context.leaseSeconds,
    renew: context.renew,
    delay,
    signal: AbortSignal.any([context.signal, open.signal]),
  });
  const { signal } = leases;
  let hasBegun = false;
  try {
    signal.throwIfAborted();
    // In one order everywhere, so that two sites that need the same two hosts do not each take one.
    for (const host of [...new Set([hostKey(url), ...job.otherHosts])].sort()) await leases.take(host);
    await context.onStart();
    hasBegun = true;
    const settings = await remainingSettings(job, position);
    await makeFolders(settings);
    const store = await takeOverStore(context, name);
    const { report } = await harvest({ ...settings, store, gate: leases, signal, onNotice: context.onNotice });
    if (report.stopped?.reason === 'signal') signal.throwIfAborted();
    return endingOfReport(report);
  } catch (error) {
    return endingOfError(signal.aborted ? signal.reason : error);
  } finally {
    open.stop();
    await leases.release(hasBegun && signal.aborted);
  }
}

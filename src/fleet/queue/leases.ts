import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HostGate } from '../../net/contract.ts';
import { hostKey } from '../host.ts';
import { QUEUE_SCHEMA, type Sql } from './connection.ts';

const EXTEND = `
  update ${QUEUE_SCHEMA}.hosts set free_at = now() + make_interval(secs => asked.seconds)
  from json_to_recordset($1) as asked (host text, holder text, seconds float)
  where hosts.host = asked.host and hosts.holder = asked.holder returning hosts.host, hosts.holder`;

/** Makes a host's lease last this many seconds from now. */
export interface Renewal {
  host: string;
  holder: string;
  seconds: number;
}

/** Gives whether the lease was still the holder's. Rejects where the server cannot be reached. */
export type Renew = (renewal: Renewal) => Promise<boolean>;

type Holding = Omit<Renewal, 'seconds'>;

/**
 * Sends all of a worker's renewals that have come in meanwhile as one statement. Each statement takes a turn of the
 * event loop, so a busy worker that sent one for each lease would fall behind and lose them all.
 */
export function createRenewer(sql: Sql): Renew {
  let gathering: { renewals: Map<string, Renewal>; renewed: Promise<Set<string>> } | null = null;
  let lastSent: Promise<unknown> = Promise.resolve();
  const keyOf = ({ host, holder }: Holding): string => `${host} ${holder}`;

  async function send(renewals: Map<string, Renewal>): Promise<Set<string>> {
    gathering = null;
    const rows = await sql<Holding>(EXTEND, [JSON.stringify([...renewals.values()])]);
    return new Set(rows.map(keyOf));
  }

  return async (renewal) => {
    if (!gathering) {
      const renewals = new Map<string, Renewal>();
      gathering = { renewals, renewed: lastSent.then(() => send(renewals)) };
      lastSent = gathering.renewed.catch(() => {});
    }
    gathering.renewals.set(keyOf(renewal), renewal);
    return (await gathering.renewed).has(keyOf(renewal));
  };
}

// A host is leased by a row with an end time. An advisory lock would not do: a restart of the server frees it at once,
// while its holder may still be fetching, and it cannot carry the host's rest over to the next holder.

const HOSTS = `${QUEUE_SCHEMA}.hosts`;
const RENEWALS_IN_A_LEASE = 5;
/** A holder sends nothing from this far into a lease that it has not renewed, well before another may take it. */
const TRUSTED_SHARE = 0.75;
/** A site may go on working at a request that was broken off, so it gets at least this many seconds. */
const REST_AFTER_BREAK = 2;
/** A rest that grows by more seconds than this is stored at once, in case the holder dies before the next renewal. */
const NOTABLE_REST = 1;
const LOOK_AGAIN_MS = 1000;

const TAKE = `
  insert into ${HOSTS} values ($1, $2, $3, now() + make_interval(secs => $4))
  on conflict (host) do update set holder = excluded.holder, harvest = excluded.harvest, free_at = excluded.free_at
  where hosts.free_at <= now() returning 1`;
const LOOK = `select harvest, extract(epoch from free_at - now())::float as seconds from ${HOSTS} where host = $1`;
const RELEASE = `
  update ${HOSTS} set holder = null, harvest = null, free_at = now() + make_interval(secs => $3)
  where host = $1 and holder = $2`;

/** Why a harvest must give way for now. */
export class Postponement extends Error {
  readonly seconds: number;
  /** The host that it waits for. One that is `busy` with another harvest may be free sooner. */
  readonly host?: { name: string; busy: boolean };

  constructor(message: string, seconds: number, host?: Postponement['host']) {
    super(message);
    this.seconds = seconds;
    this.host = host;
  }
}

/** One harvest's hold on its hosts. As a gate, it lets a request out only while the host's lease is sure to last. */
export interface Leases extends HostGate {
  /** The given signal, which also aborts with a Postponement once a host is found to be taken, or its lease may have been lost. */
  signal: AbortSignal;
  take(host: string): Promise<void>;
  /** Frees each host from the end of its rest. Where that fails, the lease runs out by itself. */
  release(brokenOff: boolean): Promise<void>;
}

export interface LeaseOptions {
  harvest: string;
  /** The length of a lease. */
  seconds: number;
  /** The rest that a host gets until a request says otherwise. */
  delay: number;
  renew: Renew;
  signal: AbortSignal;
}

interface Lease {
  /** On the clock of `performance.now()`, as is `restsUntil`. */
  trustedUntil: number;
  /** The seconds that the last request asked for. The stored end time covers them too. */
  rest: number;
  restsUntil: number;
}

export function createLeases(sql: Sql, options: LeaseOptions): Leases {
  const { harvest, seconds, delay } = options;
  const holder = randomUUID();
  const held = new Map<string, Lease>();
  const lost = new AbortController();
  const signal = AbortSignal.any([options.signal, lost.signal]);
  const trustFromNow = (): number => performance.now() + seconds * TRUSTED_SHARE * 1000;
  const lose = (host: string): void => lost.abort(new Postponement(`The hold on ${host} was lost.`, REST_AFTER_BREAK));

  async function renew(host: string, lease: Lease): Promise<void> {
    const trustedUntil = trustFromNow();
    const isOurs = await options.renew({ host, holder, seconds: seconds + lease.rest }).catch(() => null);
    if (isOurs) lease.trustedUntil = Math.max(lease.trustedUntil, trustedUntil);
    // A server that is away may be back before the trust runs out.
    else if (isOurs === false || performance.now() > lease.trustedUntil) lose(host);
  }

  const timer = setInterval(
    () => {
      for (const [host, lease] of held) void renew(host, lease);
    },
    (seconds * 1000) / RENEWALS_IN_A_LEASE,
  );

  async function take(host: string): Promise<void> {
    const trustedUntil = trustFromNow();
    if ((await sql(TAKE, [host, holder, harvest, seconds + delay])).length > 0) {
      held.set(host, { trustedUntil, rest: delay, restsUntil: 0 });
      return;
    }
    const [other] = await sql<{ harvest: string | null; seconds: number }>(LOOK, [host]);
    const wait = Math.max(0, other?.seconds ?? 0);
    // The lease of this harvest's last worker, or a short rest, is waited out here: the job would lose its place.
    const busy = Boolean(other?.harvest) && other?.harvest !== harvest;
    if (busy || wait > seconds + delay + NOTABLE_REST) {
      throw new Postponement(`Waiting for its turn at ${host}.`, wait, { name: host, busy });
    }
    await sleep(Math.min(wait * 1000, LOOK_AGAIN_MS), undefined, { signal });
    return take(host);
  }

  return {
    signal,
    take,
    async enter(url) {
      const host = hostKey(url);
      if (!held.has(host)) await take(host).catch((error: unknown) => lost.abort(error));
      // Renewals are late in a process that is overloaded or was suspended. Only the server knows who holds the host.
      const lease = held.get(host);
      while (lease && !signal.aborted && performance.now() > lease.trustedUntil) await renew(host, lease);
      signal.throwIfAborted();
    },
    leave(url, rest) {
      const lease = held.get(hostKey(url));
      if (!lease) return;
      const hasGrown = rest > lease.rest + NOTABLE_REST;
      Object.assign(lease, { rest, restsUntil: performance.now() + rest * 1000 });
      if (hasGrown) void renew(hostKey(url), lease);
    },
    async release(brokenOff) {
      clearInterval(timer);
      for (const [host, { restsUntil }] of held) {
        const rest = Math.max((restsUntil - performance.now()) / 1000, brokenOff ? REST_AFTER_BREAK : 0);
        await sql(RELEASE, [host, holder, rest]).catch(() => {});
      }
    },
  };
}

/** Makes the worker that runs a harvest give it up at its next renewal. Its hosts stay closed until the lease ends. */
export async function revokeLeases(sql: Sql, harvest: string): Promise<void> {
  await sql(`update ${HOSTS} set holder = null, harvest = null where harvest = $1`, [harvest]);
}

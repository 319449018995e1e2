import { setTimeout as sleep } from 'node:timers/promises';
import { DredgeError, InputError } from '../../core/errors.ts';
import { withoutPasswords } from '../../core/passwords.ts';
import { type QueueConnection, withQueue } from './connection.ts';
import { type Entry, readEntries } from './entries.ts';
import { jobIdOf } from './job.ts';
import { revokeLeases } from './leases.ts';

/** Longer than a dead worker keeps its jobs. */
const WITHDRAW_WITHIN_MS = 60_000;
const WITHDRAW_POLL_MS = 250;

/** Takes a site's job out of the queue, and stops the worker that has it. What is stored stays. */
export async function withdraw({ queue, sql }: QueueConnection, harvest: string): Promise<void> {
  const id = jobIdOf(harvest);
  const deadline = Date.now() + WITHDRAW_WITHIN_MS;
  while (!(await queue.remove(id)) && (await queue.getJob(id))) {
    if (Date.now() > deadline) throw new DredgeError(`The worker that runs ${harvest} does not let go of it. Stop it.`);
    await revokeLeases(sql, harvest);
    await sleep(WITHDRAW_POLL_MS);
  }
}

export function removeSites(store: string, sites: string[]): Promise<string[]> {
  return withQueue(store, { create: false }, async (connection) => {
    const entries = await readEntries(connection.sql);
    const names = new Set(sites.flatMap((site) => namesOf(site, entries)));
    await Promise.all([...names].map((name) => withdraw(connection, name)));
    return [...names];
  });
}

/** The queued harvests that have a name or an address. */
function namesOf(site: string, entries: Entry[]): string[] {
  const addresses = [site, `https://${site}`].map((text) => URL.parse(text)?.href);
  const found = entries.filter(({ harvest, job }) => harvest === site || addresses.includes(job.order.settings.url));
  if (found.length > 0) return found.map(({ harvest }) => harvest);
  throw new InputError(
    `The queue has no site "${withoutPasswords(site)}". \`dredge queue status\` lists those it has.`,
  );
}

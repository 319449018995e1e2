import { setTimeout as sleep } from 'node:timers/promises';
import { Interruption } from '../core/errors.ts';
import type { HostGate } from '../net/contract.ts';
import { MAX_WAIT_SECONDS } from '../net/limits.ts';
const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/;

/**
 * The name under which requests to an address take turns. A server is one server on any port, with or without `www.`.
 * On this machine, though, each port is taken for a server of its own.
 */
export function hostKey(address: string | URL): string {
  const { hostname, port, protocol } = new URL(address);
  const name = hostname.replace(/^www\.|\.$/g, '');
  return LOOPBACK.test(name) ? `localhost:${port || (protocol === 'https:' ? 443 : 80)}` : name;
}

interface Line {
  /** Gives the time from which the host may be asked again, once the last request in line has ended. */
  last: Promise<number>;
  /** Ends the request that is under way. */
  end?: (freeAt: number) => void;
}

/** Gives each host one request at a time from all the harvests of this process, with its rest in between. */
export function createLocalGate(signal?: AbortSignal): HostGate {
  const lines = new Map<string, Line>();

  async function waitUntil(freeAt: number, host: string): Promise<void> {
    if (freeAt - performance.now() > MAX_WAIT_SECONDS * 1000) {
      throw new Interruption('blocked', `${host} has asked for a long pause. Run the command again later.`);
    }
    while (performance.now() < freeAt) await sleep(freeAt - performance.now(), undefined, { signal });
  }

  return {
    async enter(url) {
      const line = lines.get(hostKey(url)) ?? { last: Promise.resolve(0) };
      lines.set(hostKey(url), line);
      const ahead = line.last;
      let end: (freeAt: number) => void = () => {};
      line.last = new Promise((resolve) => (end = resolve));
      const freeAt = await ahead;
      try {
        await waitUntil(freeAt, url.host);
      } catch (error) {
        end(freeAt);
        throw error;
      }
      line.end = end;
    },
    leave(url, restSeconds) {
      lines.get(hostKey(url))?.end?.(performance.now() + restSeconds * 1000);
    },
  };
}

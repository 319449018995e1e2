import { setTimeout as sleep } from 'node:timers/promises';
import { counted } from '../core/describe.ts';
import { InputError } from '../core/errors.ts';
import type { HarvestSettings } from '../index.ts';
import { definitionFor, leadsInside } from '../internal.ts';

/** What the user allows. It is set where the server is started, and no tool can change it. */
export interface Permissions {
  /** Seconds between requests. */
  delay: number;
  /** The requests that one site may be sent while the server runs. */
  maxRequests: number;
  contact?: string;
  /** The hosts whose terms of use the user has read and accepts. */
  acceptTerms: string[];
  /** Sites on a private network may be visited. */
  allowPrivate: boolean;
}

/** How one call may visit a site. */
export type Pass = Required<Pick<HarvestSettings, 'url' | 'delay' | 'maxRequests' | 'acceptTerms'>> &
  Pick<HarvestSettings, 'contact'>;

/** Lets a call visit a site. `work` reports the requests that it has sent so far to `count`, also if it then fails. */
export type VisitPermit = <Result>(
  address: string,
  work: (pass: Pass, count: (requests: number) => void) => Promise<Result>,
) => Promise<Result>;

/** Every visit asks for robots.txt and for a page. */
const LEAST_REQUESTS = 2;

interface Account {
  requests: number;
  busy: boolean;
  lastEndedAt: number;
}

/** Keeps to the user's pace and allowance across calls, so that many small calls get no more than one large one. */
export function createCallGate({ delay, maxRequests, contact, acceptTerms, allowPrivate }: Permissions): VisitPermit {
  const accounts = new Map<string, Account>();

  function admit(host: string): Account {
    const account = accounts.get(host) ?? { requests: 0, busy: false, lastEndedAt: 0 };
    if (account.busy) throw new InputError(`Another call is visiting ${host}. Wait for it to end.`);
    if (account.requests >= maxRequests) {
      throw new InputError(
        `${host} has had the ${counted(maxRequests, 'request')} that the user allows. Nothing is lost. ` +
          'Ask the user to start `dredge mcp` again, with a higher --max-requests.',
      );
    }
    accounts.set(host, account);
    return account;
  }

  return async (address, work) => {
    const { url } = await definitionFor({ url: address });
    const { hostname } = new URL(url);
    if (!allowPrivate && (await leadsInside(url))) {
      throw new InputError(`${hostname} is on a private network. Only the user can allow that, with --allow-private.`);
    }
    const account = admit(hostname.replace(/^www\.|\.$/g, ''));
    const allowed = maxRequests - account.requests;
    let sent = LEAST_REQUESTS;
    account.busy = true;
    try {
      await sleep(Math.max(0, account.lastEndedAt + 1000 * delay - Date.now()));
      const pass = { url, delay, contact, maxRequests: allowed, acceptTerms: acceptTerms.includes(hostname) };
      return await work(pass, (requests) => (sent = requests));
    } finally {
      Object.assign(account, { requests: account.requests + sent, busy: false, lastEndedAt: Date.now() });
    }
  };
}

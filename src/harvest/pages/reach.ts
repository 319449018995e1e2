import { lookup } from 'node:dns/promises';
import { isPrivateAddress } from '../../net/private-addresses.ts';
import { hostOf } from '../../net/site.ts';

const LOOPBACK = /^(?:127\.|::1$)/;

/** Whether an IP address is on a private network other than this machine itself. */
export function isInternalAddress(address: string): boolean {
  return isPrivateAddress(address) && !LOOPBACK.test(address);
}

/** Whether a web address leads to such a network. A name that cannot be resolved leads nowhere. */
export async function leadsInside(url: string): Promise<boolean> {
  const found = await lookup(hostOf(new URL(url)), { all: true }).catch(() => []);
  return found.some(({ address }) => isInternalAddress(address));
}

import dns, { type LookupAddress } from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { ForbiddenError } from '../core/errors.ts';
import { ownerOf } from './site.ts';

/** The ranges that IANA's special-purpose registries do not route to the public, and multicast. */
const PRIVATE_RANGES = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b:1::/48 fc00::/7 fe80::/9 ff00::/8`;

const privateAddresses = new BlockList();
for (const range of PRIVATE_RANGES.split(/\s+/)) {
  const [network = '', bits] = range.split('/');
  if (isIP(network) === 6) {
    privateAddresses.addSubnet(network, Number(bits), 'ipv6');
  } else {
    privateAddresses.addSubnet(network, Number(bits), 'ipv4');
    // A NAT64 gateway leads to the IPv4 address in the last 32 bits.
    privateAddresses.addSubnet(`64:ff9b::${network}`, 96 + Number(bits), 'ipv6');
  }
}

export function isPrivateAddress(address: string): boolean {
  return privateAddresses.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

/** Keeps a public site from leading into the user's own machine or network. */
export interface AddressGuard {
  /** Resolves a name for a socket, so that the address checked is the address used. */
  lookup: LookupFunction;
  /** Checks a host that `lookup` will not see: a number, or a name that a proxy resolves. */
  check(host: string): Promise<void>;
}

/** A private address is allowed only where the user's own site is private, and then only under that site's name. */
export function createAddressGuard(homeHost: string): AddressGuard {
  // Fixed by the first answer, so that a name cannot be pointed inwards later.
  let homeIsPrivate = isIP(homeHost) ? isPrivateAddress(homeHost) : undefined;

  function refusal(host: string, addresses: LookupAddress[]): ForbiddenError | null {
    const found = addresses.map(({ address }) => isPrivateAddress(address));
    if (host === homeHost) homeIsPrivate ??= found.length > 0 && !found.includes(false);
    if (!found.includes(true) || (homeIsPrivate && ownerOf(host) === ownerOf(homeHost))) return null;
    return new ForbiddenError(`The site leads to ${host}, which is on a private network. Dredge does not go there.`);
  }

  return {
    lookup(host, options, callback) {
      dns.lookup(host, { ...options, all: true }, (error, addresses) => {
        const problem = error ?? refusal(host, addresses);
        if (problem) callback(problem, []);
        else if (options.all) callback(null, addresses);
        else callback(null, addresses[0]?.address ?? '', addresses[0]?.family);
      });
    },
    async check(host) {
      // Behind a proxy, a name that this machine cannot resolve is usual.
      const addresses = isIP(host)
        ? [{ address: host, family: isIP(host) }]
        : await dns.promises.lookup(host, { all: true }).catch(() => []);
      const problem = refusal(host, addresses);
      if (problem) throw problem;
    },
  };
}

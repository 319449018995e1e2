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

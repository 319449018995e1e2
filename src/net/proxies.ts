import { BlockList, isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { InputError } from '../core/errors.ts';
import { hostOf, portOf } from './site.ts';

const PROXY_SCHEMES = /^(?:https?|socks|socks5h?):$/;

/** The proxy that an address is reached through, or null where it is reached directly. */
export type ProxyChooser = (url: URL) => URL | null;

function variable(name: string): string | undefined {
  return process.env[name] || process.env[name.toUpperCase()];
}

function proxyFor(scheme: string): URL | null {
  const value = variable(`${scheme}_proxy`) || variable('all_proxy');
  if (!value) return null;
  const proxy = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (proxy && PROXY_SCHEMES.test(proxy.protocol)) return proxy;
  throw new InputError('A proxy variable such as HTTPS_PROXY cannot be used. Write it as http://HOST:PORT.');
}

/** Reads `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy`, in either letter case. */
export function proxiesFromEnvironment(): ProxyChooser {
  const http = proxyFor('http');
  const https = proxyFor('https') ?? http;
  const exceptions = (variable('no_proxy') ?? '')
    .toLowerCase()
    .split(/[,\s]+/)
    .filter(Boolean)
    .map(parseException);
  return (url) => {
    const proxy = url.protocol === 'https:' ? https : http;
    return proxy && !exceptions.some((covers) => covers(url)) ? proxy : null;
  };
}

/** One entry of `no_proxy`: `*`, a domain with those under it, an address or a range, perhaps with a port. */
function parseException(entry: string): (url: URL) => boolean {
  if (entry === '*') return () => true;
  const [, place = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const [name = '', bits] = place.replace(/^\*?\.|[[\]]/g, '').split('/');
  const covers = isIP(name) ? inRange(name, bits) : (host: string) => `.${host}`.endsWith(`.${name}`);
  return (url) => (!port || Number(port) === portOf(url)) && covers(hostOf(url));
}

function inRange(network: string, bits: string | undefined): (host: string) => boolean {
  const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
  const most = isIP(network) === 6 ? 128 : 32;
  const range = new BlockList();
  range.addSubnet(network, /^\d+$/.test(bits ?? '') ? Math.min(Number(bits), most) : most, familyOf(network));
  return (host) => isIP(host) !== 0 && range.check(host, familyOf(host));
}

/** The header that logs in to a proxy, if its address holds a login. */
export function proxyLogin({ username, password }: URL): Record<string, string> {
  const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
  return username ? { 'proxy-authorization': `Basic ${login}` } : {};
}

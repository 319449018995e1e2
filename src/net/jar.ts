import { Cookie, CookieJar } from 'tough-cookie';
import type { CookieRecord } from './contract.ts';

/** The latest time that a `Date` holds, in milliseconds. Some cookie files count in smaller units than seconds. */
const END_OF_TIME = 8.64e15;

/** A site's cookies, kept by the rules that browsers follow. */
export interface Jar {
  /** The `Cookie` header for an address; empty where there is none. */
  headerFor(url: URL): string;
  /** Takes a `Set-Cookie` header, and gives the cookie if the rules accept it. */
  receive(header: string, url: URL): { name: string; value: string } | null;
  add(record: CookieRecord): void;
  all(): CookieRecord[];
}

export function createJar(): Jar {
  const jar = new CookieJar(undefined, { looseMode: true, allowSpecialUseDomain: true });
  let isEmpty = true;
  const put = (cookie: Cookie | string, url: string): Cookie | undefined => {
    isEmpty = false;
    return jar.setCookieSync(cookie, url, { ignoreError: true });
  };
  return {
    headerFor: (url) => (isEmpty ? '' : jar.getCookieStringSync(url.origin + url.pathname)),
    receive(header, url) {
      const cookie = put(header, url.href);
      return cookie ? { name: cookie.key, value: cookie.value } : null;
    },
    add({ name, value, domain, path, expires, secure, httpOnly }) {
      const host = domain.replace(/^\./, '');
      const cookie = new Cookie({ key: name, value, path, secure, httpOnly });
      if (host !== domain && /\.\D/.test(host)) cookie.domain = host;
      if (expires > 0) cookie.expires = new Date(Math.min(expires * 1000, END_OF_TIME));
      put(cookie, `https://${host}/`);
    },
    all() {
      const cookies = (jar.serializeSync()?.cookies ?? []).flatMap((saved) => Cookie.fromJSON(saved) ?? []);
      return cookies.filter((cookie) => expiryOf(cookie) > Date.now()).map(toRecord);
    },
  };
}

function expiryOf(cookie: Cookie): number {
  return cookie.expiryTime() ?? Infinity;
}

function toRecord(cookie: Cookie): CookieRecord {
  const expiry = expiryOf(cookie);
  return {
    name: cookie.key,
    value: cookie.value,
    domain: `${cookie.hostOnly ? '' : '.'}${cookie.domain}`,
    path: cookie.path ?? '/',
    expires: Number.isFinite(expiry) ? expiry / 1000 : -1,
    secure: cookie.secure,
    httpOnly: cookie.httpOnly,
  };
}

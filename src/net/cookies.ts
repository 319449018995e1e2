import { readFile } from 'node:fs/promises';
import { Cookie, CookieJar } from 'tough-cookie';
import { InputError, messageOf } from '../core/errors.ts';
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

/** curl's mark for a cookie that scripts may not read. Any other line that starts with `#` is a comment. */
const HTTP_ONLY = '#HttpOnly_';

/** Domain, subdomains, path, secure, expiry, name, value. Copying a file often turns its tabs into spaces. */
const COOKIE_LINE = /^(\S+)\s+(true|false)\s+(\S+)\s+(true|false)\s+(?:(-?[\d.]+)\s+)?(\S+)(?:\s+(.*))?$/i;

/** Reads a file in the Netscape cookies.txt format. */
export async function readCookieFile(path: string): Promise<CookieRecord[]> {
  const text = await readFile(path, 'utf8').catch((cause: unknown) => {
    throw new InputError(`Cannot read the cookie file ${path}: ${messageOf(cause)}`, { cause });
  });
  return text.split(/\r\n?|\n/).flatMap((untrimmed, index) => {
    const line = untrimmed.trim();
    const httpOnly = line.startsWith(HTTP_ONLY);
    if (line === '' || (line.startsWith('#') && !httpOnly)) return [];
    const cookie = parseLine(httpOnly ? line.slice(HTTP_ONLY.length) : line);
    if (cookie) return [{ ...cookie, httpOnly }];
    throw new InputError(
      `Line ${index + 1} of ${path} is not in the cookies.txt format (seven fields parted by tabs). ` +
        'Export the cookies in the Netscape format, or save them with "dredge login".',
    );
  });
}

function parseLine(line: string): Omit<CookieRecord, 'httpOnly'> | null {
  const match = COOKIE_LINE.exec(line);
  if (!match) return null;
  const [, domain = '', subdomains = '', path = '', secure = '', expires, name = '', value = ''] = match;
  const host = domain.replace(/^\./, '').replace(/:\d+$/, '').toLowerCase();
  return {
    name,
    value,
    domain: subdomains.toUpperCase() === 'TRUE' ? `.${host}` : host,
    path,
    expires: Number(expires) > 0 ? Number(expires) : -1,
    secure: secure.toUpperCase() === 'TRUE',
  };
}

/** The text of a cookies.txt file, which curl, wget and Python read too. */
export function formatCookieFile(cookies: CookieRecord[]): string {
  const flag = (value: boolean): string => (value ? 'TRUE' : 'FALSE');
  const lines = cookies.map(({ name, value, domain, path, expires, secure, httpOnly }) => {
    const expiry = Math.max(0, Math.round(expires));
    const fields = [domain, flag(domain.startsWith('.')), path, flag(secure), expiry, name, value];
    return (httpOnly ? HTTP_ONLY : '') + fields.join('\t');
  });
  return ['# Netscape HTTP Cookie File', ...lines, ''].join('\n');
}

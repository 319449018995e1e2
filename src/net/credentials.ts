import { unescape } from 'node:querystring';
import { InputError } from '../core/errors.ts';
import type { HttpResponse } from '../core/http.ts';
import { isBlanked, keysIn } from '../core/secrets/addresses.ts';
import type { CookieRecord, SessionOptions } from './contract.ts';
import { createJar, readCookieFile } from './cookies.ts';
import { ACCEPT_ENCODING } from './decompress.ts';
import { parseCookies, parseHeaders, userAgent } from './headers.ts';
import {
  createKeyRestorer,
  createSecrets,
  type Secrets,
  withoutScheme,
  withoutSecretHeaders,
} from '../core/secrets/secrets.ts';
import { isCookieFor, isSameSite, mayHaveCredentials } from './site.ts';
import type { Hop, Reply } from './transport.ts';

const ACCEPT = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';

/** Who Dredge is to a site: its User-Agent, its cookies, and the user's login. */
export interface Credentials {
  /** The hop's own headers, with those that its address may have. */
  headersFor(hop: Hop): Record<string, string>;
  /** The hop with the keys of the user's address put back where they were blanked, if it may have them. */
  withKeys(hop: Hop): Hop;
  /** The hop as it may be kept: without the user's headers and cookies, and with any other secret blanked. */
  withoutSecrets(hop: Hop): NonNullable<HttpResponse['request']>;
  receive(hop: Hop, reply: Reply): void;
  cookies(): CookieRecord[];
  adopt(cookies: CookieRecord[]): void;
  secrets: Secrets;
  isLoggedIn: boolean;
}

export async function createCredentials(home: URL, options: SessionOptions): Promise<Credentials> {
  const jar = createJar();
  refuseBlankedKey(home);
  const secrets = createSecrets(home.href);
  const restoreKeys = createKeyRestorer(home.href);
  const common = { 'user-agent': userAgent(options.contact), accept: ACCEPT, 'accept-encoding': ACCEPT_ENCODING };
  const headers = [...loginInAddress(home, secrets), ...parseHeaders(options.headers ?? [])];
  const own = Object.fromEntries(headers.filter(([name]) => name !== 'cookie'));
  for (const [name, value] of Object.entries(own)) secrets.addGiven(name, withoutScheme(value));

  const typed = [...(options.cookies ?? []), ...headers.flatMap(([name, value]) => (name === 'cookie' ? value : []))];
  const saved = options.cookieFile ? await savedCookies(home, options.cookieFile) : [];
  for (const cookie of [...saved, ...typed.flatMap((text) => typedCookies(home, text))]) {
    jar.add({ ...cookie, name: asBytes(cookie.name), value: asBytes(cookie.value) });
    secrets.addGivenCookie(cookie.name, cookie.value);
  }

  return {
    headersFor({ url, headers: requested, isAnonymous }) {
      if (isAnonymous) return { ...common, ...requested };
      const all: Record<string, string> = { ...common, ...requested, ...(mayHaveCredentials(home, url) && own) };
      if (!isSameSite(home, url)) return forOtherSite(all, secrets);
      const cookie = jar.headerFor(url);
      return cookie ? { ...all, cookie } : all;
    },
    withoutSecrets({ method, url, headers: requested, body }) {
      const kept = Object.entries(withoutSecretHeaders({ ...common, ...requested })).filter(
        ([name]) => name !== 'cookie',
      );
      return {
        method,
        url: secrets.redact(url.origin + url.pathname + url.search),
        headers: Object.fromEntries(kept.map(([name, value]) => [name, secrets.redact(value)])),
        ...(body && { body: Buffer.from(secrets.redactBytes(body)).toString('latin1') }),
      };
    },
    withKeys(hop) {
      if (!restoreKeys || !mayHaveCredentials(home, hop.url)) return hop;
      const { origin, href } = hop.url;
      const body = hop.body && Buffer.from(restoreKeys(Buffer.from(hop.body).toString('latin1')), 'latin1');
      const restored = Object.fromEntries(Object.entries(hop.headers).map(([name, text]) => [name, restoreKeys(text)]));
      return { ...hop, url: new URL(origin + restoreKeys(href.slice(origin.length))), headers: restored, body };
    },
    receive({ url, body }, { setCookies, headers: received, body: answer }) {
      secrets.observe(answer);
      for (const [name, value] of Object.entries(received)) secrets.addHeader(name, value);
      if (!isSameSite(home, url)) return;
      const asked = (): string => `${url.href} ${new TextDecoder().decode(body)}`;
      for (const header of setCookies) {
        const cookie = jar.receive(header, url);
        if (cookie) secrets.addReceived(cookie.name, cookie.value, asked);
      }
    },
    cookies: () => jar.all(),
    adopt(cookies) {
      for (const cookie of cookies.filter((candidate) => isCookieFor(home, candidate.domain))) {
        jar.add(cookie);
        secrets.addReceived(cookie.name, cookie.value, () => '');
      }
    },
    secrets,
    isLoggedIn:
      saved.length + typed.length + keysIn(home.href).length > 0 ||
      Object.keys(own).some((name) => !/^(?:accept|user-agent|referer)/.test(name)),
  };
}

/** A script may copy a cookie into a header, and a referrer may hold a session. Another site gets neither. */
function forOtherSite(headers: Record<string, string>, secrets: Secrets): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).filter(([, value]) => !secrets.holdsCredential(value)));
}

/** An address copied from a store or a report has no key left in it, and the site would only say that it is wrong. */
function refuseBlankedKey(home: URL): void {
  const blanked = keysIn(home.href).find(({ value }) => isBlanked(value));
  if (!blanked) return;
  throw new InputError(
    `The "${blanked.name}" in this address is blanked out, since Dredge stores no keys. ` +
      'Run "dredge harvest" with the whole address, key included.',
  );
}

/** The jar holds bytes, as they stand in a header, and a browser sends text as UTF-8. */
function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}

/** The header for `https://name:password@host/`. */
function loginInAddress({ username, password }: URL, secrets: Secrets): [string, string][] {
  if (!username && !password) return [];
  secrets.addGiven('password', password);
  return [['authorization', `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`]];
}

/** Typed cookies say nothing of their scope, so they get the narrowest that works: one host, with or without `www.`. */
function typedCookies(home: URL, text: string): CookieRecord[] {
  const bare = home.hostname.replace(/^www\./, '');
  const domains = /\.\D/.test(bare) ? [bare, `www.${bare}`] : [home.hostname];
  const scope = { path: '/', expires: -1, secure: home.protocol === 'https:', httpOnly: false };
  return parseCookies(text).flatMap(([name, value]) => domains.map((domain) => ({ name, value, domain, ...scope })));
}

/** A browser's export holds the cookies of every site. Only this site's are kept. */
async function savedCookies(home: URL, path: string): Promise<CookieRecord[]> {
  const own = (await readCookieFile(path)).filter((cookie) => isCookieFor(home, cookie.domain));
  const live = own.filter(({ expires }) => expires < 0 || expires * 1000 > Date.now());
  if (live.length > 0) return live;
  const problem = own.length > 0 ? 'only expired cookies' : 'no cookies';
  throw new InputError(
    `${path} holds ${problem} for ${home.hostname}. Log in and save them again, as "dredge login" does.`,
  );
}

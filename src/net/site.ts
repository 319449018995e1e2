import { isIP } from 'node:net';
import { getPublicSuffix } from 'tough-cookie';
import { LOGIN_IN_ADDRESS, LOGOUT_IN_ADDRESS } from '../core/words/addresses.ts';
import { anyOf, containing } from '../core/words/match.ts';

const LOGOUT = new RegExp(`(?:^|user|account|auth|saml|sso|do)${anyOf(LOGOUT_IN_ADDRESS)}(?:action|user|page)?$`, 'i');
const LOGIN = containing(LOGIN_IN_ADDRESS);

/** Parameters that say what a script is to do. In any other, "logout" may be a word that is searched for. */
const COMMAND_PARAMETER =
  /^(?:action|act|do|op|cmd|command|mode|task|page|view|event|func|function|method|route|r|title)$/i;

/** A host name without the brackets of an IPv6 address. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}

/** The domain that a host's owner registered, such as `example.co.uk`; for a bare name or number, the host itself. */
export function ownerOf(host: string): string {
  if (isIP(host)) return host;
  return getPublicSuffix(host, { allowSpecialUseDomain: true, ignoreError: true }) ?? host;
}

/** One site is one registered domain. Another port is another application, and so another site. */
export function isSameSite(home: URL, url: URL): boolean {
  if (url.origin === home.origin) return true;
  return isWebAddress(url) && url.port === home.port && ownerOf(hostOf(url)) === ownerOf(hostOf(home));
}

/** What the user gave for one address goes to that host, with or without `www.`, and never from HTTPS to HTTP. */
export function mayHaveCredentials(home: URL, url: URL): boolean {
  if (url.origin === home.origin) return true;
  const bare = (address: URL): string => address.host.replace(/^www\./, '');
  return bare(url) === bare(home) && (url.protocol === 'https:' || home.protocol === 'http:');
}

/** Whether a cookie's domain is that of some host of the site. */
export function isCookieFor(home: URL, domain: string): boolean {
  return ownerOf(domain.replace(/^\.|^\[|\]$/g, '')) === ownerOf(hostOf(home));
}

export function isWebAddress(url: URL): boolean {
  return url.protocol === 'http:' || url.protocol === 'https:';
}

/** Whether asking for an address is likely to end the user's login. */
export function logsOut(url: URL): boolean {
  const commands = [...url.searchParams].map(([name, value]) => (COMMAND_PARAMETER.test(name) ? value : name));
  const words = [url.pathname, ...commands].flatMap((text) => text.split(/[/.:;]|%3A/i));
  return words.some((word) => LOGOUT.test(word.replace(/[-_]/g, '')));
}

/** Whether an address looks like that of a login service. */
export function logsIn(url: URL): boolean {
  return LOGIN.test(url.hostname + url.pathname);
}

/** An address for a message: without its query and path parameters, which may hold a token. */
export function describeAddress(url: URL): string {
  return isWebAddress(url) ? url.origin + url.pathname.replace(/;[^/]*/g, '') : `a ${url.protocol} address`;
}

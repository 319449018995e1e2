import { ForbiddenError, Interruption, LostError } from '../core/errors.ts';
import { describeAddress, isSameSite, isWebAddress, logsIn, logsOut } from './site.ts';
import type { Hop, Reply } from './transport.ts';

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const REPEATS_REQUEST = new Set([307, 308]);

/** The request that a browser would make next, or null where the reply is no redirect. */
export function redirectOf(hop: Hop, { status, headers: { location } }: Reply): Hop | null {
  if (!REDIRECTS.has(status) || !location) return null;
  // Header bytes arrive as Latin-1. Escaping them one by one gives the server back what it sent.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const url = URL.parse(escaped, hop.url.href);
  if (!url) throw new LostError(`${describeAddress(hop.url)} redirects to something that is no address.`);
  url.username = url.password = '';
  url.hash ||= hop.url.hash;
  const headers = { ...hop.headers };
  if (url.origin !== hop.url.origin) delete headers.authorization;
  if (REPEATS_REQUEST.has(status)) return { ...hop, url, headers };
  delete headers['content-type'];
  delete headers.origin;
  return { method: 'GET', url, headers };
}

/** Throws unless the safety rules allow a redirect. */
export function checkRedirect(home: URL, from: URL, to: URL, mayLeaveSite: boolean): void {
  const move = `${describeAddress(from)} redirects to ${describeAddress(to)}`;
  if (!isWebAddress(to)) throw new ForbiddenError(`${move}, which Dredge does not follow.`);
  if (logsOut(to)) throw new ForbiddenError(`${move}, which would log you out. Dredge does not follow it.`);
  if (mayLeaveSite || isSameSite(home, to)) return;
  if (logsIn(to)) {
    throw new Interruption(
      'login',
      `${move}, which asks for a login. Log in with "dredge login", then run the command again.`,
    );
  }
  throw new ForbiddenError(`${move}, which is another site. If that is the one you want, give its address instead.`);
}

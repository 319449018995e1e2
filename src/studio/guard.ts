import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';

const APP_POLICY =
  "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** A stored page may style itself, and nothing more. The app reaches into it, so it keeps its origin. */
export const STORED_PAGE_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; " +
  "frame-ancestors 'self'; sandbox allow-same-origin";

/** Any port passes, so that a tunnel works. Another name is a site that has pointed its DNS at this machine. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/;

function isToken(given: string, token: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(token)];
  return left.length === right.length && timingSafeEqual(left, right);
}

/**
 * Lets only the studio's own page through. The token is the first step of every path and not a cookie, because a
 * browser would hand a cookie to every other server on this machine.
 */
export function guard(token: string): MiddlewareHandler {
  return async (context, next) => {
    const { host = '', origin } = context.req.header();
    if (!OWN_HOST.test(host)) return context.text('The studio answers only at 127.0.0.1 and localhost.', 403);
    if (origin !== undefined && origin !== `http://${host}`) {
      return context.text('The studio takes no requests from other sites.', 403);
    }
    if (!isToken(context.req.path.split('/')[1] ?? '', token)) {
      return context.text('Open the whole address that `dredge studio` printed. It is new at every start.', 403);
    }
    await next();
    if (!context.res.headers.has('content-security-policy')) context.header('content-security-policy', APP_POLICY);
    context.header('referrer-policy', 'same-origin');
    context.header('x-content-type-options', 'nosniff');
    context.header('cache-control', 'no-store');
  };
}

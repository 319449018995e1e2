import { DredgeError, ForbiddenError, InputError, Interruption, LimitError } from '../core/errors.ts';
import type { HttpRequest, HttpResponse } from '../core/http.ts';
import { createTrust } from './certificates.ts';
import type { HostGate, SendOptions, Session, SessionOptions } from './contract.ts';
import { createCredentials } from './credentials.ts';
import { userAgent } from './headers.ts';
import { MAX_REDIRECTS } from './limits.ts';
import { createPacer, parseHours } from './pacer.ts';
import { checkRedirect, redirectOf } from './redirects.ts';
import { createRetryingSender } from './retrying-sender.ts';
import { fetchRobots, type Robots } from './robots.ts';
import type { Secrets } from '../core/secrets/secrets.ts';
import { describeAddress, isSameSite, isWebAddress, logsOut } from './site.ts';
import { createTransport, type Hop } from './transport.ts';

const DEFAULT_DELAY = 1;
/** RFC 9309 lets a copy of robots.txt be used for a day. */
const ROBOTS_LIFETIME_MS = 24 * 60 * 60 * 1000;

export async function openSession(options: SessionOptions): Promise<Session> {
  const { delay = DEFAULT_DELAY, maxRequests = Infinity, onNotice = () => {}, onRequest } = options;
  const home = URL.parse(options.url);
  if (!home || !isWebAddress(home)) throw new InputError('The address must start with http:// or https://.');
  const hours = options.hours === undefined ? null : parseHours(options.hours);
  const credentials = await createCredentials(home, options);
  const closing = new AbortController();
  const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
  const pacer = createPacer({ delay, hours, signal, onNotice });
  const trust = createTrust();
  const transport = createTransport(home, trust, signal);
  const gateFor = (url: URL): HostGate | undefined =>
    options.gate && isSameSite(home, url) ? options.gate : undefined;
  const sender = createRetryingSender({
    transport,
    trust,
    pacer,
    credentials,
    gateFor,
    maxRequests,
    signal,
    onNotice,
    onRequest,
  });
  const robotsByOrigin = new Map<string, { robots: Robots; expires: number }>();
  /** Addresses whose answer was past a limit. Asking again would cost as much, and end the same way. */
  const pastLimits = new Map<string, LimitError>();
  let lastInLine: Promise<unknown> = Promise.resolve();

  function throwIfStopped(): void {
    if (signal.aborted) throw new Interruption('signal', 'Stopped. Run the command again to go on.');
  }

  async function checkRobots(url: URL): Promise<void> {
    let known = robotsByOrigin.get(url.origin);
    if (!known || known.expires < Date.now()) {
      known = {
        robots: await fetchRobots((hop) => sender.send(hop, false), url.origin),
        expires: Date.now() + ROBOTS_LIFETIME_MS,
      };
      robotsByOrigin.set(url.origin, known);
      const { crawlDelay } = known.robots;
      if (crawlDelay > pacer.delay)
        onNotice(`The robots.txt of ${url.host} asks for ${crawlDelay} s between requests.`);
      pacer.raiseDelay(crawlDelay);
    }
    if (known.robots.allows(url)) return;
    throw new ForbiddenError(
      `The site's robots.txt forbids ${describeAddress(url)}, and Dredge obeys it. ` +
        "Ask the site's owner for the data, or to allow the user agent Dredge.",
    );
  }

  const follow = async (request: HttpRequest, { need, manualRedirects }: SendOptions): Promise<HttpResponse> => {
    let hop = credentials.withKeys(firstHop(home, request, need !== undefined));
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!isSameSite(home, hop.url)) checkHoldsNoSecret(hop, credentials.secrets);
      // A library on another site's servers is there for pages to load. All else is subject to robots.txt.
      if (need !== 'asset' || isSameSite(home, hop.url)) await checkRobots(hop.url);
      const reply = await sender.send(hop, need === 'asset');
      const next = redirectOf(hop, reply);
      if (next) checkRedirect(home, hop.url, next.url, need !== undefined);
      if (!next || manualRedirects) {
        return {
          url: hop.url.href,
          redirected: redirects > 0,
          status: reply.status,
          request: credentials.withoutSecrets(hop),
          headers: reply.headers,
          body: reply.body,
        };
      }
      hop = next;
    }
    throw new LimitError(`${describeAddress(new URL(request.url))} redirects more than ${MAX_REDIRECTS} times.`);
  };

  return {
    send(request, sendOptions = {}) {
      const refusal = request.method === 'GET' && pastLimits.get(request.url);
      if (refusal) return Promise.reject(refusal);
      const response = lastInLine
        .then(() => follow(request, sendOptions))
        .catch((error: unknown) => {
          throwIfStopped();
          if (error instanceof LimitError && request.method === 'GET') pastLimits.set(request.url, error);
          // A message may quote where the site leads, and so a credential that the site has put there.
          if (error instanceof DredgeError) error.message = credentials.secrets.redact(error.message);
          throw error;
        });
      lastInLine = response.catch(() => {});
      return response;
    },
    throwIfStopped,
    isLoggedIn: credentials.isLoggedIn,
    isOnSite: (url) => URL.canParse(url) && isSameSite(home, new URL(url)),
    sitemaps: (url) => robotsByOrigin.get(URL.parse(url)?.origin ?? '')?.robots.sitemaps ?? [],
    manners: () => ({
      userAgent: userAgent(options.contact),
      contact: options.contact ?? null,
      delay: pacer.delay,
      robots: [...robotsByOrigin].map(([origin, { robots }]) => `${origin}/robots.txt ${robots.summary}.`),
    }),
    cookies: () => credentials.cookies(),
    adoptCookies: (cookies) => credentials.adopt(cookies),
    get requests() {
      return sender.requests;
    },
    get pace() {
      return pacer.pace;
    },
    redact: (text) => credentials.secrets.redact(text),
    redactBytes: (bytes) => credentials.secrets.redactBytes(bytes),
    async close() {
      closing.abort();
    },
  };
}

function firstHop(home: URL, { method, url: address, headers = {}, body }: HttpRequest, byScript: boolean): Hop {
  const url = URL.parse(address);
  if (!url || !isWebAddress(url)) throw new ForbiddenError('Dredge follows only http:// and https:// addresses.');
  if (!byScript && !isSameSite(home, url)) {
    throw new ForbiddenError(
      `${describeAddress(url)} is not on ${home.host}, and Dredge stays on the site that you named. ` +
        'If that is the one you want, give its address instead.',
    );
  }
  if (byScript && logsOut(url)) throw new ForbiddenError(`${describeAddress(url)} would log you out.`);
  url.username = url.password = '';
  return { method, url, headers, body };
}

/** A script can read the cookies that the user typed, and must not pass them on. */
function checkHoldsNoSecret({ url, body }: Hop, secrets: Secrets): void {
  const sent = url.href + new TextDecoder().decode(body);
  if (secrets.holdsCredential(sent))
    throw new ForbiddenError(`The page tried to send a cookie or credential to ${url.host}.`);
}

import type { X509Certificate } from 'node:crypto';
import { counted } from '../core/describe.ts';
import { DredgeError, ForbiddenError, Interruption, LostError, messageOf } from '../core/errors.ts';
import type { SentRequest } from '../core/http.ts';
import { CertificateError, issuerAddressOf, type Trust } from './certificates.ts';
import type { HostGate } from './contract.ts';
import type { Credentials } from './credentials.ts';
import { backoff, type Failure, failureOfError, failureOfStatus, retryAfter } from './failures.ts';
import { MAX_CERTIFICATE_BYTES, MAX_CERTIFICATE_REQUESTS, MAX_WAIT_SECONDS } from './limits.ts';
import type { Pacer } from './pacer.ts';
import { redirectOf } from './redirects.ts';
import { describeAddress } from './site.ts';
import type { Hop, Reply, Transport } from './transport.ts';

/** So many different requests lost in a row mean that the site is down, and not just one of its pages. */
const MAX_LOST_IN_A_ROW = 4;
/** The same for status 500, which a run of odd queries can bring from a healthy site. */
const MAX_ERRORS_IN_A_ROW = 25;
/** A mistyped address should be reported soon, and a page can often do without one of its assets. */
const FEW_ATTEMPTS = 3;
/** Shorter waits are not worth a line on the screen. */
const NOTICEABLE_SECONDS = 1;

/** Sends one hop: in its turn, within the budget, with its cookies, and again while a failure may pass. */
export interface RetryingSender {
  send(hop: Hop, isAsset: boolean): Promise<Reply>;
  readonly requests: number;
}

export interface SenderOptions {
  transport: Transport;
  trust: Trust;
  pacer: Pacer;
  credentials: Credentials;
  /** The gate that an address is behind, if any. */
  gateFor: (url: URL) => HostGate | undefined;
  maxRequests: number;
  signal: AbortSignal;
  onNotice: (message: string) => void;
  onRequest: ((request: SentRequest) => void) | undefined;
}

type Attempt = { reply: Reply; failure: Failure | null } | { reply: null; failure: Failure; error: unknown };

export function createRetryingSender(options: SenderOptions): RetryingSender {
  const { transport, trust, pacer, credentials, gateFor, maxRequests, signal, onNotice, onRequest } = options;
  let requests = 0;
  const answeringOrigins = new Set<string>();
  const failedInARow = new Set<string>();

  async function attempt(hop: Hop, isAsset: boolean): Promise<Attempt> {
    signal.throwIfAborted();
    if (requests >= maxRequests) {
      throw new Interruption(
        'budget',
        `The limit of ${maxRequests} requests is reached. Run the command again to go on.`,
      );
    }
    await pacer.wait(isAsset);
    const gate = gateFor(hop.url);
    await gate?.enter(hop.url);
    requests++;
    const started = performance.now();
    const time = new Date().toISOString();
    let reply: Reply | null = null;
    let cause: string | null = null;
    try {
      reply = await transport.exchange({ ...hop, headers: credentials.headersFor(hop) });
      if (!hop.isAnonymous) {
        answeringOrigins.add(hop.url.origin);
        credentials.receive(hop, reply);
      }
      return { reply, failure: failureOfStatus(reply.status) };
    } catch (error) {
      // The address was refused before a connection was opened.
      if (error instanceof ForbiddenError) requests--;
      else cause = signal.aborted ? 'the run was stopped' : messageOf(error);
      if (error instanceof DredgeError || signal.aborted) throw error;
      const failure = failureOfError(error);
      cause = failure.cause;
      return { reply: null, failure, error };
    } finally {
      const seconds = (performance.now() - started) / 1000;
      if (!isAsset) pacer.record(seconds, reply?.status === 429 || reply?.status === 503);
      const asked = reply && failureOfStatus(reply.status) ? retryAfter(reply.headers) : 0;
      gate?.leave(hop.url, Math.max(isAsset ? 0 : pacer.pause, asked));
      if (reply || cause !== null) onRequest?.({ time, ...describeExchange(hop, reply, cause), seconds });
    }
  }

  /** Many servers leave out an intermediate certificate, because browsers fetch it from where the site's own says. */
  async function attemptWithIssuers(hop: Hop, isAsset: boolean): Promise<Attempt> {
    const lastRequest = requests + MAX_CERTIFICATE_REQUESTS;
    for (;;) {
      const tried = await attempt(hop, isAsset);
      const orphan = !tried.reply && tried.error instanceof CertificateError && tried.error.orphan;
      if (!orphan || !(await fetchIssuer(orphan, lastRequest))) return tried;
    }
  }

  async function fetchIssuer(orphan: X509Certificate, lastRequest: number): Promise<boolean> {
    const manner = { headers: { accept: '*/*' }, maxBytes: MAX_CERTIFICATE_BYTES, isAnonymous: true };
    try {
      for (let url = issuerAddressOf(orphan); url?.protocol === 'http:' && requests < lastRequest; ) {
        const hop: Hop = { method: 'GET', url, ...manner };
        const { reply } = await attempt(hop, true);
        if (reply?.status === 200) return trust.addIssuer(orphan, reply.body);
        url = (reply && redirectOf(hop, reply)?.url) ?? null;
      }
    } catch (error) {
      // At a private address or past the limit, the issuer cannot be had, and the site's failure is what to report.
      if (error instanceof Interruption || !(error instanceof DredgeError)) throw error;
    }
    return false;
  }

  function describeExchange(
    hop: Hop,
    reply: Reply | null,
    cause: string | null,
  ): Omit<SentRequest, 'time' | 'seconds'> {
    const { secrets } = credentials;
    return {
      method: hop.method,
      url: secrets.redact(hop.url.origin + hop.url.pathname + hop.url.search),
      body: hop.body ? secrets.redactBytes(hop.body) : null,
      contentType: hop.headers['content-type'] ?? null,
      status: reply?.status ?? null,
      failure: cause === null ? null : secrets.redact(cause),
      bytes: reply?.body.length ?? 0,
    };
  }

  /** Holds the next request back for as long as the site asks, and for at least the given time. */
  function holdBack(hop: Hop, { reply, failure }: Attempt, atLeast: number): void {
    const seconds = Math.max(atLeast, reply ? retryAfter(reply.headers) : 0);
    if (seconds > MAX_WAIT_SECONDS) {
      const minutes = Math.ceil(seconds / 60);
      throw new Interruption(
        'blocked',
        `${hop.url.host} asks for a pause of ${minutes} minutes. Run the command again then.`,
      );
    }
    if (seconds >= NOTICEABLE_SECONDS)
      onNotice(`Waiting ${Math.round(seconds)} s for ${hop.url.host}: ${failure?.cause}.`);
    pacer.hold(seconds);
  }

  /** Tells one lost page from a site that is down or has had enough. */
  function checkSiteIsUp({ url, body }: Hop, status: number | undefined, failure: Failure): void {
    const { cause, advice = 'Check the address and your connection.' } = failure;
    if (answeringOrigins.size === 0) throw new DredgeError(`Cannot reach ${url.host}: ${cause}. ${advice}`);
    if (!answeringOrigins.has(url.origin)) return;
    failedInARow.add(`${url.href} ${Buffer.from(body ?? []).toString('latin1')}`);
    if (status !== 429 && failedInARow.size < (status === 500 ? MAX_ERRORS_IN_A_ROW : MAX_LOST_IN_A_ROW)) return;
    const when = status === 429 ? 'later, with a longer --delay' : 'later';
    throw new Interruption('blocked', `${url.host} keeps failing: ${cause}. Run the command again ${when}.`);
  }

  return {
    async send(hop, isAsset) {
      for (let attempts = 1; ; attempts++) {
        const tried = await attemptWithIssuers(hop, isAsset);
        if (!tried.failure) {
          failedInARow.clear();
          return tried.reply as Reply;
        }
        const { reply, failure } = tried;
        const isWorthPatience = answeringOrigins.has(hop.url.origin) && !isAsset;
        const isLast = attempts >= (isWorthPatience ? failure.attempts : Math.min(failure.attempts, FEW_ATTEMPTS));
        holdBack(hop, tried, isLast ? 0 : backoff(attempts, pacer.delay));
        if (!isLast) continue;
        if (!isAsset) checkSiteIsUp(hop, reply?.status, failure);
        if (reply) return reply;
        const lost = `No answer from ${describeAddress(hop.url)} in ${counted(attempts, 'attempt')}: ${failure.cause}.`;
        throw new LostError([lost, failure.advice ?? []].flat().join(' '));
      }
    },
    get requests() {
      return requests;
    },
  };
}

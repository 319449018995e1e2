import type { CDPSession, Dialog } from 'playwright-core';
import { ForbiddenError, Interruption, LimitError, LostError, messageOf } from '../../core/errors.ts';
import { type Exchange, type HttpRequest, type HttpResponse, PAST_THE_END } from '../../core/http.ts';
import type { Session } from '../../net/index.ts';
import type { ResponseCache } from './response-cache.ts';
import type { CookieSync } from './cookie-sync.ts';
import { type HeldRequest, httpRequestOf, objectionTo, type RequestRole, requestRoleOf } from './request-rules.ts';

/** What one action may set off. A large application loads a few hundred files; a page that polls never stops. */
const MAX_REQUESTS = 500;
/** How often one action may ask for one address, time stamps aside: enough to wait for a slow search by polling. */
const MAX_REPEATS = 20;

/** Stands in for every picture, so that pages which wait for theirs go on. */
const BLANK_IMAGE = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"/>');

/** What a page asked for since the last action began. */
export interface Traffic {
  /** The answers to its scripts, and the scripts themselves, which may hold data. */
  exchanges: Exchange[];
  /** The status of the last page that it went to. */
  status: number | null;
  /** A request that failed, so that what the page shows may not be the site's answer. */
  failure: string | null;
  /** A request that robots.txt or the site refused. Pages make such requests on the side, so it may mean nothing. */
  refusal: { message: string; status?: number } | null;
}

/** Whether the page may go to another address of the site during a trial, as a link would. */
export type Trial = 'must stay' | 'may leave';

/** The browser's only way out: every request that it makes is sent by the session, or not at all. */
export interface Gate {
  /** Lets requests through, and starts a new account of them. */
  open(): Traffic;
  /** While a control of unknown use is on trial, the page may not confirm anything, or post to a new address. */
  setTrial(trial: Trial | null): void;
  /** Holds requests back, so that a page that polls costs nothing between actions. */
  shut(): void;
  /** Resolves once no request is under way, with the number made so far. Throws if the run must stop. */
  idle(): Promise<number>;
  /** Answers a page's `alert`, `confirm` or `prompt`: with OK, unless it asks for text, a change or consent not given. */
  answerDialog(dialog: Dialog, acceptTerms: boolean): Promise<void>;
}

export interface GateOptions {
  /** Of the whole browser: unlike a page's routes, it sees redirects, workers and service workers. */
  devtools: CDPSession;
  session: Session;
  cookies: CookieSync;
  cache: ResponseCache;
  startUrl: string;
}

type Answer = Pick<HttpResponse, 'status' | 'headers' | 'body'>;

const noTraffic = (): Traffic => ({ exchanges: [], status: null, failure: null, refusal: null });

export async function createGate({ devtools, session, cookies, cache, startUrl }: GateOptions): Promise<Gate> {
  let traffic = noTraffic();
  let repeats = new Map<string, number>();
  let waiting: (() => void)[] | null = [];
  let interruption: Interruption | null = null;
  let made = 0;
  let trial: Trial | null = null;
  const postedTo = new Set<string>();
  const underWay = new Set<Promise<unknown>>();
  /** Whether each other site has given a good answer. One that never has is a tracker, or dead. */
  const otherSites = new Map<string, boolean>();

  function isPastLimits({ url, body }: HttpRequest): boolean {
    const key = (url + new TextDecoder().decode(body)).replace(/\d{10,}/g, '');
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    if (repeats.size > MAX_REQUESTS) traffic.failure = `The page made more than ${MAX_REQUESTS} requests at once.`;
    return repeats.size > MAX_REQUESTS || (repeats.get(key) ?? 0) > MAX_REPEATS;
  }

  async function fetchThrough(request: HttpRequest, role: RequestRole): Promise<HttpResponse> {
    await cookies.fromBrowser();
    const need = role === 'asset' || role === 'data' ? role : undefined;
    const response = await session.send(request, { need, manualRedirects: true });
    await cookies.toBrowser();
    cache.keep(request, response, role);
    return response;
  }

  async function answer(request: HttpRequest, role: RequestRole): Promise<Answer | null> {
    const { origin, pathname } = new URL(request.url);
    const isOnSite = session.isOnSite(request.url);
    if (!isOnSite && (role === 'document' || otherSites.get(origin) === false)) return null;
    const matters = isOnSite || otherSites.has(origin);
    try {
      const response = cache.get(request) ?? (await fetchThrough(request, role));
      const { status } = response;
      const message = `${origin}${pathname} answered with status ${status}.`;
      if (role === 'document') traffic.status = status;
      else if (matters && status >= 500) traffic.failure = message;
      else if (matters && role === 'data' && status >= 400 && !PAST_THE_END.has(status))
        traffic.refusal = { message, status };
      if (status < 300 && role === 'data') otherSites.set(origin, true);
      if (role !== 'document') traffic.exchanges.push({ request, response });
      return response;
    } catch (error) {
      if (error instanceof Interruption) interruption = error;
      else if (error instanceof ForbiddenError) traffic.refusal ??= { message: error.message };
      else if (matters) traffic.failure = messageOf(error);
      else if (error instanceof LostError || error instanceof LimitError) otherSites.set(origin, false);
      return null;
    }
  }

  function holdBack({ url }: HttpRequest): void {
    const message = `Dredge held back a request to ${new URL(url).pathname}, which may change something.`;
    if (session.isOnSite(url)) traffic.refusal ??= { message };
  }

  async function decide(held: HeldRequest): Promise<Answer | null> {
    const role = await requestRoleOf(held, startUrl);
    if (role === 'image') return { status: 200, headers: { 'content-type': 'image/svg+xml' }, body: BLANK_IMAGE };
    if (role === 'preflight') return permission(held);
    const request = httpRequestOf(held);
    if (role === 'change' || role === 'persisted') {
      holdBack(request);
      if (role === 'change' || isPastLimits(request)) return null;
      made++;
      return askForText(held);
    }
    if (!role || interruption || isPastLimits(request)) return null;
    const address = request.url.replace(/\d+/g, '');
    if (trial === 'must stay' && role === 'document') return null;
    if (trial && request.method !== 'GET' && (role === 'document' || !postedTo.has(address))) {
      if (trial === 'may leave') holdBack(request);
      return null;
    }
    if (request.method !== 'GET') postedTo.add(address);
    made++;
    return answer(request, role);
  }

  async function pass(held: HeldRequest & { requestId: string }): Promise<unknown> {
    const { requestId } = held;
    const given = await decide(held);
    // "Aborted" leaves the present page in place, where any other reason would show an error page.
    const refuse = (): Promise<unknown> => devtools.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    if (!given) return refuse();
    const responseHeaders = Object.entries(given.headers).map(([name, value]) => ({ name, value }));
    const body = Buffer.from(given.body).toString('base64');
    const reply = { requestId, responseCode: given.status, responsePhrase: 'Status', responseHeaders, body };
    return devtools.send('Fetch.fulfillRequest', reply).catch(refuse);
  }

  devtools.on('Fetch.requestPaused', (held) => {
    const start = (): void => {
      // It fails only where the page has given the request up, or has gone.
      const passing: Promise<unknown> = pass(held)
        .catch(() => {})
        .finally(() => underWay.delete(passing));
      underWay.add(passing);
    };
    if (waiting) waiting.push(start);
    else start();
  });
  await devtools.send('Fetch.enable', { patterns: [{ urlPattern: '*' }] });

  return {
    open() {
      traffic = noTraffic();
      repeats = new Map();
      for (const start of waiting ?? []) start();
      waiting = null;
      return traffic;
    },
    setTrial(kind) {
      trial = kind;
    },
    shut() {
      waiting ??= [];
    },
    async idle() {
      while (underWay.size > 0) await Promise.all(underWay);
      if (interruption) throw interruption;
      session.throwIfStopped();
      return made;
    },
    async answerDialog(dialog, acceptTerms) {
      const objection = dialog.type() === 'confirm' ? objectionTo(dialog.message(), acceptTerms) : null;
      if (objection) traffic.refusal ??= { message: objection };
      // It fails only where the page has gone.
      await (objection || trial || dialog.type() === 'prompt' ? dialog.dismiss() : dialog.accept()).catch(() => {});
    },
  };
}

/** What a server says that does not know a persisted operation. Most clients then send its text, which can be judged. */
function askForText(held: HeldRequest): Answer {
  const errors = [{ message: 'PersistedQueryNotFound', extensions: { code: 'PERSISTED_QUERY_NOT_FOUND' } }];
  const headers = { ...permission(held).headers, 'content-type': 'application/json' };
  return { status: 200, headers, body: Buffer.from(JSON.stringify({ errors })) };
}

/** Lets the real request be made, which then meets our own rules. The answer's own headers say who may read it. */
function permission({ request }: HeldRequest): Answer {
  const asked = new Headers(request.headers);
  const headers = {
    'access-control-allow-origin': asked.get('origin') ?? '*',
    'access-control-allow-headers': asked.get('access-control-request-headers') ?? '*',
    'access-control-allow-credentials': 'true',
  };
  return { status: 204, headers, body: new Uint8Array() };
}

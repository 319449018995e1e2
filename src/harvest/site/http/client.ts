import { LimitError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { columnsOf, type Template } from '../../../extract/index.ts';
import type { Page } from '../../../html/page.ts';
import { linkFrom } from '../../../results/index.ts';
import type { FetchedDocument } from '../../../sources/document.ts';
import { fetchPage, framesOf, refreshOf, waitOut } from '../../../sources/http.ts';
import { acceptanceOf, consentNeeded, guestEntryOf } from '../consent.ts';
import type { SiteOptions } from '../contract.ts';
import { type PageContext, type ResultPage, readDocument } from '../read.ts';
import { createStyledReader } from './linked-sheets.ts';

/** Enough for a "please wait" page that reloads a few times, behind a page of terms. */
const MAX_DETOURS = 10;
/** A frameset has a banner, a menu, the content and a footer. */
const MAX_FRAMES = 4;
const MAX_FRAME_DEPTH = 2;

/** For a page that answers no query. */
export const NO_QUERY: PageContext = { query: {}, terms: [], page: 1 };

/** A page that was fetched and read. Nothing is learned from it until it is accepted. */
export interface HttpPage extends ResultPage {
  request: HttpRequest;
}

/** Fetches pages as a browser without scripts would show them. */
export interface Client extends SiteOptions {
  /** The addresses that served as choices of a field when this run began. */
  linkedBefore: Set<string>;
  /** Sends a request, and goes on through refresh redirects and terms of use. */
  open(request: HttpRequest, context: PageContext): Promise<HttpPage>;
  /** The same, and into the frame that holds the answer where the page itself has none. */
  openAnswer(request: HttpRequest, context: PageContext): Promise<HttpPage>;
  /** Sends a request to see what comes, and goes no further. It is read by this template, or else the site's. */
  peek(request: HttpRequest, context: PageContext, template?: Template): Promise<HttpPage>;
  /** The first frame of a page that passes the test. */
  findFrame(outer: HttpPage, test: (frame: HttpPage) => boolean): Promise<HttpPage | null>;
  /** The last page that the site sent. Only from there can a search that the session holds go on. */
  latest(): Page | null;
}

/**
 * Whether a page that looks like a barrier may only mean a session has ended. Sites then ask for a login that a new
 * visitor does not need, or refuse the stale token with status 403.
 */
export function mayBeShutOut({ request, response, verdict }: HttpPage): boolean {
  return verdict.reason === 'login' || (response.status === 403 && request.method === 'POST');
}

export function createClient(options: SiteOptions): Client {
  const { session, known, acceptTerms, onNotice } = options;
  const styled = createStyledReader(options);
  let saidAccepted = false;
  let latest: Page | null = null;

  async function detourFrom({ page, response, verdict }: ResultPage): Promise<HttpRequest | null> {
    // Until the layout is known, the numbered clauses of the terms can pass for records.
    const isUnsure = verdict.kind === 'results' && columnsOf(known.template).length === 0;
    if (verdict.kind !== 'other' && !isUnsure) return null;
    const refresh = refreshOf(page, response);
    if (refresh && !isUnsure) {
      await waitOut(session, refresh.seconds);
      return linkFrom(page, refresh.url);
    }
    const acceptance = acceptanceOf(page, session.isLoggedIn);
    if (!acceptance) return null;
    if (!acceptTerms) throw consentNeeded(page);
    if (!saidAccepted) onNotice(`Accepting the terms of use at ${page.url}, as you asked.`);
    saidAccepted = true;
    return acceptance;
  }

  /** A user whose own login has lapsed must be told, since a guest may be shown less. */
  function guestEntryFrom({ page, verdict }: ResultPage): HttpRequest | null {
    const entry = verdict.reason === 'login' && !session.isLoggedIn ? guestEntryOf(page) : null;
    if (!entry || !session.isOnSite(entry.url)) return null;
    onNotice('The site offers a login. Going on as a guest, so the harvest is about what a guest is shown.');
    return entry;
  }

  async function fetchAndRead(
    request: HttpRequest,
    read: (document: FetchedDocument) => ResultPage,
  ): Promise<ResultPage> {
    latest = null;
    const result = await styled(await fetchPage(session, request), read);
    latest = result.page;
    return result;
  }

  async function peek(request: HttpRequest, context: PageContext, template = known.template): Promise<HttpPage> {
    const result = await fetchAndRead(request, (document) => readDocument(document, { ...known, template }, context));
    return { ...result, request };
  }

  async function open(request: HttpRequest, context: PageContext): Promise<HttpPage> {
    const sentTo = URL.parse(request.url)?.href ?? request.url;
    for (let next = request, detours = 0; detours < MAX_DETOURS; detours++) {
      const result = await fetchAndRead(next, (document) =>
        readDocument(document, known, { ...context, redirected: document.page.url !== sentTo }),
      );
      const detour = (context.isStart && detours === 0 && guestEntryFrom(result)) || (await detourFrom(result));
      if (!detour) return { ...result, request };
      next = detour;
    }
    throw new LimitError(`${latest?.url} still leads on after ${MAX_DETOURS} reloads or acceptances of its terms.`);
  }

  async function findFrame(outer: HttpPage, test: (frame: HttpPage) => boolean, depth = 1): Promise<HttpPage | null> {
    const onSite = framesOf(outer.page).filter((url) => session.isOnSite(url));
    for (const url of onSite.slice(0, MAX_FRAMES)) {
      const frame = await open(linkFrom(outer.page, url), outer.context);
      if (test(frame)) return frame;
      const inner = depth < MAX_FRAME_DEPTH && (await findFrame(frame, test, depth + 1));
      if (inner) return inner;
    }
    return null;
  }

  async function openAnswer(request: HttpRequest, context: PageContext): Promise<HttpPage> {
    const outer = await open(request, context);
    const answers = ({ verdict }: HttpPage): boolean => verdict.kind !== 'other' && verdict.reason !== 'not-found';
    return (outer.verdict.kind === 'other' && (await findFrame(outer, answers))) || outer;
  }

  const linkedBefore = new Set(known.site.linkFields.flatMap(({ choices }) => choices.map(({ address }) => address)));
  return { ...options, linkedBefore, open, openAnswer, peek, findFrame, latest: () => latest };
}

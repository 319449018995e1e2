import { setTimeout as sleep } from 'node:timers/promises';
import { LimitError } from '../../../core/errors.ts';
import type { HttpRequest, HttpResponse } from '../../../core/http.ts';
import type { Answer } from '../../../core/source.ts';
import { decodePage, type Page } from '../../../html/page.ts';
import {
  createPageReader,
  type Look,
  NO_PAGER,
  type PageContext,
  type PageReader,
  type PageReading,
} from '../answer.ts';
import type { SourceOptions } from '../contract.ts';
import { acceptanceOf, consentNeeded } from './consent.ts';
import { framesOf, refreshOf } from '../../../sources/detours.ts';

/** Enough for a "please wait" page that reloads a few times, behind a page of terms. */
const MAX_DETOURS = 10;
/** A frameset has a banner, a menu, the content and a footer. */
const MAX_FRAMES = 4;
const MAX_FRAME_DEPTH = 2;

/** A page that was fetched and looked at. Nothing was learned from it yet. */
export interface Visit {
  request: HttpRequest;
  response: HttpResponse;
  page: Page;
  context: PageContext;
  look: Look;
}

/** A page that was read as an answer. */
export interface Leaf extends Visit, PageReading {
  /** The answer holds only some of the page's rows. */
  isPartial?: boolean;
}

/** What a page is fetched as. */
export type Purpose = Pick<PageContext, 'terms' | 'page'>;

/** Fetches pages as a browser without scripts would show them. */
export interface Visitor {
  readonly pages: PageReader;
  /** Sends a request, and goes on through refresh redirects and terms of use. */
  visit(request: HttpRequest, purpose: Purpose): Promise<Visit>;
  /** The same, and into the frame that holds the answer where the page itself has none. */
  visitAnswer(request: HttpRequest, purpose: Purpose): Promise<Visit>;
  /** The last page that the site sent. Only from there can a search that the session holds go on. */
  latest(): Page | null;
  /** The first frame of a page that passes the test. */
  findFrame(outer: Visit, test: (frame: Visit) => boolean): Promise<Visit | null>;
}

/** For a page that answers no query. */
export const NO_QUERY: Purpose = { terms: [], page: 1 };

/** The request for a link on a page. */
export function linkFrom(page: Page, url: string): HttpRequest {
  return { method: 'GET', url, headers: { referer: page.url } };
}

/** A page that stands for an answer without having been read. */
export function unread(visit: Visit, answer: Answer): Leaf {
  return { ...visit, verdict: visit.look.verdict, pager: NO_PAGER, answer };
}

/**
 * Whether a page that looks like a barrier may only mean a session has ended. Sites then ask for a login that a new
 * visitor does not need, or refuse the stale token with status 403.
 */
export function mayBeShutOut({ request, response, look: { verdict } }: Visit): boolean {
  return verdict.reason === 'login' || (response.status === 403 && request.method === 'POST');
}

export function createVisitor({ session, reader, acceptTerms, onNotice }: SourceOptions): Visitor {
  const pages = createPageReader(reader, onNotice);
  let saidAccepted = false;
  let latest: Page | null = null;

  async function fetchPage(request: HttpRequest, purpose: Purpose, sentTo: string): Promise<Visit> {
    latest = null;
    const response = await session.send(request);
    const page = decodePage(response.body, response.url, response.headers['content-type']);
    latest = page;
    const context = { ...purpose, status: response.status, redirected: response.url !== sentTo };
    return { request, response, page, context, look: pages.look(page, context) };
  }

  async function detourOf({ page, response, look }: Visit): Promise<HttpRequest | null> {
    // Until the layout is known, the numbered clauses of the terms can pass for records.
    const isUnsure = look.verdict.kind === 'results' && reader.columns().length === 0;
    if (look.verdict.kind !== 'other' && !isUnsure) return null;
    const refresh = refreshOf(page, response);
    if (refresh && !isUnsure) {
      await sleep(refresh.seconds * 1000);
      return linkFrom(page, refresh.url);
    }
    const acceptance = acceptanceOf(page);
    if (!acceptance) return null;
    if (!acceptTerms) throw consentNeeded(page);
    if (!saidAccepted) onNotice(`Accepting the terms of use at ${page.url}, as you asked.`);
    saidAccepted = true;
    return acceptance;
  }

  async function visit(request: HttpRequest, purpose: Purpose): Promise<Visit> {
    const sentTo = URL.parse(request.url)?.href ?? request.url;
    let visited = await fetchPage(request, purpose, sentTo);
    for (let detours = 0; detours < MAX_DETOURS; detours++) {
      const detour = await detourOf(visited);
      if (!detour) return { ...visited, request };
      visited = await fetchPage(detour, purpose, sentTo);
    }
    throw new LimitError(
      `${visited.page.url} still leads on after ${MAX_DETOURS} reloads or acceptances of its terms.`,
    );
  }

  async function findFrame(outer: Visit, test: (frame: Visit) => boolean, depth = 1): Promise<Visit | null> {
    const { terms, page } = outer.context;
    for (const url of framesOf(outer.page)
      .filter((url) => session.isOnSite(url))
      .slice(0, MAX_FRAMES)) {
      const frame = await visit(linkFrom(outer.page, url), { terms, page });
      if (test(frame)) return frame;
      const inner = depth < MAX_FRAME_DEPTH && (await findFrame(frame, test, depth + 1));
      if (inner) return inner;
    }
    return null;
  }

  async function visitAnswer(request: HttpRequest, purpose: Purpose): Promise<Visit> {
    const outer = await visit(request, purpose);
    if (outer.look.verdict.kind !== 'other') return outer;
    const answers = ({ look }: Visit): boolean => look.verdict.kind !== 'other' && look.verdict.reason !== 'not-found';
    return (await findFrame(outer, answers)) ?? outer;
  }

  return { pages, visit, visitAnswer, findFrame, latest: () => latest };
}

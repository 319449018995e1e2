import { z } from 'zod';
import { countsOf } from '../../core/collections.ts';
import { DredgeError, InputError, Interruption } from '../../core/errors.ts';
import type { HttpRequest, HttpResponse } from '../../core/http.ts';
import { type Form, formSignature, judgeForm, submit } from '../../forms/index.ts';
import { decodePage, type Page, pageFromText } from '../../html/page.ts';
import { attribute } from '../../html/tree.ts';
import { createSession, type Session, type SessionOptions } from '../../net/index.ts';
import { framesOf, refreshOf } from '../../sources/http.ts';
import { webAddress } from '../check-settings.ts';
import { type DatabaseSighting, type FoundDatabase, findingsOn, linkFinding, rank } from './databases.ts';
import { createFrontier, type Frontier, type FrontierLink } from './frontier.ts';
import { isHarmless, isPageAddress, type Link, linksOf } from './links.ts';
import { readSitemaps } from './sitemap.ts';
import { namesRegister, type Relevance, relevanceTo } from './subject.ts';
import { readingOf, isFurniture, rowAround, shownListOf } from './survey.ts';

const DEFAULT_BUDGET = 150;
/** How many search forms are sent, each once and as it stands, to learn what they hold. */
const MAX_SEARCHES = 10;
const MAX_REDIRECTS = 5;
/** One page may be closed, or hold a form with a CAPTCHA. So many in a row mean that the site does not want to be read. */
const MAX_REFUSALS = 4;
/** What a link's place adds to its promise. The rows of a list lead to single records or articles. */
const PLACE = { inRow: -4, variant: -3, noFollow: -2, inText: 0.5, frame: 3, overRecords: 4 };
/** So many pages of one folder that end in a reference are records, and the folder's own page is their list. */
const MIN_SITEMAP_RECORDS = 20;
const NUMBERED_PAGE = /\/[^/\d]{0,8}\d[^/]{0,16}\/?$/;
/** A sitemap's pages count as this many clicks away. */
const SITEMAP_DEPTH = 3;

const BLOCKED = 'The site refuses its pages, or shows a CAPTCHA. Try again later, with a longer --delay.';

export interface FindOptions extends Pick<SessionOptions, 'delay' | 'contact' | 'signal' | 'onNotice' | 'onRequest'> {
  /** Words for the subject. Links that hold them are followed first, and databases that hold them come first. */
  about?: string;
  /** The most requests to send, robots.txt and sitemaps included. 150 if left out. */
  maxRequests?: number;
  /** Called after every page, with the way to get the result so far. */
  onProgress?: (soFar: () => FindResult) => void;
}

export interface FindResult {
  /** Best first. */
  databases: FoundDatabase[];
  pages: number;
  requests: number;
  /** The addresses that were seen and not looked at. With none, all that links lead to was read. */
  unvisited: number;
  /** The addresses that robots.txt forbids, or that gave an error. */
  unread: number;
  /** Why it ended with addresses left, or null. */
  stopped: 'budget' | 'signal' | 'blocked' | null;
}

const isFunction = z.custom((given) => typeof given === 'function');
const OPTIONS = z.strictObject({
  about: z.string().max(200).optional(),
  maxRequests: z.int().min(2).optional(),
  delay: z.number().nonnegative().optional(),
  contact: z.string().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onNotice: isFunction.optional(),
  onRequest: isFunction.optional(),
  onProgress: isFunction.optional(),
});

/** The state of looking through one site. */
interface Crawl {
  session: Session;
  /** Where the budget is not the session's own, the count of its requests at which to end. */
  lastRequest: number;
  frontier: Frontier;
  relevance: Relevance;
  findings: DatabaseSighting[];
  /** The signatures of the forms that were sent. */
  searched: Set<string>;
  pages: number;
  unread: number;
  refusalsInRow: number;
}

function noteRefusal(crawl: Crawl): void {
  if (++crawl.refusalsInRow >= MAX_REFUSALS) throw new Interruption('blocked', BLOCKED);
}

/** Sends a request, and follows the redirects that a link could have been followed to. Null if no good answer comes. */
async function fetchSafely(crawl: Crawl, first: HttpRequest): Promise<HttpResponse | null> {
  const visited = new Set([first.url]);
  let status = 0;
  try {
    for (let request = first, hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await crawl.session.send(request, { manualRedirects: true });
      status = response.status;
      if (status < 300) return response;
      const url =
        status < 400 ? URL.parse(response.headers.location ?? '', request.url)?.href.replace(/#.*/s, '') : null;
      if (!url) break;
      const isNew = first.body !== undefined || visited.has(url) || crawl.frontier.claim(url);
      if (!isNew || !isHarmless(pageFromText('', request.url), url)) return null;
      visited.add(url);
      request = status >= 307 ? { ...request, url } : { method: 'GET', url };
    }
  } catch (error) {
    if (error instanceof Interruption || !(error instanceof DredgeError)) throw error;
  }
  crawl.unread++;
  if (status === 403) noteRefusal(crawl);
  return null;
}

function pageOf({ body, url, headers }: HttpResponse): Page | null {
  return /html|^$/i.test(headers['content-type'] ?? '') ? decodePage(body, url, headers['content-type']) : null;
}

async function trySearch(crawl: Crawl, form: Form): Promise<Page | null> {
  const signature = formSignature(form);
  if (judgeForm(form).kind !== 'search' || crawl.searched.has(signature) || crawl.searched.size >= MAX_SEARCHES)
    return null;
  crawl.searched.add(signature);
  const response = await fetchSafely(crawl, submit(form));
  return response && pageOf(response);
}

/** The links of a page that are worth a look, each with what its place adds to its promise. */
function linksWorthFollowing(page: Page): (Link & { bonus: number })[] {
  const list = shownListOf(page);
  const links = linksOf(page).map((link) => ({ ...link, row: rowAround(link.element, list) }));
  const captions = countsOf(links.flatMap(({ row, caption }) => (row ? caption : [])));
  const here = new URL(page.url);
  const unnumbered = (url: string): string => url.replace(/\d+/g, '');
  const pager = list?.next && unnumbered(list.next) !== unnumbered(page.url) ? unnumbered(list.next) : null;
  // The orders and filters of a list add parameters to its address.
  const isVariant = ({ pathname, searchParams }: URL): boolean =>
    list?.holds === 'records' && pathname === here.pathname && searchParams.size > here.searchParams.size;
  const isListing = list !== null && (list.holds !== 'menu' || list.hasNext);
  return links.flatMap(({ row, ...link }) => {
    // A link that each row repeats beside its own does something to that row, in whatever language.
    if (row && (captions.get(link.caption) ?? 0) > 1 && (isListing || link.url !== row.url)) return [];
    if (row ? list?.hasReferences : list?.holds !== 'menu' && unnumbered(link.url) === pager) return [];
    const bonus =
      (row && isListing ? PLACE.inRow : 0) +
      (isVariant(new URL(link.url)) ? PLACE.variant : 0) +
      (/\bnofollow\b/i.test(attribute(link.element, 'rel') ?? '') ? PLACE.noFollow : 0) +
      (isFurniture(link.element) ? 0 : PLACE.inText);
    return [{ ...link, bonus }];
  });
}

/** Takes a page's databases and its ways on. */
async function study(crawl: Crawl, lead: FrontierLink, response: HttpResponse, page: Page, start: Page): Promise<void> {
  const { session, frontier, findings, relevance } = crawl;
  if (readingOf(page).reason === 'blocked') {
    if (page === start) throw new Interruption('blocked', BLOCKED);
    crawl.unread++;
    return noteRefusal(crawl);
  }
  crawl.refusalsInRow = 0;
  crawl.pages++;
  const detours = [refreshOf(page, response)?.url ?? [], framesOf(page)].flat().filter((url) => isHarmless(page, url));
  const ways = [
    ...detours.map((url) => ({ url, caption: lead.caption, bonus: PLACE.frame })),
    ...linksWorthFollowing(page),
  ];
  let leadsOn = false;
  for (const { url, caption, bonus } of ways) {
    if (!session.isOnSite(url)) {
      if (namesRegister.test(caption) || relevance(caption) === 1) findings.push(linkFinding('link', url, caption));
    } else if (isPageAddress(url) && frontier.add({ url, caption, bonus, depth: lead.depth + 1, source: lead }))
      leadsOn = true;
  }
  const found = await findingsOn(page, lead, { start, trySearch: (form) => trySearch(crawl, form) });
  findings.push(...found);
  if (!leadsOn && found.every(({ database }) => database.kind === 'site-search')) frontier.markDeadEnd(lead);
}

async function addSitemaps(crawl: Crawl, start: Page): Promise<void> {
  const { session, frontier, unread } = crawl;
  const get = (url: string): Promise<HttpResponse | null> => fetchSafely(crawl, { method: 'GET', url });
  const addresses = await readSitemaps(session.sitemaps(start.url), new URL(start.url).origin, get);
  // Most sites have none, which is no fault.
  crawl.unread = unread;
  const isWanted = (url: string): boolean => session.isOnSite(url) && isPageAddress(url) && isHarmless(start, url);
  const folderOf = (url: string): string => url.replace(/\/[^/]+\/?$/, '');
  const listed = addresses.filter(isWanted);
  const numbered = countsOf(listed.filter((url) => NUMBERED_PAGE.test(url)).map(folderOf));
  const holdsRecords = (folder: string): boolean => (numbered.get(folder) ?? 0) >= MIN_SITEMAP_RECORDS;
  for (const url of listed) {
    const bonus = holdsRecords(url.replace(/\/$/, ''))
      ? PLACE.overRecords
      : holdsRecords(folderOf(url))
        ? PLACE.inRow
        : 0;
    frontier.add({ url, caption: '', depth: SITEMAP_DEPTH, source: null, bonus });
  }
}

function resultOf(crawl: Crawl, stopped: FindResult['stopped']): FindResult {
  const { session, frontier, relevance } = crawl;
  const databases = rank(crawl.findings, relevance).map((database) => ({
    ...database,
    url: session.redact(database.url),
    endpoint: database.endpoint && session.redact(database.endpoint),
    exports: database.exports.map((file) => ({ ...file, url: session.redact(file.url) })),
  }));
  return {
    databases,
    pages: crawl.pages,
    requests: session.requests,
    unvisited: frontier.size,
    unread: crawl.unread,
    stopped,
  };
}

async function explore(
  crawl: Crawl,
  url: string,
  first: HttpResponse,
  { onNotice, onProgress }: FindOptions,
): Promise<void> {
  const start = pageOf(first);
  const fault = `${crawl.session.redact(first.url)} ${first.status < 300 ? 'is no web page' : `answers with status ${first.status}`}.`;
  // A page that is not found still has the site's menus.
  if (!start || (first.status >= 300 && (first.status !== 404 || linksOf(start).length === 0))) {
    throw new InputError(`${fault} Give the address of the site's home page.`);
  }
  if (first.status === 404) onNotice?.(`${fault} Going on by its links.`);
  if (readingOf(start).reason === 'login')
    onNotice?.('The page asks for a login, and what is behind that is not looked at.');
  for (const known of [url, first.url]) crawl.frontier.claim(known);
  await study(crawl, { url, caption: '', depth: 0, source: null, bonus: 0 }, first, start, start);
  await addSitemaps(crawl, start);
  for (let lead = crawl.frontier.next(); lead; lead = crawl.frontier.next()) {
    if (crawl.session.requests >= crawl.lastRequest) return;
    onProgress?.(() => resultOf(crawl, null));
    const response = await fetchSafely(crawl, { method: 'GET', url: lead.url });
    const page = response && pageOf(response);
    try {
      if (response && page) await study(crawl, lead, response, page, start);
      else if (/csv|excel|spreadsheet/.test(response?.headers['content-type'] ?? '')) {
        crawl.findings.push(linkFinding('download', lead.url, lead.caption));
      } else crawl.frontier.markDeadEnd(lead);
    } catch (error) {
      // One page that is past a limit says nothing of the others.
      if (!(error instanceof InputError)) throw error;
      crawl.unread++;
    }
  }
}

function startCrawl(session: Session, about: string, lastRequest = Infinity): Crawl {
  const relevance = relevanceTo(about);
  const counts = { pages: 0, unread: 0, refusalsInRow: 0 };
  return {
    session,
    lastRequest,
    frontier: createFrontier(relevance),
    relevance,
    findings: [],
    searched: new Set(),
    ...counts,
  };
}

/** The databases of a site whose home page a harvest has fetched, by that harvest's session and within its budget. */
export async function findFrom(session: Session, home: HttpResponse): Promise<FoundDatabase[]> {
  const crawl = startCrawl(session, '', session.requests + DEFAULT_BUDGET);
  // What ends the search early ends the harvest too, at its next request.
  await explore(crawl, home.url, home, {}).catch((error: unknown) => {
    if (!(error instanceof Interruption)) throw error;
  });
  return resultOf(crawl, null).databases;
}

/** Looks through a site by its links and sitemap, and lists the databases on it. */
export async function findDatabases(address: string, options: FindOptions = {}): Promise<FindResult> {
  const [issue] = OPTIONS.safeParse(options).error?.issues ?? [];
  if (issue)
    throw new InputError(
      `The option ${issue.path.map((name) => `"${String(name)}" `).join('')}cannot be used. ${issue.message}.`,
    );
  const { about = '', maxRequests = DEFAULT_BUDGET, onProgress: _onProgress, ...access } = options;
  const url = webAddress(address);
  const session = await createSession({ ...access, url, maxRequests });
  const crawl = startCrawl(session, about);
  let stopped: FindResult['stopped'] = null;
  options.onNotice?.(`Looking through ${new URL(url).host}, with at most ${maxRequests} requests.`);
  try {
    await explore(crawl, url, await session.send({ method: 'GET', url }), options);
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    stopped = error.reason === 'budget' || error.reason === 'signal' ? error.reason : 'blocked';
    if (stopped === 'blocked') options.onNotice?.(error.message);
  } finally {
    await session.close();
  }
  return resultOf(crawl, stopped);
}

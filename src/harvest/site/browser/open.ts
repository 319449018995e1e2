import { DredgeError, InputError, Interruption } from '../../../core/errors.ts';
import type { HttpResponse } from '../../../core/http.ts';
import type { Field } from '../../../core/query.ts';
import { learnBackground } from '../../../extract/index.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { findNextControl, readStatement } from '../../../results/index.ts';
import { fingerprintOf } from '../../../results/list-end.ts';
import type { Traffic } from '../../../sources/browser/gate.ts';
import { documentIn } from '../../../sources/document.ts';
import type { OpenSite, SiteOptions } from '../contract.ts';
import { findShownList, holdRows } from '../endpoint/exchanges.ts';
import type { Endpoint } from '../endpoint/learn.ts';
import { noteEndpoint, openEndpoint } from '../endpoint/open.ts';
import { MAP_VIEW, mapViewOf } from '../endpoint/viewport.ts';
import { createClient } from '../http/client.ts';
import { enter } from '../http/entrance.ts';
import { adviceOnForms } from '../http/subject.ts';
import { fieldsOfLinks, forgetLinks, isLinkFieldName, partByLinks } from '../http/ways/fields.ts';
import { type Learner, noteSite } from '../knowledge.ts';
import { createPaging } from '../paging.ts';
import { stopAtBarrier } from '../read.ts';
import { keywordBoxOf, NONSENSE, resolveSettings } from '../settings.ts';
import { fieldsOn, setFields } from './controls.ts';
import { dialogsOn } from './dialogs.ts';
import { discoverEndpoint, type OpenedPage } from './discover.ts';
import { advance, type PageDriver, Patience, startDriver } from './driver.ts';
import { exploreInBrowser } from './explore.ts';
import { createBrowserRoute } from './route.ts';
import { createPageSearcher, type PageSearcher } from './search.ts';

/** A message quotes this much of a dialog. */
const MAX_QUOTED = 200;

async function loadPage(
  driver: PageDriver,
  searcher: PageSearcher,
): Promise<Traffic & { page: Page; fields: Field[] }> {
  const traffic = driver.tab.record();
  let page = await searcher.load();
  // Rows that have come may take a large application a while to draw.
  const hasRows = (shown: Page): boolean => driver.recordsOn(shown).length > 0;
  if (!hasRows(page) && holdRows(traffic.exchanges))
    page = await driver.tab.look({ test: hasRows, patienceMs: Patience.start });
  const fields = await fieldsOn(driver, page);
  return { ...traffic, page, fields };
}

/** With `explores`, the links and controls around the list are tried. Otherwise those that are known are its fields. */
async function openPage(
  driver: PageDriver,
  options: SiteOptions,
  start?: HttpResponse,
  explores = false,
): Promise<OpenedPage> {
  const searcher = createPageSearcher(driver, options.acceptTerms ?? false);
  const { page, exchanges, failure, refusal, fields } = await loadPage(driver, searcher);
  stopAtBarrier(driver.verdictOn(page));
  const aftermath = explores ? await exploreInBrowser(options, driver, searcher) : 'untouched';
  const all = [...fields, ...fieldsOfLinks(driver.linkFields())];
  if (driver.recordsOn(page).length === 0 && all.length === 0 && !findShownList(page, exchanges)) {
    if (refusal?.status === 401) stopAtBarrier({ kind: 'error', reason: 'login' });
    const trouble = failure ?? refusal?.message;
    if (trouble) throw new DredgeError(`The page shows no records in the browser. ${trouble}`);
    const [dialog] = dialogsOn(page).map((element) => visibleText(element).slice(0, MAX_QUOTED));
    if (dialog)
      throw new InputError(
        `The page has no search form and no list of records, but a dialog that Dredge does not answer: "${dialog}". ` +
          'Answer it yourself with `dredge login`, and give the cookies with --cookie-file.',
      );
    const unsent = start && adviceOnForms(documentIn(start, 'html').page);
    const advice = unsent || 'Give the address of the page where the search is.';
    throw new InputError(`The page has no search form and no list of records, even with its scripts run. ${advice}`);
  }
  const text = visibleText(documentOf(page));
  const fresh = aftermath === 'untouched' ? { page, exchanges } : await loadPage(driver, searcher);
  const [pinned, remembers] = [resolveSettings(options.pinned, all), aftermath === 'remembers'];
  return { driver, searcher, page: fresh.page, exchanges: fresh.exchanges, fields: all, pinned, text, remembers };
}

/** Learns what the page looks like with no results, so that menus and the like are not taken for records. */
async function learnEmptyPage(known: Learner, { driver, searcher, fields }: OpenedPage): Promise<void> {
  const box = keywordBoxOf(fields);
  if (!box) return;
  driver.tab.record();
  const start = await searcher.load();
  const page = await searcher.search(start, { [box.name]: NONSENSE }, false);
  const [before, after] = [driver.recordsOn(start), driver.recordsOn(page)];
  // A list with a pager or a count is a list of records, even if this box has no effect on it.
  const isListing =
    findNextControl(start, { sightings: before, page: 1 }) !== null || readStatement(start, before).total !== undefined;
  const hasStayed = fingerprintOf(before) === fingerprintOf(after);
  const isEmpty = hasStayed ? !isListing : after.length === 0 || driver.verdictOn(page).kind === 'empty';
  if (isEmpty) known.template = learnBackground(known.template, page);
  const hasLeft = new URL(page.url).pathname !== new URL(start.url).pathname;
  if (hasLeft && !isListing) known.template = learnBackground(known.template, start);
}

/** Reads the rows off the page itself. */
function openOnPage(options: SiteOptions, opened: OpenedPage): OpenSite {
  const { driver, searcher, fields, text, pinned } = opened;
  const { tab } = driver;
  const { known } = options;
  const inForce = opened.exchanges.some(
    ({ request, response }) => mapViewOf(request) && !/css|script/.test(response.headers['content-type'] ?? ''),
  )
    ? [MAP_VIEW]
    : [];
  noteSite(known, { reached: 'browser', form: null, endpoint: null, fields, inForce });
  tab.stopReplaying();
  tab.pause();
  let read = createPaging(createBrowserRoute(options, opened), known);
  return {
    outline: { fields, text },
    pinned,
    async fields(partial) {
      // This moves the page, so the route must not think that it is where it left it.
      read = createPaging(createBrowserRoute(options, opened), known);
      tab.record();
      const { rest } = partByLinks(partial, driver.linkFields());
      const own = await fieldsOn(driver, await setFields(driver, await searcher.load(), rest)).finally(() =>
        tab.pause(),
      );
      return [...own, ...fieldsOfLinks(driver.linkFields())];
    },
    read: (query, cursor) => read(query, cursor).finally(() => tab.pause()),
    close: () => tab.close(),
  };
}

/** Whether the default search shows more rows in a browser, as when its list is scrolled. False without a browser. */
export async function goesOnInBrowser(options: SiteOptions, start: HttpResponse): Promise<boolean> {
  let driver: PageDriver | undefined;
  try {
    driver = await startDriver(options, start);
    driver.tab.record();
    const searcher = createPageSearcher(driver, options.acceptTerms ?? false);
    const page = await searcher.search(await searcher.load(), {}, false);
    const moved = await advance(driver, page, 1);
    const { total } = readStatement(page, driver.recordsOn(page));
    // A list that fills the window by itself may have ended before it is scrolled.
    return moved !== null || (total !== undefined && driver.recordsOn(page).length >= total.count);
  } catch (error) {
    if (error instanceof Interruption || !(error instanceof DredgeError)) throw error;
    options.onNotice(`The page's scripts may bring more records than it shows. ${error.message}`);
    return false;
  } finally {
    await driver?.tab.close();
  }
}

/** Watches the page again in the middle of a run, whose cursors count in the page size that it has. */
export async function relearnEndpoint(options: SiteOptions): Promise<Endpoint | null> {
  const start = await enter(createClient(options));
  const driver = await startDriver(options, start.response);
  try {
    const size = options.known.site.endpoint?.paging.size;
    const endpoint = await discoverEndpoint(await openPage(driver, options), options.session, size);
    if (endpoint) noteEndpoint(options, endpoint, start.page);
    return endpoint;
  } finally {
    await driver.tab.close();
  }
}

/**
 * Opens a site that needs scripts. Where its rows come from an endpoint that can be learned, the browser is closed
 * again and the harvest goes on over plain HTTP. `start` is the site's answer for the address. Without it, the rows are
 * read off the page: cursors have been handed out that count the site's own pages.
 */
export async function openInBrowser(options: SiteOptions, start?: HttpResponse): Promise<OpenSite> {
  const { known, session, isResumed } = options;
  const driver = await startDriver(options, start);
  try {
    // A new run finds the links anew, unless it comes to the browser with its plan under way.
    const explores = !isResumed && (start !== undefined || known.site.reached === 'browser');
    if (explores) forgetLinks(known);
    const opened = await openPage(driver, options, start, explores);
    const knownSize = isResumed ? known.site.endpoint?.paging.size : undefined;
    const endpoint = start && (await discoverEndpoint(opened, session, knownSize));
    // A setting that the page applies by itself can be kept to only on the page.
    const isBound = (name: string): boolean => endpoint?.fields.some((field) => field.name === name) ?? false;
    noteSite(known, { subject: opened.fields.some(({ name }) => !isLinkFieldName(name)) ? 'form' : 'list' });
    if (!endpoint || !Object.keys(opened.pinned).every(isBound)) {
      await learnEmptyPage(known, opened);
      return openOnPage(options, opened);
    }
    await driver.tab.close();
    noteEndpoint(options, endpoint, documentIn(start, 'html').page);
    noteSite(known, { rowsLeadNowhere: endpoint.rowsLeadNowhere });
    const { origin, pathname } = new URL(endpoint.paging.request.url);
    options.onNotice(`The page gets its rows from ${origin}${pathname}. Going on there, without the browser.`);
    return openEndpoint(options, endpoint, { text: opened.text }, () => relearnEndpoint(options));
  } catch (error) {
    await driver.tab.close();
    throw error;
  }
}

import { DredgeError, InputError } from '../../../core/errors.ts';
import type { HttpResponse } from '../../../core/http.ts';
import type { Json } from '../../../core/row.ts';
import { documentOf } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import { findNextControl, readStatement } from '../../../results/index.ts';
import { fingerprintOf, stopAtBarrier } from '../answer.ts';
import type { OpenedSource, SourceOptions } from '../contract.ts';
import type { Endpoint } from '../endpoint/learn.ts';
import { findShownList } from '../endpoint/shown-list.ts';
import { createEndpointReader } from '../endpoint/source.ts';
import { resolveSettings } from '../settings.ts';
import { fieldsOn, setFields } from './controls.ts';
import { discoverEndpoint, keywordBoxOf, type Opened } from './discover.ts';
import { createBrowserReader } from './page-reader.ts';
import { startVisit, type Visit } from './visit.ts';

/** A word that no record holds. */
const NONSENSE = 'zqxjkvwq';

/** A later run learns the endpoint again, since its requests hold tokens. It must count pages as this one did. */
interface Memory {
  by: 'browser';
  /** The rows on a page of the endpoint, or null where the rows are read off the page. */
  pageSize: number | null;
}

function recall(memory: Json | undefined): Memory | null {
  return (memory as Partial<Memory> | null)?.by === 'browser' ? (memory as unknown as Memory) : null;
}

async function openPage(visit: Visit, options: SourceOptions): Promise<Opened> {
  const { tab, searcher, lookAt } = visit;
  const traffic = tab.record();
  const page = await searcher.load();
  const fields = await fieldsOn(visit, page);
  const { verdict, rows } = lookAt(page);
  stopAtBarrier(verdict);
  if (rows.sightings.length === 0 && fields.length === 0 && !findShownList(page, traffic.exchanges)) {
    if (traffic.refusal?.status === 401) stopAtBarrier({ kind: 'error', reason: 'login' });
    const trouble = traffic.failure ?? traffic.refusal?.message;
    if (trouble) throw new DredgeError(`The page shows no records in the browser. ${trouble}`);
    throw new InputError(
      'The page has no search form and no list of records, even with its scripts run. Give the address of the page where the search is.',
    );
  }
  return {
    page,
    exchanges: traffic.exchanges,
    fields,
    pinned: resolveSettings(options.pinned, fields),
    text: visibleText(documentOf(page)),
  };
}

/** Shows the reader what the page looks like with no results, so that menus and the like are not taken for records. */
async function learnTemplate({ tab, searcher, lookAt, learnEmpty }: Visit, { fields }: Opened): Promise<void> {
  const box = keywordBoxOf(fields);
  if (!box) return;
  tab.record();
  const start = await searcher.load();
  const page = await searcher.search(start, { [box.name]: NONSENSE }, false);
  const [before, after] = [lookAt(start).rows.sightings, lookAt(page).rows.sightings];
  // A list with a pager or a count is a list of records, even if this box has no effect on it.
  const isListing =
    findNextControl(start, { sightings: before, page: 1 }) !== null || readStatement(start, before).total !== undefined;
  const hasStayed = fingerprintOf(before) === fingerprintOf(after);
  if (hasStayed ? !isListing : after.length === 0 || lookAt(page).verdict.kind === 'empty') learnEmpty(page);
  const hasLeft = new URL(page.url).pathname !== new URL(start.url).pathname;
  if (hasLeft && !isListing) learnEmpty(start);
}

function endpointSource(endpoint: Endpoint, { pages }: Visit, opened: Opened, options: SourceOptions): OpenedSource {
  const { session } = options;
  const fields = endpoint.bindings.map(({ field }) => field);
  const pageSize = endpoint.paging.size;
  const relearn = async (): Promise<Endpoint | null> => {
    const visit = await startVisit(options);
    try {
      return await discoverEndpoint(visit, session, await openPage(visit, options), pageSize);
    } finally {
      await visit.tab.close();
    }
  };
  return {
    outline: { fields, text: opened.text },
    pinned: opened.pinned,
    fields: async () => fields,
    read: createEndpointReader({ session, endpoint, pages, relearn }),
    memory: () => ({ by: 'browser', pageSize }),
    close: async () => {},
  };
}

function pageSource(visit: Visit, { fields, text, pinned }: Opened): OpenedSource {
  const { tab, searcher } = visit;
  tab.stopReplaying();
  tab.pause();
  let read = createBrowserReader(visit, fields);
  return {
    outline: { fields, text },
    pinned,
    async fields(partial) {
      // This moves the page, so the reader must not think that it is where it left it.
      read = createBrowserReader(visit, fields);
      tab.record();
      return fieldsOn(visit, await setFields(visit, await searcher.load(), partial)).finally(() => tab.pause());
    },
    read: (query, cursor) => read(query, cursor),
    memory: () => ({ by: 'browser', pageSize: null }),
    close: () => tab.close(),
  };
}

/**
 * Opens a site that needs scripts. Where its rows come from an endpoint that can be learned, the browser is closed
 * again and the harvest goes on over plain HTTP. `start` is the site's answer for the address, if that is at hand.
 */
export async function openBrowserSource(options: SourceOptions, start?: HttpResponse): Promise<OpenedSource> {
  // With neither a start page nor a memory, a harvest is under way, and its cursors count the site's own pages.
  const memory = recall(options.memory) ?? (start ? null : { pageSize: null });
  const visit = await startVisit(options, start);
  try {
    const opened = await openPage(visit, options);
    const endpoint =
      memory?.pageSize === null ? null : await discoverEndpoint(visit, options.session, opened, memory?.pageSize);
    // A setting that the page applies by itself can be kept to only on the page.
    const takesPinned = Object.keys(opened.pinned).every((name) =>
      endpoint?.bindings.some(({ field }) => field.name === name),
    );
    if (endpoint && takesPinned) {
      await visit.tab.close();
      const { origin, pathname } = new URL(endpoint.paging.template.url);
      options.onNotice(`The page gets its rows from ${origin}${pathname}. Going on there, without the browser.`);
      return endpointSource(endpoint, visit, opened, options);
    }
    await learnTemplate(visit, opened);
    return pageSource(visit, opened);
  } catch (error) {
    await visit.tab.close();
    throw error;
  }
}

import { groupBy } from '../../../core/collections.ts';
import { InputError } from '../../../core/errors.ts';
import type { Exchange, HttpRequest } from '../../../core/http.ts';
import type { SourceOutline } from '../../../core/source.ts';
import { jsonListOf, withJsonList } from '../../../extract/index.ts';
import { rankJsonLists } from '../../../extract/json/list.ts';
import { documentOf } from '../../../html/document.ts';
import { type Page, pageFromText } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { documentIn, holdsJson } from '../../../sources/document.ts';
import { slotsOf } from '../../../sources/endpoint/slots.ts';
import { callEndpoint } from '../../../sources/http.ts';
import type { OpenSite, SiteOptions } from '../contract.ts';
import { noteSite } from '../knowledge.ts';
import { createPaging } from '../paging.ts';
import { contextOf, type ResultPage, readDocument, unlessLost } from '../read.ts';
import { resolveSettings } from '../settings.ts';
import { changesForQuery } from './bindings.ts';
import { batchOf } from './exchanges.ts';
import { type Endpoint, learnEndpoint } from './learn.ts';
import { requestFor } from './paging.ts';
import { hasPages } from './read.ts';
import { createEndpointRoute } from './route.ts';
import { restorePaging, saveEndpoint } from './saved.ts';

/** Learns an endpoint again, and notes it. Null if that fails. */
export type Relearn = () => Promise<Endpoint | null>;

/** Puts an endpoint in the recipe. `start` is the page that it belongs to, as the site sent it. */
export function noteEndpoint({ known, session }: SiteOptions, endpoint: Endpoint, start: Page): void {
  // Stored pages are read with what was looked up for them, and a column does not come and go with the first rows.
  const earlier = jsonListOf(known.template)?.joins ?? [];
  const joins = [...groupBy([...earlier, ...(endpoint.place.joins ?? [])], ({ column }) => column).values()].map(
    (alike) => alike.reduce((join, later) => ({ ...join, values: { ...join.values, ...later.values } })),
  );
  known.template = withJsonList(known.template, { ...endpoint.place, ...(joins.length > 0 && { joins }) });
  noteSite(known, {
    reached: 'endpoint',
    form: null,
    fields: endpoint.fields,
    inForce: endpoint.inForce,
    endpoint: saveEndpoint(endpoint, session, start),
  });
}

/** Queries an endpoint that has been noted. */
export function openEndpoint(
  options: SiteOptions,
  endpoint: Endpoint,
  outline: Omit<SourceOutline, 'fields'>,
  relearn: Relearn,
): OpenSite {
  const { fields } = endpoint;
  return {
    outline: { fields, ...outline },
    pinned: resolveSettings(options.pinned, fields),
    fields: async () => fields,
    read: createPaging(createEndpointRoute(options, endpoint, relearn), options.known),
    close: async () => {},
  };
}

/** The endpoint that an earlier run saved, if a request to it still gives a page of the size that it did. */
export async function openSavedEndpoint(options: SiteOptions, start: Page, relearn: Relearn): Promise<OpenSite | null> {
  const { known, session } = options;
  const [{ endpoint: saved, fields, subject }, place] = [known.site, jsonListOf(known.template)];
  const paging = saved && restorePaging(saved, options, start);
  // A new run finds the links anew: another year may have begun.
  const hasLinks = known.site.linkFields.length > 0 || Boolean(known.site.unpressed?.length);
  if (!saved || !paging || !place || (hasLinks && !options.isResumed)) return null;
  const widest = saved.widest ?? saved.base;
  const changes = changesForQuery({ ...saved, fields }, slotsOf(paging.request), widest);
  const document = changes && (await unlessLost(callEndpoint(session, requestFor(paging, changes, { page: 1 }))));
  if (!document) return null;
  const { kind, sightings, total } = readDocument(document, known, contextOf(widest, fields)).answer;
  const isAll = total?.precision === 'exact' && total.count === sightings.length;
  // A page that is now cut shorter would pass for the last.
  if (kind !== 'results' || (hasPages(paging) && sightings.length !== paging.size && !isAll)) return null;
  const endpoint = {
    ...saved,
    paging,
    place,
    fields,
    inForce: known.site.inForce ?? [],
    lookups: [],
    firstPage: document.response,
  };
  if (subject === 'json')
    return openEndpoint(options, endpoint, { text: '', scope: `the list at ${start.url}` }, async () => null);
  const { origin, pathname } = new URL(paging.request.url);
  options.onNotice(`Reading from ${origin}${pathname}, as before.`);
  const text = [visibleText(documentOf(start)), ...sightings.map((row) => row.text)].join(' ');
  return openEndpoint(options, endpoint, { text }, relearn);
}

/** The start page as JSON, where it is that or prints it, as the pages of an API do for a visitor who asks for HTML. */
export async function jsonAt(
  { response, rows: { sightings } }: ResultPage,
  { session }: SiteOptions,
): Promise<Exchange | null> {
  if (holdsJson(response)) return { request: { method: 'GET', url: response.url }, response };
  if (sightings.length === 0 || !sightings.every(({ text }) => /^[\s{]*"[^"]+": /.test(text))) return null;
  const request: HttpRequest = { method: 'GET', url: response.url, headers: { accept: 'application/json' } };
  const asData = await session.send(request);
  return holdsJson(asData) ? { request, response: asData } : null;
}

/** Opens an address that gives JSON itself, as a listing. `start` is its answer. */
export async function openJsonAddress(options: SiteOptions, start: Exchange): Promise<OpenSite> {
  const { session, known, isResumed } = options;
  const { url } = start.response;
  const shown = { page: pageFromText('', url), exchanges: [start] };
  const place = rankJsonLists(documentIn(start.response, 'data').page).find(({ kind }) => kind !== 'markup');
  // There is no page to work, so all is learned from the address and its answers.
  const demonstrator = { fields: [], search: async () => shown, advance: async () => null };
  const knownSize = isResumed ? known.site.endpoint?.paging.size : undefined;
  const learned =
    place &&
    (await learnEndpoint({ session, demonstrator, knownSize, keepsWindows: true }, {}, shown, {
      place,
      batches: [batchOf(start, place)],
      hasRival: false,
    }));
  if (!learned) {
    const trouble = place ? 'whose paging is not understood' : 'with no list of records in it';
    throw new InputError(`${url} gives JSON ${trouble}. Give the address of the page that shows these records.`);
  }
  // Without a page to bear witness, one answer may be just the first part of the list.
  const endpoint = { ...learned, isWhole: false };
  noteSite(known, { subject: 'json' });
  noteEndpoint(options, endpoint, shown.page);
  const scope = `the list at ${url}`;
  options.onNotice(`The address gives JSON. The harvest is about ${scope}.`);
  return openEndpoint(options, endpoint, { text: '', scope }, async () => null);
}

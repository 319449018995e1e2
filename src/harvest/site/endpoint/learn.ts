import type { HttpResponse } from '../../../core/http.ts';
import type { Field, Query } from '../../../core/query.ts';
import { findRecords, type JsonList } from '../../../extract/index.ts';
import type { Session } from '../../../net/index.ts';
import type { EndpointRecipe } from '../../../recipe/site.ts';
import { findTotals, readTotal, saysMore } from '../../../results/data.ts';
import { openersIn, readStatement } from '../../../results/index.ts';
import { isInPath, slotsOf, withChanges } from '../../../sources/endpoint/slots.ts';
import { holds, listOfChanges } from './bindings.ts';
import {
  addPageSize,
  addPosition,
  type Calibration,
  calibrate,
  guessPaging,
  positionSlotsOf,
  type TryRequest,
  trialOn,
} from './calibrate.ts';
import {
  type Batch,
  batchOf,
  type Demonstration,
  type Demonstrator,
  findShownList,
  isSameEndpoint,
  isScript,
  type ShownList,
  shareAmong,
  shownRowsOf,
} from './exchanges.ts';
import { findCodes } from './codes.ts';
import { liftDates } from './dates.ts';
import { fetchFacets } from './facets.ts';
import { learnFields } from './learn-fields.ts';
import { findLookups, type Lookup } from './lookups.ts';
import { isVolatile, type Paging, pagingFromOne, pagingFromTwo } from './paging.ts';
import { hasPages } from './read.ts';
import { liftViewport, mapViewOf } from './viewport.ts';
import { noWindows, batchSizeOf, varying, type Windows } from './windows.ts';

/** A grid may fetch a block of rows and show it a page at a time, so its pager is pressed up to this often. */
const MAX_ADVANCES = 10;
/** A busy site's total moves a little between two requests. */
const MIN_KEPT = 0.99;
/** An answer whose length is a multiple of this may have been cut off. */
const ROUND_LENGTH = 50;

/** All that it takes to query an endpoint without its page. */
export interface Endpoint
  extends Pick<EndpointRecipe, 'base' | 'widest' | 'fixed' | 'bindings' | 'joints' | 'facets' | 'totals' | 'isWhole'> {
  place: JsonList;
  paging: Paging;
  /** Those of the page's fields that reach the endpoint. */
  fields: Field[];
  /** What narrows every request, and could not be lifted. */
  inForce: string[];
  lookups: Lookup[];
  /** The page was seen to draw its rows with no link or control that could lead to a record's page. */
  rowsLeadNowhere?: boolean;
  /** The first page of the widest search, which need not be asked for again. */
  firstPage: HttpResponse;
}

interface LearnOptions {
  session: Session;
  demonstrator: Demonstrator;
  /** The page size of an earlier run, whose saved places count in it. */
  knownSize?: number;
  /** The user wrote the request, so its dates and places are meant. */
  keepsWindows?: boolean;
}

/** The answers for the base query. A page often fetches its default list before anything is typed. */
function batchesFor(base: Query, { batches }: ShownList): [Batch, ...Batch[]] {
  const words = Object.values(base).map(String);
  const start = batches.findIndex(({ request }) => words.every((word) => holds(slotsOf(request), word)));
  const [first = batches[0], ...later] = batches.slice(start < 0 ? -1 : start).filter(({ rows }) => rows.length > 0);
  // A map asks for its view in several parts.
  return [first, ...later.filter(({ request }) => mapViewOf(request) === mapViewOf(first.request))];
}

/** The answer in which the page got more rows, if it can be made to ask for any. */
async function secondBatch(
  demonstrator: Demonstrator,
  [first, ...later]: [Batch, ...Batch[]],
  place: JsonList,
): Promise<Batch | undefined> {
  const isFurther = ({ rows }: Batch): boolean => rows.length > 0 && shareAmong(rows, first.rows) < 1;
  let second = later.find(isFurther);
  const advances = hasParameters(first) ? MAX_ADVANCES : 1;
  for (let count = 0; !second && count < advances; count++) {
    const shown = await demonstrator.advance();
    if (!shown) break;
    const further = shown.exchanges.map((exchange) => batchOf(exchange, place)).filter(isFurther);
    const columnsOf = ({ rows }: Batch): string => Object.keys(rows[0]?.values ?? {})[0] ?? '';
    second =
      further.find((batch) => isSameEndpoint(batch.request, first.request)) ??
      further.find((batch) => columnsOf(batch) === columnsOf(first));
  }
  return second;
}

/** Lifts the map's view and the dates that a request holds. */
async function liftWindows(first: Batch, place: JsonList, boxes: Field[], attempt: TryRequest): Promise<Windows> {
  const windows = noWindows(first);
  const [slots, vary] = [slotsOf(first.request), varying(windows, first, place, attempt)];
  await liftViewport(windows, slots, batchSizeOf(first, place), vary);
  await liftDates(windows, { slots, size: batchSizeOf(windows.widest, place), boxes }, vary);
  return windows;
}

/** The paging that the widest answer and experiments on its request show, with no help from the page's pager. */
export async function pagingByTrial(widest: Batch, place: JsonList, attempt: TryRequest): Promise<Paging> {
  const fromOne = pagingFromOne(widest, place);
  if (hasPages(fromOne)) return fromOne;
  const { length } = widest.rows;
  const isCut =
    batchSizeOf(widest, place) > length || saysMore(widest) || (hasParameters(widest) && length % ROUND_LENGTH === 0);
  const guessed = await guessPaging(widest, place, attempt);
  return guessed ?? (isCut ? await addPosition(fromOne, widest, attempt) : null) ?? fromOne;
}

function hasParameters({ request }: Batch): boolean {
  const slots = slotsOf(request);
  return !isScript(request) && [...slots.keys()].some((slot) => !isInPath(slot) && !isVolatile(slot, slots));
}

/**
 * Learns the endpoint behind what the page shows for `base`, which must be the demonstrator's latest search.
 * Null unless all that could keep a record out is understood: the browser then reads the page itself.
 */
export async function learnEndpoint(
  { session, demonstrator, knownSize, keepsWindows }: LearnOptions,
  base: Query,
  shown: Demonstration,
  list = findShownList(shown.page, shown.exchanges),
): Promise<Endpoint | null> {
  if (!list) return null;
  const { place } = list;
  const batches = batchesFor(base, list);
  const [first] = batches;
  const send = trialOn(session, place);
  const second = await secondBatch(demonstrator, batches, place);
  const windows = keepsWindows ? noWindows(first) : await liftWindows(first, place, demonstrator.fields, send);
  const { widest, lift } = windows;
  // All else is learned from the widest search, on requests that stay as the page would make them.
  const attempt: TryRequest = async (request) => {
    const batch = await send(lift.size > 0 ? withChanges(request, lift) : request);
    return batch && { ...batch, request };
  };
  const drawn = findRecords(shown.page)?.sightings ?? [];
  const stated = readStatement(shown.page, drawn).total?.count;
  const confirmed = findTotals(first, place, stated);
  const totals = confirmed.records.length > 0 ? confirmed : findTotals(widest, place, undefined);
  const total = readTotal(widest, totals)?.count;

  const prove = async (seen: Paging): Promise<Calibration | null> => {
    // A position that could not be tried on so short a result would leave longer ones cut off.
    if (!hasPages(seen) && (second || list.hasRival || positionSlotsOf(slotsOf(first.request)).length > 0)) return null;
    if (hasPages(seen) || seen.sizeSlots.length > 0) {
      const sized = await addPageSize(seen, { first: widest, place, total }, attempt);
      const proved = await calibrate(sized, widest, attempt, knownSize);
      // A press that was taken for "Next" may have set a filter as well.
      const isNarrower = proved && total && (readTotal(proved.firstPage, totals)?.count ?? total) < total * MIN_KEPT;
      return isNarrower ? null : proved;
    }
    // The page knows of more rows than this answer has, and nothing in the answer says so.
    return (stated ?? 0) > widest.rows.length && total === undefined && lift.size === 0
      ? null
      : { paging: seen, firstPage: widest };
  };
  // The total of a later page is the same, or at the least what is left. With a smaller one, the press set a filter.
  const [before = 0, after = Infinity] = [first, second].map((batch) => batch && readTotal(batch, totals)?.count);
  const isLaterPage = second && after >= before * MIN_KEPT - first.rows.length;
  const pressed = isLaterPage ? pagingFromTwo(first, second.request, place) : null;
  const calibration = (pressed && (await prove(pressed))) ?? (await prove(await pagingByTrial(widest, place, attempt)));
  if (!calibration) return null;
  const { paging, firstPage } = calibration;
  // An engine that stops counting its hits still counts its facets in full.
  const most = readTotal(widest, totals)?.precision === 'exact' ? total : Number.MAX_SAFE_INTEGER;
  const counted = total && most ? await fetchFacets({ first: widest, place, paging, total: most }, attempt) : null;
  const study = { base, first, place, paging, shown, windows, facets: counted?.facets ?? [] };
  const learned = await learnFields(demonstrator, study);
  // One short list and a search that goes elsewhere: these are the featured items, and not the database.
  if (!learned || (learned.hasUnknown && !hasPages(paging) && lift.size === 0)) return null;
  const { hasUnknown: _hasUnknown, ...fields } = learned;
  const { inForce, presets } = windows;
  const isSingle = !hasPages(paging) && paging.sizeSlots.length === 0 && inForce.length === 0;
  const isWhole = isSingle && fields.bindings.length === 0 && !hasParameters(first) && totals.records.length === 0;
  const fixed = listOfChanges(new Map([...windows.fixed, ...(counted?.changes ?? [])]));
  const isStale = fields.facets.length > 0 && counted && counted.changes.size > 0;
  const opening = isStale ? await attempt(withChanges(firstPage.request, counted.changes)) : null;
  const shownRows = shownRowsOf(shown.page, list);
  const lookups = findLookups(shown, list.batches[0], shownRows);
  const lookedUp = lookups.map(({ column }) => column);
  const joins = findCodes(shown, shownRows, demonstrator.fields, lookedUp);
  // A blank preset says that no setting of its field is the page's own request.
  const unmatched = Object.fromEntries(Object.entries(presets).filter(([, setting]) => setting === ''));
  const queries = { base: { ...base, ...presets }, widest: { ...base, ...unmatched } };
  return {
    place: joins.length > 0 ? { ...place, joins } : place,
    paging,
    totals,
    ...queries,
    fixed,
    isWhole,
    inForce,
    lookups,
    rowsLeadNowhere: drawn.length > 0 && drawn.every((row) => !row.url && openersIn(shown.page, row).length === 0),
    ...fields,
    firstPage: (opening ?? firstPage).response,
  };
}

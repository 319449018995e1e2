import type { HttpResponse } from '../../../core/http.ts';
import type { Field, Query } from '../../../core/query.ts';
import { findRecords, type JsonList } from '../../../extract/index.ts';
import type { Session } from '../../../net/index.ts';
import type { EndpointRecipe } from '../../../recipe/site.ts';
import { findTotals, readTotal } from '../../../results/data.ts';
import { readStatement } from '../../../results/index.ts';
import { isInPath, slotsOf } from '../../../sources/endpoint/slots.ts';
import { callEndpoint } from '../../../sources/http.ts';
import { unlessLost } from '../read.ts';
import { holds } from './bindings.ts';
import { calibrate, guessPaging, positionSlotsOf, type Trial } from './calibrate.ts';
import {
  type Batch,
  batchOf,
  type Demonstration,
  type Demonstrator,
  findShownList,
  isSameEndpoint,
  type ShownList,
  shareAmong,
} from './exchanges.ts';
import { learnFields } from './learn-fields.ts';
import { isVolatile, type Paging, pagingFromOne, pagingFromTwo } from './paging.ts';
import { hasPages } from './read.ts';

/** A grid may fetch a block of rows and show it a page at a time, so its pager is pressed up to this often. */
const MAX_ADVANCES = 10;

/** All that it takes to query an endpoint without its page. */
export interface Endpoint extends Pick<EndpointRecipe, 'base' | 'bindings' | 'totals' | 'isWhole'> {
  place: JsonList;
  paging: Paging;
  /** Those of the page's fields that reach the endpoint. */
  fields: Field[];
  /** The first page of `base`, which need not be asked for again. */
  firstPage: HttpResponse;
}

interface LearnOptions {
  session: Session;
  demonstrator: Demonstrator;
  /** The page size of an earlier run, whose saved places count in it. */
  knownSize?: number;
}

/** The answers for the base query. A page often fetches its default list before anything is typed. */
function batchesFor(base: Query, { batches }: ShownList): [Batch, ...Batch[]] {
  const words = Object.values(base).map(String);
  const start = batches.findIndex(({ request }) => words.every((word) => holds(slotsOf(request), word)));
  const [first = batches[0], ...later] = batches.slice(start < 0 ? -1 : start).filter(({ rows }) => rows.length > 0);
  return [first, ...later];
}

/** Null where the page has more rows to give, and how it asks for them is not understood. */
async function learnPaging(
  demonstrator: Demonstrator,
  [first, ...later]: [Batch, ...Batch[]],
  place: JsonList,
  attempt: Trial,
): Promise<Paging | null> {
  const isFurther = ({ rows }: Batch): boolean => rows.length > 0 && shareAmong(rows, first.rows) < 1;
  const fromOne = pagingFromOne(first, place);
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
  if (second) return pagingFromTwo(first, second.request, place);
  return hasPages(fromOne) ? fromOne : ((await guessPaging(first, place, attempt)) ?? fromOne);
}

function hasParameters({ request }: Batch): boolean {
  const slots = slotsOf(request);
  return [...slots.keys()].some((slot) => !isInPath(slot) && !isVolatile(slot, slots));
}

/**
 * Learns the endpoint behind what the page shows for `base`, which must be the demonstrator's latest search.
 * Null unless all that could keep a record out is understood: the browser then reads the page itself.
 */
export async function learnEndpoint(
  { session, demonstrator, knownSize }: LearnOptions,
  base: Query,
  shown: Demonstration,
  list = findShownList(shown.page, shown.exchanges),
): Promise<Endpoint | null> {
  if (!list) return null;
  const { place } = list;
  const batches = batchesFor(base, list);
  const [first] = batches;
  const attempt: Trial = async (request) => {
    const document = await unlessLost(callEndpoint(session, request));
    return document && batchOf({ request, response: document.response }, place);
  };
  const stated = readStatement(shown.page, findRecords(shown.page)?.sightings ?? []).total?.count;
  const totals = findTotals(first, place, stated);
  const seen = await learnPaging(demonstrator, batches, place, attempt);
  if (!seen) return null;
  // A position that could not be tried on so short a result would leave longer ones cut off.
  if (!hasPages(seen) && (list.hasRival || positionSlotsOf(slotsOf(first.request)).length > 0)) return null;
  const isSingle = !hasPages(seen) && seen.sizeSlots.length === 0;
  // The page knows of more rows than this answer has, and nothing in the answer says so.
  if (isSingle && (stated ?? 0) > first.rows.length && !readTotal(first, totals)) return null;
  const calibration = isSingle ? { paging: seen, firstPage: first } : await calibrate(seen, first, attempt, knownSize);
  if (!calibration) return null;
  const fields = await learnFields(demonstrator, { base, first, place, paging: seen, shown });
  // One short list and a search that goes elsewhere: these are the featured items, and not the database.
  if (!fields || (fields.hasUnknown && !hasPages(seen))) return null;
  const isWhole = isSingle && fields.bindings.length === 0 && !hasParameters(first) && totals.records.length === 0;
  const [{ paging, firstPage }, { bindings }] = [calibration, fields];
  return { place, paging, totals, base, isWhole, bindings, fields: fields.fields, firstPage: firstPage.response };
}

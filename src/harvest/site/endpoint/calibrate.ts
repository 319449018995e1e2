import type { HttpRequest } from '../../../core/http.ts';
import { END_NAMES, POSITION_NAMES } from '../../../core/words/endpoints.ts';
import type { JsonList } from '../../../extract/json/list.ts';
import { nameTest } from '../../../extract/json/names.ts';
import {
  type Changes,
  countOf,
  like,
  nameOf,
  type Slots,
  slotsOf,
  withChanges,
} from '../../../sources/endpoint/slots.ts';
import { type Batch, shareAmong } from './exchanges.ts';
import { type Paging, pagingFromTwo, requestFor } from './paging.ts';
import { hasPages } from './read.ts';

/** The page sizes to try, largest first. Servers that refuse a thousand rows mostly allow a hundred, or fifty. */
const SIZES = [1000, 100, 50];
/** Two answers are the same page when they share this much. A busy site changes, and ties fall differently. */
const SAME_PAGE = 0.5;

const isPositionName = nameTest(POSITION_NAMES);
const isEndName = nameTest(END_NAMES);

/** Tries a request on the endpoint, and reads its rows. Null where the server fails, which means "not that way". */
export type Trial = (request: HttpRequest) => Promise<Batch | null>;

/** The slots of a first page's request that are named like a position. */
export function positionSlotsOf(slots: Slots): string[] {
  return [...slots.keys()].filter((slot) => isPositionName(nameOf(slot)) && countOf(slots.get(slot)) <= 1);
}

/**
 * Finds the paging of a page whose own pager could not be worked. It adds one to the slot that is named like a
 * position: a page number then gives other rows, and an offset gives the same rows moved up by one.
 */
export async function guessPaging(first: Batch, place: JsonList, attempt: Trial): Promise<Paging | null> {
  const slots = slotsOf(first.request);
  const size = first.rows.length;
  const moved = (keys: string[], step: number): HttpRequest => {
    const changes: Changes = new Map(keys.map((key) => [key, like(slots.get(key), countOf(slots.get(key)) + step)]));
    return withChanges(first.request, changes);
  };
  for (const slot of positionSlotsOf(slots)) {
    const ends = [...slots].filter(([key, value]) => isEndName(nameOf(key)) && Math.abs(countOf(value) - size) <= 1);
    const moving = [slot, ...ends.map(([key]) => key)];
    const rows = (await attempt(moved(moving, 1)))?.rows ?? [];
    const shared = shareAmong(rows, first.rows);
    if (rows.length === 0 || shareAmong(first.rows, rows) === 1) continue;
    return pagingFromTwo(first, moved(moving, shared >= SAME_PAGE ? size : 1), place);
  }
  return null;
}

/** A paging that was seen to work over plain HTTP, with the first page that it gave. */
interface Calibration {
  paging: Paging;
  firstPage: Batch;
}

/**
 * Proves that a request of our own gives the page's first rows, at the largest page size that works. The size taken
 * is the number of rows that came, since a server may cut it without a word. `knownSize` is an earlier run's.
 */
export async function calibrate(
  paging: Paging,
  first: Batch,
  attempt: Trial,
  knownSize?: number,
): Promise<Calibration | null> {
  const canGrow = paging.sizeSlots.length > 0 || paging.counters.some(({ counts }) => counts === 'end');
  const larger = canGrow ? SIZES.filter((size) => size > paging.size) : [];
  for (const size of knownSize ? [knownSize] : [...larger, paging.size]) {
    const request = requestFor({ ...paging, size }, new Map(), { page: 1 });
    const firstPage = await attempt(request);
    if (!firstPage || shareAmong(first.rows, firstPage.rows) < SAME_PAGE) continue;
    // Some servers answer a size that they dislike with their default.
    if (!knownSize && size > paging.size && firstPage.rows.length <= paging.size) continue;
    const isKept = knownSize !== undefined || !hasPages(paging);
    return { paging: { ...paging, size: isKept ? size : firstPage.rows.length }, firstPage };
  }
  return null;
}

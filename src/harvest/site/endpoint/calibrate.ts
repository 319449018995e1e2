import type { HttpRequest } from '../../../core/http.ts';
import {
  END_NAMES,
  POSITION_NAMES,
  SIZE_NAMES,
  UNSENT_POSITIONS,
  UNSENT_SIZES,
} from '../../../core/words/endpoints.ts';
import type { JsonList } from '../../../extract/json/list.ts';
import { nameTest } from '../../../extract/json/names.ts';
import type { Session } from '../../../net/index.ts';
import { factsInData } from '../../../results/data.ts';
import {
  type Changes,
  countOf,
  isInPath,
  like,
  slotBeside,
  slotNameOf,
  type Slots,
  slotsOf,
  withChanges,
} from '../../../sources/endpoint/slots.ts';
import { callEndpoint } from '../../../sources/http.ts';
import { unlessLost } from '../read.ts';
import { type Batch, batchOf, shareAmong } from './exchanges.ts';
import { type Paging, pagingFromTwo, pagingSlotsOf, requestFor } from './paging.ts';
import { hasPages } from './read.ts';

/** The page sizes to try, largest first. Servers that refuse a thousand rows mostly allow a hundred, or fifty. */
const SIZES = [1000, 100, 50];
/** Two answers are the same page when they share this much. A busy site changes, and ties fall differently. */
const SAME_PAGE = 0.5;

/** A name for the page size is tried for every so many pages that it would save. */
const PAGES_A_TRY = 8;

const isSizeName = nameTest(SIZE_NAMES);
const isPositionName = nameTest(POSITION_NAMES);
const isEndName = nameTest(END_NAMES);

/** Tries a request on the endpoint, and reads its rows. Null where the server fails, which means "not that way". */
export type TryRequest = (request: HttpRequest) => Promise<Batch | null>;

export function trialOn(session: Session, place: JsonList): TryRequest {
  return async (request) => {
    const document = await unlessLost(callEndpoint(session, request));
    return document && batchOf({ request, response: document.response }, place);
  };
}

/** The slots of a first page's request that are named like a position. */
export function positionSlotsOf(slots: Slots): string[] {
  return [...slots.keys()].filter((slot) => isPositionName(slotNameOf(slot)) && countOf(slots.get(slot)) <= 1);
}

/**
 * Finds the paging of a page whose own pager could not be worked. It adds one to the slot that is named like a
 * position: a page number then gives other rows, and an offset gives the same rows moved up by one.
 */
export async function guessPaging(first: Batch, place: JsonList, attempt: TryRequest): Promise<Paging | null> {
  const slots = slotsOf(first.request);
  const size = first.rows.length;
  const moved = (keys: string[], step: number): HttpRequest => {
    const changes: Changes = new Map(keys.map((key) => [key, like(slots.get(key), countOf(slots.get(key)) + step)]));
    return withChanges(first.request, changes);
  };
  for (const slot of positionSlotsOf(slots)) {
    const ends = [...slots].filter(
      ([key, value]) => isEndName(slotNameOf(key)) && Math.abs(countOf(value) - size) <= 1,
    );
    const moving = [slot, ...ends.map(([key]) => key)];
    const rows = (await attempt(moved(moving, 1)))?.rows ?? [];
    const shared = shareAmong(rows, first.rows);
    if (rows.length === 0 || shareAmong(first.rows, rows) === 1) continue;
    if (shared < SAME_PAGE) return pagingFromTwo(first, moved(moving, 1), place);
    // A short list does not fill the page that was asked for. Longer ones would, and their pages would then overlap.
    const unfilled = [...slots].filter(([key, value]) => isSizeName(slotNameOf(key)) && countOf(value) > size);
    const sized: Changes = new Map(unfilled.map(([key, value]) => [key, like(value, size)]));
    return pagingFromTwo(first, withChanges(moved(moving, size), sized), place);
  }
  return null;
}

/** The slots that these names would have among a request's paging, or else among its outermost values. */
function unsentSlots(paging: Paging, names: string[]): string[] {
  const slots = slotsOf(paging.request);
  const depthOf = (slot: string): number => slot.split(/[.@]/).length - (slot.startsWith('body') ? 100 : 0);
  const others = [...slots.keys()].filter((slot) => !isInPath(slot)).sort((a, b) => depthOf(a) - depthOf(b));
  const [anchor = 'query?page'] = [...pagingSlotsOf(paging), ...others].filter((slot) => !isInPath(slot));
  // OData marks its own parameters.
  const spelt = slotNameOf(anchor).startsWith('$') ? names.map((name) => `$${name === 'limit' ? 'top' : name}`) : names;
  return [...new Set(spelt)].flatMap((name) => slotBeside(anchor, name) ?? []).filter((slot) => !slots.has(slot));
}

/** Finds a position that the page never sends, for an answer that is cut off. `paging` is that of the one answer. */
export async function addPosition(paging: Paging, first: Batch, attempt: TryRequest): Promise<Paging | null> {
  for (const slot of unsentSlots(paging, UNSENT_POSITIONS)) {
    for (const value of slotNameOf(slot).endsWith('page') ? [1, 2] : [1]) {
      const request = withChanges(first.request, new Map([[slot, value]]));
      const rows = (await attempt(request))?.rows ?? [];
      if (rows.length === 0 || shareAmong(rows, first.rows) === 1) continue;
      const isOffset = shareAmong(rows, first.rows.slice(1)) >= SAME_PAGE && rows[0]?.text === first.rows[1]?.text;
      if (isOffset || (slotNameOf(slot).endsWith('page') && shareAmong(rows, first.rows) === 0))
        return { ...paging, request, counters: [{ slot, counts: isOffset ? 'rows' : 'pages', first: value - 1 }] };
    }
  }
  return null;
}

/** Finds a page size that the page leaves to the server: under the name that the answer gives it, or a common one. */
export async function addPageSize(
  paging: Paging,
  { first, place, total }: { first: Batch; place: JsonList; total: number | undefined },
  attempt: TryRequest,
): Promise<Paging> {
  const { size, sizeSlots, counters, token } = paging;
  const isSized = sizeSlots.length > 0 || counters.some(({ counts }) => counts === 'end');
  // A link to the next page need not keep a size.
  if (isSized || !hasPages(paging) || token?.slot === null || size >= (SIZES[0] ?? 0)) return paging;
  const echoed = factsInData(first, place).flatMap(([path, value]) => {
    const name = path.at(-1) ?? '';
    return path[0] === 'body' && value === String(size) && isSizeName(name) ? name : [];
  });
  const tries = total === undefined ? echoed.length + 2 : Math.floor(total / size / PAGES_A_TRY);
  for (const slot of unsentSlots(paging, [...echoed, ...UNSENT_SIZES]).slice(0, tries)) {
    const sized = { ...paging, sizeSlots: [slot], request: withChanges(paging.request, new Map([[slot, size]])) };
    const batch = await attempt(requestFor({ ...sized, size: 2 * size }, new Map(), { page: 1 }));
    if (batch && batch.rows.length > size && shareAmong(first.rows, batch.rows) >= SAME_PAGE) return sized;
  }
  return paging;
}

/** A paging that was seen to work over plain HTTP, with the first page that it gave. */
export interface Calibration {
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
  attempt: TryRequest,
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

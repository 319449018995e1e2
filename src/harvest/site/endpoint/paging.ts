import type { HttpRequest } from '../../../core/http.ts';
import { COUNTER_NAMES, CURSOR_NAMES, END_NAMES, NEXT_LINK_NAMES, SIZE_NAMES } from '../../../core/words/endpoints.ts';
import { itemsOf, type JsonList } from '../../../extract/json/list.ts';
import { nameTest } from '../../../extract/json/names.ts';
import { type Path, partsOf } from '../../../extract/json/payload.ts';
import type { EndpointPaging } from '../../../recipe/site.ts';
import { factsInData } from '../../../results/data.ts';
import {
  type Changes,
  changesBetween,
  countOf,
  like,
  slotNameOf,
  type Slots,
  slotsOf,
  textOfJson,
  withChanges,
} from '../../../sources/endpoint/slots.ts';
import type { Batch } from './exchanges.ts';

const isCursorName = nameTest(CURSOR_NAMES);
const isEndName = nameTest(END_NAMES);
const isSizeName = nameTest(SIZE_NAMES);
const isNextLinkName = nameTest(NEXT_LINK_NAMES);
const isCounterName = nameTest(COUNTER_NAMES);

type Counter = EndpointPaging['counters'][number];
type Token = NonNullable<EndpointPaging['token']>;

/** How an endpoint is asked for one page of a result, with a request of the page's own that all others are made from. */
export interface Paging extends EndpointPaging {
  request: HttpRequest;
}

/** Whether a slot only tells one request from another: a draw counter, a time stamp or a random number. */
export function isVolatile(slot: string, slots: Slots): boolean {
  const text = textOfJson(slots.get(slot));
  return (isCounterName(slotNameOf(slot)) && /^[\d.]+$/.test(text)) || /^0\.\d{8,}$/.test(text);
}

/** One text for all requests that ask the same. */
export function keyOfRequest(request: HttpRequest): string {
  const slots = slotsOf(request);
  return JSON.stringify([...slots].filter(([slot]) => !isVolatile(slot, slots)));
}

export function pagingSlotsOf({ sizeSlots, counters, token }: EndpointPaging): Set<string> {
  return new Set([...sizeSlots, ...counters.map(({ slot }) => slot), ...(token?.slot ? [token.slot] : [])]);
}

function sizeSlotsOf(slots: Slots, size: number): string[] {
  return [...slots.keys()].filter((slot) => countOf(slots.get(slot)) === size && isSizeName(slotNameOf(slot)));
}

/** The paging of an endpoint of which only one answer is known: at most a link to the next. */
export function pagingFromOne(first: Batch, place: JsonList): Paging {
  const isLink = ([path, value]: [Path, string]): boolean =>
    path.slice(-2).some(isNextLinkName) && /^(?:https?:|[/?])/.test(value);
  const path = factsInData(first, place).find(isLink)?.[0];
  const size = first.rows.length;
  const token = path ? { slot: null, inLastRow: false, path } : null;
  return { request: first.request, counters: [], token, sizeSlots: sizeSlotsOf(slotsOf(first.request), size), size };
}

function counterOf(slot: string, before: number, after: number, size: number): Counter | null {
  if (Number.isNaN(before)) {
    // The first page left the slot out.
    if (after === 1 || after === 2) return { slot, counts: 'pages', first: after - 1 };
    return after === size || after === size + 1 ? { slot, counts: 'rows', first: after - size } : null;
  }
  if (after === before + 1) return { slot, counts: 'pages', first: Math.min(before, 1) };
  if (after !== before + size) return null;
  if (before <= 1) return { slot, counts: 'rows', first: before };
  const isEnd = Math.abs(before - size) <= 1 && (isEndName(slotNameOf(slot)) || !isSizeName(slotNameOf(slot)));
  return isEnd ? { slot, counts: 'end', first: before - size } : null;
}

function tokenOf(slot: string, value: string, first: Batch, place: JsonList): Token | null {
  if (value === '') return null;
  const inEnvelope = factsInData(first, place).filter(([, text]) => text === value);
  const [path] = inEnvelope.find(([where]) => /next|end|cursor|after/i.test(where.join())) ?? inEnvelope[0] ?? [];
  if (path && /next|end|cursor|after|token|last|continu|scroll/i.test(path.join()))
    return { slot, inLastRow: false, path };
  const inRow = partsOf(itemsOf(first.payload, place)?.at(-1) ?? null).find(([, part]) => part === value);
  if (inRow) return { slot, inLastRow: true, path: inRow[0] };
  return path ? { slot, inLastRow: false, path } : null;
}

/** Reads the paging off the requests for a first and a second page. Null where their difference is not understood. */
export function pagingFromTwo(first: Batch, second: HttpRequest, place: JsonList): Paging | null {
  const size = first.rows.length;
  const [before, after] = [slotsOf(first.request), slotsOf(second)];
  const changed = [...changesBetween(before, after).keys()].filter(
    (slot) => after.has(slot) && !isVolatile(slot, after),
  );
  const counters = changed
    .filter((slot) => !isCursorName(slotNameOf(slot)))
    .flatMap((slot) => counterOf(slot, countOf(before.get(slot)), countOf(after.get(slot)), size) ?? []);
  const sizeSlots = sizeSlotsOf(after, size).filter((slot) => !counters.some((counter) => counter.slot === slot));
  const others = changed.filter(
    (slot) => !sizeSlots.includes(slot) && !counters.some((counter) => counter.slot === slot),
  );
  const [token = null] = others.flatMap((slot) => tokenOf(slot, textOfJson(after.get(slot)), first, place) ?? []);
  if (token || counters.some(({ counts }) => counts !== 'end'))
    return {
      request: second,
      counters,
      token: token && { ...token, first: before.get(token.slot ?? '') },
      sizeSlots,
      size,
    };
  const link = factsInData(first, place).find(([, value]) => URL.parse(value, first.response.url)?.href === second.url);
  return link ? { ...pagingFromOne(first, place), token: { slot: null, inLastRow: false, path: link[0] } } : null;
}

/** Where a page is: its number from 1, and the token that the page before it gave. */
interface Position {
  page: number;
  token?: string;
}

/** The request for one page of the query that `changes` stand for. */
export function requestFor(paging: Paging, changes: Changes, { page, token }: Position): HttpRequest {
  const { counters, sizeSlots, size } = paging;
  const model = slotsOf(paging.request);
  const all: Changes = new Map(changes);
  const set = (slot: string, value: string | number): unknown => all.set(slot, like(model.get(slot), value));
  for (const slot of sizeSlots) set(slot, size);
  for (const { slot, counts, first } of counters) {
    set(slot, first + { pages: page - 1, rows: (page - 1) * size, end: page * size }[counts]);
  }
  const tokenSlot = paging.token?.slot;
  if (tokenSlot && token) set(tokenSlot, token);
  else if (tokenSlot) all.set(tokenSlot, paging.token?.first);
  const request = withChanges(paging.request, all);
  return token && !tokenSlot ? { ...request, url: token } : request;
}

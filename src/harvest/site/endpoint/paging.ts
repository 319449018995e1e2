import type { HttpRequest } from '../../../core/http.ts';
import { COUNTER_NAMES, CURSOR_NAMES, END_NAMES, NEXT_LINK_NAMES, SIZE_NAMES } from '../../../core/words/endpoints.ts';
import { type Batch, itemsOf, type ListPlace } from '../../../extract/json/list.ts';
import { nameTest } from '../../../extract/json/names.ts';
import { at, type Path, partsOf } from '../../../extract/json/payload.ts';
import {
  type Changes,
  changesBetween,
  countOf,
  like,
  nameOf,
  type Slots,
  slotsOf,
  textOf,
  withChanges,
} from '../../../sources/endpoint/slots.ts';
import { envelopeOf, factsOf } from '../../../results/json/totals.ts';

const isCursorName = nameTest(CURSOR_NAMES);
const isEndName = nameTest(END_NAMES);
const isSizeName = nameTest(SIZE_NAMES);
const isNextLinkName = nameTest(NEXT_LINK_NAMES);
const isCounterName = nameTest(COUNTER_NAMES);

/** A slot that counts. On the first page it holds `first`, to which an `end` adds the page size. */
interface Counter {
  slot: string;
  counts: 'pages' | 'rows' | 'end';
  first: number;
}

/** A value that each answer gives for asking for the next: a cursor for a slot, or else a whole address. */
interface Token {
  slot: string | null;
  /** Whether `path` starts from the last row, or from the answer's envelope. */
  inLastRow: boolean;
  path: Path;
}

/** How an endpoint is asked for one page of a result. With no counters and no token, it gives only one. */
export interface Paging {
  /** A request that the page made, which all others are made from. */
  template: HttpRequest;
  counters: Counter[];
  token: Token | null;
  /** The slots that hold the page size. */
  sizeSlots: string[];
  size: number;
}

export function hasPages({ counters, token }: Paging): boolean {
  return counters.length > 0 || token !== null;
}

/** Whether a slot only tells one request from another: a draw counter, a time stamp or a random number. */
export function isVolatile(slot: string, slots: Slots): boolean {
  const text = textOf(slots.get(slot));
  return (isCounterName(nameOf(slot)) && /^[\d.]+$/.test(text)) || /^0\.\d{8,}$/.test(text);
}

function sizeSlotsOf(slots: Slots, size: number): string[] {
  return [...slots.keys()].filter((slot) => countOf(slots.get(slot)) === size && isSizeName(nameOf(slot)));
}

/** The paging of an endpoint of which only one answer is known: at most a link to the next. */
export function pagingFromOne(first: Batch, place: ListPlace): Paging {
  const isLink = ([path, value]: [Path, string]): boolean =>
    path.slice(-2).some(isNextLinkName) && /^(?:https?:|[/?])/.test(value);
  const path = factsOf(first, place).find(isLink)?.[0];
  const size = first.rows.length;
  const token = path ? { slot: null, inLastRow: false, path } : null;
  return { template: first.request, counters: [], token, sizeSlots: sizeSlotsOf(slotsOf(first.request), size), size };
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
  const isEnd = Math.abs(before - size) <= 1 && (isEndName(nameOf(slot)) || !isSizeName(nameOf(slot)));
  return isEnd ? { slot, counts: 'end', first: before - size } : null;
}

function tokenOf(slot: string, value: string, first: Batch, place: ListPlace): Token | null {
  if (value === '') return null;
  const inEnvelope = factsOf(first, place).filter(([, text]) => text === value);
  const [path] = inEnvelope.find(([where]) => /next|end|cursor|after/i.test(where.join())) ?? inEnvelope[0] ?? [];
  if (path && /next|end|cursor|after|token|last|continu|scroll/i.test(path.join()))
    return { slot, inLastRow: false, path };
  const inRow = partsOf(itemsOf(first.payload, place)?.at(-1) ?? null).find(([, part]) => part === value);
  if (inRow) return { slot, inLastRow: true, path: inRow[0] };
  return path ? { slot, inLastRow: false, path } : null;
}

/** Reads the paging off the requests for a first and a second page. Null where their difference is not understood. */
export function pagingFromTwo(first: Batch, second: HttpRequest, place: ListPlace): Paging | null {
  const size = first.rows.length;
  const [before, after] = [slotsOf(first.request), slotsOf(second)];
  const changed = [...changesBetween(before, after).keys()].filter(
    (slot) => after.has(slot) && !isVolatile(slot, after),
  );
  const counters = changed
    .filter((slot) => !isCursorName(nameOf(slot)))
    .flatMap((slot) => counterOf(slot, countOf(before.get(slot)), countOf(after.get(slot)), size) ?? []);
  const sizeSlots = sizeSlotsOf(after, size).filter((slot) => !counters.some((counter) => counter.slot === slot));
  const others = changed.filter(
    (slot) => !sizeSlots.includes(slot) && !counters.some((counter) => counter.slot === slot),
  );
  const [token = null] = others.flatMap((slot) => tokenOf(slot, textOf(after.get(slot)), first, place) ?? []);
  if (token || counters.some(({ counts }) => counts !== 'end'))
    return { template: second, counters, token, sizeSlots, size };
  const link = factsOf(first, place).find(([, value]) => URL.parse(value, first.response.url)?.href === second.url);
  return link ? { ...pagingFromOne(first, place), token: { slot: null, inLastRow: false, path: link[0] } } : null;
}

/** What an answer gives for asking for the next page; null on the last. */
export function nextTokenOf(batch: Batch, { inLastRow, path, slot }: Token, place: ListPlace): string | null {
  const value = at(inLastRow ? itemsOf(batch.payload, place)?.at(-1) : envelopeOf(batch), path);
  if (typeof value !== 'string' || value === '') return null;
  return slot ? value : (URL.parse(value, batch.response.url)?.href ?? null);
}

/** Where a page is: its number from 1, and the token that the page before it gave. */
export interface Position {
  page: number;
  token?: string;
}

/** The request for one page of the query that `changes` stand for. `firstSlots` are those of a first page. */
export function requestFor(
  paging: Paging,
  firstSlots: Slots,
  changes: Changes,
  { page, token }: Position,
): HttpRequest {
  const { template, counters, sizeSlots, size } = paging;
  const model = slotsOf(template);
  const all: Changes = new Map(changes);
  const set = (slot: string, value: string | number): unknown => all.set(slot, like(model.get(slot), value));
  for (const slot of sizeSlots) set(slot, size);
  for (const { slot, counts, first } of counters) {
    set(slot, first + { pages: page - 1, rows: (page - 1) * size, end: page * size }[counts]);
  }
  const tokenSlot = paging.token?.slot;
  if (tokenSlot && token) set(tokenSlot, token);
  else if (tokenSlot) all.set(tokenSlot, firstSlots.get(tokenSlot));
  const request = withChanges(template, all);
  return token && !tokenSlot ? { ...request, url: token } : request;
}

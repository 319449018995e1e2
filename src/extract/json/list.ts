import type { HttpRequest, HttpResponse } from '../../core/http.ts';
import type { Sighting } from '../../core/row.ts';
import { type Page, pageFromText } from '../../html/page.ts';
import { findRecords } from '../index.ts';
import { at, isContainer, type Path, type Payload, payloadOf } from './payload.ts';
import { type RowShape, sightingOf } from './rows.ts';

/** The statuses with which servers answer for a page after the last. */
export const PAST_THE_END = new Set([400, 404, 416]);

/** A request that a page's script made, with its answer. */
export interface Exchange {
  request: HttpRequest;
  response: HttpResponse;
}

/** Where an endpoint's answers keep their rows, and how. */
export interface ListPlace extends RowShape {
  path: Path;
  /** `items` are an array, `keyed` items are an object's values, and `markup` is a piece of HTML. */
  kind: 'items' | 'keyed' | 'markup';
}

/** An exchange with its answer read. */
export interface Batch extends Exchange {
  payload: Payload;
  rows: Sighting[];
}

/** The items at a list's place; null where the answer has no such list. */
export function itemsOf(payload: Payload, { path, kind }: ListPlace): Payload[] | null {
  const list = at(payload, path);
  if (list === null) return [];
  if (!isContainer(list) || (kind === 'items' && !Array.isArray(list))) return null;
  if (Array.isArray(list)) return list;
  return Object.entries(list).map(([key, item]) =>
    isContainer(item) && !Array.isArray(item) ? { key, ...item } : item,
  );
}

/** The markup at a list's place as a page. Bare table rows get back their table and its headings. */
export function fragmentOf(payload: Payload, { path, pageUrl, headings }: ListPlace): Page | null {
  const markup = at(payload, path);
  if (typeof markup !== 'string') return null;
  if (!/^\s*<(?:tr|tbody)\b/i.test(markup)) return pageFromText(markup, pageUrl);
  const cells = headings.map((heading) => `<th>${heading.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</th>`);
  return pageFromText(`<table><thead><tr>${cells.join('')}</tr></thead>${markup}</table>`, pageUrl);
}

/** The rows of an answer, found without teaching the harvest's reader anything. */
export function rowsOf(payload: Payload, place: ListPlace): Sighting[] {
  if (place.kind !== 'markup') return (itemsOf(payload, place) ?? []).map((item) => sightingOf(item, place));
  const page = fragmentOf(payload, place);
  return (page && findRecords(page)?.sightings) ?? [];
}

export function batchOf({ request, response }: Exchange, place: ListPlace): Batch {
  const payload = payloadOf(response);
  return { request, response, payload, rows: response.status < 300 ? rowsOf(payload, place) : [] };
}

/** The share of some rows that are among others. */
export function shareAmong(rows: Sighting[], others: Sighting[]): number {
  const texts = new Set(others.map(({ text }) => text));
  return rows.filter(({ text }) => texts.has(text)).length / Math.max(1, rows.length);
}

/** Whether two requests ask one program, numbers in the path aside. */
export function isSameEndpoint(left: HttpRequest, right: HttpRequest): boolean {
  const endpointOf = ({ method, url }: HttpRequest): string => {
    const { origin, pathname } = new URL(url);
    return method + origin + pathname.replace(/\d+/g, '#');
  };
  return endpointOf(left) === endpointOf(right);
}

import type { HttpResponse } from '../core/http.ts';
import type { Sighting } from '../core/row.ts';
import type { Answer, StatedTotal } from '../core/source.ts';
import { PAGE_COUNT_NAMES, TOTAL_NAMES } from '../core/words/endpoints.ts';
import { itemsOf, type JsonList } from '../extract/json/list.ts';
import { nameTest } from '../extract/json/names.ts';
import { at, type Path, type Payload, partsOf, startsWith } from '../extract/json/payload.ts';
import type { Page } from '../html/page.ts';
import { judgePage } from './verdict/verdict.ts';
import type { Verdict } from './verdict/without-list.ts';

/** Statuses that say a token or session has lapsed. 419 and 440 are frameworks' own. */
export const LAPSED = new Set([401, 403, 419, 440]);
/** An error's text is cut to this length. */
const MAX_MESSAGE_LENGTH = 200;
/** Search engines, which speak of hits, stop counting at these numbers, and some do not say so. */
const COUNTING_LIMITS = new Set([1000, 10_000]);

const isTotalName = nameTest(TOTAL_NAMES);
const isPageCountName = nameTest(PAGE_COUNT_NAMES);

/** An endpoint's answer, with the rows that were found in it. */
export interface DataPage {
  response: HttpResponse;
  payload: Payload;
  rows: Sighting[];
}

/** Where each answer gives what asks for the next: a cursor for a slot of the request, or else a whole address. */
export interface TokenPlace {
  slot: string | null;
  /** Whether `path` starts from the last row, or from the answer's envelope. */
  inLastRow: boolean;
  path: Path;
}

/** Where an endpoint's answers state their size. Each path starts with `body` or `headers`. */
export interface TotalPlaces {
  records: Path[];
  pages: Path | null;
}

/** An answer's body and headers as one payload. */
function envelopeOf({ payload, response }: DataPage): Payload {
  const range = /\/(\d+)$/.exec(response.headers['content-range'] ?? '')?.[1];
  const next = /<([^<>]*)>[^,<]*rel="?next\b/.exec(response.headers.link ?? '')?.[1];
  return { body: payload, headers: { ...response.headers, ...(range && { total: range }), ...(next && { next }) } };
}

/** The texts that an answer holds about its list: not the rows, and not the items of other lists. */
export function factsInData(data: DataPage, { path }: JsonList): [Path, string][] {
  const list = ['body', ...path];
  const isInOtherList = (place: Path): boolean => place.some((key, index) => /^\d+$/.test(key) && list[index] !== key);
  return partsOf(envelopeOf(data)).flatMap(([place, value]): [Path, string][] =>
    typeof value === 'string' && !startsWith(place, list) && !isInOtherList(place) ? [[place, value]] : [],
  );
}

/** Some answers give a total as `{total: {value: 12}}`. */
const nameAt = (path: Path): string => (path.at(-1) === 'value' ? path.at(-2) : path.at(-1)) ?? '';

/**
 * Finds the totals in an answer that holds only part of its result. A number that is no greater than its rows is
 * passed over: it may count this page alone, and would make a cut-off result look whole.
 */
export function findTotals(data: DataPage, place: JsonList, statedOnPage: number | undefined): TotalPlaces {
  const counts = factsInData(data, place).filter(([, value]) => /^\d+$/.test(value));
  const named = counts.filter(([path, value]) => isTotalName(nameAt(path)) && Number(value) > data.rows.length);
  const confirmed = counts.filter(([, value]) => Number(value) === statedOnPage && statedOnPage > data.rows.length);
  const both = named.filter((fact) => confirmed.includes(fact));
  const nearest = named.filter(([path]) => named.every(([other]) => other.length >= path.length));
  const chosen = [both, confirmed.length === 1 ? confirmed : [], nearest].find((facts) => facts.length > 0) ?? [];
  // Where the page confirms none of several different numbers, the largest cannot make a partial table look whole.
  const largest = Math.max(...chosen.map(([, value]) => Number(value)));
  const isFiltered = (path: Path): boolean => /filtered|display|match/i.test(nameAt(path));
  const records = chosen.filter(([path, value]) => Number(value) === largest || isFiltered(path)).map(([path]) => path);
  const pages = counts.find(([path, value]) => isPageCountName(nameAt(path)) && Number(value) > 1)?.[0] ?? null;
  return { records, pages };
}

function countAt(envelope: Payload, path: Path): number | undefined {
  const value = at(envelope, path);
  return typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : undefined;
}

/** Of totals that agreed at first, the smallest is the one that follows the query: the others count the whole table. */
export function readTotal(data: DataPage, { records }: TotalPlaces): StatedTotal | undefined {
  const envelope = envelopeOf(data);
  const stated = records.map((path) => ({ path, count: countAt(envelope, path) ?? -1 }));
  const [total] = stated
    .filter(({ count }) => count >= data.rows.length)
    .sort((left, right) => left.count - right.count);
  if (!total) return undefined;
  const beside = (key: string): Payload | undefined => at(envelope, [...total.path.slice(0, -1), key]);
  if (beside('relation') === 'gte') return { count: total.count, precision: 'over' };
  const isRough = beside('exhaustiveNbHits') === false || beside('numFoundExact') === false;
  const isExact = beside('relation') === 'eq' || beside('exhaustiveNbHits') === true;
  const mayBeLimit = COUNTING_LIMITS.has(total.count) && /hits/i.test(total.path.join()) && !isExact;
  return { count: total.count, precision: isRough || mayBeLimit ? 'about' : 'exact' };
}

export function readPageCount(data: DataPage, { pages }: TotalPlaces): number | undefined {
  return pages ? countAt(envelopeOf(data), pages) : undefined;
}

/** What an answer gives for asking for the next page; null on the last. */
export function readToken(data: DataPage, { inLastRow, path, slot }: TokenPlace, list: JsonList): string | null {
  const value = at(inLastRow ? itemsOf(data.payload, list)?.at(-1) : envelopeOf(data), path);
  if (typeof value !== 'string' || value === '') return null;
  return slot ? value : (URL.parse(value, data.response.url)?.href ?? null);
}

/** Some servers filter a page after cutting it, so that a short page need not be the last. */
export function saysMore({ payload }: DataPage): boolean {
  return partsOf(payload).some(([path, value]) => value === true && /more|has_?next|exceeded/i.test(path.at(-1) ?? ''));
}

/** What an answer with no list in it means. `page` is its text, which may be a web page that wants a person. */
export function judgeRefusal(
  { response: { status }, payload }: DataPage,
  page: Page,
): { verdict: Verdict; answer: Pick<Answer, 'kind' | 'message' | 'diagnosis'> } {
  const places = [['message'], ['error', 'message'], ['error'], ['detail'], ['errors', '0', 'message']];
  const said = places.map((path) => at(payload, path)).find((text) => typeof text === 'string');
  const message = said?.slice(0, MAX_MESSAGE_LENGTH);
  let verdict: Verdict = typeof payload === 'string' ? judgePage(page, { status, sightings: [] }) : { kind: 'other' };
  if (LAPSED.has(status) && verdict.reason !== 'blocked' && verdict.reason !== 'login')
    verdict = { kind: 'error', reason: status === 403 ? 'blocked' : 'login', message };
  const diagnosis = status < 400 ? 'The answer holds no list of records.' : `The site answered with status ${status}.`;
  if (status > 500) return { verdict, answer: { kind: 'lost', message: message ?? diagnosis } };
  const kind = status < 400 || status === 404 || status === 500 ? 'error' : 'invalid';
  return { verdict, answer: { kind, ...(message ? { message } : { diagnosis }) } };
}

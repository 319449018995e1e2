import { best, own } from '../../../core/collections.ts';
import type { Exchange, HttpRequest } from '../../../core/http.ts';
import type { Field, Query } from '../../../core/query.ts';
import { type Sighting, textsOf } from '../../../core/row.ts';
import { findRecords } from '../../../extract/index.ts';
import { type JsonList, listsIn, rowsOfPayload } from '../../../extract/json/list.ts';
import { payloadOf } from '../../../extract/json/payload.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { collapse, visibleText } from '../../../html/text.ts';
import { attribute, childrenOf, type Element, findAll, isElement } from '../../../html/tree.ts';
import type { DataPage } from '../../../results/data.ts';
import { holdsJson } from '../../../sources/document.ts';

/** The share of the shown records' words that a list must hold. The rest are labels, and reformatted dates and numbers. */
const MIN_SHARE = 0.45;
/** A row counts as shown if the page has the start of a value that only this row has. Pages cut long values short. */
const MARK_LENGTH = 30;
/** Shorter values are on any page by chance. */
const MIN_MARK_LENGTH = 3;
/** This many records, and this share of them, must have their titles from a search index. */
const MIN_TITLED = 3;
const TITLED_SHARE = 0.8;

/** The share of the rows whose record on the page must show what is worked out for them. */
export const MIN_SHOWN = 0.8;
/** Enough rows to tell that from chance. */
const ROWS_COMPARED = 25;

/** What a page showed after something was done to it, and what its scripts fetched. */
export interface Demonstration {
  page: Page;
  exchanges: Exchange[];
}

/** A page that can be worked as a person would, so that its requests can be watched. */
export interface Demonstrator {
  fields: Field[];
  /** What to type in a box, where only a search that finds much makes the page ask for rows. */
  word?: string;
  /** Some of its searches show no request although they reach the server, so none can be taken for the page's own work. */
  isBlind?: boolean;
  /** Loads the page afresh and searches, pressing the value of any setting that has no field. The exchanges are all those since the load. */
  search(query: Query): Promise<Demonstration>;
  /** Goes on to more rows. The exchanges are the new ones. Null where the page offers no more. */
  advance(): Promise<Demonstration | null>;
}

/** An exchange with the rows that its answer holds. */
export type Batch = Exchange & DataPage;

/** The list that a page drew its records from, and the answers that held it, in the order they came. */
export interface ShownList {
  place: JsonList;
  batches: [Batch, ...Batch[]];
  /** Another list holds other rows of the same kind, so the page may join several. */
  hasRival: boolean;
}

export const distinctWordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

export function textInColumn({ values }: Sighting, column: string): string {
  return textsOf(own(values, column)).join(' ');
}

/** A row of an answer, and the record that the page drew from it. */
export interface ShownRow {
  row: Sighting;
  record: Sighting;
}

export function shownRowsOf(page: Page, { place, batches: [first] }: ShownList): ShownRow[] {
  if (place.kind === 'markup') return [];
  const rows = first.rows.map((row) => ({ row, words: distinctWordsOf(row.text) }));
  return (findRecords(page)?.sightings ?? []).slice(0, ROWS_COMPARED).flatMap((record) => {
    const seen = [...distinctWordsOf(record.text)];
    const match = best(rows, ({ words }) => seen.filter((word) => words.has(word)).length);
    return match ? { row: match.row, record } : [];
  });
}

export function batchOf({ request, response }: Exchange, place: JsonList): Batch {
  const payload = payloadOf(response);
  return { request, response, payload, rows: response.status < 300 ? rowsOfPayload(payload, place) : [] };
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

function headingsOnPage(page: Page): string[] {
  const isHeading = (element: Element): boolean =>
    element.tagName === 'th' || attribute(element, 'role') === 'columnheader';
  const [first] = findAll(documentOf(page), isHeading);
  return first?.parentNode ? childrenOf(first.parentNode).filter(isElement).map(visibleText) : [];
}

function shownAmong(rows: Sighting[], pageText: string): Sighting[] {
  const marksOf = ({ values }: Sighting): Set<string> =>
    new Set(
      Object.values(values)
        .flatMap(textsOf)
        .map((text) => collapse(text.slice(0, MARK_LENGTH)).toLowerCase()),
    );
  const marks = rows.map(marksOf);
  const counts = new Map<string, number>();
  for (const mark of marks.flatMap((set) => [...set])) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  const isTelling = (mark: string): boolean =>
    mark.length >= MIN_MARK_LENGTH && counts.get(mark) === 1 && pageText.includes(mark);
  return rows.filter((_row, index) => [...(marks[index] ?? [])].some(isTelling));
}

/** Whether nearly every record starts with a title from a file that holds more: its other words are then an excerpt. */
function isIndexOf(records: Sighting[], { request, rows }: Batch): boolean {
  if (records.length < MIN_TITLED || rows.length <= records.length || !isScript(request)) return false;
  const titles = rows.flatMap(({ values }) => Object.values(values).flatMap(textsOf));
  const usable = [...new Set(titles)].filter((title) => title.length >= MIN_MARK_LENGTH);
  const found = records.flatMap(
    ({ text }) =>
      best(
        usable.filter((title) => text.startsWith(title)),
        ({ length }) => length,
      ) ?? [],
  );
  return new Set(found).size >= records.length * TITLED_SHARE;
}

/** Whether a request is for a script, whose address has at most its version in the query. */
export function isScript({ method, url }: HttpRequest): boolean {
  return method === 'GET' && /\.m?js(?:\?(?:v(?:er(?:sion)?)?=)?[\w.-]*)?$/.test(url);
}

function listsAmong(exchanges: Exchange[], page: Page): Omit<ShownList, 'hasRival'>[] {
  const lists: Omit<ShownList, 'hasRival'>[] = [];
  const shape = { pageUrl: page.url, headings: headingsOnPage(page) };
  for (const exchange of exchanges.filter(({ response }) => response.status < 300)) {
    const payload = payloadOf(exchange.response);
    for (const place of listsIn(payload, shape)) {
      const batch = { ...exchange, payload, rows: rowsOfPayload(payload, place) };
      // A page may post its search, and then page by plain addresses.
      const isSame = ({ place: other, batches: [{ request }] }: (typeof lists)[number]): boolean =>
        other.path.join() === place.path.join() &&
        isSameEndpoint({ ...request, method: exchange.request.method }, exchange.request);
      const known = lists.find(isSame);
      if (known) known.batches.push(batch);
      else lists.push({ place, batches: [batch] });
    }
  }
  return lists;
}

/** Whether a page's scripts have asked a program for a list, as opposed to loading a file. */
export function holdRows(exchanges: Exchange[]): boolean {
  return exchanges.some(
    ({ request, response }) =>
      holdsJson(response) &&
      (request.method === 'POST' || request.url.includes('?')) &&
      listsIn(payloadOf(response), { pageUrl: request.url, headings: [] }).length > 0,
  );
}

/**
 * Of all the lists that a page's scripts fetched, the one whose rows it shows; null if it shows none of them.
 * With `isPart`, the page has other rows as well, which came in its HTML.
 */
export function findShownList(page: Page, exchanges: Exchange[], isPart = false): ShownList | null {
  const pageText = visibleText(documentOf(page)).toLowerCase();
  const records = findRecords(page)?.sightings;
  const recordText = records?.map(({ text }) => text).join(' ');
  // The whole page is a second yardstick, for a grid whose records were not recognised.
  const yardsticks = [distinctWordsOf(recordText ?? pageText), distinctWordsOf(pageText)];
  const scored = listsAmong(exchanges, page).map((list) => {
    const shown = list.batches.flatMap(({ rows }) => shownAmong(rows, pageText));
    const words = distinctWordsOf(shown.map(({ text }) => text).join(' '));
    const [inRecords = 0, inPage = 0] = yardsticks.map(
      (all) => [...all].filter((word) => words.has(word)).length / all.size,
    );
    // A list with far fewer rows than the page has records is a list of groups.
    const isFineEnough = list.batches.flatMap(({ rows }) => rows).length * 2 > (records?.length ?? 0);
    return {
      ...list,
      shown: shown.length,
      inPage,
      fits:
        (isFineEnough && Math.max(inRecords, inPage) >= MIN_SHARE / (isPart ? 2 : 1)) ||
        isIndexOf(records ?? [], list.batches[0]),
    };
  });
  // A list that wraps the true one holds the same words in fewer rows.
  const merit = ({ inPage, shown }: (typeof scored)[number]): number => inPage * Math.log(1 + shown);
  const [chosen] = scored.filter(({ fits }) => fits).sort((left, right) => merit(right) - merit(left));
  if (!chosen) return null;
  const columnsOf = ({ batches }: Pick<ShownList, 'batches'>): string =>
    Object.keys(batches[0].rows[0]?.values ?? {}).join();
  const isRival = (list: (typeof scored)[number]): boolean =>
    columnsOf(list) === columnsOf(chosen) && shareAmong(list.batches[0].rows, chosen.batches[0].rows) < 1;
  return { place: chosen.place, batches: chosen.batches, hasRival: scored.some(isRival) };
}

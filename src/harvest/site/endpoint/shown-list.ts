import { type Sighting, textsOf } from '../../../core/row.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { collapse, visibleText } from '../../../html/text.ts';
import { attribute, childrenOf, type Element, findAll, isElement } from '../../../html/tree.ts';
import { findRecords } from '../../../extract/index.ts';
import {
  type Batch,
  type Exchange,
  isSameEndpoint,
  type ListPlace,
  rowsOf,
  shareAmong,
} from '../../../extract/json/list.ts';
import { at, isContainer, type Path, type Payload, partsOf, payloadOf } from '../../../extract/json/payload.ts';

/** The share of the shown records' words that a list must hold. The rest are labels, and reformatted dates and numbers. */
const MIN_SHARE = 0.45;
/** A row counts as shown if the page has the start of a value that only this row has. Pages cut long values short. */
const MARK_LENGTH = 30;
/** Shorter values are on any page by chance. */
const MIN_MARK_LENGTH = 3;
/** An object with fewer values that are all alike is a structure, not a list by key. */
const MIN_KEYED = 4;

/** The list that a page drew its records from, and the answers that held it, in the order they came. */
export interface ShownList {
  place: ListPlace;
  batches: [Batch, ...Batch[]];
  /** Another list holds other rows of the same kind, so the page may join several. */
  hasRival: boolean;
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

function kindOf(value: Payload): ListPlace['kind'] | null {
  if (typeof value === 'string') return /^\s*</.test(value) ? 'markup' : null;
  if (!isContainer(value)) return null;
  const items = Object.values(value);
  if (items.length === 0 || !items.every(isContainer)) return null;
  if (Array.isArray(value)) return 'items';
  const firstKeys = new Set(items.map((item) => (Array.isArray(item) ? '' : Object.keys(item)[0])));
  return items.length >= MIN_KEYED && firstKeys.size === 1 && !firstKeys.has('') ? 'keyed' : null;
}

/** Names for cells that have none: a list of columns beside the rows, or else the headings on the page. */
function headingsOf(payload: Payload, path: Path, onPage: string[]): string[] {
  const beside = ['columns', 'fields', 'headers', 'header'].map((key) => at(payload, [...path.slice(0, -1), key]));
  const names = beside
    .find(Array.isArray)
    ?.map((column: Payload) => at(column, ['name']) ?? at(column, ['title']) ?? column);
  return names?.every((name) => typeof name === 'string') ? names : onPage;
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

function listsIn(exchanges: Exchange[], page: Page): Omit<ShownList, 'hasRival'>[] {
  const lists: Omit<ShownList, 'hasRival'>[] = [];
  const onPage = headingsOnPage(page);
  for (const exchange of exchanges.filter(({ response }) => response.status < 300)) {
    const payload = payloadOf(exchange.response);
    for (const [path, value] of partsOf(payload)) {
      const kind = kindOf(value);
      if (!kind) continue;
      const place = { path, kind, pageUrl: page.url, headings: headingsOf(payload, path, onPage) };
      const batch = { ...exchange, payload, rows: rowsOf(payload, place) };
      // A page may post its search, and then page by plain addresses.
      const isSame = ({ place: other, batches: [{ request }] }: (typeof lists)[number]): boolean =>
        other.path.join() === path.join() &&
        isSameEndpoint({ ...request, method: exchange.request.method }, exchange.request);
      const known = lists.find(isSame);
      if (known) known.batches.push(batch);
      else lists.push({ place, batches: [batch] });
    }
  }
  return lists;
}

/** Of all the lists that a page's scripts fetched, the one whose rows it shows; null if it shows none of them. */
export function findShownList(page: Page, exchanges: Exchange[]): ShownList | null {
  const pageText = visibleText(documentOf(page)).toLowerCase();
  const records = findRecords(page)?.sightings;
  const recordText = records?.map(({ text }) => text).join(' ');
  // The whole page is a second yardstick, for a grid whose records were not recognised.
  const yardsticks = [wordsOf(recordText ?? pageText), wordsOf(pageText)];
  const scored = listsIn(exchanges, page).map((list) => {
    const shown = list.batches.flatMap(({ rows }) => shownAmong(rows, pageText));
    const words = wordsOf(shown.map(({ text }) => text).join(' '));
    const [inRecords = 0, inPage = 0] = yardsticks.map(
      (all) => [...all].filter((word) => words.has(word)).length / all.size,
    );
    // A list with far fewer rows than the page has records is a list of groups.
    const isFineEnough = list.batches.flatMap(({ rows }) => rows).length * 2 > (records?.length ?? 0);
    return { ...list, shown: shown.length, inPage, fits: isFineEnough && Math.max(inRecords, inPage) >= MIN_SHARE };
  });
  // A list that wraps the true one holds the same words in fewer rows.
  const merit = ({ inPage, shown }: (typeof scored)[number]): number => inPage * Math.log(1 + shown);
  const [best] = scored.filter(({ fits }) => fits).sort((left, right) => merit(right) - merit(left));
  if (!best) return null;
  const columnsOf = ({ batches }: Pick<ShownList, 'batches'>): string =>
    Object.keys(batches[0].rows[0]?.values ?? {}).join();
  const isRival = (list: (typeof scored)[number]): boolean =>
    columnsOf(list) === columnsOf(best) && shareAmong(list.batches[0].rows, best.batches[0].rows) < 1;
  return { place: best.place, batches: best.batches, hasRival: scored.some(isRival) };
}

/** Where no page shows which list holds the records: the one with the most text in a single answer. */
export function findLongestList(page: Page, exchange: Exchange): ShownList | null {
  // A list that wraps the true one holds the same text in fewer rows.
  const merit = ({ batches: [{ rows }] }: Pick<ShownList, 'batches'>): number =>
    rows.reduce((sum, { text }) => sum + text.length, 0) * Math.log(1 + rows.length);
  const lists = listsIn([exchange], page).filter(({ place }) => place.kind !== 'markup');
  const [longest] = lists.toSorted((left, right) => merit(right) - merit(left));
  return longest ? { ...longest, hasRival: false } : null;
}

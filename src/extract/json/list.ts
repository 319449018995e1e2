import { best, groupBy } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import type { Sighting } from '../../core/row.ts';
import { sum } from '../../core/statistics.ts';
import { type Page, pageFromText } from '../../html/page.ts';
import { findRecords } from '../find.ts';
import { at, isContainer, type Path, type Payload, partsOf, payloadIn } from './payload.ts';
import { type RowShape, sightingOf } from './rows.ts';

/** An object with fewer values that are all alike is a structure, not a list by key. */
const MIN_KEYED = 4;

/** Where an endpoint's answers keep their rows, and how. */
export interface JsonList extends RowShape {
  path: Path;
  /**
   * `items` are an array, `keyed` items are an object's values, `columns` are arrays of one length side
   * by side, `one` is a lone item, and `markup` is a piece of HTML.
   */
  kind: 'items' | 'keyed' | 'columns' | 'one' | 'markup';
}

/** The items that an object holds column by column: in two or more arrays of texts that have one length. */
function itemsOfColumns(holder: Payload): Payload[] {
  const columns = Object.entries(isContainer(holder) && !Array.isArray(holder) ? holder : {}).flatMap(
    ([name, cells]) =>
      Array.isArray(cells) && cells.length >= MIN_KEYED && !cells.some(isContainer) ? { name, cells } : [],
  );
  const alike = [...groupBy(columns, ({ cells }) => cells.length).values()].filter((group) => group.length > 1);
  const longest = best(alike, ([column]) => column?.cells.length ?? 0) ?? [];
  return (longest[0]?.cells ?? []).map((_cell, index) =>
    Object.fromEntries(longest.map(({ name, cells }) => [name, cells[index] ?? null])),
  );
}

/** The items at a list's place; null where the answer has no such list. */
export function itemsOf(payload: Payload, { path, kind }: JsonList): Payload[] | null {
  const list = at(payload, path);
  if (list === null) return [];
  if (!isContainer(list) || (kind === 'items' && !Array.isArray(list))) return null;
  if (kind === 'one') return [list];
  if (kind === 'columns') return itemsOfColumns(list);
  if (Array.isArray(list)) return list;
  return Object.entries(list).map(([key, item]) =>
    isContainer(item) && !Array.isArray(item) ? { key, ...item } : item,
  );
}

/** The markup at a list's place as a page. Bare table rows get back their table and its headings. */
export function fragmentOf(payload: Payload, { path, pageUrl, headings }: JsonList): Page | null {
  const markup = at(payload, path);
  if (typeof markup !== 'string') return null;
  if (!/^\s*<(?:tr|tbody)\b/i.test(markup)) return pageFromText(markup, pageUrl);
  const cells = headings.map((heading) => `<th>${heading.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</th>`);
  return pageFromText(`<table><thead><tr>${cells.join('')}</tr></thead>${markup}</table>`, pageUrl);
}

/** The rows of an answer, found without teaching the harvest's reader anything. */
export function rowsOfPayload(payload: Payload, place: JsonList): Sighting[] {
  if (place.kind !== 'markup') return (itemsOf(payload, place) ?? []).map((item) => sightingOf(item, place));
  const page = fragmentOf(payload, place);
  return (page && findRecords(page)?.sightings) ?? [];
}

function kindOf(value: Payload): JsonList['kind'] | null {
  if (typeof value === 'string') return /^\s*</.test(value) ? 'markup' : null;
  if (!isContainer(value)) return null;
  if (itemsOfColumns(value).length > 0) return 'columns';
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

/** Every part of a payload that could be a list of records. `headings` are those on the page that shows it. */
export function listsIn(payload: Payload, { pageUrl, headings }: RowShape): JsonList[] {
  return partsOf(payload).flatMap(([path, value]) => {
    const kind = kindOf(value);
    return kind ? { path, kind, pageUrl, headings: headingsOf(payload, path, headings) } : [];
  });
}

/** The lists of a JSON document, where no page shows which holds the records: those with the most text first. */
export const rankJsonLists = memoize((page: Page): JsonList[] => {
  const payload = payloadIn(page);
  const scored = listsIn(payload, { pageUrl: page.url, headings: [] }).map((list) => {
    const rows = rowsOfPayload(payload, list);
    // A list that wraps the true one holds the same text in fewer rows.
    return { list, merit: sum(rows.map(({ text }) => text.length)) * Math.log(1 + rows.length) };
  });
  return scored.sort((left, right) => right.merit - left.merit).map(({ list }) => list);
});

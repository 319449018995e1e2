import { own } from '../../core/collections.ts';
import type { Row, Sighting } from '../../core/row.ts';
import { MATCH_DETAIL_NAMES } from '../../core/words/endpoints.ts';
import { documentOf, elementsByTag } from '../../html/document.ts';
import { resolveLink } from '../../html/links.ts';
import { pageFromText } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { attribute } from '../../html/tree.ts';
import { nameTest } from './names.ts';
import { isContainer, type Payload } from './payload.ts';

/** Deeper parts of a record stay together, as JSON in one cell. */
const MAX_DEPTH = 6;
/** A list with more values than this is no row of cells. */
const MAX_CELLS = 200;

const HALF_A_DAY = 12 * 3_600_000;

const MARKUP = /<\/(?:a|b|i|p|em|strong|span|div|mark|small|li|td|h\d|button)>|<br ?\/?>/i;
/** Keys under which protocols put the record itself, and which add nothing to its fields' names. */
const ENVELOPE = /^(?:node|_source|document|attributes)$/;
const LINK_NAME = /^(?:url|href|link|permalink|uri|location)$/i;
const ADDRESS = /^(?:https?:\/\/|\.{0,2}\/)\S*$|^[\w/.-]+\.html?(?:#\S*)?$/;

const isMatchDetail = nameTest(MATCH_DETAIL_NAMES);

/** What the ids in a column stand for, as the page shows them: for each id, the values of the columns `names`. An unknown id stands for itself. */
export interface Join {
  column: string;
  names: string[];
  values: Record<string, string[]>;
  /** The ids are times since 1970, and stand for these. */
  times?: 'days' | 'instants';
}

/** How to read the items of one list. */
export interface RowShape {
  /** What a relative link starts from: the address of the page, not of the endpoint. */
  pageUrl: string;
  /** Names for the cells of an item that is an array. */
  headings: string[];
  joins?: Join[];
}

type Cells = Map<string, string | string[] | null>;

/** Keys that start with `_` are Dredge's own, so the site's lose it. */
function nameUnder(parent: string, key: string): string {
  const name = key.replace(/^_+/, '') || 'value';
  return parent ? `${parent}.${name}` : name;
}

/** Gives a name that is taken a number, so that `id` and `_id` both stay. */
function put(cells: Cells, name: string, value: string | string[] | null): void {
  let free = name;
  for (let number = 2; cells.has(free); number++) free = `${name}_${number}`;
  cells.set(free, value);
}

function addText(cells: Cells, name: string, text: string, pageUrl: string): void {
  if (!MARKUP.test(text)) return put(cells, name, text === '' ? null : text);
  const page = pageFromText(text, pageUrl);
  put(cells, name, visibleText(documentOf(page)) || null);
  const links = elementsByTag(page, 'a').map((link) => resolveLink(page, attribute(link, 'href') ?? '#'));
  const link = links.find((address) => address?.startsWith('http') && !address.endsWith('#'));
  if (link) put(cells, `${name}.url`, link);
}

function cellsOf(value: Payload, name: string, shape: RowShape, depth: number): Cells {
  const cells: Cells = new Map();
  if (!isContainer(value)) {
    addText(cells, name || 'value', String(value ?? ''), shape.pageUrl);
  } else if (depth > MAX_DEPTH) {
    cells.set(name, JSON.stringify(value));
  } else if (Array.isArray(value)) {
    // The items' values stay in step: one that an item lacks is an empty text.
    const items = value.map((item) => cellsOf(item, name, shape, depth + 1));
    for (const column of new Set(items.flatMap((item) => [...item.keys()]))) {
      cells.set(
        column,
        items.flatMap((item) => item.get(column) ?? ''),
      );
    }
  } else {
    const isSearchHit = Object.hasOwn(value, 'document') || Object.hasOwn(value, '_source');
    for (const [key, child] of Object.entries(value)) {
      if ((key.startsWith('_') || isSearchHit) && isMatchDetail(key)) continue;
      if (key === 'cursor' && Object.hasOwn(value, 'node')) continue;
      const isRowOfCells = depth === 0 && /^cells?$/.test(key) && Array.isArray(child);
      const isRecord =
        isRowOfCells ||
        (ENVELOPE.test(key) && isContainer(child) && !Array.isArray(child) && (depth === 0 || key === 'node'));
      const inner = cellsOf(
        isRowOfCells ? named(child, shape) : child,
        isRecord ? name : nameUnder(name, key),
        shape,
        depth + 1,
      );
      for (const [column, cell] of inner) put(cells, column, cell);
    }
  }
  return cells;
}

/** An array of cells as an object. */
function named(cells: Payload[], shape: RowShape): Payload {
  if (cells.length > MAX_CELLS) return cells;
  // A grid adds columns of its own, for row numbers and tick boxes, and leaves their headings blank.
  const headings = shape.headings.length > cells.length ? shape.headings.filter(Boolean) : shape.headings;
  const isUsable = (heading: string | undefined, index: number): heading is string =>
    Boolean(heading) && headings.length === cells.length && headings.indexOf(heading ?? '') === index;
  const nameAt = (index: number, heading = headings[index]): string =>
    isUsable(heading, index) ? heading : `column_${index + 1}`;
  return Object.fromEntries(cells.map((cell, index) => [nameAt(index), cell]));
}

export function isAddress(value: unknown): value is string {
  return typeof value === 'string' && ADDRESS.test(value);
}

/** The milliseconds since 1970 that a text gives as such, as seconds, or as .NET's `/Date(…)/`. NaN for any other. */
export function timeIn(text: string): number {
  const [, wrapped, bare = ''] = /^(?:\/Date\((-?\d+)(?:[+-]\d{4})?\)\/|(-?\d{8,13}))$/.exec(text) ?? [];
  if (wrapped) return Number(wrapped);
  return bare ? Number(bare) * (Math.abs(Number(bare)) < 1e10 ? 1000 : 1) : Number.NaN;
}

function dateOf(text: string, times: Join['times']): string {
  // Midnight in any time zone is within half a day of midnight at Greenwich.
  const written = new Date(timeIn(text) + (times === 'days' ? HALF_A_DAY : 0)).toJSON() ?? '';
  return times === 'days' ? written.slice(0, 10) : written.replace('.000', '');
}

/** The values of one item of a JSON list, by their flattened keys. */
export function cellsOfItem(item: Payload, shape: RowShape): Cells {
  const cells = cellsOf(Array.isArray(item) ? named(item, shape) : item, '', shape, 0);
  for (const { column, names, values, times } of shape.joins ?? []) {
    const ids = cells.get(column) ?? '';
    for (const [index, name] of names.entries()) {
      const textOf = (id: string): string => (times ? dateOf(id, times) : (own(values, id)?.[index] ?? id));
      put(cells, name, Array.isArray(ids) ? ids.map(textOf) : textOf(ids) || null);
    }
  }
  return cells;
}

/** Gives the record's own link the column `url`: one that is named so, or else the first that a cell's markup held. */
function takeMainLink(cells: Cells, pageUrl: string): string | null {
  const own = [...cells].find(([name, value]) => LINK_NAME.test(name) && isAddress(value));
  const inMarkup = [...cells].find(([name]) => name.endsWith('.url') && cells.has(name.slice(0, -'.url'.length)));
  const [name, link] = own ?? inMarkup ?? [];
  const url = isAddress(link) ? (URL.parse(link, pageUrl)?.href ?? null) : null;
  if (url === null || (cells.has('url') && name !== 'url')) return url;
  if (!own && name) cells.delete(name);
  cells.set('url', url);
  return url;
}

/** One item of a JSON list as a flat row, under the JSON's own names: `{a: {b: 1}}` gives the column `a.b`. */
export function sightingOf(item: Payload, shape: RowShape): Sighting {
  return sightingOfCells(cellsOfItem(item, shape), shape);
}

export function sightingOfCells(cells: Cells, shape: RowShape): Sighting {
  const text = [...cells.values()].flat().filter(Boolean).join(' ');
  const url = takeMainLink(cells, shape.pageUrl);
  const values: Row = Object.fromEntries(cells);
  return { values, url, text, start: 0, end: 0 };
}

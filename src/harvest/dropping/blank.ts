import { groupBy, remember } from '../../core/collections.ts';
import type { HttpResponse } from '../../core/http.ts';
import { isJson, parseDelimited, separatorsBefore } from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import { isLegible, masksFor } from './masks.ts';
import {
  countUpTo,
  createFinder,
  DISTINCTIVE,
  lettersOf,
  type Tag,
  tagsIn,
  textsBetween,
  wordsIn,
} from './occurrences.ts';

// Which places hold a dropped value is settled by experiment: a place is blanked, and stays so if all that is kept still
// reads as it did. So a kept column with the same text is safe, and the result is checked whatever the markup.

/** A dropped text, with the part of the source that holds its record, where that is known. */
export interface DroppedText {
  column: string;
  text: string;
  within?: Extent;
}

/** A page as the blanking sees it. */
export interface PageToBlank {
  /** All that must stay as it is. */
  kept: string;
  dropped: DroppedText[];
}

/** A place that may be blanked. Places of one `kind` are tried together. */
interface Place {
  kind: string;
  pieces: Extent[];
  /** It is emptied and not masked, since it is no text. */
  isBallast?: boolean;
  /** It is tried only if the value can still be read without it. */
  isUnlikely?: boolean;
}

/** Each try reads the page again. */
const MOST_TRIES = 300;
/** A hidden input of this length may hold the page's values, encoded. */
const LEAST_STATE = 16;
/** The attributes that say what an element is, and not what it holds. */
const STRUCTURAL =
  /^(?:class|style|headers|scope|role|v?align|(?:col|row)span|itemprop|type|target|rel|width|data-(?:label|title|th))$/;
const CELL = /^(?:td|th|dd|li|div|p|h\d)$/;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*|true|false)/g;

/** Scripts, comments and form state, which may repeat any value in any spelling. */
function ballastIn(source: string, tags: Tag[]): Place[] {
  const scripts = Array.from(source.matchAll(/(?:<script\b[^>]*>(.*?)<\/script|<!--(.*?)-->)/dgis), ({ indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? indices?.[2] ?? [];
    return { kind: `script ${source.slice(indices?.[0]?.[0], start)}`, pieces: [{ start, end }], isBallast: true };
  });
  const state = tags
    .filter(({ name, start, end }) => name === 'input' && /type\s*=\s*["']?hidden/i.test(source.slice(start, end)))
    .flatMap(({ attributes }) =>
      attributes.filter(({ name, start, end }) => name === 'value' && end - start >= LEAST_STATE),
    );
  return [...scripts, ...state.map((value) => ({ kind: 'state', pieces: [value], isBallast: true }))];
}

/** The tags that open just before a text, as far as its cell, and those within it. */
function tagsAround(source: string, tags: Tag[], { start, end }: Extent): Tag[] {
  const first = countUpTo(tags, start, (tag) => tag.start);
  const around = tags.slice(
    first,
    countUpTo(tags, end - 1, (tag) => tag.start),
  );
  for (let [at, edge] = [first - 1, start]; at >= 0; at--) {
    const tag = tags[at];
    if (!tag || tag.closes || /[\p{L}\p{N}]/u.test(source.slice(tag.end, edge))) break;
    around.push(tag);
    if (CELL.test(tag.name)) break;
    edge = tag.start;
  }
  return around;
}

/** In JSON, the key that a place stands under, or its position in a row of cells. */
function keyBefore(source: string, position: number): string {
  const before = source.slice(Math.max(0, position - 2000), position);
  const key = [...before.matchAll(/"([^"]{1,80})"\s*:/g)].at(-1);
  const row = before.lastIndexOf('[');
  return row > (key?.index ?? -1) ? `cell ${before.slice(row).replace(JSON_TOKEN, '').length}` : (key?.[1] ?? '');
}

/** A link is written relative to its page, so only its end is sure to be in the source. */
function needleOf(text: string): string {
  return lettersOf(/^https?:\/\/\S+$/.test(text) ? (/[^/]+\/?(?:\?.*)?$/.exec(text)?.[0] ?? text) : text);
}

function placesOf(page: Page, dropped: DroppedText[]): Place[] {
  const { source } = page;
  const [tags, inJson] = [tagsIn(source), isJson(page)];
  const keyAt = inJson && parseDelimited(source) ? separatorsBefore : keyBefore;
  const inText = createFinder(wordsIn(source, textsBetween(tags, source.length)));
  const inAttributes = createFinder(
    wordsIn(
      source,
      tags.flatMap(({ attributes }) => attributes),
    ),
  );
  const tagsBefore = (position: number): number => countUpTo(tags, position, ({ start }) => start);
  const byNeedle = groupBy(dropped, ({ column, text }) => `${needleOf(text)} ${column}`);
  const places = [...byNeedle].flatMap(([key, texts]) => {
    const [needle = '', column = ''] = key.split(/ (.*)/s);
    const sides = needle ? [inText(needle), inAttributes(needle)] : [];
    return sides.flatMap((occurrences, side) =>
      occurrences.flatMap((pieces): Place[] => {
        const [start, end] = [pieces[0]?.start ?? 0, pieces.at(-1)?.end ?? 0];
        if (inJson) return [{ kind: `${column} ${side} ${keyAt(source, start)}`, pieces }];
        const record = texts.find(({ within }) => within && within.start <= start && start < within.end)?.within;
        const where = record ? tagsBefore(start) - tagsBefore(record.start) : `in ${tags[tagsBefore(start) - 1]?.name}`;
        const place = {
          kind: `${column} ${side} ${where}`,
          pieces,
          isUnlikely: !record && needle.length < DISTINCTIVE,
        };
        // A cell may hold its value once more, as a key to sort by or in a link to a map.
        const attributes = (record && side === 0 ? tagsAround(source, tags, { start, end }) : [])
          .flatMap((tag) => tag.attributes)
          .filter(({ name }) => !STRUCTURAL.test(name))
          .map(({ name, ...value }) => {
            const scheme = /^(?:https?|mailto|tel):/.exec(source.slice(value.start, value.end))?.[0].length ?? 0;
            return {
              kind: `${place.kind} ${name}`,
              pieces: wordsIn(source, [{ ...value, start: value.start + scheme }]),
            };
          });
        return [place, ...attributes];
      }),
    );
  });
  return [...places, ...(inJson ? [] : ballastIn(source, tags))];
}

function withBlanks(page: Page, places: Place[]): Page {
  const characters = page.source.split('');
  for (const { pieces, isBallast } of places.toSorted(
    (one, other) => Number(!!one.isBallast) - Number(!!other.isBallast),
  )) {
    for (const { start, end } of pieces) {
      const masks = isBallast ? '' : masksFor(end - start, `${page.url} ${start}`);
      for (let at = start; at < end; at++) characters[at] = masks[at - start] ?? ' ';
    }
  }
  // A masked number is no JSON until it is a string.
  const hasTokens = isJson(page) && !parseDelimited(page.source);
  for (const { 1: bare, index } of hasTokens ? page.source.matchAll(JSON_TOKEN) : []) {
    const masked = bare && characters.slice(index, index + bare.length).join('');
    if (bare && masked !== bare) characters.fill('', index, index + bare.length)[index] = `"${masked}"`;
  }
  return { url: page.url, source: characters.join(''), encoding: page.encoding };
}

/** A page without its dropped values, on which all else reads as before. Null if there is no such page. */
export function blankPage(page: Page, read: (page: Page) => PageToBlank): Page | null {
  const before = read(page);
  const places = placesOf(
    page,
    before.dropped.filter(({ text }) => isLegible(text)),
  );
  let [blanked, shown, tries] = [page, before, 0];
  const taken: Place[] = [];
  const tryToAdd = (more: Place[]): boolean => {
    if (more.length === 0 || ++tries > MOST_TRIES) return more.length === 0;
    const candidate = withBlanks(page, [...taken, ...more]);
    const after = read(candidate);
    if (after.kept !== before.kept) return false;
    [blanked, shown] = [candidate, after];
    taken.push(...more);
    return true;
  };
  const legible = (): DroppedText[] => shown.dropped.filter(({ text }) => isLegible(text));

  const likely = places.filter(({ isUnlikely }) => !isUnlikely);
  const refused = tryToAdd(likely)
    ? []
    : [...groupBy(likely, ({ kind }) => kind).values()].filter((kind) => !tryToAdd(kind));
  const needles = new Map<DroppedText, string>();
  for (const place of [...refused.flat(), ...places.filter(({ isUnlikely }) => isUnlikely)]) {
    const letters = lettersOf(place.pieces.map(({ start, end }) => page.source.slice(start, end)).join(' '));
    if (legible().some((left) => remember(needles, left, () => needleOf(left.text)) === letters)) tryToAdd([place]);
  }
  return legible().length === 0 ? blanked : null;
}

/** A response with a blanked page as its body. Masks need UTF-8, whatever the page came in. */
export function withBlankedBody(response: HttpResponse, { source }: Page): HttpResponse {
  const type = response.headers['content-type']?.split(';')[0] ?? 'text/html';
  const { 'content-md5': _md5, digest: _digest, ...headers } = response.headers;
  return {
    ...response,
    headers: { ...headers, 'content-type': `${type}; charset=utf-8` },
    body: Buffer.from(source),
    blanked: true,
  };
}

/** Form state, which may hold the values of the page that it came from. */
const ENCODED = /[\w%+/-]{64,}/g;

/** The body of a request, given as Latin-1, without form state and without some values. */
export function blankBody(body: string, texts: Iterable<string>): string {
  const characters = body.split('');
  const find = createFinder(wordsIn(body, [{ start: 0, end: body.length }]));
  const needles = [...new Set(Array.from(texts, lettersOf))].filter(({ length }) => length >= DISTINCTIVE);
  for (const { start, end } of needles.flatMap(find).flat()) characters.fill('*', start, end);
  for (const { 0: state, index } of body.matchAll(ENCODED)) {
    // The name of a control may be as long.
    if (!/^=[^=&]/.test(body.slice(index + state.length, index + state.length + 2)) || body[index - 1] === '=')
      characters.fill('*', index, index + state.length);
  }
  return characters.join('');
}

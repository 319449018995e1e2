import { best, groupBy, remember } from '../../core/collections.ts';
import { parseDate, parseMoney, parseNumber } from '../../core/values/index.ts';
import { collapse } from '../../html/text.ts';
import type { Extent } from '../../html/tree.ts';
import type { PageView } from '../../html/view.ts';
import { absoluteLink, sourceSpelling } from '../apply/cut.ts';
import type { Sample } from '../cues/kind.ts';
import { type Span, spansOf } from '../spans/spans.ts';
import type { AttributeForm } from '../wrapper.ts';

/** The longest date, "Wednesday, 30th of September 2026", has this many words. */
const MAX_WORDS = 5;

/** A text in lower case with plain quotes and dashes, as people type it. Each character keeps its position. */
export function fold(text: string): string {
  return text
    .replace(/\p{Lu}/gu, (letter) => (letter.toLowerCase().length === letter.length ? letter.toLowerCase() : letter))
    .replace(/[‘’‚`´]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐‑‒–—−]/g, '-');
}

/** The numbers and dates that a text could mean. */
function meaningsOf(text: string): string[] {
  if (!/\d/.test(text)) return [];
  const bare = text.replace(/\s?%$/, '');
  const scientific = /^-?\d(?:\.\d+)?E[+-]\d+$/i.test(text) ? Number(text) : null;
  const numbers = [parseNumber(bare, '.'), parseNumber(bare, ','), parseMoney(text)?.amount, scientific];
  const dates = [parseDate(text, 'day-first'), parseDate(text, 'month-first')].map((date) => date?.iso.slice(0, 10));
  return [...new Set([...numbers, ...dates])].flatMap((meaning) =>
    meaning === null || meaning === undefined ? [] : String(meaning),
  );
}

const respellings = new WeakMap<PageView, Map<string, Extent[]>>();

/** By meaning, the longest stretches of words that spell it. */
function indexMeanings({ text, chunks }: PageView): Map<string, Extent[]> {
  const index = new Map<string, Extent[]>();
  for (const { from, to } of chunks) {
    const words = [...text.slice(from, to).matchAll(/[^\s(;]*[^\s(),;:.]/g)];
    for (const [position, first] of words.entries()) {
      for (const last of words.slice(position, position + MAX_WORDS).reverse()) {
        const extent = { start: from + first.index, end: from + last.index + last[0].length };
        for (const meaning of meaningsOf(text.slice(extent.start, extent.end))) {
          const extents = remember(index, meaning, () => []);
          if ((extents.at(-1)?.end ?? 0) < extent.end) extents.push(extent);
        }
      }
    }
  }
  return index;
}

/** Where a page spells a number or date another way. Spreadsheets turn 007 into 7, and rewrite every date. */
function respellingsIn(view: PageView, value: string): Extent[] {
  return meaningsOf(value).flatMap((meaning) => remember(respellings, view, indexMeanings).get(meaning) ?? []);
}

/** A place where an example's value stands on its page. */
export interface Occurrence extends Sample {
  spelling?: AttributeForm;
  base?: string;
  /** It starts or ends in the middle of a word or number. */
  splitsWord?: boolean;
  /** The same text stands in the same place on a page about something else, as in a menu. */
  isTemplate?: boolean;
}

/** A value such as "1" may be anywhere. Past this many places, the rest are not looked at. */
const MAX_OCCURRENCES = 3000;
const LINK_ATTRIBUTES = ['href', 'src', 'data-src', 'data-href', 'action'];
const NEVER_DATA = /^(?:style|on\w+|width|height)$/;

interface Index {
  /** The view's text on one line, as it is and with case and typography folded. */
  plain: string;
  folded: string;
  /** By chunk, the narrowest spans that start there first. */
  byFirstChunk: Map<number, Span[]>;
  attributes: Span[];
}

const indexes = new WeakMap<PageView, Index>();

function buildIndex(view: PageView): Index {
  const plain = view.text.replaceAll('\n', ' ');
  const names = new Set(view.boxes.flatMap(({ element }) => element.attrs.map(({ name }) => name)));
  const attributes = [...names].filter((name) => !NEVER_DATA.test(name)).flatMap((name) => spansOf(view, name));
  return {
    plain,
    folded: fold(plain),
    byFirstChunk: groupBy(spansOf(view), ({ firstChunk }) => firstChunk),
    attributes,
  };
}

/** The chunk that holds a position of the view's text. */
function chunkAt({ chunks }: PageView, position: number): number {
  let low = 0;
  let high = chunks.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((chunks[middle]?.from ?? 0) <= position) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Whether a position lies between two letters or two digits, or within a number such as 1.5. */
function insideWord(text: string, position: number): boolean {
  const before = text.slice(Math.max(0, position - 2), position);
  const after = text.slice(position, position + 2);
  if (/\p{L}$/u.test(before) && /^\p{L}/u.test(after)) return true;
  return (/\d$/.test(before) && /^[.,]?\d/.test(after)) || (/\d[.,]$/.test(before) && /^\d/.test(after));
}

function occurrenceIn(span: Span, start: number, end: number): Occurrence {
  return { span, start, end, splitsWord: insideWord(span.text, start) || insideWord(span.text, end) };
}

/** A stretch of the view's text, in the narrowest span that holds it. */
function occurrenceAt(view: PageView, { start, end }: Extent): Occurrence | undefined {
  const { byFirstChunk } = remember(indexes, view, buildIndex);
  const lastChunk = chunkAt(view, end - 1);
  for (let chunk = chunkAt(view, start); chunk >= 0; chunk--) {
    const span = byFirstChunk.get(chunk)?.find(({ endChunk }) => endChunk > lastChunk);
    const from = view.chunks[chunk]?.from ?? 0;
    if (span) return occurrenceIn(span, start - from, end - from);
  }
  return undefined;
}

function extentsIn(text: string, value: string): Extent[] {
  const extents: Extent[] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
    if (extents.push({ start, end: start + value.length }) === MAX_OCCURRENCES) break;
  }
  return extents;
}

function inText(view: PageView, extents: Extent[]): Occurrence[] {
  return extents.flatMap((extent) => occurrenceAt(view, extent) ?? []);
}

function whole(span: Span, spelling: AttributeForm, base?: string): Occurrence {
  return { span, start: 0, end: span.text.length, spelling, base };
}

const links = new WeakMap<Span, string>();

/** Links that lead to an address, from the page's own or, for a saved page, from wherever it may have been. */
function linksTo(view: PageView, address: string): Occurrence[] {
  const url = URL.parse(address);
  if (!url) return [];
  const spans = LINK_ATTRIBUTES.flatMap((name) => spansOf(view, name));
  const resolved = spans.filter((span) => remember(links, span, () => absoluteLink(view.page, span.text)) === url.href);
  if (resolved.length > 0) return resolved.map((span) => whole(span, 'absolute'));
  if (!view.page.url.startsWith('file:')) return [];
  return spans.flatMap((span) => {
    const tail = URL.parse(span.text, 'http://base/')?.href.slice('http://base/'.length);
    if (!tail || !url.href.endsWith(tail)) return [];
    const base = url.href.slice(0, -tail.length);
    return URL.parse(span.text, base)?.href === url.href ? [whole(span, 'absolute', base)] : [];
  });
}

function asAttribute({ attributes }: Index, value: string): Occurrence[] {
  const written = attributes.filter(({ text }) => text === value).map((span) => whole(span, 'value'));
  if (written.length > 0 || !value.includes('&')) return written;
  return attributes.flatMap((span) => (sourceSpelling(span) === value ? whole(span, 'source') : []));
}

function withinAttributes({ attributes }: Index, value: string): Occurrence[] {
  return attributes.flatMap((span) =>
    extentsIn(span.text, value).map(({ start, end }) => occurrenceIn(span, start, end)),
  );
}

/** Everywhere that a value stands on a page: as typed if it does, and else as it may have been before it was retyped. */
export function occurrencesOf(view: PageView, typed: string): Occurrence[] {
  const index = remember(indexes, view, buildIndex);
  const value = collapse(typed);
  const literal = [...inText(view, extentsIn(index.plain, value)), ...asAttribute(index, value)];
  const attempts = [
    () => literal,
    () => linksTo(view, value),
    () => inText(view, extentsIn(index.folded, fold(value.normalize('NFC')))),
    () => inText(view, extentsIn(index.folded, fold(value.normalize('NFD')))),
    () => inText(view, respellingsIn(view, value)),
    () => withinAttributes(index, value),
  ];
  for (const attempt of attempts) {
    const found = attempt().filter(({ splitsWord }) => !splitsWord);
    if (found.length > 0) return found;
  }
  // Scripts without spaces have no word edges. A piece of a number, though, is a slip of the user's.
  return literal.filter(() => !/^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\P{L}]+$/u.test(value));
}

function pairsOf(text: string): Set<string> {
  return new Set(Array.from({ length: text.length - 1 }, (_, index) => text.slice(index, index + 2)));
}

/** The text of the page that is most like a value, by the pairs of characters that they share. */
export function nearestText(view: PageView, value: string): string | undefined {
  const wanted = pairsOf(` ${fold(value)} `);
  const texts = [...spansOf(view), ...LINK_ATTRIBUTES.flatMap((name) => spansOf(view, name))].map(({ text }) => text);
  const likeness = (text: string): number => {
    if (text.length > 4 * value.length + 100) return 0;
    const pairs = pairsOf(` ${fold(text)} `);
    return [...pairs].filter((pair) => wanted.has(pair)).length / (pairs.size + wanted.size);
  };
  const nearest = best(texts, likeness);
  return nearest && likeness(nearest) > 0 ? collapse(nearest) : undefined;
}

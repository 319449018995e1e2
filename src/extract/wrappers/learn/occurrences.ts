import { best, groupBy, remember } from '../../../core/collections.ts';
import { collapse } from '../../../html/text.ts';
import { type Extent } from '../../../html/tree.ts';
import type { Sample } from '../cues/kind.ts';
import type { Spelling } from '../model.ts';
import { absoluteLink, sourceSpelling } from '../read/cut.ts';
import { spotsOf } from '../sheet/spots.ts';
import type { Sheet, Spot } from '../sheet/types.ts';
import { fold, respellingsIn } from './respell.ts';

/** A place where an example's value stands on its page. */
export interface Occurrence extends Sample {
  spelling?: Spelling;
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
  /** The sheet's text on one line, as it is and with case and typography folded. */
  plain: string;
  folded: string;
  /** By run, the narrowest spots that start there first. */
  byFirstRun: Map<number, Spot[]>;
  attributes: Spot[];
}

const indexes = new WeakMap<Sheet, Index>();

function buildIndex(sheet: Sheet): Index {
  const plain = sheet.text.replaceAll('\n', ' ');
  const names = new Set(sheet.boxes.flatMap(({ element }) => element.attrs.map(({ name }) => name)));
  const attributes = [...names].filter((name) => !NEVER_DATA.test(name)).flatMap((name) => spotsOf(sheet, name));
  return { plain, folded: fold(plain), byFirstRun: groupBy(sheet.spots, ({ firstRun }) => firstRun), attributes };
}

/** The run that holds a position of the sheet's text. */
function runAt({ runs }: Sheet, position: number): number {
  let low = 0;
  let high = runs.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((runs[middle]?.from ?? 0) <= position) low = middle;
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

function occurrenceIn(spot: Spot, start: number, end: number): Occurrence {
  return { spot, start, end, splitsWord: insideWord(spot.text, start) || insideWord(spot.text, end) };
}

/** A stretch of the sheet's text, in the narrowest spot that holds it. */
export function occurrenceAt(sheet: Sheet, { start, end }: Extent): Occurrence | undefined {
  const { byFirstRun } = remember(indexes, sheet, buildIndex);
  const lastRun = runAt(sheet, end - 1);
  for (let run = runAt(sheet, start); run >= 0; run--) {
    const spot = byFirstRun.get(run)?.find(({ endRun }) => endRun > lastRun);
    const from = sheet.runs[run]?.from ?? 0;
    if (spot) return occurrenceIn(spot, start - from, end - from);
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

function inText(sheet: Sheet, extents: Extent[]): Occurrence[] {
  return extents.flatMap((extent) => occurrenceAt(sheet, extent) ?? []);
}

function whole(spot: Spot, spelling: Spelling, base?: string): Occurrence {
  return { spot, start: 0, end: spot.text.length, spelling, base };
}

const links = new WeakMap<Spot, string>();

/** Links that lead to an address, from the page's own or, for a saved page, from wherever it may have been. */
function linksTo(sheet: Sheet, address: string): Occurrence[] {
  const url = URL.parse(address);
  if (!url) return [];
  const spots = LINK_ATTRIBUTES.flatMap((name) => spotsOf(sheet, name));
  const resolved = spots.filter(
    (spot) => remember(links, spot, () => absoluteLink(sheet.page, spot.text)) === url.href,
  );
  if (resolved.length > 0) return resolved.map((spot) => whole(spot, 'absolute'));
  if (!sheet.page.url.startsWith('file:')) return [];
  return spots.flatMap((spot) => {
    const tail = URL.parse(spot.text, 'http://base/')?.href.slice('http://base/'.length);
    if (!tail || !url.href.endsWith(tail)) return [];
    const base = url.href.slice(0, -tail.length);
    return URL.parse(spot.text, base)?.href === url.href ? [whole(spot, 'absolute', base)] : [];
  });
}

function asAttribute({ attributes }: Index, value: string): Occurrence[] {
  const written = attributes.filter(({ text }) => text === value).map((spot) => whole(spot, 'value'));
  if (written.length > 0 || !value.includes('&')) return written;
  return attributes.flatMap((spot) => (sourceSpelling(spot) === value ? whole(spot, 'source') : []));
}

function withinAttributes({ attributes }: Index, value: string): Occurrence[] {
  return attributes.flatMap((spot) =>
    extentsIn(spot.text, value).map(({ start, end }) => occurrenceIn(spot, start, end)),
  );
}

/** Everywhere that a value stands on a page: as typed if it does, and else as it may have been before it was retyped. */
export function occurrencesOf(sheet: Sheet, typed: string): Occurrence[] {
  const index = remember(indexes, sheet, buildIndex);
  const value = collapse(typed);
  const literal = [...inText(sheet, extentsIn(index.plain, value)), ...asAttribute(index, value)];
  const attempts = [
    () => literal,
    () => linksTo(sheet, value),
    () => inText(sheet, extentsIn(index.folded, fold(value.normalize('NFC')))),
    () => inText(sheet, extentsIn(index.folded, fold(value.normalize('NFD')))),
    () => inText(sheet, respellingsIn(sheet, value)),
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
export function nearestText(sheet: Sheet, value: string): string | undefined {
  const wanted = pairsOf(` ${fold(value)} `);
  const texts = [...sheet.spots, ...LINK_ATTRIBUTES.flatMap((name) => spotsOf(sheet, name))].map(({ text }) => text);
  const likeness = (text: string): number => {
    if (text.length > 4 * value.length + 100) return 0;
    const pairs = pairsOf(` ${fold(text)} `);
    return [...pairs].filter((pair) => wanted.has(pair)).length / (pairs.size + wanted.size);
  };
  const nearest = best(texts, likeness);
  return nearest && likeness(nearest) > 0 ? collapse(nearest) : undefined;
}

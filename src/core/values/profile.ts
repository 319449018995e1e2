import { countsOf } from '../collections.ts';
import { folded } from '../folding.ts';
import { fnvHash } from '../hash.ts';
import { mean, shareOf, sum } from '../statistics.ts';
import { isPlaceholder } from './column-type.ts';
import { parseDate } from './date.ts';
import { parseMoney, parseNumber } from './number.ts';

/** What a value looks like. A `code` has digits and next to no words; a `measure` is a number with a unit. */
export type ValueKind =
  'date' | 'year' | 'money' | 'number' | 'measure' | 'code' | 'link' | 'email' | 'phone' | 'words';

/** What a sample of a column's values looks like. Each map gives shares of the values. */
export interface Profile {
  /** The values in the sample, without empty cells and placeholders. */
  count: number;
  kinds: Map<ValueKind, number>;
  /** Such as `A-9999` for `LIC-2041`. */
  shapes: Map<string, number>;
  /** The commonest words. */
  vocabulary: Map<string, number>;
  /** From 0 where all the values are the same, to 1 where all differ. */
  distinctness: number;
  /** The share that end as sentences or excerpts do. */
  prose: number;
  /** The mean length, with an ideograph counted as the few letters that it stands for. */
  length: number;
}

const VOCABULARY_SIZE = 48;
const SHAPES_KEPT = 12;
/** Only this much of a text is looked at, and only a text as short as a figure can be one. */
const LONGEST = { text: 400, figure: 48 };
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hangul}]/gu;

/** A date within a short text, also in a calendar or language that is not read. */
const DATE_WITHIN =
  /(?<![\w/.-])(?:\d{3,4}([/.-])(?:0?[1-9]|1[0-2])\1[0-3]?\d|[0-3]?\d([/.-]) ?[0-3]?\d\2 ?(?:19|20)\d\d|[0-3]?\d\.?[ -](?:de )?[\p{L}\p{M}.]{3,12},?[ -](?:de )?[12]\d{3}|\p{L}{3,9}\.? [0-3]?\d(?:\p{Ll}\p{Ll})?, [12]\d{3})(?![\d/]|[.-]\d)|\d ?[年년] ?\d\d? ?[月월]/u;
const PHONE =
  /^(?:\+\d{1,3}[ .-]?|\(\d{2,5}\) ?)[\d ().-]{6,16}$|^\d{3}[ .-]\d{3}[ .-]\d{4}$|^0\d{1,4}(?: \d{2,8}){1,4}$/;
/** A few words that end in a number of several parts, or in one that is marked as such: `Pregão 12/2024`, `Case #41`. */
const CAPTIONED_CODE = /^(?:\S+ ){1,4}(?:\S*\d[/-]\d\S*|(?:n[oº°r]\.?|[#№]) ?\d\S*)$/iu;

/** A date, with at most a label, a weekday, a time or a second date. "Decree 12 of 4 March 2024" is more than that. */
function isDated(text: string): boolean {
  const found = DATE_WITHIN.exec(text);
  if (!found) return false;
  const before = text.slice(0, found.index).replace(/\d\d?[:h]\d\d/, '');
  return (
    !/\p{L}.*\d/u.test(before) && text.length - found[0].length <= LONGEST.figure / 2 + (before.length < 12 ? 12 : 0)
  );
}

function kindOfFigure(text: string): ValueKind {
  if (/^(?:19|20)\d\d$/.test(text)) return 'year';
  if (PHONE.test(text)) return 'phone';
  if (parseNumber(text) !== null) return 'number';
  if (isDated(text) || (!/^\d\.\d/.test(text) && parseDate(text))) return 'date';
  if (parseMoney(text) || /\p{Sc} ?\d|\d ?\p{Sc}/u.test(text)) return 'money';
  if (/^-?\d[\d.,]*(?: ?(?:%|[kmg]i?b?)| \p{Ll}{1,6}[²³]?)$/iu.test(text) && !/ \p{Lu}\p{Ll}/u.test(text))
    return 'measure';
  const words = text.split(' ').filter((word) => /^\p{L}\p{Ll}{2,}[,.:]?$|^\p{L}{5,},?$/u.test(word));
  const digits = text.replace(/\D/g, '').length;
  return (words.length === 0 && digits * 8 >= text.length) || CAPTIONED_CODE.test(text) ? 'code' : 'words';
}

function kindOf(text: string): ValueKind {
  if (/^(?:https?:\/\/|www\.|\/\w)\S*$/.test(text)) return 'link';
  if (/^[^\s@]+@[^\s@]+$/.test(text)) return 'email';
  if (!/\d/.test(text) || text.length > 2 * LONGEST.figure) return 'words';
  if (text.length > LONGEST.figure) return isDated(text) ? 'date' : text.includes(' ') ? 'words' : 'code';
  return kindOfFigure(text);
}

function shapeOf(text: string): string {
  const shape = text
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, 'a')
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\d/g, '9');
  // A long text is known by how it starts and ends: with capitals, as a title, or with a full stop, as a sentence.
  return text.length > LONGEST.figure / 2 && text.includes(' ') ? `${shape.slice(0, 5)}…${shape.slice(-1)}` : shape;
}

/** The share of `total` that each of the commonest items has. */
function sharesOf<Item>(items: Item[], total: number, most = Infinity): Map<Item, number> {
  const counts = [...countsOf(items)].sort((left, right) => right[1] - left[1]).slice(0, most);
  return new Map(counts.map(([item, count]) => [item, count / total]));
}

export function profileOf(sample: string[]): Profile {
  const texts = sample
    .map((text) => text.trim().slice(0, LONGEST.text))
    .filter((text) => text !== '' && !isPlaceholder(text));
  const count = texts.length;
  const words = texts.flatMap((text) => [...new Set(folded(text).match(/\p{sc=Han}{1,2}|\p{L}{2,}/gu))]);
  return {
    count,
    kinds: sharesOf(texts.map(kindOf), count),
    shapes: sharesOf(texts.map(shapeOf), count, SHAPES_KEPT),
    vocabulary: sharesOf(words, count, VOCABULARY_SIZE),
    distinctness: count > 1 ? (new Set(texts).size - 1) / (count - 1) : 1,
    prose: shareOf(sample, (text) => /\p{Ll}{3}[.。]$|\.\.\.|…|\p{Ll}{3}\. \p{Lu}/u.test(text.slice(-LONGEST.text))),
    length: mean(texts.map((text) => text.length + 2 * (text.match(IDEOGRAPH)?.length ?? 0))),
  };
}

/** How much two sets of shares have in common, from 0 to 1. */
export function commonShare<Key>(left: Map<Key, number>, right: Map<Key, number>): number {
  let common = 0;
  for (const [key, share] of left) common += Math.min(share, right.get(key) ?? 0);
  return common === 0 ? 0 : common / Math.max(1, (sum([...left.values()]) + sum([...right.values()])) / 2);
}

const SKETCH_SIZE = 128;

/** The smallest hashes of a column's distinct values, in order: the same few values stand for any column that has them. */
export type Sketch = number[];

/** Mixed once more, since a sketch goes by the high bits. */
function hashOf(text: string): number {
  return Math.imul(fnvHash(text), 0x85ebca6b) >>> 2;
}

export function addToSketch(sketch: Sketch, text: string): void {
  const hash = hashOf(text.slice(0, LONGEST.text).toLowerCase());
  if (hash >= (sketch[SKETCH_SIZE - 1] ?? Infinity)) return;
  const place = sketch.findLastIndex((other) => other <= hash);
  if (sketch[place] === hash) return;
  sketch.splice(place + 1, 0, hash);
  if (sketch.length > SKETCH_SIZE) sketch.pop();
}

/** The estimated share of the smaller column's distinct values that the other has too, lowered where they are few. */
export function overlapOf(left: Sketch, right: Sketch): number {
  const horizon = Math.min(left[SKETCH_SIZE - 1] ?? Infinity, right[SKETCH_SIZE - 1] ?? Infinity);
  let [inLeft, inRight, common] = [0, 0, 0];
  for (;;) {
    const [one, other] = [left[inLeft] ?? Infinity, right[inRight] ?? Infinity];
    const next = Math.min(one, other);
    if (next === Infinity || next > horizon) return common / (Math.min(inLeft, inRight) + 0.5);
    if (one === next) inLeft++;
    if (other === next) inRight++;
    if (one === other) common++;
  }
}

import { unescape } from 'node:querystring';
import { decodeHTML } from 'entities';
import type { Extent } from '../../html/tree.ts';

// A value is looked for by its letters and digits alone, so that it is found however it is spaced, escaped or cut by tags.

const WORD = /&#?\w{1,32};|\\+u[\da-f]{4}|\\+[nrt]|(?:%[\da-f]{2})+|[\p{L}\p{N}\p{M}\p{So}]+/giu;
const NO_LETTERS = /[^\p{L}\p{N}\p{M}\p{So}]+/gu;
/** Also as JSON escapes them. */
const TAG = /(?:<|\\u003c)(\/?)([a-z][\w:-]*)(?:"[^"<>]*>[^"<>]*"|[^<>])*?(?:>|\\u003e)/gi;
const ATTRIBUTE = /([^\s=<>"'\\/]+)\s*=\s*(?:\\*"(.*?)\\*"|'([^']*)'|([^\s>]+))/dgs;

/** A value with this many letters is seldom part of another by chance. */
export const DISTINCTIVE = 5;

/** A run of letters in a source, or an escape that stands for some. */
interface Word extends Extent {
  letters: string;
  /** Its place among the letters of all the words. */
  at: number;
}

export interface Attribute extends Extent {
  name: string;
}

export interface Tag extends Extent {
  name: string;
  closes: boolean;
  /** Where their values stand. */
  attributes: Attribute[];
}

function decoded(word: string): string {
  if (word.startsWith('&')) return decodeHTML(word);
  if (word.startsWith('%')) return unescape(word);
  if (!word.startsWith('\\')) return word;
  return /u/i.test(word) ? String.fromCharCode(Number.parseInt(word.slice(-4), 16)) : '';
}

/** The words in some parts of a source. */
export function wordsIn(source: string, parts: Extent[]): Word[] {
  const words: Word[] = [];
  let at = 0;
  for (const part of parts) {
    for (const { 0: word, index } of source.slice(part.start, part.end).matchAll(WORD)) {
      const letters = decoded(word).replace(NO_LETTERS, '').toLowerCase();
      const start = part.start + index;
      if (letters) words.push({ letters, at, start, end: start + word.length });
      at += letters.length;
    }
  }
  return words;
}

export function lettersOf(text: string): string {
  return wordsIn(text, [{ start: 0, end: text.length }])
    .map(({ letters }) => letters)
    .join('');
}

export function tagsIn(source: string): Tag[] {
  return Array.from(source.matchAll(TAG), ({ 0: tag, 1: slash, 2: name = '', index }) => ({
    name: name.toLowerCase(),
    closes: slash === '/',
    start: index,
    end: index + tag.length,
    attributes: Array.from(tag.matchAll(ATTRIBUTE), ({ 1: key = '', indices }) => {
      const [start = 0, end = 0] = indices?.[2] ?? indices?.[3] ?? indices?.[4] ?? [];
      return { name: key.toLowerCase(), start: index + start, end: index + end };
    }),
  }));
}

/** The parts of a source between its tags. */
export function textsBetween(tags: Tag[], length: number): Extent[] {
  return [...tags, { start: length }].map(({ start }, at) => ({ start: tags[at - 1]?.end ?? 0, end: start }));
}

/** How many of some sorted items have a position up to this one. */
export function countUpTo<Item>(items: Item[], position: number, positionOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && positionOf(item) <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Scripts that put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/** Gives a function that finds some letters among the words: for each time that they occur, the pieces of the source. */
export function createFinder(words: Word[]): (letters: string) => Extent[][] {
  const all = words.map(({ letters }) => letters).join('');
  return (letters) => {
    const found: Extent[][] = [];
    const mayBeInWord = letters.length >= DISTINCTIVE || UNSPACED.test(letters);
    for (let from = all.indexOf(letters); from !== -1; from = all.indexOf(letters, from + 1)) {
      const to = from + letters.length;
      const within = words.slice(
        countUpTo(words, from, ({ at }) => at) - 1,
        countUpTo(words, to - 1, ({ at }) => at),
      );
      const isWhole = within.every((word) => word.at >= from && word.at + word.letters.length <= to);
      if (!isWhole && !mayBeInWord) continue;
      found.push(
        within.map(({ start, end, at, letters: { length } }) =>
          length === end - start
            ? { start: start + Math.max(0, from - at), end: Math.min(end, start + to - at) }
            : { start, end },
        ),
      );
    }
    return found;
  };
}

import { remember } from '../../core/collections.ts';
import { parseDate, parseMoney, parseNumber } from '../../core/values/index.ts';
import type { Extent } from '../../html/tree.ts';
import type { PageView } from '../../html/view.ts';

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

const indexes = new WeakMap<PageView, Map<string, Extent[]>>();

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
export function respellingsIn(view: PageView, value: string): Extent[] {
  return meaningsOf(value).flatMap((meaning) => remember(indexes, view, indexMeanings).get(meaning) ?? []);
}

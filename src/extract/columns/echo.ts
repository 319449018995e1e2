import type { Page } from '../../html/page.ts';
import { QUERY_OPERATORS, queryOf } from '../terms.ts';

/** Engines highlight other forms of a word too, so words agree if this many first letters do, or all but the last. */
const STEM_LENGTH = 4;
/** A longer text is no highlight. */
const LONGEST_ECHO = 60;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const QUERY_WORD = /[\p{L}\p{M}\p{N}]+\*?/gu;
/** Scripts with no spaces, in which the engine decides where the words of a query end. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

/** A text in lower case and without accents, as engines compare it. */
function folded(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
}

/** How a short word starts once it has an ending: "use" in "using", "fly" in "flies". */
function inflected(word: string): string {
  return word.length > 2 && word.length <= STEM_LENGTH ? word.replace(/[ey]$/, 'i') : word;
}

/** Tells whether a text is nothing but words of the query, in any form that an engine may highlight. */
function echoTestOf(query: string): (text: string) => boolean {
  const words = (query.match(QUERY_WORD) ?? []).filter((word) => !QUERY_OPERATORS.has(word));
  // A single letter stands for itself, unless a wildcard follows it.
  const letters = new Set(words.filter((word) => /^\p{L}$/u.test(word)));
  const bare = words.filter((word) => word.length > 1).map((word) => word.replace('*', ''));
  const stems = new Set(bare.flatMap((word) => [word, inflected(word)]).map((word) => word.slice(0, STEM_LENGTH)));
  const roots = new Set(bare.map((word) => word.slice(0, STEM_LENGTH - 1)));
  const isQueryWord = (word: string): boolean => {
    for (let length = 1; length <= STEM_LENGTH; length++) if (stems.has(word.slice(0, length))) return true;
    const root = inflected(word);
    if (letters.has(word) || roots.has(word) || (root !== word && (roots.has(root) || stems.has(root)))) return true;
    return UNSPACED.test(word) && query.includes(word);
  };
  return (text) => {
    if (words.length === 0 || text.length > LONGEST_ECHO) return false;
    const own = folded(text).match(WORD) ?? [];
    return own.some(isQueryWord) && own.every((word) => word.length === 1 || isQueryWord(word));
  };
}

/** The same for a page's query. Most tables never ask, so it is looked for only then. */
export function createEchoTest(page: Page, terms: string[]): (text: string) => boolean {
  let test: ((text: string) => boolean) | undefined;
  return (text) => (test ??= echoTestOf(folded(queryOf(page, terms))))(text);
}

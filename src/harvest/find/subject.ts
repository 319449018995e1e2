import { unescape } from 'node:querystring';
import { folded } from '../../core/folding.ts';
import { NEWS, REGISTER } from '../../core/words/databases.ts';
import { containing } from '../../core/words/match.ts';

export const namesRegister = containing(REGISTER);
export const namesNews = containing(NEWS);

/** Words are compared by this many letters, so that "licence" meets "licensing". */
const STEM_LENGTH = 5;

/** The words in an address's path and query. */
export function addressWords(url: string): string {
  const { pathname, search } = new URL(url);
  return unescape(pathname + search).replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ');
}

/** Gives the share of a subject's words that a text holds, from 0 to 1. */
export type Relevance = (text: string) => number;

export function relevanceTo(about: string): Relevance {
  const all = Array.from(new Intl.Segmenter('und', { granularity: 'word' }).segment(folded(about)))
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment);
  // "Of" and "de" are in every title.
  const telling = all.filter((word) => !/^[a-z]{1,2}$/.test(word));
  const stems = (telling.length > 0 ? telling : all).map((word) =>
    word.replace(/(?<=...)s$/, '').slice(0, STEM_LENGTH),
  );
  return (text) => {
    const plain = folded(text);
    // A short word counts only where one begins: "tax" is not in "syntax". A longer one may be part of a compound.
    const holds = (stem: string): boolean =>
      /^[a-z]{1,3}$/.test(stem) ? new RegExp(`\\b${stem}`).test(plain) : plain.includes(stem);
    return stems.filter(holds).length / Math.max(1, stems.length);
  };
}

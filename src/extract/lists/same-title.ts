import { remembering } from '../../core/memoize.ts';

const NUMBER = /^(?:no|nr|num|nbr|nro|number|numero|nummer)$/;
const PLURAL_ENDINGS = ['s', 'es', 'n', 'en', 'x'];

const wordsOf = remembering((title): string[] => {
  const plain = title
    .replace(/#|\bn ?°/gi, ' no ')
    .replace(/%/g, ' percent ')
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+|\(e?[sn]\)/giu, '')
    .toLowerCase();
  return (plain.match(/[\p{L}\p{M}\p{N}]+|\p{Sc}/gu) ?? []).map((word) => (NUMBER.test(word) ? 'no' : word));
});

function isPluralOf(plural: string, word: string): boolean {
  if (word.length < 3) return false;
  return PLURAL_ENDINGS.some((ending) => plural === word + ending) || plural === word.replace(/y$/, 'ies');
}

/** Whether two titles of columns differ only in case, accents, punctuation, spacing, number or the way to write "No.". */
export function isSameTitle(left: string, right: string): boolean {
  if (left === right) return true;
  const [one, other] = [wordsOf(left), wordsOf(right)];
  const isSameWord = (word: string, at: number): boolean =>
    word === other[at] || isPluralOf(word, other[at] ?? '') || isPluralOf(other[at] ?? '', word);
  return one.length > 0 && (one.join('') === other.join('') || (one.length === other.length && one.every(isSameWord)));
}

/** How many of a header's titles another has too. */
export function sharedTitles(titles: string[], known: string[]): number {
  return titles.filter((title) => title && known.some((other) => isSameTitle(title, other))).length;
}

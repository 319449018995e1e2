import { withAsciiDigits } from '../core/folding.ts';
import { anyOf, type Matcher, type Words } from '../core/words/match.ts';

/** The small letters of the Latin, Greek and Cyrillic scripts. As plain ranges they keep patterns quick to compile. */
const LETTER = '[a-zß-ɏͰ-ԯḀ-ỿ]';

/** Any of the words, where no letter runs into them. For patterns over lower-case text. */
export function word(...lists: Words[]): string {
  const edge = `(?:(?<!${LETTER})|(?!${LETTER}))`;
  return `${edge}(?:${lists.map(anyOf).join('|')})${edge}`;
}

/** A pattern over lower-case text that is compiled when first used. */
export function pattern(source: string): Matcher {
  let compiled: RegExp | undefined;
  const exec = (text: string): RegExpExecArray | null => (compiled ??= new RegExp(source, 'u')).exec(text);
  return { exec, test: (text) => exec(text) !== null };
}

/** A text in lower case, with ASCII digits, plain spaces and apostrophes, and no marks of direction. */
export function plainText(text: string): string {
  return withAsciiDigits(text)
    .replace(/(?<=\d)，(?=\d)/g, '， ')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\u200b-\u200f\u202a-\u202e\u2066-\u2069]/g, '')
    .replace(/’/g, "'")
    .replace(/[\u2010-\u2015−]/g, '-');
}

/** A text without what it quotes, which is the user's query and may say anything. */
export function withoutQuotes(text: string): string {
  return text.replace(/"[^"]*"|[“„][^“”]*[“”]|«[^«»|]*»|「[^」]*」|(?<=^|\s)['‘][^']*'(?!\p{L})/gu, '""');
}

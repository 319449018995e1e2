/** The ways that pages say one thing, by language code: the alternatives of a regular expression, in lower case. */
export type Words = Record<string, string>;

// The letters of scripts that put spaces between words. Chinese, Japanese, Korean and Thai have no edge to look for.
const IN_WORD = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]`;
// Ruling out the inside of an ASCII word first spares most positions the two large classes.
const EDGE = `(?!(?<=[a-z])[a-z])(?:(?<!${IN_WORD})|(?!${IN_WORD}))`;

/** Something that tests a text, and is compiled when first used: most commands need few of the word lists. */
export interface Matcher {
  test(text: string): boolean;
  exec(text: string): RegExpExecArray | null;
}

function lazily(source: () => string): Matcher {
  let compiled: RegExp | undefined;
  const exec = (text: string): RegExpExecArray | null => (compiled ??= new RegExp(source(), 'iu')).exec(text);
  return { exec, test: (text) => exec(text) !== null };
}

/** The words of all languages as one group, for use inside a larger pattern. */
export function anyOf(words: Words): string {
  return `(?:${Object.values(words).join('|')})`;
}

/** Finds any of the words in a text, as whole words. */
export function containing(words: Words): Matcher {
  return lazily(() => `${EDGE}${anyOf(words)}${EDGE}`);
}

/** Matches a text that is one of the words, with nothing but punctuation, arrows and spaces around it. */
export function wholly(words: Words): Matcher {
  return lazily(() => String.raw`^[^\p{L}\p{N}]*${anyOf(words)}[^\p{L}\p{N}]*$`);
}

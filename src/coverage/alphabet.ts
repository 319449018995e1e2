const DIGITS = '0123456789';

/** The letters of each script that has few enough to ask for, as the first and last of a run of code points. */
const SCRIPTS: [script: RegExp, first: string, last: string][] = [
  [/\p{sc=Latin}/u, 'a', 'z'],
  [/\p{sc=Cyrillic}/u, 'а', 'я'],
  [/\p{sc=Greek}/u, 'α', 'ω'],
  [/\p{sc=Armenian}/u, 'ա', 'ֆ'],
  [/\p{sc=Georgian}/u, 'ა', 'ჰ'],
  [/\p{sc=Hebrew}/u, 'א', 'ת'],
  [/\p{sc=Arabic}/u, 'ء', 'ي'],
  [/\p{sc=Devanagari}/u, 'ँ', '्'],
  [/\p{sc=Thai}/u, 'ก', '์'],
  [/\p{sc=Hiragana}/u, 'ぁ', 'ん'],
  [/\p{sc=Katakana}/u, 'ァ', 'ヶ'],
];

function lettersBetween(first: string, last: string): string[] {
  const [start = 0, end = 0] = [first, last].map((letter) => letter.codePointAt(0));
  const all = Array.from({ length: end - start + 1 }, (_, offset) => String.fromCodePoint(start + offset));
  return all.filter((character) => /[\p{L}\p{M}]/u.test(character));
}

/** The characters that may follow a prefix: all letters and digits of the column's scripts, and any other seen in it. */
export function alphabetOf(seen: string, heedsCase: boolean): string[] {
  const letters = SCRIPTS.filter(([script]) => script.test(seen)).flatMap(([, first, last]) =>
    lettersBetween(first, last),
  );
  const capitals = heedsCase ? letters.join('').toUpperCase() : '';
  const characters = letters.join('') + capitals + DIGITS + (heedsCase ? seen : seen.toLowerCase());
  return [...new Set(characters)].filter((character) => character === ' ' || /\S/.test(character));
}

/** Whether every letter of the column's scripts is in its alphabet. Chinese and Korean have too many. */
export function isExhaustive(seen: string): boolean {
  const isListed = (letter: string): boolean => SCRIPTS.some(([script]) => script.test(letter));
  return Array.from(seen).every((character) => !/\p{Lo}|\p{Ll}|\p{Lu}/u.test(character) || isListed(character));
}

/**
 * Whether every collation sorts one character before another. They agree on digits and on a to z, and on nothing
 * else: some pass over punctuation, and some put all capitals first.
 */
export function surelyPrecedes(character: string, other: string, seen: string): boolean {
  const hasSmallLetters = /[a-z]/.test(seen);
  const isPlain = /[a-z\d]/i.test(character) && (hasSmallLetters ? /[a-z\d]/ : /[A-Z\d]/).test(other);
  return isPlain && character.toLowerCase() < other.toLowerCase();
}

/** Whether texts rise, with punctuation either counted or passed over. */
export function areSorted(texts: string[]): boolean {
  const rise = (keys: string[]): boolean => keys.every((key, index) => key >= (keys[index - 1] ?? ''));
  const small = texts.map((text) => text.toLowerCase());
  return new Set(small).size > 1 && (rise(small) || rise(small.map((text) => text.replace(/[^\p{L}\p{N}]/gu, ''))));
}

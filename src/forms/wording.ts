import { anyOf, containing, type Matcher, type Words } from '../core/words/match.ts';
import { attribute, type Element } from '../html/tree.ts';
import type { Control } from './control.ts';

/** Names longer than this are data, and are cut to bound the work of matching words in them. */
const MAX_NAME_LENGTH = 300;

/** Matches a text that begins with one of the words, after any dashes or brackets. */
export function opening(words: Words): Matcher {
  return containing({ all: String.raw`^[^\p{L}\p{N}]*${anyOf(words)}` });
}

/** A name from markup as words: `txtLastName_2` gives `txt Last Name 2`. */
export function nameAsWords(name: string | null): string {
  return (name ?? '')
    .slice(0, MAX_NAME_LENGTH)
    .replace(/(\p{Ll})(\p{Lu})|(\p{L})(\d)/gu, '$1$3 $2$4')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** A name as words, without the containers that frameworks put before it, as in `ctl00$Login$btnSearch`. */
export function ownWordsOf(name: string): string {
  const parts = name.split(/[$:]/);
  return nameAsWords(parts.at(-1) ?? '');
}

/** Some attributes of an element, as words. */
export function attributeWords(element: Element, names: string[]): string {
  return names.map((name) => nameAsWords(attribute(element, name))).join(' ');
}

/** What the markup calls a control, as words: its name or else its id, and the file name of its picture. */
export function markupWordsOf({ element, name }: Control): string {
  const picture = attribute(element, 'src')?.split('/').at(-1) ?? '';
  return `${ownWordsOf(name || (attribute(element, 'id') ?? ''))} ${nameAsWords(picture)}`.trim();
}

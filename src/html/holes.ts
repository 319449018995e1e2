import type { Extent } from './tree.ts';

/** What a hole of each kind reaches over. None can hold anything that would start or end a tag. */
export const REACH = {
  text: /[^<]*[^<\s]/y,
  doubleQuoted: /[^"]*/y,
  singleQuoted: /[^']*/y,
  unquoted: /[^\s"'>][^\s>]*/y,
  digits: /\d+/y,
};

/** A stretch of markup that a template may fill differently without changing the shape of the page's tree. */
export interface Hole extends Extent {
  /** `code` is the inside of a script, a style sheet or a comment. */
  kind: keyof typeof REACH | 'code';
  /** The attribute that it is in, or nothing. */
  attribute: string;
}

/** Attributes that hold a value. The others say what an element is, or whether it shows. */
const VALUE_ATTRIBUTE =
  /^(?:href|src|srcset|action|alt|title|value|content|datetime|id|for|nonce|width|height)$|^on|^aria-|^data-/;

const TAG_OR_TEXT = /<!--([^]*?)(?:-->|$)|<(\/?[a-z][^\s/>]*)((?:"[^"]*"|'[^']*'|[^"'>])*)>?|[^<\s](?:[^<]*[^<\s])?/gi;
const ATTRIBUTE = /([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const CODE_ENDS = new Map([
  ['script', /<\/script|<!--|$/gi],
  ['style', /<\/style|$/gi],
]);

function addAttributeHoles(holes: Hole[], attributes: string, offset: number): void {
  ATTRIBUTE.lastIndex = 0;
  for (let match = ATTRIBUTE.exec(attributes); match; match = ATTRIBUTE.exec(attributes)) {
    const [, name = '', doubleQuoted, singleQuoted, unquoted] = match;
    const value = doubleQuoted ?? singleQuoted ?? unquoted;
    if (value === undefined) continue;
    const attribute = name.toLowerCase();
    const end = offset + ATTRIBUTE.lastIndex - (unquoted === undefined ? 1 : 0);
    const start = end - value.length;
    if (VALUE_ATTRIBUTE.test(attribute)) {
      const quoted = doubleQuoted === undefined ? 'singleQuoted' : 'doubleQuoted';
      holes.push({ start, end, kind: unquoted === undefined ? quoted : 'unquoted', attribute });
    } else if (attribute === 'class' || attribute === 'name') {
      // Templates number their rows, and the controls in them.
      for (const { 0: digits, index } of value.matchAll(/\d+/g))
        holes.push({ start: start + index, end: start + index + digits.length, kind: 'digits', attribute });
    }
  }
}

/**
 * The holes in a piece of markup, in order, without a parse. It is no tokenizer by the standard, and need not be:
 * what it makes of odd markup is only ever compared with what it made of the same markup before.
 */
export function holesIn(markup: string): Hole[] {
  const holes: Hole[] = [];
  TAG_OR_TEXT.lastIndex = 0;
  for (let match = TAG_OR_TEXT.exec(markup); match; match = TAG_OR_TEXT.exec(markup)) {
    const { 1: comment, 2: tag, 3: attributes, index } = match;
    const end = TAG_OR_TEXT.lastIndex;
    if (comment !== undefined) {
      const start = index + '<!--'.length;
      holes.push({ start, end: start + comment.length, kind: 'code', attribute: '' });
    } else if (tag === undefined) {
      holes.push({ start: index, end, kind: 'text', attribute: '' });
    } else {
      if (attributes) addAttributeHoles(holes, attributes, index + 1 + tag.length);
      const codeEnd = CODE_ENDS.get(tag.toLowerCase());
      if (!codeEnd) continue;
      codeEnd.lastIndex = end;
      TAG_OR_TEXT.lastIndex = codeEnd.exec(markup)?.index ?? markup.length;
      holes.push({ start: end, end: TAG_OR_TEXT.lastIndex, kind: 'code', attribute: '' });
    }
  }
  return holes;
}

/** The markup before each hole, and after the last. */
export function aroundHoles(markup: string, holes: Extent[]): string[] {
  const before = holes.map(({ start }, index) => markup.slice(holes[index - 1]?.end ?? 0, start));
  return [...before, markup.slice(holes.at(-1)?.end ?? 0)];
}

/** Whether a text stands at a place. For a long one this is many times quicker than `startsWith`. */
export function standsAt(source: string, text: string, at: number): boolean {
  return source.slice(at, at + text.length) === text;
}

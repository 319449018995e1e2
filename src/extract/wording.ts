import type { Cue } from './wrapper.ts';

const MAX_QUOTED = 70;

/** What each cue is called in a message. */
export const CUE_NAMES: Record<Cue, string> = {
  label: 'label',
  attributes: 'attributes',
  place: 'place',
  delimiters: 'delimiters',
  shape: 'shape',
  embedded: 'embedded data',
};

/** A text in quotation marks, cut short if it is long. */
export function quoted(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return `"${line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED - 1)}…` : line}"`;
}

/** Sentences one to a line, and how many of the `total` are left out. */
export function listed(sentences: string[], total: number): string {
  return [...sentences, ...(total > sentences.length ? [`And ${total - sentences.length} more like these.`] : [])].join(
    '\n',
  );
}

/** `a, b and c`. */
export function inWords(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
}

/** `"a", "b" and "c"`. */
export function namesList(names: string[]): string {
  return inWords(names.map(quoted));
}

import { Scope, titleOfScope } from './field.ts';
import { distinctness, meanLength, type Slot } from './slots.ts';

const LONGEST_NAME = 48;
/** A text of this mean length is a description. */
const DESCRIPTION_LENGTH = 60;

/** Words in class names that are about layout, looks or the list, and name no value. */
const EMPTY_WORDS = new Set(
  `active align block body bold bottom button card cell center chunk clear column columns container content dark data default detail
  details entry field first flex float font full gray green grey grid group hidden holder hover icon info inline inner item
  items label large last left light line link list listing main media medium meta mini module muted normal nowrap outer
  panel position primary pull result results right search secondary section serp small span strong style text value view visible
  white widget wrap wrapper`.split(/\s+/),
);
/** Words that name a value wherever they stand in a class name. */
const TELLING_WORDS = new Set(
  `abstract address age amount artist author authors brand byline category city company count country date description
  director duration email excerpt genre headline id isbn language location name number owner phone price publisher rank
  rating reviews salary score size sku snippet source status subject subtitle summary tag tags time title type version
  views votes year`.split(/\s+/),
);

function wordsIn(text: string): string[] {
  return (
    text
      .replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** A header or label as a column's name: lower-case words of any script, joined by `_`. */
export function toName(text: string): string {
  const spelled = text.replace(/#|№/g, ' number ').replace(/%/g, ' percent ');
  return Array.from(wordsIn(spelled).join('_')).slice(0, LONGEST_NAME).join('');
}

/** The words of a class name or property that are its own, without its block's or its vocabulary's prefix. */
function wordsOfHint(hint: string): string[] {
  return wordsIn(hint.split(/__|:/).at(-1) ?? '').filter((word) => !EMPTY_WORDS.has(word));
}

/** Whether a word reads as one, unlike the short or generated names of style sheets. */
function isReadable(word: string): boolean {
  return word.length > 3 && /[aeiou]/.test(word) && !/[^aeiouy]{5}/.test(word);
}

function nameFromHint(hint: string): string | null {
  const words = wordsOfHint(hint);
  const end = words.findLastIndex((word) => TELLING_WORDS.has(word));
  const [qualifier = '', word] = [words[end - 1], words[end]];
  if (!word) return null;
  return isReadable(qualifier) && word !== 'title' ? `${qualifier}_${word}` : word;
}

function readableHint(hint: string): string | null {
  const words = wordsOfHint(hint);
  return words.length <= 3 && words.every(isReadable) ? words.join('_') : null;
}

function nameFromContent(slot: Slot): string | null {
  if (slot.content === 'address') return 'shown_url';
  if (slot.content === 'code') return null;
  if (slot.content !== 'words') return slot.content;
  return meanLength(slot) >= DESCRIPTION_LENGTH ? 'description' : null;
}

/** What the surroundings of a slot say about its name. */
export interface Naming {
  isMain: boolean;
  /** It is the first of its scope, and so is what the header or label speaks of. */
  leadsScope: boolean;
  /** The constant text just before it, which was dropped as a label. */
  caption: string | null;
}

/** Names for a slot's text, best first: from its header, label or property, then its markup, then its content. */
export function namesFor(slot: Slot, { isMain, leadsScope, caption }: Naming): string[] {
  const own = toName(titleOfScope(slot.scope));
  if (own && leadsScope) return slot.scope.startsWith(Scope.heading) ? [own, `group_${own}`] : [own];
  const isOwnText = slot.kind === 'text' && slot.content !== 'rank' && distinctness(slot.text) > 0.5;
  const names = [
    isOwnText && (isMain || slot.heading) ? 'title' : null,
    caption && caption.length > 2 ? toName(caption) : null,
    ...slot.hints.slice(0, 3).map(nameFromHint),
    nameFromContent(slot),
    ...slot.hints.slice(0, 2).map(readableHint),
    ...slot.hints.slice(3).map(nameFromHint),
    own,
  ];
  return names.filter((name): name is string => Boolean(name));
}

/** The first of the names that is free or, failing that, the first with a number. `field_3` is the last resort. */
export function freeName(names: string[], taken: ReadonlySet<string>, position: number): string {
  const free = names.find((name) => !taken.has(name));
  if (free) return free;
  const [stem = 'field'] = names;
  let number = names.length > 0 ? 2 : position;
  while (taken.has(`${stem}_${number}`)) number++;
  return `${stem}_${number}`;
}

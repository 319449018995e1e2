import { wholly } from '../../core/words/match.ts';
import { BY } from '../../core/words/records.ts';
import type { ContentKind } from './content.ts';
import { ScopePrefix, titleOfScope } from './field.ts';
import { distinctness, meanLength, type Slot, varies } from './slots.ts';

const LONGEST_NAME = 48;
/** A text of this mean length is a description. */
const DESCRIPTION_LENGTH = 60;

/** A column of words with fewer than this share of different values sorts its records into kinds. */
const CATEGORY_DISTINCTNESS = 0.5;

/**
 * The words of class names that name a value, by what that value may look like. Any other word is as likely to be about
 * layout or looks, and names nothing.
 */
const NAMING_WORDS: [words: string, contents: ContentKind[] | null][] = [
  [
    `abstract agency applicant artist author authors availability brand buyer byline category categories city committee
    company country county court creator department description director district editor employer excerpt genre
    headline host industry judge jurisdiction keywords language manufacturer municipality office organisation
    organization owner parish parties party publisher region role sector seller snippet speaker sponsor state status
    subject subtitle summary supplier tag tags topic topics town vendor venue ward`,
    ['words', 'code'],
  ],
  [
    'closes closing created date deadline expires filed issued modified opens posted published updated',
    ['date', 'code', 'words'],
  ],
  ['amount budget cost discount fee price salary total', ['price', 'number', 'percent', 'code', 'words']],
  [
    'comments count downloads likes pages quantity rank rating reviews score views votes weight year',
    ['number', 'rank', 'percent', 'code', 'words'],
  ],
  [
    `address age citation code day decision docket doi domain duration edition email format id isbn issue licence license
    location name number outcome phone postcode reference size sku source stock time title type version volume`,
    null,
  ],
];
const CONTENTS_BY_WORD = new Map(
  NAMING_WORDS.flatMap(([words, contents]) => words.split(/\s+/).map((word) => [word, contents] as const)),
);
/** Words that say which of several such values it is: `list_price`, `start_date`. */
const QUALIFIERS = new Set(
  `birth case close due end file list max min new old original publish regular release review sale start unit
  update`.split(/\s+/),
);

export const isBy = wholly(BY);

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

/** What a class name or property calls a value, if that suits its content. Its block's or vocabulary's prefix says nothing. */
export function nameFromHint(hint: string, content: ContentKind): string | null {
  const words = wordsIn(hint.split(/__|:/).at(-1) ?? '');
  const end = words.findLastIndex((word) => CONTENTS_BY_WORD.has(word));
  const [qualifier = '', word = ''] = [words[end - 1], words[end]];
  const contents = CONTENTS_BY_WORD.get(word);
  if (!word || (contents && !contents.includes(content))) return null;
  const isQualified = (QUALIFIERS.has(qualifier) || CONTENTS_BY_WORD.has(qualifier)) && word !== 'title';
  return isQualified ? `${qualifier}_${word}` : word;
}

/** What a value is called for its looks alone. */
export function nameFromContent(content: ContentKind, length: number): string | null {
  if (content === 'address') return 'shown_url';
  if (content === 'code') return null;
  if (content !== 'words') return content;
  return length >= DESCRIPTION_LENGTH ? 'description' : null;
}

function kindOf(slot: Slot): string {
  if (slot.kind === 'checkbox') return 'checked';
  if (slot.kind === 'image') return 'icon';
  const isRepeated = distinctness(slot.text) < CATEGORY_DISTINCTNESS;
  if (slot.content === 'code') return isRepeated ? 'text' : 'reference';
  return isRepeated && varies(slot.text) ? 'category' : 'text';
}

/** What the surroundings of a slot say about its name. */
export interface NameClues {
  isMain: boolean;
  /** It is the first of its scope, and so is what the header or label speaks of. */
  leadsScope: boolean;
  /** It is the first text in words of records that have no title. */
  leadsRecord: boolean;
  /** The constant text just before it, which was dropped as a label. */
  caption: string | null;
}

/** Names for a slot's text, best first: from its header, label or property, then its markup, then its content. */
export function namesFor(slot: Slot, { isMain, leadsScope, leadsRecord, caption }: NameClues): string[] {
  const own = toName(titleOfScope(slot.scope));
  if (own && leadsScope) return slot.scope.startsWith(ScopePrefix.heading) ? [own, `group_${own}`] : [own];
  const isOwnText = slot.kind === 'text' && slot.content !== 'rank' && distinctness(slot.text) > 0.5;
  const [near, far] = [slot.hints.slice(0, 3), slot.hints.slice(3)];
  const fromHint = (hint: string): string | null => nameFromHint(hint, slot.content);
  const byline = caption !== null && isBy.test(caption);
  const byContent = nameFromContent(slot.content, meanLength(slot));
  const names = [
    isOwnText && (isMain || slot.heading) ? 'title' : null,
    byline && slot.content === 'words' ? 'author' : null,
    caption && caption.length > 2 && !byline ? toName(caption) : null,
    near.some((hint) => fromHint(hint) === byContent) ? byContent : null,
    ...near.map(fromHint),
    isOwnText && leadsRecord && slot.content === 'words' ? 'title' : null,
    byContent,
    ...far.map(fromHint),
    own && `${own}_${byContent ?? 'text'}`,
    byContent ? null : kindOf(slot),
    byContent ? null : 'text',
  ];
  return names.filter((name): name is string => Boolean(name));
}

/** The first of the names that is free or, failing that, the last with a number: `date_2`. */
export function freeName(names: string[], taken: ReadonlySet<string>): string {
  const free = names.find((name) => !taken.has(name));
  if (free) return free;
  const stem = names.at(-1) ?? 'text';
  let number = 2;
  while (taken.has(`${stem}_${number}`)) number++;
  return `${stem}_${number}`;
}

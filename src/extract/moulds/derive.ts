import { type Sighting, textsOf } from '../../core/row.ts';
import { aroundHoles, type Hole, holesIn } from '../../html/holes.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import type { Variety } from '../../html/variety.ts';
import { outlineOf } from '../outline/outline.ts';
import { ancestorsOf, isCell, type Part } from '../outline/part.ts';
import { locateValues, overlap, type Word, wordsIn } from './locate.ts';
import { addressIn, type Mould, type Pocket, type Recipe, shownText } from './mould.ts';
import type { Delimiters } from './trie.ts';

/** A mould, as one record suggests it. */
export interface Derived {
  mould: Mould;
  delimiters: Delimiters;
  /** The markup around each text that went into a column, and that column. */
  settings: [setting: string, column: string][];
}

/** Gives the variety of the holes with a key, which all moulds of a site share. */
export type VarietyFinder = (key: string, mayOpen: boolean) => Variety;

/** A hole of the record, and the values in it. Those of a text have their place in the record's text. */
interface Draft {
  hole: Hole;
  role: Pocket['role'];
  values: { value: string; place?: Extent }[];
  word?: Word;
}

const ADDRESS_ATTRIBUTE = /^(?:href|src|data-.*)$/;
const CAPTION_ATTRIBUTE = /^(?:alt|title|content|datetime)$/;
/** A cell that reaches into later rows changes how those are read. Preformatted text is read line by line. */
const BEYOND_MOULDS = /rowspan|<script/i;

function leavesOf(page: Page, record: Extent): Part[] {
  return outlineOf(page).leaves.filter(({ node, text }) => {
    const location = text ? node?.sourceCodeLocation : null;
    return location && location.startOffset < record.end && record.start < location.endOffset;
  });
}

/** What the reader can tell a text's column by, apart from the text: its elements, its cell, and a label before it. */
function settingOf(leaf: Part, label: string, record: Extent): string {
  const inside = ancestorsOf(leaf).filter(({ node }) => (node?.sourceCodeLocation?.startOffset ?? 0) > record.start);
  const steps = inside.map((part) => (isCell(part) ? part.parent?.children.indexOf(part) : part.tag + part.classes[0]));
  return `${steps.join(' ')}${leaf.look} ${/\p{L}/u.test(label) ? label : ''}`;
}

/** A text's hole, with the parts of it that went into columns. Null for a text that is all constant. */
function draftOfText(hole: Hole, word: Word, places: Extent[], text: string): Draft | null {
  const parts = [...new Map(places.map((place) => [place.start, place])).values()]
    .filter((place) => overlap(place, word))
    .map(({ start, end }) => ({ start: Math.max(start, word.start), end: Math.min(end, word.end) }))
    .sort((left, right) => left.start - right.start);
  const values = parts.map((place) => ({ place, value: text.slice(place.start, place.end) }));
  return values.length > 0 ? { hole, role: 'text', values, word } : null;
}

function draftOfAttribute(page: Page, hole: Hole, written: string, wanted: Set<string>): Draft {
  const address = ADDRESS_ATTRIBUTE.test(hole.attribute) ? addressIn(page, written) : null;
  if (address !== null && wanted.has(address)) return { hole, role: 'address', values: [{ value: address }] };
  const caption = CAPTION_ATTRIBUTE.test(hole.attribute) ? shownText(written, 'caption') : null;
  if (caption !== null && wanted.has(caption)) return { hole, role: 'caption', values: [{ value: caption }] };
  return { hole, role: 'spare', values: [{ value: written }] };
}

function pocketOf({ role, values, word }: Draft, text: string, varietyAt: (index: number) => Variety): Pocket {
  const parts = values.flatMap(({ place }) => place ?? []);
  const shifted = parts.map(({ start, end }) => ({ start: start - (word?.start ?? 0), end: end - (word?.start ?? 0) }));
  const affixes = word ? aroundHoles(text.slice(word.start, word.end), shifted) : [];
  return {
    role,
    affixes: structuredClone(affixes),
    isLinked: Boolean(word?.leaf.link),
    isPiece: affixes.some(Boolean),
    varieties: values.map((_value, index) => varietyAt(index)),
  };
}

/** The recipe for a stretch of the record's text. */
function recipeFor(stretch: Extent, text: string, values: Draft['values']): Recipe {
  const inside = [...values.entries()].flatMap(([index, { place }]) =>
    place && overlap(place, stretch) ? [{ index, ...place }] : [],
  );
  const recipe: Recipe = [];
  let at = stretch.start;
  for (const { index, start, end } of inside.sort((left, right) => left.start - right.start)) {
    recipe.push(text.slice(at, start), index);
    at = end;
  }
  return structuredClone([...recipe, text.slice(at, stretch.end)].filter((part) => part !== ''));
}

function twinsAmong(drafts: Draft[]): Mould['twins'] {
  const values = drafts.flatMap(({ role, values }) => values.map(({ value }) => (role === 'spare' ? null : value)));
  return [...values.entries()].flatMap(([index, value]): Mould['twins'] =>
    value !== null && values.indexOf(value) < index ? [[values.indexOf(value), index]] : [],
  );
}

/** Works out how a sighting was made of its record's source. It is a guess, to be tried before it is believed. */
export function deriveMould(page: Page, sighting: Sighting, varietyOf: VarietyFinder): Derived | null {
  const { text } = sighting;
  const markup = page.source.slice(sighting.start, sighting.end);
  const leaves = leavesOf(page, sighting);
  if (!markup.startsWith('<') || BEYOND_MOULDS.test(markup) || leaves.some(({ extent }) => extent)) return null;

  const words = wordsIn(text, leaves);
  const cells = Object.entries(sighting.values).flatMap(([column, value]) =>
    textsOf(value).map((item) => ({ column, item })),
  );
  const items = cells.map(({ item }) => item);
  const places = locateValues(items, text, words);
  const taken = places.filter((place) => place !== null);
  const wanted = new Set([...items, sighting.url ?? []].flat());
  const drafts = holesIn(markup).flatMap((hole): Draft | [] => {
    if (hole.kind === 'code') return [];
    if (hole.kind !== 'text') return draftOfAttribute(page, hole, markup.slice(hole.start, hole.end), wanted);
    const at = sighting.start + hole.start;
    const word = words.find(({ leaf: { node } }) => {
      const location = node?.sourceCodeLocation;
      return location && location.startOffset <= at && at < location.endOffset;
    });
    return (word && draftOfText(hole, word, taken, text)) ?? [];
  });

  const values = drafts.flatMap((draft) => draft.values);
  const inAttribute = (item: string): Recipe => [values.findIndex(({ value, place }) => !place && value === item)];
  const recipes = places.map((place, index) =>
    place ? recipeFor(place, text, values) : inAttribute(items[index] ?? ''),
  );
  const columnAt = (place?: Extent): string =>
    cells.find((_cell, index) => place && places[index] && overlap(places[index], place))?.column ?? '';
  const constants = aroundHoles(
    markup,
    drafts.map(({ hole }) => hole),
  );
  const pockets = drafts.map((draft, index) =>
    pocketOf(draft, text, (part) => {
      const key = [draft.role, columnAt(draft.values[part]?.place), part, constants[index], constants[index + 1]];
      return varietyOf(JSON.stringify(key), draft.role === 'spare');
    }),
  );
  const columns = Object.entries(sighting.values).map(([name, value]): Mould['columns'][number] => {
    const own = recipes.filter((_recipe, index) => cells[index]?.column === name);
    return [name, Array.isArray(value) ? { items: own } : (own[0] ?? null)];
  });
  const settings = drafts.flatMap(({ word, values: parts }) =>
    parts.flatMap(({ place }): Derived['settings'] => {
      if (!word || !place) return [];
      const labelStart = Math.max(0, ...taken.map(({ end }) => end).filter((end) => end <= place.start));
      return [[settingOf(word.leaf, text.slice(labelStart, place.start).trim(), sighting), columnAt(place)]];
    }),
  );
  return {
    mould: {
      pockets,
      twins: twinsAmong(drafts),
      columns,
      url: sighting.url === null ? null : inAttribute(sighting.url),
      text: recipeFor({ start: 0, end: text.length }, text, values),
    },
    delimiters: constants.map((constant, index) => {
      const kind = drafts[index]?.hole.kind;
      return { constant, hole: kind === undefined || kind === 'code' ? null : kind };
    }),
    settings: structuredClone(settings),
  };
}

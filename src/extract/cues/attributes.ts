import { perBox } from '../../html/view.ts';
import { lineage, linkAround, selectorsOf, ownBoxes } from '../spans/boxes.ts';
import type { Span } from '../spans/spans.ts';
import type { Kind } from './kind.ts';
import { stemsOf } from './shape.ts';

/** Names are noted this many elements out; looks, which repeat all over a page, fewer. */
const NAMED_LEVELS = 8;
const STYLED_LEVELS = 3;
/** A longer attribute is the record's own data, not the template's. */
const MAX_SETTING_LENGTH = 40;
const NOT_SETTINGS = new Set(['class', 'id', 'href', 'src', 'title', 'alt', 'value', 'content']);

function ownNames(span: Span): string | string[] {
  const names: string[] = [];
  for (const box of ownBoxes(span)) names.push(...selectorsOf(box));
  return names.length > 0 ? names : 'nothing';
}

function namesAround({ box }: Span): string[] {
  const names: string[] = [];
  let level = 0;
  for (let outer = box.parent; outer?.parent && level < NAMED_LEVELS; outer = outer.parent, level++) {
    if (outer.tag !== 'body') names.push(...selectorsOf(outer));
  }
  return names;
}

const settingsOf = perBox(({ element }) =>
  element.attrs
    .filter(({ name }) => !NOT_SETTINGS.has(name))
    .map(({ name, value }) => (value.length <= MAX_SETTING_LENGTH ? `${name}=${value}` : name)),
);

function settingsAround({ box }: Span): string[] {
  const settings: string[] = [];
  for (const outer of lineage(box, STYLED_LEVELS))
    if (outer.element.attrs.length > 0) settings.push(...settingsOf(outer));
  return settings;
}

/** The attributes of the elements around a span. */
export const ATTRIBUTE_KINDS: Kind[] = [
  { name: 'named', cue: 'attributes', ofSignature: true, trust: 1.5, ask: ownNames },
  { name: 'inside', cue: 'attributes', ofSignature: true, trust: 0.9, ask: namesAround },
  {
    name: 'setting',
    cue: 'attributes',
    trust: 0.45,
    ask: settingsAround,
  },
  {
    name: 'link',
    cue: 'attributes',
    visible: true,
    trust: 0.6,
    unconfirmed: 0.5,
    ask: ({ box }) => stemsOf(linkAround(box)),
  },
  {
    name: 'shown',
    cue: 'attributes',
    visible: true,
    ofSignature: true,
    trust: 0.6,
    ask: ({ box }) => (box.hidden ? 'no' : 'yes'),
  },
];

import type { ContentKind } from './content.ts';
import type { RecordField } from './field.ts';
import type { TextSplit } from './splits.ts';

/** How the values of one kind in one slot have varied. */
export interface Variety {
  seen: number;
  /** How many were the first of their value on their page. */
  distinct: number;
  /** The one value that all have had, or null once two have differed. */
  constant: string | null;
}

/** What a slot may give a column of: its text, its image's address, and the address that it links to. */
export const FACETS = ['text', 'image', 'link'] as const;
export type SlotAspect = (typeof FACETS)[number];

/** A place in the site's records, with what has been seen there. */
export interface Slot
  extends Pick<RecordField, 'kind' | 'scope' | 'path' | 'style' | 'hints' | 'heading'>,
    Record<SlotAspect, Variety> {
  /** How many records have had a field here. */
  seen: number;
  /** How many of those were actions, were published as data too, were part of a phrase, or were links. */
  actions: number;
  echoes: number;
  crowded: number;
  linked: number;
  /** How many of its links led elsewhere than their record's main link. */
  otherLinks: number;
  /** How many of its links had the same target as another of their record's, as a picture and its title do. */
  seconded: number;
  /** How many came after all that other records have, in the last record of their page. */
  closing: number;
  /** A hash of that record, or 0 once there have been two. A page may be read more than once. */
  closer: number;
  /** The length of all its texts together. */
  length: number;
  content: ContentKind;
  /** Its columns. A name, once given, stays. */
  names: Partial<Record<SlotAspect, string>>;
}

/** A text that only its markup suggests to be a label, and what the records have shown it to be. */
export interface Caption {
  text: string;
  style: number;
  path: number;
  scope: string;
  /** A hash of its tags and of the style of the value after it. */
  place: number;
  /** How many of its record's fields are in the style of that value. */
  alike: number;
  role: 'unsettled' | 'label' | 'value';
}

/** What is known of a site's records. It is plain data, and does not grow with the number of pages. */
export interface Alignment {
  records: number;
  /** In the order of the page. */
  slots: Slot[];
  labels: string[];
  captions: Caption[];
  /** The styles of repeated parts. */
  repeats: number[];
  /** The texts that hold several values. */
  splits: TextSplit[];
  /** The kinds of badge that touch the values in cells. */
  badges: string[];
  /** The numbers of first cells that rows leave blank to repeat the row above. */
  indents: number[];
  /** Whether dates are taken from their tooltips. */
  exactDates: boolean;
  /** What to tell of the first text that belonged to the records and could not be put in their rows. */
  unplaced: string | null;
  /** Whether the records are rows of cells. Null until the first are seen. */
  tabular: boolean | null;
  /** The scopes of the table's columns as last seen, and new titles that stand for old ones. */
  scopes: string[];
  renamed: [from: string, to: string][];
  /** The place among `slots` of the one that holds the main link, or -1. */
  main: number;
}

export function createAlignment(): Alignment {
  return {
    records: 0,
    slots: [],
    labels: [],
    captions: [],
    repeats: [],
    splits: [],
    badges: [],
    indents: [],
    exactDates: false,
    unplaced: null,
    tabular: null,
    scopes: [],
    renamed: [],
    main: -1,
  };
}

export function createVariety(): Variety {
  return { seen: 0, distinct: 0, constant: null };
}

export function createSlot({ kind, scope, path, style, hints, heading }: RecordField): Slot {
  const counts = {
    seen: 0,
    actions: 0,
    echoes: 0,
    crowded: 0,
    linked: 0,
    otherLinks: 0,
    seconded: 0,
    closing: 0,
    closer: 0,
    length: 0,
  };
  const facets = { text: createVariety(), link: createVariety(), image: createVariety() };
  return { kind, scope, path, style, hints, heading, content: 'words', ...counts, ...facets, names: {} };
}

/** An alignment to absorb further records into, which leaves the given one as it is. */
export function forkAlignment(alignment: Alignment): Alignment {
  const fork = (slot: Slot): Slot => {
    const { text, link, image, names } = slot;
    return { ...slot, text: { ...text }, link: { ...link }, image: { ...image }, names: { ...names } };
  };
  return { ...alignment, slots: alignment.slots.map(fork), renamed: [...alignment.renamed] };
}

export function observe(variety: Variety, value: string): void {
  if (variety.seen++ === 0) variety.constant = value;
  else if (variety.constant !== value) variety.constant = null;
}

export function varies({ seen, constant }: Variety): boolean {
  return seen > 1 && constant === null;
}

/** The share of the values that no earlier record on their page had. */
export function distinctness({ seen, distinct }: Variety): number {
  return seen > 0 ? distinct / seen : 0;
}

export function meanLength(slot: Slot): number {
  return slot.length / (slot.text.seen || 1);
}

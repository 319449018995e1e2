import type { KindOfPart } from './apply/kinds.ts';
import type { Row } from '../core/row.ts';
import type { JsonList } from './json/list.ts';

/**
 * Of a wrapper's rules, which mean something only to the code that weighed them. Raise it with any change to the traits,
 * or to how they are asked or scored: older wrappers are then learned again from their lessons as they are opened.
 */
export const REVISION = 5;

/** The independent kinds of evidence for where a field is. */
export const CUES = ['label', 'attributes', 'place', 'delimiters', 'shape', 'embedded'] as const;
export type Cue = (typeof CUES)[number];

/** Where a value begins or ends inside a longer text: at the nth `text`, counted from the end if negative. */
export interface Edge {
  text: string;
  nth: number;
  /** For a left edge: a text without the delimiter is taken from its start, instead of being no value. */
  optional?: boolean;
}

/** How an attribute is returned: its value, its value as an absolute address, or its source with entities unread. */
export type AttributeForm = 'value' | 'absolute' | 'source';

/** How a field's values are got from the span that holds them. */
export interface ValueRule {
  /** The attribute that holds the value. Without one, it is the visible text. */
  attribute?: string;
  spelling?: AttributeForm;
  /** What relative links start from on a saved page whose own address is unknown. */
  base?: string;
  after?: Edge;
  before?: Edge;
  /** What the part is. Where the edges give something else, a part of that kind is taken. */
  kind?: KindOfPart;
  /** Separators, such as `|`, that are dropped from either end. */
  trim?: string;
  /** What parts several values in one text. */
  separators?: string[];
}

/** One place where a field is found: the traits that vote for a span, and the votes to expect. */
export interface CueWeights {
  /** The score of a typical example. */
  typical: number;
  /** The score of the best span that was no example. */
  rival: number;
  /** By cue, the weight of each trait, such as `label: phone`. The weights add up to 1. */
  cues: Partial<Record<Cue, Record<string, number>>>;
}

/** What the page calls a field. Where a record lacks it, the next value takes its place but not its name. */
export interface FieldNaming {
  /** Its labels or column headers, if every example had one. */
  labels: string[];
  /** The classes and the like that all its examples had, and nothing else of their kind. */
  classes: string[];
  /** The labels and classes of the other values in such places. */
  others: string[];
  /** Nothing else on the pages taught had its label or class, so a value that has is borne out by that. */
  unique: boolean;
}

export interface FieldRule {
  name: string;
  /** Every example had a value. */
  required: boolean;
  /** A record may have several values, so they come as an array. */
  many: boolean;
  /** For a field of many values: how few a record had, and whether a value shown twice is given once. */
  fewest?: number;
  once?: boolean;
  /** No example stood in a series of like values, so a record that has one gives it whole. */
  lone?: boolean;
  /** The value is a heading, which holds for the records under it. */
  shared: boolean;
  reading: ValueRule;
  naming: FieldNaming;
  places: CueWeights[];
  /** For a page of one record: the same, learned from words alone. These hold when all the markup has changed. */
  wordedPlaces?: CueWeights[];
  /** The share of its values that differed from each other: near 1 for a name, near 0 for a category. */
  variety: number;
  /** Some values seen in learning, against which new ones are checked. */
  known: string[];
}

/** The rules for one design of a site's pages. */
export interface CueLayout {
  /** Whether a page holds a list of records, or just one. */
  list: boolean;
  /** In the order that a record shows them. */
  fields: FieldRule[];
  /** How many elements among a page's records looked like records in learning, and were none. */
  strays: number;
  /** Parts of the template around the records. Where they are gone, the design has changed. */
  landmarks: string[];
}

/** A wrapper of one of Kushmerick's classes: strings of the source that stand around the list, records and fields. */
export interface Delimiters {
  class: 'LR' | 'HLRT' | 'OCLR' | 'HOCLRT';
  head?: string;
  tail?: string;
  open?: string;
  close?: string;
  fields: DelimitedField[];
}

export interface DelimitedField {
  name: string;
  left: string;
  right: string;
  /** Set where the value is an attribute. */
  spelling?: AttributeForm;
  base?: string;
  known: string[];
}

/** A row that the user gave. */
export interface Example {
  values: Row;
  /** By column, how many tags and texts come before each value on its page, where that is known for certain. */
  at?: Record<string, number[]>;
}

/** A page that a wrapper was taught on, kept so that it can be learned again. */
export interface Lesson {
  name: string;
  url: string;
  /** Where the page was JSON: the list that the snapshot sets out as a table, its keys, and each column's key. */
  json?: Omit<JsonList, 'pageUrl'> & { keys: string[]; sources: Record<string, string> };
  examples: Example[];
  /** The page without its scripts, styles and form state, compressed. */
  snapshot: string;
}

/** What a wrapper was taught, which is all that it takes to learn its rules again. */
export interface Course {
  kind: Rules['kind'];
  columns: string[];
  /** What a page holds. */
  records: 'list' | 'one';
  lessons: Lesson[];
}

/** Cues that vote, with one layout for each design that the site has had, newest first; or delimiters alone. */
export type Rules = { kind: 'robust'; layouts: CueLayout[] } | { kind: 'delimiters'; delimiters: Delimiters };

/** Rules that turn a site's pages into rows, as plain data. */
export type Wrapper = Course & Rules & { revision?: number };
export type RobustWrapper = Wrapper & { kind: 'robust' };

import { z } from 'zod';
import { CALENDARS } from './words/calendar.ts';

// What asking a site has shown of its controls. The recipe keeps it, and a proof names what it relies on.

export const querySchema = z.record(z.string(), z.union([z.string(), z.array(z.string())]));

/** The positions from one to another, both included. */
export const spanSchema = z.tuple([z.number(), z.number()]);

const mark = z.enum(['.', ',']);
/** The calendar that dates or years are written in, where it is not the Gregorian. */
const calendar = z.enum(CALENDARS).optional();

/** How the values of a range are written, as whole-numbered positions along it. */
const scale = z.discriminatedUnion('kind', [
  /** Days since 1970. */
  z.strictObject({ kind: z.literal('date'), format: z.string(), calendar }),
  /** Days since 1970 or months since the year 0, over several fields. */
  z.strictObject({ kind: z.literal('parts'), unit: z.enum(['day', 'month']), calendar }),
  /** Units of the last decimal. */
  z.strictObject({ kind: z.literal('number'), decimals: z.int().min(0).max(10), mark, calendar }),
  /** Places in a select, whose choices stand for these rising numbers. */
  z.strictObject({ kind: z.literal('listed'), values: z.array(z.number()), calendar }),
]);

/** How a column's text gives a position. Where a date and a number scale meet, the number is the year. */
const notation = z.discriminatedUnion('as', [
  z.strictObject({ as: z.literal('date'), order: z.enum(['day-first', 'month-first']), calendar }),
  z.strictObject({ as: z.literal('number'), mark }),
]);

/** Fields that have been seen to work as the ends of a range. */
export const rangeControlSchema = z.strictObject({
  label: z.string(),
  /** The fields of each end: one, the several that spell a date, or none. */
  from: z.array(z.string()),
  to: z.array(z.string()),
  scale,
  /** How far past a range each end is written: 1 where the site leaves the end itself out, or may. */
  padding: spanSchema,
  /** Whether each end may be left blank. A blank end also takes in placeholders such as 0001-01-01. */
  opens: z.tuple([z.boolean(), z.boolean()]),
  /** Further settings that make it work, such as an operator. */
  settings: querySchema,
  /** The column that it constrains, where the results show one. */
  column: z.strictObject({ name: z.string(), notation }).nullable(),
  /** Where no column shows it, the position of one record. */
  landmark: z.number().nullable(),
});

/** A box that has been seen to match the start of one column's values. */
export const prefixBoxSchema = z.strictObject({
  field: z.string(),
  label: z.string(),
  column: z.string(),
  /** What is typed after a prefix: nothing, or a wildcard. */
  wildcard: z.string(),
  /** Further settings that make it work, such as an operator. */
  settings: querySchema,
  /** The fewest characters that the site accepts. */
  shortest: z.int().min(1),
  heedsCase: z.boolean(),
  /** It matches the start of any word of the value, so a walk need not go past the first. */
  matchesWords: z.boolean(),
});

export const learnedControlsSchema = z.strictObject({
  /**
   * What each field with choices does. A `filter` narrows a list and can be left alone, a `partition` narrows it
   * whatever it is set to, an `order` sorts or formats the same records, a `mode` says which other field is read, and an
   * `inert` one changes nothing.
   */
  choices: z.record(z.string(), z.enum(['filter', 'partition', 'order', 'mode', 'inert'])),
  /** By the name of the first field. Null where the site ignores it, or no format fits. */
  ranges: z.record(z.string(), rangeControlSchema.nullable()),
  /** By field. Null where the box does not match the starts of values. */
  prefixes: z.record(z.string(), prefixBoxSchema.nullable()),
  /** The spans into which a range has cut a search. */
  cuts: z.array(z.strictObject({ query: querySchema, range: z.string(), spans: z.array(spanSchema) })),
  /** Whether the site sorts a list before it cuts it off, and not after. Null until tested. */
  sortsBeforeCutting: z.boolean().nullable(),
  /** The most records that one search showed, where the site held back. Each run measures it anew. */
  cap: z.number().nullable(),
});

export type Interval = z.infer<typeof spanSchema>;
export type Scale = z.infer<typeof scale>;
export type Notation = z.infer<typeof notation>;
export type RangeControl = z.infer<typeof rangeControlSchema>;
export type PrefixBox = z.infer<typeof prefixBoxSchema>;
export type Controls = z.infer<typeof learnedControlsSchema>;
export type Role = Controls['choices'][string];

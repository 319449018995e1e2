import { z } from 'zod';
import type { Course, LearnedTemplate, Template, Wrapper } from '../extract/index.ts';
import { jsonListSchema, wrapperSchema } from './wrapper.ts';
import { type RecipePart, partSchema } from './part.ts';

const count = z.int().min(0);
const texts = z.array(z.string());
const textPairs = z.array(z.tuple([z.string(), z.string()]));
const hashes = z.array(z.number());
const optionalText = z.string().nullable();

const variety = z.strictObject({ seen: count, distinct: count, constant: optionalText });

const listRule = z.strictObject({
  path: z.array(z.strictObject({ tag: z.string(), id: z.string(), classes: texts })),
  header: texts.nullable(),
  tags: texts,
  className: optionalText,
  runs: z.strictObject({ kinds: texts, longest: count, openers: hashes, lines: z.number() }).nullable(),
  core: hashes,
  foreign: z.array(hashes),
  intruders: hashes.default([]),
});

const slot = z.strictObject({
  kind: z.enum(['text', 'image', 'checkbox']),
  scope: z.string(),
  path: z.number(),
  style: z.number(),
  hints: texts,
  heading: z.boolean(),
  content: z.enum(['rank', 'number', 'price', 'percent', 'size', 'date', 'address', 'email', 'phone', 'code', 'words']),
  seen: count,
  actions: count,
  echoes: count,
  crowded: count,
  linked: count,
  otherLinks: count,
  seconded: count,
  closing: count.default(0),
  closer: z.number().default(0),
  length: count,
  text: variety,
  link: variety,
  image: variety,
  names: z.partialRecord(z.enum(['text', 'image', 'link']), z.string()),
});

const caption = z.strictObject({
  text: z.string(),
  style: z.number(),
  path: z.number().default(0),
  scope: z.string().default(''),
  place: z.number(),
  alike: count.default(0),
  role: z.enum(['unsettled', 'label', 'value']),
});

const listRecords = z.strictObject({
  kind: z.literal('list'),
  rules: z.array(listRule),
  witnessed: count,
  opening: z
    .strictObject({ search: z.number(), page: z.number(), first: z.number(), second: z.number() })
    .nullable()
    .optional(),
  alignment: z.strictObject({
    records: count,
    slots: z.array(slot),
    labels: texts,
    captions: z.array(caption).default([]),
    repeats: hashes,
    splits: z.array(z.tuple([z.number(), z.enum(['sign', 'author', 'bracket', 'date', 'dash'])])).default([]),
    unplaced: optionalText.default(null),
    badges: texts.default([]),
    indents: z.array(count).default([]),
    exactDates: z.boolean().default(false),
    tabular: z.boolean().nullable(),
    scopes: texts,
    renamed: textPairs,
    main: z.int(),
  }),
});

const survey = z.strictObject({
  rows: count,
  tallies: z.array(
    z.strictObject({
      key: z.string(),
      label: optionalText,
      section: optionalText,
      path: z.string(),
      isMarked: z.boolean(),
      hint: optionalText,
      text: variety,
      link: variety,
      sameAs: texts,
    }),
  ),
});

const detailRule = z.strictObject({
  kind: z.literal('page'),
  sampled: z.strictObject({ texts, labelPaths: texts, openings: texts, itemKinds: texts, marks: texts, pages: count }),
  taken: texts,
  own: survey,
  lists: z.array(z.strictObject({ key: z.string(), title: z.string(), text: variety, survey })),
});

const join = z.strictObject({
  column: z.string(),
  names: texts,
  values: z.record(z.string(), texts),
  times: z.enum(['days', 'instants']).optional(),
});

const learnedSchema = z.strictObject({
  layouts: z.array(
    z.strictObject({
      json: jsonListSchema.extend({ pageUrl: z.string(), joins: z.array(join).optional() }).nullable(),
      records: z.discriminatedUnion('kind', [listRecords, z.strictObject({ kind: z.literal('items') }), detailRule]),
      names: textPairs,
    }),
  ),
  profiles: z.array(z.strictObject({ name: z.string(), required: z.boolean(), known: texts })),
  background: hashes,
}) satisfies z.ZodType<LearnedTemplate>;

/** A template as a recipe keeps it: what the documents showed, and apart from that the user's wrapper. */
export type TemplatePart = RecipePart<LearnedTemplate, Wrapper | Course> & Pick<Template, 'pick'>;

export const templateSchema: z.ZodType<TemplatePart> = partSchema(learnedSchema, wrapperSchema)
  .extend({ pick: z.union([z.int().min(1), z.string()]).optional() })
  .prefault({ learned: null });

import { z } from 'zod';
import type { Course, Rules, Wrapper } from '../extract/wrapper.ts';

/** A delimiter is counted this far into a text at most. */
const MAX_NTH = 100;

const text = z.string().min(1);
const column = text.refine((name) => !name.startsWith('_'), 'must not start with _');
const spelling = z.enum(['value', 'absolute', 'source']).optional();
const base = z.url().optional();
const known = z.array(z.string());

const edge = z.strictObject({
  text,
  nth: z
    .int()
    .min(-MAX_NTH)
    .max(MAX_NTH)
    .refine((nth) => nth !== 0, 'must not be 0'),
  optional: z.boolean().optional(),
});

const reading = z.strictObject({
  attribute: text.optional(),
  spelling,
  base,
  after: edge.optional(),
  before: edge.optional(),
  kind: z.strictObject({ name: z.enum(['year', 'date', 'time', 'price', 'number', 'email']), nth: z.int() }).optional(),
  trim: z.string().optional(),
  separators: z.array(text).optional(),
});

const place = z
  .strictObject({
    typical: z.number().min(0).max(2),
    rival: z.number().min(0),
    cues: z.partialRecord(
      z.enum(['label', 'attributes', 'place', 'delimiters', 'shape', 'embedded']),
      z.record(z.string(), z.number().min(0).max(1)),
    ),
  })
  .refine(({ typical, rival }) => rival < typical, 'must have a rival score below the typical one');

const field = z.strictObject({
  name: column,
  required: z.boolean(),
  many: z.boolean(),
  shared: z.boolean(),
  fewest: z.int().min(1).optional(),
  lone: z.boolean().optional(),
  once: z.boolean().optional(),
  reading,
  naming: z.strictObject({ labels: z.array(text), classes: z.array(text), others: z.array(text), unique: z.boolean() }),
  places: z.array(place).min(1),
  wordedPlaces: z.array(place).min(1).optional(),
  variety: z.number().min(0).max(1),
  known,
});

const layout = z
  .strictObject({ list: z.boolean(), fields: z.array(field).min(1), strays: z.int().min(0), landmarks: z.array(text) })
  .refine(({ fields }) => fields.some(({ shared }) => !shared), 'must have a field that is not shared');

const delimiters = z.strictObject({
  class: z.enum(['LR', 'HLRT', 'OCLR', 'HOCLRT']),
  head: text.optional(),
  tail: text.optional(),
  open: text.optional(),
  close: text.optional(),
  fields: z.array(z.strictObject({ name: column, left: text, right: text, spelling, base, known })).min(1),
});

const example = z.strictObject({
  values: z.record(z.string(), z.union([text, z.array(text), z.null()])),
  at: z.record(z.string(), z.array(z.int())).optional(),
});

/** Where JSON keeps its records. */
export const jsonListSchema = z.strictObject({
  path: z.array(z.string()),
  kind: z.enum(['items', 'keyed', 'columns', 'one', 'markup']),
  headings: z.array(z.string()),
});

const lesson = z.strictObject({
  name: z.string(),
  url: z.url(),
  json: jsonListSchema.extend({ keys: z.array(z.string()), sources: z.record(z.string(), z.string()) }).optional(),
  examples: z.array(example),
  snapshot: z.base64(),
});

function areDistinct(names: string[]): boolean {
  return new Set(names).size === names.length;
}

/** What a wrapper file holds besides its format and version. Rules of another revision may have any shape. */
export const fileSchema = z.strictObject({
  kind: z.enum(['robust', 'delimiters']),
  columns: z.array(column).min(1).refine(areDistinct, 'must all differ'),
  records: z.enum(['list', 'one']),
  rules: z.looseObject({ revision: z.int() }).optional(),
  lessons: z.array(lesson).min(1),
});

function namesAgree(rules: Rules, columns: string[]): boolean {
  const designs = rules.kind === 'robust' ? rules.layouts : [rules.delimiters];
  const names = designs.map(({ fields }) => fields.map(({ name }) => name));
  const all = new Set(names.flat());
  return names.every(areDistinct) && all.size === columns.length && columns.every((name) => all.has(name));
}

/** The rules of the present revision, for a wrapper's columns. */
export function rulesSchema(columns: string[]): z.ZodType<Rules> {
  return z
    .discriminatedUnion('kind', [
      z.strictObject({ kind: z.literal('robust'), layouts: z.array(layout).min(1) }),
      z.strictObject({ kind: z.literal('delimiters'), delimiters }),
    ])
    .refine((rules) => namesAgree(rules, columns), 'must have one field for each column, and no other');
}

const course = z.object(fileSchema.omit({ rules: true }).shape);
const revision = z.int().optional();

/** A wrapper as a store keeps it. Rules of another shape are left out, to be learned again from its lessons. */
export const wrapperSchema: z.ZodType<Wrapper | Course> = z.union([
  course.extend({ kind: z.literal('robust'), revision, layouts: z.array(layout).min(1) }),
  course.extend({ kind: z.literal('delimiters'), revision, delimiters }),
  course,
]);

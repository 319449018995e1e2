import { z } from 'zod';
import { parseTrait } from './cues/traits.ts';
import { CUES, type Wrapper } from './model.ts';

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
  trim: z.string().optional(),
  separators: z.array(text).optional(),
});

const trait = z.string().refine((name) => parseTrait(name).kind !== undefined, 'is no trait that Dredge knows');

const place = z
  .strictObject({
    typical: z.number().min(0).max(2),
    rival: z.number().min(0),
    cues: z.partialRecord(z.enum(CUES), z.record(trait, z.number().min(0).max(1))),
  })
  .refine(({ typical, rival }) => rival < typical, 'must have a rival score below the typical one');

const field = z.strictObject({
  name: column,
  required: z.boolean(),
  many: z.boolean(),
  shared: z.boolean(),
  fewest: z.int().min(1).optional(),
  once: z.boolean().optional(),
  reading,
  places: z.array(place).min(1),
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

const common = {
  columns: z.array(column).min(1),
  lessons: z.array(
    z.strictObject({ name: z.string(), url: z.url(), examples: z.array(example), snapshot: z.base64() }),
  ),
};

function namesAgree(wrapper: Wrapper): boolean {
  const designs = wrapper.kind === 'robust' ? wrapper.layouts : [wrapper.delimiters];
  const names = designs.map(({ fields }) => fields.map(({ name }) => name));
  const areDistinct = [wrapper.columns, ...names].every((each) => new Set(each).size === each.length);
  return (
    areDistinct &&
    new Set([...names.flat(), ...wrapper.columns]).size === new Set(names.flat()).size &&
    names.flat().every((name) => wrapper.columns.includes(name))
  );
}

/** What a wrapper file holds besides its format and version. */
export const wrapperSchema: z.ZodType<Wrapper> = z
  .discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('robust'), layouts: z.array(layout).min(1), ...common }),
    z.strictObject({ kind: z.literal('delimiters'), delimiters, ...common }),
  ])
  .refine(namesAgree, 'must have one field for each of its columns, and no other');

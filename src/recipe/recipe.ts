import { z } from 'zod';
import type { LearnedRule } from '../identity/rule.ts';
import { columnsSchema } from './columns.ts';
import { checksSchema } from './checks.ts';
import { controlsSchema } from './controls.ts';
import { partOf } from './part.ts';
import { siteSchema } from './site.ts';
import { templateSchema } from './template.ts';

/** Rises when a part that users may set changes its shape or meaning. */
export const RECIPE_VERSION = 1;

const names = z.array(z.string());

/** What makes two sightings one record. */
const identity = z.strictObject({
  byLink: z.boolean(),
  key: z.string().nullable(),
  volatile: names,
  incidental: names,
  drifting: names,
  volatileParts: z.array(z.strictObject({ column: z.string(), parts: names })),
  hiddenId: z.string().nullable().default(null),
  numbersRows: z.boolean().default(false),
  exclusive: names.default([]),
  featured: z.string().nullable().default(null),
}) satisfies z.ZodType<LearnedRule>;

/** What a user may say of that: the columns that together name a record. */
const givenIdentity = z.strictObject({ key: names.optional() });

export const recipeSchema = z.strictObject({
  version: z.literal(RECIPE_VERSION),
  site: siteSchema,
  controls: controlsSchema,
  list: templateSchema,
  detail: templateSchema,
  checks: checksSchema,
  identity: partOf(identity, givenIdentity),
  columns: columnsSchema,
});

/** All that is known of one site, as plain data. It holds no secret and no session state. */
export type Recipe = z.infer<typeof recipeSchema>;

/** The recipe for a site of which nothing is known. */
export function blankRecipe(): Recipe {
  return recipeSchema.parse({ version: RECIPE_VERSION });
}

import type { Context } from 'hono';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import type { Teaching } from '../internal.ts';
import type { ColumnChoice, HarvestKey, Manners, NewHarvest, RunRequest, Selection } from './contract.ts';

/** More than any screen shows. */
const MOST_ROWS_AT_ONCE = 1000;

export const MANNERS = z.object({
  delay: z.number().nonnegative().optional(),
  maxRequests: z.int().positive().optional(),
  contact: z.string().optional(),
  acceptTerms: z.boolean().optional(),
}) satisfies z.ZodType<Manners>;

export const RUN = MANNERS.extend({
  cookie: z.string().optional(),
  refresh: z.boolean().optional(),
  acceptChanges: z.boolean().optional(),
  approved: z.boolean().optional(),
  details: z.boolean().optional(),
  documents: z.boolean().optional(),
}) satisfies z.ZodType<RunRequest>;

export const FORM = z.union([z.int().nonnegative(), z.literal('none')]);

export const NEW_HARVEST = RUN.extend({
  url: z.string(),
  title: z.string().optional(),
  erased: z.array(z.string().min(1)).optional(),
  browser: z.boolean().optional(),
  form: FORM.optional(),
  set: z.record(z.string(), z.union([z.string(), z.array(z.string())])).optional(),
}) satisfies z.ZodType<NewHarvest>;

export const TITLE = z.object({ title: z.string().trim().max(200) });

export const COOKIE = z.object({ url: z.string(), cookie: z.string().optional() });

export const COLUMNS = z.array(
  z.object({ column: z.string(), title: z.string().trim().min(1), hidden: z.boolean() }),
) satisfies z.ZodType<ColumnChoice[]>;

export const SELECTION = z.object({
  table: z.enum(['records', 'changes', 'child']).default('records'),
  child: z.string().optional(),
  search: z.string().default(''),
  sort: z.string().default(''),
  direction: z.enum(['ascending', 'descending']).default('ascending'),
}) satisfies z.ZodType<Selection>;

export const WINDOW = SELECTION.extend({
  offset: z.coerce.number().int().nonnegative(),
  count: z.coerce.number().int().positive().max(MOST_ROWS_AT_ONCE),
});

export const PAGE_ID = z.coerce.number().int().positive();

const RUN_NUMBER = z.coerce.number().int().positive();

const POINTED_VALUE = z.object({ text: z.string(), within: z.object({ start: z.int(), end: z.int() }).optional() });

export const TEACHING = z.object({
  columns: z.array(z.string()),
  records: z.array(z.object({ page: PAGE_ID, cells: z.array(z.array(POINTED_VALUE)) })),
}) satisfies z.ZodType<Teaching>;

/** What a setting that the user types must be. */
const RULES = new Map([
  ['delay', 'The seconds between requests must be a number, 0 or more.'],
  ['maxRequests', 'The most requests in one go must be a whole number from 1 up, or left empty for no limit.'],
  ['title', 'A name may have up to 200 characters.'],
]);

/** What was given, if it fits the schema. Throws an InputError that names the first fault. */
export function checked<Schema extends z.ZodType>(schema: Schema, given: unknown): z.output<Schema> {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const name = String(result.error.issues[0]?.path.findLast((step) => typeof step === 'string') ?? 'request');
  throw new InputError(
    RULES.get(name) ?? `The studio cannot use the ${name} that it was given. Reload the page, and try again.`,
  );
}

/** The harvest that a path names. */
export function keyOf(context: Context): HarvestKey {
  const { file = '', name = '' } = context.req.param() as Partial<HarvestKey>;
  const run = context.req.query('run');
  return { file, name, ...(run && { run: checked(RUN_NUMBER, run) }) };
}

export async function bodyOf<Schema extends z.ZodType>(context: Context, schema: Schema): Promise<z.output<Schema>> {
  return checked(schema, await context.req.json().catch(() => undefined));
}

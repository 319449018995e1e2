import { z } from 'zod';

/** One part of a recipe: what Dredge learned, and what the user set. Either is null where there is none. */
export interface RecipePart<Learned, Given = Partial<Learned>> {
  learned: Learned | null;
  user: Given | null;
}

/**
 * The schema of a part. What was learned can be learned again from the stored pages or the site, so a learned value
 * that does not fit, such as another release's, is dropped. What the user set cannot be, and must fit.
 */
export function partOf<Learned, Given>(
  learned: z.ZodType<Learned>,
  user: z.ZodType<Given>,
): z.ZodType<RecipePart<Learned, Given>> {
  return partSchema(learned, user).prefault({ learned: null });
}

/** The same, for a part that has further keys. */
export function partSchema<Learned, Given>(
  learned: z.ZodType<Learned>,
  user: z.ZodType<Given>,
): z.ZodObject<{ learned: z.ZodType<Learned | null>; user: z.ZodDefault<z.ZodType<Given | null>> }, z.core.$strict> {
  return z.strictObject({ learned: learned.nullable().catch(null), user: user.nullable().default(null) });
}

/** The settings that hold, key by key: the user's, else those learned, else the defaults. */
export function inForce<Settings extends object>(
  { learned, user }: RecipePart<Settings>,
  defaults: Settings,
): Settings {
  const given = Object.entries(user ?? {}).filter(([, value]) => value !== undefined);
  return { ...defaults, ...learned, ...Object.fromEntries(given) };
}

import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { withoutPasswords } from '../core/secrets/addresses.ts';
import type { Wrapper } from '../extract/index.ts';
import { givenChecksSchema } from '../recipe/checks.ts';
import type { HarvestSettings } from './options.ts';

const BARE_NAME = /^[^/]*\.[a-z]{2,}(?::\d+)?(?:[/?]|$)/i;
const BARE_LOCAL = /^(?:localhost|127\.0\.0\.1):\d+(?:[/?]|$)/i;

const text = z.string().min(1);
const count = z.int().positive();
const query = z.record(z.string(), z.union([z.string(), z.array(z.string())]));

const SETTINGS = z.object({
  url: text,
  output: text.optional(),
  store: text.optional(),
  harvest: text.max(200).optional(),
  report: text.optional(),
  note: text.optional(),
  meta: z.boolean().optional(),
  form: z.union([z.int().nonnegative(), z.literal('none')]).optional(),
  list: z.union([count, text]).optional(),
  next: text.optional(),
  browser: z.boolean().optional(),
  key: z.array(text).optional(),
  rename: z.record(text, text).optional(),
  type: z.record(text, text).optional(),
  drop: z.array(text).optional(),
  dropIfFound: z.array(text).optional(),
  purge: z.boolean().optional(),
  saveRecipe: text.optional(),
  fromRecipe: z.object({ learned: z.unknown() }).optional(),
  allowPrivate: z.boolean().optional(),
  set: query.optional(),
  queries: z.union([text, z.array(query).min(1)]).optional(),
  carry: z.record(text, z.string()).optional(),
  bounds: z.array(z.object({ field: text, min: text.nullable(), max: text.nullable() })).optional(),
  expect: count.optional(),
  dryUp: z.object({ requests: count.optional(), share: z.number().min(0).max(1).optional() }).optional(),
  askOver: z.number().nonnegative().optional(),
  yes: z.boolean().optional(),
  acceptTerms: z.boolean().optional(),
  // A wrapper has a schema of its own, which is applied when it is loaded.
  wrapper: z.union([text, z.custom<Wrapper>((given) => typeof given === 'object')]).nullish(),
  saveWrapper: text.optional(),
  details: z.boolean().optional(),
  detailWrapper: text.optional(),
  files: text.optional(),
  refresh: z.boolean().optional(),
  newOnly: z.boolean().optional(),
  acceptChanges: z.boolean().optional(),
  checks: givenChecksSchema.optional(),
  delay: z.number().nonnegative().optional(),
  maxRequests: count.optional(),
  cookies: z.array(text).optional(),
  cookieFile: text.optional(),
  headers: z.array(text).optional(),
  contact: text.optional(),
  hours: text.optional(),
}) satisfies z.ZodType<HarvestSettings>;

/** An address as people type it: `example.org/search` means https, and `localhost:8080` http. */
export function webAddress(given: string): string {
  const trimmed = given.trim();
  const scheme = BARE_LOCAL.test(trimmed) ? 'http://' : BARE_NAME.test(trimmed) ? 'https://' : '';
  const address = URL.parse(scheme + trimmed);
  if (address?.protocol === 'http:' || address?.protocol === 'https:') return address.href;
  throw new InputError(
    `"${withoutPasswords(given)}" is not a web address. Give the address of the search form, starting with https:// or http://.`,
  );
}

/** A mistyped option would be passed over, and with it a budget or a delay. `others` are known besides the settings. */
export function refuseUnknown(given: object, others: string[]): void {
  const known = [...Object.keys(SETTINGS.shape), ...others];
  const [unknown] = Object.entries(given).find(([name, value]) => value !== undefined && !known.includes(name)) ?? [];
  if (unknown) throw new InputError(`There is no option "${unknown}". The options are: ${known.join(', ')}.`);
}

/** The settings alone, checked. Throws an InputError that names the first bad one. */
export function checkSettings(given: unknown): HarvestSettings {
  const { data, error } = SETTINGS.safeParse(given);
  if (data?.newOnly && !data.refresh) throw new InputError('--new-only is a kind of refresh. Give --refresh with it.');
  if (data) return { ...data, url: webAddress(data.url) };
  const [issue] = error.issues;
  if (issue?.path.length === 0) throw new InputError('Give the options as an object, such as { url, output }.');
  throw new InputError(`The setting "${issue?.path.join('.')}" cannot be used. ${issue?.message}.`);
}

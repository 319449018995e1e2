import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { counted } from '../core/describe.ts';
import { replaceKeys } from '../core/secrets/addresses.ts';
import { describeQuery, type Query, queryKey } from '../core/query.ts';
import type { HarvestSettings } from './options.ts';

/** In hexadecimal digits: too few to tell anything of a key. */
const TAG_LENGTH = 8;

/** The settings that decide which records a harvest is about. Two harvests that differ here never mix. */
export interface Definition {
  /** Without its login, and with its keys blanked. */
  url: string;
  /** Where a key was blanked, the end of the harvest's name: what looks like a key may also choose the records. */
  tag?: string;
  form: number | 'none' | null;
  set: Query;
  /** The rows of the user's table of queries. */
  queries: Query[] | null;
  bounds: NonNullable<HarvestSettings['bounds']>;
}

/** An address without the user and password that may be written into it. */
export function withoutLogin(url: string): string {
  return Object.assign(new URL(url), { username: '', password: '' }).href;
}

/** An address fit to be stored or shown. The session of the whole address can still fetch it. */
export function withoutCredentials(url: string): string {
  return replaceKeys(withoutLogin(url));
}

export function defineHarvest(settings: HarvestSettings, queries: Query[] | null): Definition {
  const { url, form = null, set = {}, bounds = [] } = settings;
  const whole = { url: withoutLogin(url), form, set, queries, bounds };
  const blanked = replaceKeys(whole.url);
  return blanked === whole.url ? whole : { ...whole, url: blanked, tag: hashOf(whole).slice(0, TAG_LENGTH) };
}

function hashOf({ url, form, set, queries, bounds }: Definition): string {
  return createHash('sha256')
    .update(JSON.stringify([url, form, queryKey(set), queries, bounds]))
    .digest('hex');
}

/** Equal for two definitions of one harvest. A new key in the address makes no other harvest of it. */
export function keyOfDefinition(definition: Definition): string {
  return hashOf({ ...definition, url: replaceKeys(definition.url, () => '') });
}

/** A harvest's address, and whatever tells it from others of that address. */
export function describeDefinition({ url, form, set, queries, bounds }: Definition): string {
  const limits = [
    form === null ? [] : `form ${form}`,
    Object.keys(set).length > 0 ? describeQuery(set) : [],
    bounds.map(({ field, min, max }) => `${field}=${min ?? ''}..${max ?? ''}`),
    queries ? `${counted(queries.length, 'query', 'queries')} from a file` : [],
  ].flat();
  return limits.length > 0 ? `${replaceKeys(url)} with ${limits.join(', ')}` : replaceKeys(url);
}

/** A name such as `example.org-3fa2c19b`, which is also safe as a file's. */
export function nameOf(definition: Definition): string {
  const host = new URL(definition.url).host.replace(/^www\./, '').replaceAll(/[^\w.-]+/g, '-');
  return `${host}-${definition.tag ?? hashOf(definition).slice(0, TAG_LENGTH)}`;
}

/** A path without its extension, and that extension. */
export function splitExtension(path: string): [stem: string, extension: string] {
  const extension = /\.warc\.gz$/i.exec(path)?.[0] ?? extname(path);
  return [path.slice(0, path.length - extension.length), extension];
}

export function defaultStore(definition: Definition, output?: string): string {
  return `${output ? splitExtension(output)[0] : nameOf(definition)}.dredge`;
}

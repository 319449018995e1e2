import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { counted } from '../core/describe.ts';
import { describeQuery, type Query, queryKey } from '../core/query.ts';
import type { HarvestSettings } from './options.ts';

/** The settings that decide which records a harvest is about. Two harvests that differ here never mix. */
export interface Definition {
  url: string;
  form: number | null;
  set: Query;
  /** The rows of the user's table of queries. */
  queries: Query[] | null;
  bounds: NonNullable<HarvestSettings['bounds']>;
}

/** An address without the user and password that may be written into it. */
export function withoutCredentials(url: string): string {
  return Object.assign(new URL(url), { username: '', password: '' }).href;
}

export function defineHarvest(settings: HarvestSettings, queries: Query[] | null): Definition {
  const { url, form = null, set = {}, bounds = [] } = settings;
  return { url: withoutCredentials(url), form, set, queries, bounds };
}

export function fingerprintOf({ url, form, set, queries, bounds }: Definition): string {
  return createHash('sha256')
    .update(JSON.stringify([url, form, queryKey(set), queries, bounds]))
    .digest('hex');
}

/** A harvest's address, and whatever tells it from others of that address. */
export function describeDefinition({ url, form, set, queries, bounds }: Definition): string {
  const limits = [
    form === null ? [] : `form ${form}`,
    Object.keys(set).length > 0 ? describeQuery(set) : [],
    bounds.map(({ field, min, max }) => `${field}=${min ?? ''}..${max ?? ''}`),
    queries ? `${counted(queries.length, 'query', 'queries')} from a file` : [],
  ].flat();
  return limits.length > 0 ? `${url} with ${limits.join(', ')}` : url;
}

/** A name such as `example.org-3fa2c19b`, which is also safe as a file's. */
export function nameOf(definition: Definition): string {
  const host = new URL(definition.url).host.replace(/^www\./, '').replaceAll(/[^\w.-]+/g, '-');
  return `${host}-${fingerprintOf(definition).slice(0, 8)}`;
}

/** A path without its extension, and that extension. */
export function splitExtension(path: string): [stem: string, extension: string] {
  const extension = /\.warc\.gz$/i.exec(path)?.[0] ?? extname(path);
  return [path.slice(0, path.length - extension.length), extension];
}

export function defaultStore(definition: Definition, output?: string): string {
  return `${output ? splitExtension(output)[0] : nameOf(definition)}.dredge`;
}

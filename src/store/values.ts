import { hash } from 'node:crypto';
import { deflateSync, unzipSync } from 'node:zlib';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { gzipOfBody, type HttpResponse } from '../core/http.ts';
import type { Field } from '../core/query.ts';
import type { Row } from '../core/row.ts';

/** The quickest level: every page is compressed, and few are ever read again. */
const QUICK = 1;

export function damage(cause: unknown): InputError {
  return new InputError('The store is damaged: part of it cannot be read. Restore a copy, or name a new --store.', {
    cause,
  });
}

export function pack(data: string | Uint8Array, level = QUICK): Uint8Array {
  return (typeof data !== 'string' && gzipOfBody.get(data)) || deflateSync(data, { level });
}

/** The bytes that were packed. The checksum finds any damage. */
export function unpack(bytes: Uint8Array): Buffer {
  try {
    return unzipSync(bytes);
  } catch (error) {
    throw damage(error);
  }
}

/** What a link is filed under. An address can be too long for an index. */
export function linkKeyOf(url: string): string {
  return hash('sha256', url, 'base64');
}

/** A value that was stored as JSON, if it fits its schema. */
export function parseStored<Value>(schema: z.ZodType<Value>, text: string): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    throw damage(error);
  }
}

/**
 * The schema of a type that is declared elsewhere. It compiles only while the two agree, and it hands on the value
 * itself, so that it strips no optional key.
 */
export function schemaOf<Value>(): <Checked extends Value>(
  schema: z.ZodType<Checked> & ([Value] extends [Checked] ? unknown : 'the type allows more than the schema'),
) => z.ZodType<Value> {
  return (schema) => z.custom<Value>((value) => schema.safeParse(value).success);
}

// The schemas of the shared types that several tables hold.

export const names = z.array(z.string());

const setting = z.union([z.string(), names]);

export const fieldSchema = schemaOf<Field>()(
  z.object({
    name: z.string(),
    label: z.string(),
    choices: z.array(z.object({ setting, label: z.string(), neutral: z.boolean() })).nullable(),
    multiple: z.boolean(),
    initial: setting,
    required: z.boolean(),
    hint: z.custom<Field['hint']>((hint) => hint === null || typeof hint === 'string'),
    bound: z.enum(['from', 'to']).nullable(),
  }),
);

const isText = (value: unknown): boolean => typeof value === 'string';

/** Written out, since every cell of a table passes through it. */
export const rowSchema = z.custom<Row>(
  (row) =>
    typeof row === 'object' &&
    row !== null &&
    Object.values(row).every((cell) => cell === null || isText(cell) || (Array.isArray(cell) && cell.every(isText))),
);

/** A response without its body. The headers hold the validators for a conditional request. */
export const responseHeadSchema = schemaOf<Omit<HttpResponse, 'body'>>()(
  z.object({
    url: z.string(),
    redirected: z.boolean(),
    status: z.number(),
    headers: z.record(z.string(), z.string()),
    request: z
      .object({
        method: z.enum(['GET', 'POST']),
        url: z.string(),
        headers: z.record(z.string(), z.string()),
        body: z.string().optional(),
      })
      .optional(),
    snapshot: z.boolean().optional(),
    blanked: z.boolean().optional(),
    linkedRules: z.string().optional(),
  }),
);

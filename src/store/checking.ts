import { z } from 'zod';
import { InputError } from '../core/errors.ts';

export function damage(cause: unknown): InputError {
  return new InputError('The store is damaged: part of it cannot be read. Restore a copy, or name a new --store.', {
    cause,
  });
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

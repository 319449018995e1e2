import type { z } from 'zod';
import { InputError, messageOf } from '../../core/errors.ts';
import { learnWrapper } from '../teach/teach.ts';
import type { Wrapper } from './model.ts';

const FORMAT = 'dredge-wrapper';
/** Of all but `rules`. Every later release must read this version. */
const VERSION = 1;
/**
 * Of `rules`, which mean something only to the code that weighed them. Raise it with any change to the traits, or to
 * how they are asked or scored: older files are then learned again from their lessons as they are opened.
 */
const REVISION = 3;

/** A wrapper as the text of its file: one rule or value to a line, and the same text for the same examples. */
export function formatWrapper(wrapper: Wrapper): string {
  const { kind, columns, records, lessons } = wrapper;
  const rules = wrapper.kind === 'robust' ? { layouts: wrapper.layouts } : { delimiters: wrapper.delimiters };
  const file = {
    format: FORMAT,
    version: VERSION,
    kind,
    columns,
    records,
    rules: { revision: REVISION, ...rules },
    lessons,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new InputError(
      `${name} is not a wrapper file: it is not JSON (${messageOf(cause)}). Make one with dredge learn.`,
      { cause },
    );
  }
}

function checked<Data>(schema: z.ZodType<Data>, content: unknown, name: string, within: string[] = []): Data {
  const { data, error } = schema.safeParse(content);
  if (!error) return data;
  const [issue] = error.issues;
  const place = [...within, ...(issue?.path ?? [])].join('.') || 'its top';
  throw new InputError(`${name} is damaged at ${place}: ${issue?.message}. Restore it, or learn the wrapper again.`);
}

/** Reads the text of a wrapper file. Throws an InputError that says where it is damaged. `name` is for messages. */
export async function parseWrapper(text: string, name = 'The wrapper'): Promise<Wrapper> {
  const { format, version, ...content } = { ...(parseJson(text, name) as Record<string, unknown>) };
  if (format !== FORMAT) throw new InputError(`${name} is not a wrapper file. Make one with dredge learn.`);
  if (version !== VERSION) {
    throw new InputError(
      `${name} is of version ${JSON.stringify(version)}, and this Dredge reads version ${VERSION}. Update Dredge, or learn the wrapper again.`,
    );
  }
  const { fileSchema, rulesSchema } = await import('./schema.ts');
  const { rules: stored, ...course } = checked(fileSchema, content, name);
  if (stored?.revision !== REVISION) return learnWrapper([], { from: course }).wrapper;
  const { revision: _revision, ...rules } = stored;
  return { ...course, ...checked(rulesSchema(course.columns), { ...rules, kind: course.kind }, name, ['rules']) };
}

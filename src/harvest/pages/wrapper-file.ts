import type { z } from 'zod';
import { InputError, messageOf } from '../../core/errors.ts';
import { writeAtomically } from '../../tables/index.ts';
import { currentWrapper, REVISION, unknownTraitIn, type Wrapper } from '../../extract/index.ts';
import { readInputFile } from './page-file.ts';

const FORMAT = 'dredge-wrapper';
/** Of all but `rules`. Every later release must read this version. */
const VERSION = 1;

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

function damage(name: string, path: PropertyKey[], fault?: string): InputError {
  return new InputError(
    `${name} is damaged at ${path.join('.') || 'its top'}: ${fault}. Restore it, or learn the wrapper again.`,
  );
}

function checked<Data>(schema: z.ZodType<Data>, content: unknown, name: string, within: string[] = []): Data {
  const { data, error } = schema.safeParse(content);
  if (!error) return data;
  const [issue] = error.issues;
  throw damage(name, [...within, ...(issue?.path ?? [])], issue?.message);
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
  const { fileSchema, rulesSchema } = await import('../../recipe/wrapper.ts');
  const { rules: stored, ...course } = checked(fileSchema, content, name);
  if (stored?.revision !== REVISION) return currentWrapper(course);
  const { revision: _revision, ...rules } = stored;
  const wrapper = {
    ...course,
    revision: REVISION,
    ...checked(rulesSchema(course.columns), { ...rules, kind: course.kind }, name, ['rules']),
  };
  const unknown = unknownTraitIn(wrapper);
  if (unknown) throw damage(name, ['rules', ...unknown], 'is no trait that Dredge knows');
  return wrapper;
}

/** Reads a wrapper file, and checks it against its schema. */
export async function readWrapperFile(path: string): Promise<Wrapper> {
  return parseWrapper(new TextDecoder().decode(await readInputFile(path)), path);
}

export function writeWrapperFile(path: string, wrapper: Wrapper): Promise<void> {
  return writeAtomically(path, formatWrapper(wrapper));
}

import { InputError, messageOf } from '../core/errors.ts';
import type { Wrapper } from './model.ts';

const FORMAT = 'dredge-wrapper';
const VERSION = 1;

/** A wrapper as the text of its file: one rule or value to a line, and the same text for the same examples. */
export function formatWrapper(wrapper: Wrapper): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...wrapper }, null, 2)}\n`;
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

/** Reads the text of a wrapper file. Throws an InputError that says where it is damaged. `name` is for messages. */
export async function parseWrapper(text: string, name = 'The wrapper'): Promise<Wrapper> {
  const { format, version, ...content } = { ...(parseJson(text, name) as Record<string, unknown>) };
  if (format !== FORMAT) throw new InputError(`${name} is not a wrapper file. Make one with dredge learn.`);
  if (version !== VERSION) {
    throw new InputError(
      `${name} is of version ${JSON.stringify(version)}, and this Dredge reads version ${VERSION}. Update Dredge, or learn the wrapper again.`,
    );
  }
  const { wrapperSchema } = await import('./schema.ts');
  const { data, error } = wrapperSchema.safeParse(content);
  if (data) return data;
  const [issue] = error.issues;
  throw new InputError(
    `${name} is damaged at ${issue?.path.join('.') || 'its top'}: ${issue?.message}. Restore it, or learn the wrapper again.`,
  );
}

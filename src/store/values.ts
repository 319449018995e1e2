import { z } from 'zod';
import type { Field } from '../core/query.ts';
import type { Row } from '../core/row.ts';
import { schemaOf } from './checking.ts';

// The schemas of the shared types that several tables hold.

export const names = z.array(z.string());

const setting = z.union([z.string(), names]);

export const querySchema = z.record(z.string(), setting);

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

import { z } from 'zod';
import { partOf } from './part.ts';

const names = z.array(z.string());

/** Such as `10%`. */
export const SHARE = /^\d+(?:\.\d+)? ?%$/;

/** What a run must meet before it replaces the table. */
export const givenChecksSchema = z.strictObject({
  leastRows: z.int().nonnegative().optional(),
  /** A number of rows, or a share of the table such as `10%`. It replaces the default of a third. */
  mostRemoved: z.union([z.int().nonnegative(), z.string().regex(SHARE)]).optional(),
  /** Columns that every row must fill. */
  required: names.optional(),
  /** Columns in which no value may occur twice. */
  unique: names.optional(),
});

export type Checks = z.infer<typeof givenChecksSchema>;

/** Checks are never learned. */
export const checksSchema = partOf(z.never(), givenChecksSchema);

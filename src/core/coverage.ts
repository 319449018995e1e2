import type { Query } from './query.ts';

/** A part of the database that is known not to be in the table, or not to be wholly in it. */
export interface Gap {
  /** The query that names the part. */
  query: Query;
  /** What to call a part that no query names, such as a record's own page. */
  name?: string;
  /** Why it is missing, as a sentence. */
  reason: string;
  /** How many records are missing, where known. */
  size: number | null;
  /** What the user can do about it, as a sentence. */
  advice: string;
}

/** How much of the database the table holds, and how Dredge knows. */
export interface Coverage {
  verdict: 'complete' | 'estimated' | 'incomplete';
  /** True only on evidence. */
  complete: boolean;
  /** The share held, from 0 to 1, or null where there is no sound basis for one. */
  estimate: number | null;
  /** The lowest and highest plausible share. */
  interval: [number, number] | null;
  /** The evidence or the method, and its assumptions, in plain words. */
  basis: string;
  /** What the verdict is about, where the user narrowed the harvest; null for the whole database. */
  scope: string | null;
  gaps: Gap[];
  /** Set where an earlier release gave the verdict, and kept no proof of it. */
  earlierRelease?: boolean;
  /** Set where only new rows were looked for. The others are as an earlier run saw them. */
  newOnly?: boolean;
}

import type { Coverage } from '../core/coverage.ts';
import type { Field, Query } from '../core/query.ts';
import type { Json, Row } from '../core/row.ts';
import type { Answer, Cursor } from '../core/source.ts';

/** What the user knows or wants. */
export interface PlanOptions {
  /** Fields that keep one setting in every query. */
  pinned: Query;
  /** The user's own queries. With these, the plan asks for nothing outside them. */
  queries: { count: number; at(index: number): Query } | null;
  /** Limits on a date or number field, both ends included, by field name or label. */
  bounds: { field: string; min: string | null; max: string | null }[];
  /** A total known from elsewhere. */
  expected: number | null;
  /** A search by keywords ends when the last `requests` requests added less than `share` of the records. Null: never. */
  dryUp: { requests: number; share: number } | null;
  /** What `knowledge()` gave after an earlier run on the same site. */
  knowledge: Json;
}

/** What the rest of the harvest should cost. */
export interface Cost {
  /** Further requests. */
  requests: number;
  /** The records that the table should then hold in all, or null if unknown. */
  records: number | null;
  /** The figures are a floor: the size of the database is not known. */
  atLeast: boolean;
}

/** What the planner wants next. */
export type Step =
  | { ask: 'page'; query: Query; cursor: Cursor | null }
  | { ask: 'fields'; partial: Query }
  | { ask: 'approval'; cost: Cost }
  | { ask: 'nothing' };

/** An answer whose sightings have been told apart. */
export interface Observation extends Omit<Answer, 'sightings'> {
  /** In page order. Records are numbered from 0 as they are first seen, and a record keeps its number. */
  records: { number: number; values: Row }[];
  /** The requests that the answer cost. */
  requests: number;
}

/** A part of the query space, for showing the plan's state. */
export interface SliceView {
  query: Query;
  /** The index of the slice that it was split from. */
  parent: number | null;
  state: 'waiting' | 'reading' | 'done' | 'split' | 'gap';
  records: number;
}

export interface PlanProgress {
  phase: 'sampling' | 'exhaustive' | 'keywords' | 'finished';
  cost: Cost | null;
}

/**
 * Chooses queries, and keeps the evidence for coverage. It does no I/O, and its steps depend only on its options
 * and on the replies so far. A harvest therefore resumes by giving a new planner the stored answers again.
 */
export interface Planner {
  /** The step that waits for a reply: the same one until that reply is given. */
  step(): Step;
  observe(observation: Observation): void;
  offerFields(fields: Field[]): void;
  approve(): void;
  /** Once nothing is left to ask, takes up the gaps that asking again might close. False if there are none. */
  mend(): boolean;
  progress(): PlanProgress;
  /** The account as it stands, at any moment. */
  coverage(): Coverage;
  /** Whether all that this query could show was read, so that a record once seen in it and now absent is gone. */
  covered(query: Query): boolean;
  /** A bounded number of slices, parents first. */
  slices(): SliceView[];
  /** What a later run need not find out again: what the fields do, the cap, the slices. */
  knowledge(): Json;
}

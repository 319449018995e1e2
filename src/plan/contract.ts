import { z } from 'zod';
import { type Controls, querySchema } from '../core/controls.ts';
import type { Coverage } from '../core/coverage.ts';
import type { Query } from '../core/query.ts';
import type { Row } from '../core/row.ts';
import type { Cursor } from '../core/source.ts';
import type { ProofCheck } from '../coverage/check.ts';
import type { PageFacts, Proof } from '../coverage/proof.ts';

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
  /** What `controls()` gave after an earlier run on the same site. */
  controls: Controls | null;
  /** The pages that this run has already, in the order that they were fetched, and the controls that it has learned. */
  stored: { pages: PageFacts[]; controls: Controls | null };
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

/** A page that the planner wants: of a query's results, or the one that says which fields a query leaves open. */
export type Question = { ask: 'page'; query: Query; cursor: Cursor | null } | { ask: 'fields'; partial: Query };

/** What the planner wants next. `stored` is the id of a stored page that answers the question. */
export type Step = (Question & { stored?: number }) | { ask: 'approval'; cost: Cost } | { ask: 'nothing' };

/** Where a question's answer is stored. The open fields of a query count as its page 0. */
export function placeOf(question: Question): Pick<PageFacts, 'query' | 'pageNumber'> {
  if (question.ask === 'fields') return { query: question.partial, pageNumber: 0 };
  return { query: question.query, pageNumber: question.cursor?.page ?? 1 };
}

/** A stored page, with the values of its rows. */
export interface Observation {
  facts: PageFacts;
  rows: Row[];
  /** The requests that it cost. */
  requests: number;
}

export const sliceViewsSchema = z.array(
  z.object({
    query: querySchema,
    /** The index of the slice that it was split from. */
    parent: z.int().nullable(),
    state: z.enum(['waiting', 'reading', 'done', 'split', 'gap']),
    records: z.int(),
  }),
);

/** A part of the query space, for showing the plan's state. */
export type SliceView = z.infer<typeof sliceViewsSchema>[number];

export interface PlanProgress {
  phase: 'sampling' | 'exhaustive' | 'keywords' | 'finished';
  cost: Cost | null;
}

/** Chooses queries, and writes the proof. It does no I/O. It goes on from a run's stored pages, whoever planned them. */
export interface Planner {
  /** The step that waits for a reply: the same one until that reply is given. */
  step(): Step;
  observe(observation: Observation): void;
  /** Takes note of a page that was stored without its asking. It will ask for that if it has a use for it. */
  offer(page: PageFacts): void;
  approve(): void;
  /** Once nothing is left to ask, takes up the gaps that asking again might close. False if there are none. */
  retryGaps(): boolean;
  progress(): PlanProgress;
  /** The account as it stands, at any moment. */
  coverage(): Coverage;
  /** What it claims to hold in full: all that was asked for, or some parts of it. */
  proof(): Proof;
  /** What the checker grants of one search. */
  covers: ProofCheck['covers'];
  /** A bounded number of slices, parents first. */
  slices(): SliceView[];
  /** What a later run need not find out again. */
  controls(): Controls | null;
}

import { type Field, type Query, queryKey } from '../core/query.ts';
import { type Random, seededRandom } from '../core/random.ts';
import type { SourceOutline } from '../core/source.ts';
import type { Observation, PlanOptions, PlanProgress, Step } from './contract.ts';
import { type Bound, rangeBoundsOf } from './controls/bounds.ts';
import type { Lessons } from './controls/lessons.ts';
import { createLedger, type Ledger } from './evidence/ledger.ts';
import { createLimits, type Limits } from './evidence/limits.ts';
import type { Listing } from './evidence/listing.ts';
import { createSlice, type Slice } from './evidence/slice.ts';
import type { Crawl } from './keywords/state.ts';

const SEED = 1;
/** Past this many, queries are no longer remembered as finished. That only makes a refresh slower to report removals. */
const MOST_FINISHED_QUERIES = 500_000;

/** The reply to a step: a page, the fields that are open, or nothing for an approval. */
export type Reply = Observation | Field[] | undefined;

/** A piece of planning. It yields each step that it wants, and is resumed with the reply. */
export type Task<Result = void> = Generator<Step, Result, Reply>;

/** How many records something is thought to hold. */
export interface Size {
  likely: number;
  low: number;
  high: number;
  /** How that is known, as a sentence. */
  method: string;
}

/** How far the user's own queries have got. */
export interface Errands {
  asked: number;
  /** The ones that did not come out complete. */
  failed: Slice[];
}

/** All that a plan knows. Every policy reads and adds to this one value. */
export interface Plan {
  readonly outline: SourceOutline;
  readonly options: PlanOptions;
  /** The fields that the plan may set. */
  readonly fields: Field[];
  readonly random: Random;
  readonly ledger: Ledger;
  readonly limits: Limits;
  readonly lessons: Lessons;
  /** The lists asked for so far, by query, so that none is paid for twice. */
  readonly shelf: Map<string, Listing>;
  /** The keys of the queries whose records are all held. */
  readonly finishedQueries: Set<string>;
  /** What the verdict takes for granted, as sentences. */
  readonly assumptions: Set<string>;
  readonly errands: Errands;
  phase: PlanProgress['phase'];
  /** The pages asked for, and the requests that they cost. */
  pages: number;
  requests: number;
  /** The pages that the sampling phase asked for. */
  sampledPages: number;
  /** The widest query: the default form with every constraint taken out that can be. */
  base: Query;
  /** The controls without which the site refuses to answer. */
  needed: string[];
  /** The user's limits, by the id of their range. */
  readonly bounds: Map<string, Bound>;
  /** A list with rows, to try controls against. */
  example: Listing | null;
  root: Slice;
  /** The size of the database as the sampling phase saw it. */
  sampledSize: Size | null;
  crawl: Crawl | null;
}

export function createPlan(outline: SourceOutline, options: PlanOptions, lessons: Lessons): Plan {
  const fields = openFields(options, outline.fields);
  return {
    outline,
    options,
    fields,
    random: seededRandom(SEED),
    ledger: createLedger(fields.some((field) => !field.choices)),
    limits: createLimits(),
    lessons,
    shelf: new Map(),
    finishedQueries: new Set(),
    assumptions: new Set(),
    errands: { asked: 0, failed: [] },
    phase: 'sampling',
    pages: 0,
    requests: 0,
    sampledPages: 0,
    base: {},
    needed: [],
    bounds: rangeBoundsOf(options, fields),
    example: null,
    root: createSlice({}, fields),
    sampledSize: null,
    crawl: null,
  };
}

export function openFields(options: PlanOptions, fields: Field[]): Field[] {
  return fields.filter((field) => !Object.hasOwn(options.pinned, field.name));
}

/** A query as it is sent: with the pinned settings, and without those that the form has anyway. */
export function asSent(plan: Plan, query: Query): Query {
  const isInitial = ([name, setting]: [string, Query[string]]): boolean =>
    plan.fields.some((field) => field.name === name && JSON.stringify(field.initial) === JSON.stringify(setting));
  const changed = Object.entries(query).filter((entry) => !isInitial(entry));
  return { ...Object.fromEntries(changed), ...plan.options.pinned };
}

/** One text for all queries that are sent alike. */
export function keyOf(plan: Plan, query: Query): string {
  return queryKey(asSent(plan, query));
}

export function noteFinished(plan: Plan, query: Query): void {
  if (plan.finishedQueries.size < MOST_FINISHED_QUERIES) plan.finishedQueries.add(keyOf(plan, query));
}

import { type Field, type Query, queryKey } from '../core/query.ts';
import { type Random, seededRandom } from '../core/random.ts';
import type { SourceOutline } from '../core/source.ts';
import type { Size } from '../coverage/estimate.ts';
import type { PageFacts, ProofNode } from '../coverage/proof.ts';
import type { PlanOptions, PlanProgress, Question } from './contract.ts';
import { type Bound, rangeBoundsOf } from './controls/bounds.ts';
import { type LearnedControls, restoreControls } from './controls/learned.ts';
import { createLimits, type Limits } from './evidence/limits.ts';
import type { Listing } from './evidence/listing.ts';
import { createLedger, type Ledger, type Seen } from './evidence/records.ts';
import { createSlice, type Slice } from './evidence/slice.ts';
import { StoredPages } from './evidence/stored-pages.ts';
import type { Crawl } from './keywords/state.ts';

/** The same answers bring the same steps. */
const SEED = 1;

/** A page as the plan reads it: its records are numbered from 0 as the plan first sees them. */
export interface NumberedPage extends PageFacts {
  records: Seen[];
  requests: number;
}

/** A piece of planning. It yields each page that it wants, and is resumed with it. */
export type Task<Result = void> = Generator<Question, Result, NumberedPage>;

/** How far the user's own queries have got. */
export interface UserQueryProgress {
  asked: number;
  /** The ones that did not come out complete. */
  failed: Slice[];
  /** The proofs of the others. */
  proven: ProofNode[];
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
  readonly controls: LearnedControls;
  /** The lists asked for so far, by query, so that none is paid for twice. */
  readonly queryCache: Map<string, Listing>;
  /** What every page that it has had said, by the key of its query. */
  readonly observed: Map<string, PageFacts[]>;
  /** The fields that choices have opened, with the pages that offered them. */
  readonly offers: Map<Field[], number>;
  readonly stored: StoredPages;
  readonly userQueries: UserQueryProgress;
  phase: PlanProgress['phase'];
  /** The pages asked for, and the requests that they cost. */
  pages: number;
  requests: number;
  /** The id of the latest page that came after a pause, or 0. A total that was stated before it may no longer hold. */
  lastPause: number;
  /** Some list has been found to have moved. */
  hasMoved: boolean;
  /** The requests that have looked for deletions in lists that seemed whole. */
  secondLooks: number;
  /** The pages that the sampling phase asked for. */
  sampledPages: number;
  /** The widest query: the default form with every constraint taken out that can be. */
  base: Query;
  /** The controls without which the site refuses to answer. */
  needed: string[];
  /** The fields with which the list stayed just as it was. */
  readonly unchanging: Set<string>;
  /** The other settings of a mode that apply the needed box or range to another value. */
  rivalModes: Query[];
  /** The user's limits, by the id of their range. */
  readonly bounds: Map<string, Bound>;
  /** A list with rows, to try controls against. */
  example: Listing | null;
  root: Slice;
  /** The size of the database as the sampling phase saw it. */
  sampledSize: Size | null;
  crawl: Crawl | null;
}

export function createPlan(outline: SourceOutline, options: PlanOptions, isResuming: boolean): Plan {
  const fields = openFields(options, outline.fields);
  const bounds = rangeBoundsOf(options, fields);
  return {
    outline,
    options,
    fields,
    random: seededRandom(SEED),
    ledger: createLedger(fields.some((field) => !field.choices)),
    limits: createLimits(),
    controls: restoreControls((isResuming && options.stored.controls) || options.controls, fields, bounds),
    queryCache: new Map(),
    observed: new Map(),
    offers: new Map(),
    stored: new StoredPages(options.stored.pages, isResuming),
    userQueries: { asked: 0, failed: [], proven: [] },
    phase: 'sampling',
    pages: 0,
    requests: 0,
    lastPause: 0,
    hasMoved: false,
    secondLooks: 0,
    sampledPages: 0,
    base: {},
    needed: [],
    unchanging: new Set(),
    rivalModes: [],
    bounds,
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

/** The slices that the whole harvest is made of, apart from those of the user's queries that are proven. */
export function topsOf(plan: Plan): Slice[] {
  return plan.options.queries ? plan.userQueries.failed : [plan.root];
}

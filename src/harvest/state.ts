import type { Gap } from '../core/coverage.ts';
import type { Query } from '../core/query.ts';
import type { Json } from '../core/row.ts';
import type { SourceOutline } from '../core/source.ts';
import { type IdentityRule, STRICT_RULE } from '../identity/rule.ts';
import type { HarvestEntry, RunEntry } from '../store/harvests.ts';
import type { Wrapper } from '../extract/wrappers/index.ts';
import type { Definition } from './definition.ts';
import type { Report } from './report.ts';

/** What a harvest remembers across its runs. */
export interface HarvestState {
  /** The hash of each partial table that it wrote, by absolute path: only such a file may be replaced by another. */
  partials: Record<string, string>;
}

/** The pages from which the identity rule is learned. */
export interface Evidence {
  /** Early pages of queries. */
  sample: number[];
  sampleRows: number;
  /** Pages with records that are almost the same. */
  puzzles: number[];
  puzzleRows: number;
  /** How many there were of each when the rule was last learned. */
  learnedFrom: [sample: number, puzzles: number];
}

/** What a run needs, besides its pages, to go on where it stopped. */
export interface RunState {
  /** The site as it was first seen. Every planner of the run starts from this, so that a replay is exact. */
  start: { outline: SourceOutline; pinned: Query } | null;
  /** What the planner knew from the run before, and what it knows for the next. */
  knowledge: { given: Json; gained: Json };
  sourceMemory: Json;
  /** What discovery has learned of the pages' layout. */
  reader: Json;
  /** The user's wrapper, which takes the place of discovery. */
  wrapper: Wrapper | null;
  /** Whether each record's own page is read, and the user's wrapper for those pages. */
  details: boolean;
  detailWrapper: Wrapper | null;
  /** The stored sightings are not all as the reader would now read them. */
  stale: boolean;
  rule: IdentityRule;
  evidence: Evidence;
  columns: string[];
  /** What detail pages and documents add to the table, and those that could not be had. */
  linked: { columns: string[]; childTables: Report['childTables']; gaps: Gap[]; misfit: boolean };
  /**
   * The cost of the lists has been approved, and that of following their links. Where nobody was asked,
   * `unaskedSeconds` is the threshold that the estimate came under.
   */
  approved: { lists: boolean; links: boolean; unaskedSeconds: number | null };
  /** How often the plan was told to take up its gaps again. */
  mends: number;
}

export type Harvest = HarvestEntry<Definition, HarvestState>;
export type Run = RunEntry<RunState, Report>;

/** The columns that list a record's documents. */
export const FILE_COLUMNS = ['files', 'files_sha256'];

export function nothingLinked(): RunState['linked'] {
  return { columns: [], childTables: [], gaps: [], misfit: false };
}

/** The state of a new run, with what the run before it learned. */
export function freshState(before?: RunState): RunState {
  return {
    start: null,
    knowledge: { given: before?.knowledge.gained ?? null, gained: null },
    sourceMemory: before?.sourceMemory ?? null,
    reader: before?.reader ?? null,
    wrapper: before?.wrapper ?? null,
    details: before?.details ?? false,
    detailWrapper: before?.detailWrapper ?? null,
    stale: false,
    rule: before?.rule ?? STRICT_RULE,
    evidence: { sample: [], sampleRows: 0, puzzles: [], puzzleRows: 0, learnedFrom: [0, 0] },
    columns: before?.columns ?? [],
    linked: nothingLinked(),
    approved: { lists: false, links: false, unaskedSeconds: null, ...before?.approved },
    mends: 0,
  };
}

/** The columns of a run's table, and those left out of it. */
export function columnsOf({
  columns,
  rule,
  linked,
}: RunState): Pick<Report, 'columns' | 'droppedColumns' | 'childTables'> {
  return {
    columns: [...columns.filter((column) => !rule.incidental.includes(column)), ...linked.columns],
    childTables: linked.childTables,
    droppedColumns: columns.filter((column) => rule.incidental.includes(column)),
  };
}

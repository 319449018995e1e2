/** What the studio's server and its app say to each other. Types alone, so that the app bundles nothing of Node. */
import type { Field, Query } from '../core/query.ts';
import type { Row } from '../core/row.ts';
import type { CostEstimate, Definition, Progress, Report } from '../index.ts';
import type { History, Teaching } from '../internal.ts';

/** A harvest in the studio's folder: the file of its store, and its name in that store. */
export interface HarvestKey {
  file: string;
  name: string;
}

/** How a site is visited. These are remembered, so that a harvest goes on as it began. */
export interface Manners {
  delay?: number;
  maxRequests?: number;
  contact?: string;
  acceptTerms?: boolean;
}

/** What a run is given. The cookie is held in memory only. */
export interface RunRequest extends Manners {
  cookie?: string;
  refresh?: boolean;
  /** Takes the refresh that a check has held. */
  acceptChanges?: boolean;
  /** The user has seen the estimate. Without this, a harvest stops after its sample. */
  approved?: boolean;
}

export interface NewHarvest extends RunRequest {
  url: string;
  form?: number;
  set?: Query;
  /** What the search page calls itself. */
  title?: string;
}

/** The page at the user's address, with the forms on it that may be sent. */
export interface SearchPage {
  title: string;
  forms: { index: number; fields: Field[] }[];
  /** The index of the form that a harvest takes unless told otherwise. */
  chosen: number | null;
  warning: string | null;
}

/** What this studio is doing with a harvest. */
export type Activity = 'running' | 'paused' | 'idle';

export interface HarvestCard extends HarvestKey {
  /** Empty for a harvest from the command line. */
  title: string;
  definition: Definition;
  records: number;
  /** Null until the site has answered, and while this studio runs the harvest. */
  report: Report | null;
  activity: Activity;
}

export interface Listing {
  folder: string;
  harvests: HarvestCard[];
  /** Files that are named like stores but cannot be read. */
  unreadable: { file: string; message: string }[];
}

/** A run as it goes. */
export interface Live extends History {
  phase: Progress['phase'];
  records: number;
  requests: number;
  remaining: CostEstimate | null;
  query: Query | null;
  /** The latest records, newest first. */
  newest: Row[];
}

/** The user's changes to a column. They apply to what is shown and downloaded, never to the store. */
export interface ColumnChoice {
  column: string;
  title: string;
  hidden: boolean;
}

export interface HarvestView extends HarvestCard {
  live: Live | null;
  /** Why the last run failed. */
  failure: string | null;
  notices: string[];
  manners: Manners;
  columns: ColumnChoice[];
  /** Changes whenever the stored table may have. */
  version: string;
}

/** Which rows, in which order. */
export interface Selection {
  table: 'records' | 'changes';
  search: string;
  /** A column, or the empty text for the order in which the rows were found. */
  sort: string;
  direction: 'ascending' | 'descending';
}

export interface GridRow {
  values: Row;
  /** Where a record was first seen. */
  source?: { page: number; place: number };
  /** What a refresh did to it, with the values that it had before. */
  change?: { kind: string; old: Row };
}

/** A stretch of the selected rows. */
export interface RowWindow {
  /** How many rows are selected in all. */
  total: number;
  offset: number;
  rows: GridRow[];
}

/** What a wrapper can be taught on. */
export interface Classroom {
  /** The stored pages that hold records. */
  pages: number[];
  /** The examples that were last applied. */
  teaching: Teaching | null;
}

/** What is known of a stored page, besides its markup. */
export interface PageFacts {
  id: number;
  url: string | null;
  query: Query;
  pageNumber: number;
  fetchedAt: string;
  records: { values: Row; start: number; end: number }[];
}

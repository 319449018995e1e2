/** What the studio's server and its app say to each other. Types alone, so that the app bundles nothing of Node. */
import type { Field, Query } from '../core/query.ts';
import type { Row } from '../core/row.ts';
import type {
  ColumnType,
  CostEstimate,
  Definition,
  FindResult,
  HarvestSettings,
  MergeReport,
  Progress,
  Report,
} from '../index.ts';
import type { History, Teaching } from '../internal.ts';

/** A harvest in the studio's folder: the file of its store, and its name in that store. */
export interface HarvestKey {
  file: string;
  name: string;
  /** One of its runs, to be read in place of the latest. */
  run?: number;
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
  /** Whether to read each record's own page, and to download its documents. Left out, each stays as it was. */
  details?: boolean;
  documents?: boolean;
}

export interface NewHarvest extends RunRequest {
  url: string;
  form?: number | 'none';
  set?: Query;
  /** The columns that were erased in the harvest that this one follows. */
  erased?: string[];
  /** What the search page calls itself. */
  title?: string;
  /** For reading the page only: opens it with its scripts, which may take a trial search. */
  browser?: boolean;
}

/** The page at the user's address, with the forms on it that may be sent. */
export interface SearchPage {
  title: string;
  forms: { index: number; fields: Field[] }[];
  /** The index of the form that a harvest takes unless told otherwise. */
  chosen: number | null;
  /** The fields of the form in use once the pinned choices are made, or those that the page's scripts draw. */
  fields: Field[] | null;
  warning: string | null;
  /** The terms of use that stand before the form. */
  terms: string | null;
  /** It is a site's home page, and no search or list. */
  isHomePage: boolean;
}

/** What this studio is doing with a harvest. */
export type Activity = 'running' | 'paused' | 'idle';

export interface HarvestCard extends HarvestKey {
  /** Empty for a harvest from the command line. */
  title: string;
  definition: Definition;
  /** The pinned fields in the words of the form, or the empty text. */
  pins: string;
  records: number;
  /** Null until the site has answered, and while this studio runs the harvest. */
  report: Report | null;
  activity: Activity;
  /** A refresh was cut off, or runs elsewhere. The table and the report are those from before it. */
  isBeforeRefresh: boolean;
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
  /** What that run was asked for, without its cookie, so that it can be tried again. */
  lastRequest: RunRequest;
  /** It spent its whole budget, and found no record. */
  isStalled: boolean;
  notices: string[];
  manners: Manners;
  columns: ColumnChoice[];
  /** The columns that it never stores. */
  erased: string[];
  /** Changes whenever the stored table may have. */
  version: string;
}

/** Which rows, in which order. */
export interface Selection {
  table: 'records' | 'changes' | 'child';
  /** The name of the child table. */
  child?: string;
  search: string;
  /** A column, or the empty text for the order in which the rows were found. */
  sort: string;
  direction: 'ascending' | 'descending';
}

export interface GridRow {
  values: Row;
  /** The record's id, or in a child table that of the record which the row belongs to. */
  id?: string;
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
  /** The columns in which rows have changed, and that the table of records does not have. */
  further: string[];
}

/** What a wrapper can be taught on. */
export interface TeachingPages {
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

/** What a harvest takes from behind its records' links. */
export interface Links {
  details: boolean;
  documents: boolean;
  /** Where the documents go. */
  folder: string;
}

/** How a column reads, by all of its values. */
export interface ColumnProfile {
  column: string;
  /** The child table that it is in, if any. */
  child: string | null;
  /** Its first value, and how that is written once it is converted. */
  example: string;
  spelling: string | null;
  inferred: ColumnType['kind'];
  /** The type that the user set, as a recipe spells it. */
  set: string | null;
  /** Why numbers or dates stay text, as a clause. */
  doubt: string | null;
  misfits: { count: number; examples: string[] };
}

export interface FindRequest extends Manners {
  url: string;
  about?: string;
}

/** A look through a site for its databases. */
export interface FindView {
  isRunning: boolean;
  /** What has been found so far. Null until the first page is read. */
  result: FindResult | null;
  failure: string | null;
}

/** What a recipe would do. Nothing has been asked of its site. */
export interface OpenedRecipe extends Omit<Links, 'folder'> {
  id: string;
  file: string;
  definition: Definition;
  settings: Pick<HarvestSettings, 'list' | 'next' | 'browser' | 'expect' | 'hours' | 'delay' | 'maxRequests'> &
    Required<Pick<HarvestSettings, 'key' | 'rename' | 'type' | 'drop' | 'checks'>>;
  isTaught: boolean;
}

/** How the columns of several harvests would be matched. */
export interface MergePreview {
  report: MergeReport;
  notices: string[];
}

import type { Coverage } from '../core/coverage.ts';
import type { InterruptionReason, Status } from '../core/errors.ts';
import type { Field, Query } from '../core/query.ts';
import type { Row } from '../core/row.ts';
import type { Manners } from '../net/contract.ts';
import type { PlanProgress, SliceView } from '../plan/index.ts';
import type { ColumnChoices } from '../recipe/columns.ts';

/** What the rest of a harvest should cost. */
export interface CostEstimate {
  requests: number;
  seconds: number;
  /** Bytes of pages still to be fetched. */
  bytes: number;
  /** The records that the table should hold in the end, or null if unknown. */
  records: number | null;
  /** The figures are a floor, because the size of the database is not known. */
  atLeast: boolean;
}

export interface Progress {
  phase: PlanProgress['phase'] | 'details' | 'files';
  records: number;
  /** Requests sent since the harvest was started or resumed. */
  requests: number;
  remaining: CostEstimate | null;
  /** The query that was just read. */
  query: Query;
  /** The form's fields, in whose words the query can be told. Only with a page of the plan. */
  fields?: Field[];
  /** The records that its page added. Later sightings may add to them. */
  added: Row[];
  /** The plan's slices as they stand, parents first. */
  slices(): SliceView[];
}

/** What a refresh found to have happened to whole columns. None of it counts as a change to a row. */
export interface ColumnChanges {
  added: string[];
  /** The site no longer shows them. */
  removed: string[];
  /** They change by themselves in most rows: an age, a clock, a counter. */
  restless: string[];
}

/** How a refresh differs from the run before it. */
export interface ChangeCounts {
  added: number;
  changed: number;
  removed: number;
  /** Rows that were neither seen again nor shown to be gone. They stay in the table. */
  unconfirmed: number;
  columns: ColumnChanges;
}

/** What became of the rows of the user's table of queries. They are given as the user wrote them. */
export interface QueryAccount {
  count: number;
  /** The name of the field that each column was sent in. */
  fields: Record<string, string>;
  /** How many found a record. */
  matched: number;
  /** The site answered these, and has no record for them. */
  noMatch: Query[];
  /** Nothing is known of these: the form cannot take them, the site failed on them, or the run stopped first. */
  notAsked: { query: Query; reason: string }[];
}

/** The account of one run of a harvest. */
export interface Report {
  url: string;
  /** The harvest's name in its store. */
  harvest: string;
  /** 1, and one more for each refresh. */
  run: number;
  status: Status;
  records: number;
  /** Requests sent by the command that wrote this report. */
  requests: number;
  /** Requests sent for this run in all, before and after any resumption. */
  totalRequests: number;
  /** Pages of answers that are stored. */
  pages: number;
  /** Under the names that the table gives them. */
  columns: string[];
  /** What the user chose for columns, if anything: new names and types by the pages' own names, and what is never kept. */
  columnChoices?: Pick<ColumnChoices, 'rename' | 'type' | 'drop'>;
  /** The user's own columns, from a list of sites or a table of queries. `value` is set where all rows have the same. */
  carried?: { column: string; given: string; value?: string | null }[];
  queries?: QueryAccount;
  /** How the site was asked, by the last command that sent a request. */
  manners?: Manners;
  /** Columns left out because they describe the search, not the record, such as rank and score. */
  droppedColumns: string[];
  /** Where text belongs to the records and could not be put in their rows: a sentence with an example. */
  unplacedText?: string;
  /** The lists found on detail pages. Each is a table of its own, linked by `_id`. */
  childTables: { name: string; columns: string[] }[];
  startedAt: string;
  /** When the last request ended, for a page of results, a detail page or a document. */
  endedAt: string;
  coverage: Coverage;
  /** Why the run has not reached its end, or null if it has. `running` also stays after a kill. */
  stopped: { reason: InterruptionReason | 'running'; message: string } | null;
  /** What the rest should cost, where the run has stopped short. */
  remaining: CostEstimate | null;
  /** Null for a first run, and from a command that found the run ended and fetched nothing. */
  changes: ChangeCounts | null;
  /** What a check saw, where it holds the run back. */
  held?: string;
}

/** One thing that was decided about a site, in plain words. */
export interface Explained {
  /** Such as `form`, `list`, `pager`, `total`, `key` or `split`. */
  about: string;
  taken: string;
  by: 'dredge' | 'user';
  evidence: string;
  /** What else could have been taken, each with the option that picks it. */
  rivals: { what: string; option: string }[];
  /** The option that changes it. */
  option: string;
}

/** A report, with where things were put. */
export interface HarvestResult {
  report: Report;
  /** The store's file, or its address without the password. */
  store: string;
  /** The file that the table went to. A partial table may have gone beside the one that was asked for. */
  output: string | null;
  /** The files of its child tables. */
  childOutputs: string[];
}

import type { Query } from '../core/query.ts';
import type { SessionOptions } from '../net/contract.ts';
import type { Wrapper } from '../extract/index.ts';
import type { Checks } from '../recipe/checks.ts';
import type { CostEstimate, Explained, Progress } from './report.ts';

/** What to harvest and how. Plain data, so that it can be saved or queued. */
export interface HarvestSettings extends Omit<SessionOptions, 'signal' | 'onNotice' | 'gate'> {
  /** The file for the table. Its extension picks the format. */
  output?: string;
  /** A file or a `postgres://` address. By default it lies beside `output`, or else in the current folder. */
  store?: string;
  /** The harvest's name in the store. By default it is made from what is harvested. */
  harvest?: string;
  /** A file for the report, as JSON. */
  report?: string;
  /** A file for the methods note, as a web page. */
  note?: string;
  /** Adds each row's id, query, page and time to the table. */
  meta?: boolean;
  /** The form to use, numbered from 0 as `inspect` shows them, or `none` to read the page's own list. */
  form?: number | 'none';
  /** The list that holds the records: its number on the first page of results, or a CSS selector. */
  list?: number | string;
  /** The link or button that leads to the next page: its text, or a CSS selector. */
  next?: string;
  /** Opens the site in a browser, although it seems to work without. */
  browser?: boolean;
  /** The columns that together tell records apart. */
  key?: string[];
  /** New names for columns, by their present ones. */
  rename?: Record<string, string>;
  /** Types by column, such as `text`, `number:,` or `date:DD/MM/YYYY`. */
  type?: Record<string, string>;
  /** Columns that are never kept: not in rows, stored pages, logs or anything learned. */
  drop?: string[];
  /** More such columns, which the site need not have: those that another harvest of it has dropped. */
  dropIfFound?: string[];
  /** Agrees that a newly dropped column is erased from what the store already holds. `yes` does not. */
  purge?: boolean;
  /** A file to save the harvest's recipe in, as YAML. */
  saveRecipe?: string;
  /** Set by `readRecipe`: the settings are a recipe's, which replaces earlier choices, and this is what it had learned. */
  fromRecipe?: { learned: unknown };
  /** Lets a recipe name a site on a private network. */
  allowPrivate?: boolean;
  /** Fields to hold, by name or label. A value may hold a range such as `2024-CV-{0001..9999}`. */
  set?: Query;
  /** A table of queries: its file, or its rows. Columns that fit no field are carried into the rows that each finds. */
  queries?: string | Query[];
  /** Columns of the user's own, with the value that every row gets. The harvest keeps them until it is given others. */
  carry?: Record<string, string>;
  /** Limits on date or number fields, both ends included. */
  bounds?: { field: string; min: string | null; max: string | null }[];
  /** The number of records, where it is known from elsewhere. */
  expect?: number;
  /** A search by keywords ends once this many requests in a row have added less than this share of the records. */
  dryUp?: { requests?: number; share?: number };
  /** A harvest that should take more minutes than this needs approval. Ten by default. */
  askOver?: number;
  /** Approves any cost. It is no consent to a site's terms. */
  yes?: boolean;
  /** The user has read the site's terms of use, and accepts them. */
  acceptTerms?: boolean;
  /**
   * Reads the pages with this wrapper, or the one in this file, and not as discovered. The harvest keeps it for later
   * commands until it is given another, or null.
   */
  wrapper?: string | Wrapper | null;
  /** A file to save the harvest's way of reading its pages in, as a wrapper. */
  saveWrapper?: string;
  /** Follows each record's link, and adds what its own page shows. The harvest keeps to it until it is given false. */
  details?: boolean;
  /** Reads the records' own pages with the wrapper in this file, and not as discovered. It is kept with `details`. */
  detailWrapper?: string;
  /** A folder to download each record's documents into. */
  files?: string;
  /** Runs a finished harvest again, and records what changed. */
  refresh?: boolean;
  /** Makes the refresh fetch only what is new, and remove nothing. */
  newOnly?: boolean;
  /** Takes a run that a check has held, with no request. If none is held, no check holds this one. */
  acceptChanges?: boolean;
  /** What a run must meet, or else be held. The harvest keeps them until it is given others. */
  checks?: Checks;
}

export function followsLinks({ details, files }: HarvestSettings): boolean {
  return Boolean(details) || files !== undefined;
}

/** The settings, with the ways to follow and steer a harvest. */
export interface HarvestOptions extends HarvestSettings {
  /** Stops the harvest. The rows so far and the report are written, and the same options resume it. */
  signal?: AbortSignal;
  /** Makes the harvest take turns at its hosts with others. */
  gate?: SessionOptions['gate'];
  /** Called after every page. */
  onProgress?: (progress: Progress) => void;
  /** Told of waits, retries, repairs and the like, in a sentence. */
  onNotice?: (message: string) => void;
  /** Told of each decision about the site, as it is made or revised. */
  onDecision?: (decision: Explained) => void;
  /** Asked before these newly dropped columns are erased from the store, unless `purge` is set. */
  approvePurge?: (columns: string[]) => boolean | Promise<boolean>;
  /** Asked when the estimate is over `askOver`. Without it, the harvest stops there. */
  approve?: (estimate: CostEstimate) => boolean | Promise<boolean>;
}

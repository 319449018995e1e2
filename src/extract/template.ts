import type { Query } from '../core/query.ts';
import type { Row, Sighting } from '../core/row.ts';
import type { Page } from '../html/page.ts';
import type { Alignment } from './columns/slots.ts';
import type { DetailRule } from './details/rule.ts';
import type { ListRule } from './discover/list-rule.ts';
import type { Opening } from './discover/running-header.ts';
import type { ColumnProfile } from './drift.ts';
import type { JsonList } from './json/list.ts';
import type { CueLayout, Wrapper } from './wrapper.ts';

/** The records are the items of a list in a page's markup. */
export interface ListRecords {
  kind: 'list';
  /** Where the list is, likeliest first. */
  rules: ListRule[];
  /** How many records the first rule was learned from. */
  witnessed: number;
  /** How an earlier page began, while that may be with a header. Null once this is settled. */
  opening?: Opening | null;
  alignment: Alignment;
}

/** How a document falls into records, and each record into values. JSON items need no rule, since they name theirs. */
export type RecordRule = ListRecords | { kind: 'items' } | DetailRule;

/** One design of a site's documents. */
export interface Layout {
  /** Where the documents are JSON: the place in them of the items, or of the markup that holds the list. */
  json: JsonList | null;
  records: RecordRule;
  /** Its columns: what the documents would have each called, and what the table calls it. */
  names: [own: string, name: string][];
}

/** What documents have shown of themselves. It is plain data, and does not grow with their number. */
export interface LearnedTemplate {
  /** One for each design that the site has had, newest first. */
  layouts: Layout[];
  /** What each column has held, against which later documents are checked. */
  profiles: ColumnProfile[];
  /** Fingerprints of the texts on pages that hold no results. */
  background: number[];
}

/** The columns that a user taught by example. */
export interface TaughtColumns {
  wrapper: Wrapper;
  /** The rules for designs that came after the wrapper, each with what had changed. */
  repairs: { layout: CueLayout; notice: string }[];
}

/**
 * All that is known of how one kind of a site's documents hold their records: its result pages, in HTML or JSON, or its
 * detail pages. The layouts say which records there are. A wrapper says which columns of them to show.
 */
export interface Template extends LearnedTemplate {
  taught: TaughtColumns | null;
  /** The list that the user picked: its number among the first page's, or a CSS selector. */
  pick?: number | string;
}

/**
 * How a document agrees with a template: it `fits`, it was read after the template was `repaired`, it has `none` of the
 * records, or it is a `misfit`, with others in their place. A misfit has no sightings.
 */
export type Fit = 'fits' | 'repaired' | 'none' | 'misfit';

/** The records of one document. */
export interface PageRows {
  sightings: Sighting[];
  fit: Fit;
  /** For a repair or a misfit: what changed, as a sentence. */
  notice?: string;
  /** What seems to hold more of the records and was not read: tables beside the list, and cells that show only some. */
  listsLeft?: string[];
  /** The lists on a record's own page, such as parties or filings, by name. */
  lists?: Record<string, Row[]>;
}

/** A further page of a record, under the caption of the link to it. */
export interface DetailTab {
  name: string;
  page: Page;
}

/** What is known of a document besides its source. */
export interface DocumentContext {
  /** The words that were searched for. */
  terms?: string[];
  /** For a page of results: its search, and its number among that search's pages. */
  query?: Query;
  page?: number;
  /** For a record's own page: its row in the results. A page that does not show that record has `none`. */
  listed?: Row;
  /** For a record's own page: its further tabs, which are read as parts of it. */
  tabs?: DetailTab[];
}

/** What a template made of a document. */
export interface Applied extends PageRows {
  /** The template with what the document adds, to be kept if the document holds results. The same if it adds nothing. */
  template: Template;
  /** Documents that were read before would come out differently with that template. */
  outdates: boolean;
}

export const EMPTY_TEMPLATE: Template = { layouts: [], profiles: [], background: [], taught: null };

/** The columns that some layouts give, the oldest layout's first. */
export function columnsIn({ layouts }: Pick<Template, 'layouts'>): string[] {
  return [...new Set(layouts.toReversed().flatMap(({ names }) => names.map(([, name]) => name)))];
}

/** What the layouts have to tell of text that belongs to the records and is in no column. */
export function unplacedIn({ layouts }: LearnedTemplate): string | undefined {
  return layouts.flatMap(({ records }) => (records.kind === 'list' && records.alignment.unplaced) || [])[0];
}

/** The texts that all records have had alike, and that are in no column for being taken as labels. */
export function unlistedConstantsIn({ layouts }: Pick<Template, 'layouts'>): string[] {
  const alignments = layouts.flatMap(({ records }) => (records.kind === 'list' ? records.alignment : []));
  return alignments.flatMap(({ slots, captions }) => [
    ...slots.flatMap(({ names, text }) => (names.text ? [] : (text.constant ?? []))),
    ...captions.flatMap(({ text, role }) => (role === 'value' ? [] : text)),
  ]);
}

/** The template with a user's wrapper, or without. */
export function withWrapper(template: LearnedTemplate, wrapper: Wrapper | null): Template {
  return { ...template, taught: wrapper && { wrapper, repairs: [] } };
}

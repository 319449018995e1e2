import type { Query } from '../../core/query.ts';
import type { Cursor, Source } from '../../core/source.ts';
import type { Session } from '../../net/index.ts';
import type { Learner } from './knowledge.ts';
import type { SiteReading } from './paging.ts';

/** What it takes to open a site. */
export interface SiteOptions {
  session: Session;
  /** The address that the user gave. */
  url: string;
  /** What earlier runs learned. What this one learns is put there. */
  known: Learner;
  /** The run has pages already, and its cursors count in the page size that it had. */
  isResumed?: boolean;
  /** The form to use, by the number that `inspect` shows, or none of them. Left out, the search form is chosen. */
  form?: number | 'none';
  /** Settings as the user typed them: a field by name or label, an option by value or label. */
  pinned: Query;
  /** The user consents to the site's terms of use. */
  acceptTerms?: boolean;
  /** Told what the user should know, in a sentence. */
  onNotice: (message: string) => void;
}

/** A site as the planner's source, with what opening it found out. */
export interface OpenSite extends Source {
  /** The pinned settings that are fields, by name and value. Those of hidden fields are added to every search. */
  readonly pinned: Query;
  read: (query: Query, cursor: Cursor | null) => Promise<SiteReading>;
}

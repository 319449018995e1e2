import type { Field, Query } from '../../../core/query.ts';
import type { Page } from '../../../html/page.ts';
import type { Exchange } from '../../../extract/json/list.ts';

/** What a page showed after something was done to it, and what its scripts fetched. */
export interface Demonstration {
  page: Page;
  exchanges: Exchange[];
}

/** A page that can be worked as a person would, so that its requests can be watched. */
export interface Demonstrator {
  fields: Field[];
  /** Loads the page afresh and searches. The exchanges are all those since the load. */
  search(query: Query): Promise<Demonstration>;
  /** Goes on to more rows. The exchanges are the new ones. Null where the page offers no more. */
  advance(): Promise<Demonstration | null>;
}

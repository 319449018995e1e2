import { remember } from '../../core/collections.ts';
import { type Query, queryKey } from '../../core/query.ts';
import { greatest } from '../../core/statistics.ts';
import type { PageFacts } from '../../coverage/proof.ts';

/** The stored pages of one search that the plan has not had yet. */
export interface StoredSearch {
  query: Query;
  firstPage: number;
  pages: PageFacts[];
}

/** The pages that the run had before this plan was made. Each answers one question, at no cost. */
export class StoredPages {
  /** The plan has left the way by which these pages were fetched, and now asks for them in place of its own choices. */
  readonly isResuming: boolean;
  /** The pages that the plan has not had yet. */
  unread = 0;
  /** The records on all of them. */
  readonly records: number;
  readonly #searches = new Map<string, StoredSearch>();

  constructor(pages: PageFacts[], isResuming: boolean) {
    this.isResuming = isResuming;
    this.records = pages.reduce((most, { numbers }) => Math.max(most, greatest(numbers) + 1), 0);
    for (const page of pages) this.add(page);
  }

  add(page: PageFacts): void {
    const { query, id } = page;
    remember(this.#searches, queryKey(query), () => ({ query, firstPage: id, pages: [] })).pages.push(page);
    this.unread++;
  }

  /** The earliest unread answer to a question. */
  find({ query, pageNumber }: Pick<PageFacts, 'query' | 'pageNumber'>): PageFacts | undefined {
    if (this.unread === 0) return undefined;
    return this.#searches.get(queryKey(query))?.pages.find((page) => page.pageNumber === pageNumber);
  }

  markRead({ id, query }: PageFacts): void {
    const pages = this.#searches.get(queryKey(query))?.pages ?? [];
    const place = pages.findIndex((page) => page.id === id);
    if (place >= 0) this.unread -= pages.splice(place, 1).length;
  }

  /** The id of the earliest page of a search, read or not. */
  firstIdOf(query: Query): number | undefined {
    return this.#searches.get(queryKey(query))?.firstPage;
  }

  /** The searches that have unread pages. */
  searches(): StoredSearch[] {
    return this.unread === 0 ? [] : [...this.#searches.values()].filter(({ pages }) => pages.length > 0);
  }
}

import { type Query, queryKey } from '../../core/query.ts';
import type { Scope } from '../../store/connection.ts';
import { type PageHead, readPageHeads } from '../../store/pages.ts';

/** What a run's pages add up to. */
export interface Tally {
  pages: number;
  requests: number;
  bytes: number;
  lastFetchedAt: string | null;
}

/** Finds the stored answer to a step, so that a plan can be replayed without asking the site. */
export interface Journal {
  readonly tally: Tally;
  /** The id of the next stored answer to this question that the present replay has not had, if any. */
  take(query: Query, pageNumber: number): number | undefined;
  /** How many answers to this question are stored. */
  countOf(query: Query, pageNumber: number): number;
  add(page: PageHead): void;
  /** Starts a new replay. */
  rewind(): void;
}

export async function openJournal(scope: Scope): Promise<Journal> {
  const entries = new Map<string, { ids: number[]; taken: number }>();
  const keyOf = (query: Query, pageNumber: number): string => `${pageNumber} ${queryKey(query)}`;
  const tally: Tally = { pages: 0, requests: 0, bytes: 0, lastFetchedAt: null };
  const journal: Journal = {
    tally,
    take(query, pageNumber) {
      const entry = entries.get(keyOf(query, pageNumber));
      return entry && entry.taken < entry.ids.length ? entry.ids[entry.taken++] : undefined;
    },
    countOf: (query, pageNumber) => entries.get(keyOf(query, pageNumber))?.ids.length ?? 0,
    add({ id, query, pageNumber, answer, fetchedAt }) {
      const key = keyOf(query, pageNumber);
      const entry = entries.get(key);
      if (entry) entry.ids.push(id);
      else entries.set(key, { ids: [id], taken: 0 });
      tally.pages++;
      tally.requests += answer.requests;
      tally.bytes += answer.bytes;
      tally.lastFetchedAt = fetchedAt;
    },
    rewind() {
      for (const entry of entries.values()) entry.taken = 0;
    },
  };
  for await (const page of readPageHeads(scope)) journal.add(page);
  return journal;
}

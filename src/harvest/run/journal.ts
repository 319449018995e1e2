import { type Query, queryKey } from '../../core/query.ts';
import type { PageFacts } from '../../coverage/index.ts';
import type { Scope } from '../../store/connection.ts';
import { type PageHead, readPageHeads } from '../../store/pages.ts';

/** What a run's pages add up to. */
export interface Tally {
  pages: number;
  requests: number;
  bytes: number;
  lastFetchedAt: string | null;
}

/** What a run has asked so far. */
export interface Journal {
  readonly tally: Tally;
  /** How many answers to this question are stored. */
  countOf(query: Query, pageNumber: number): number;
  add(page: PageHead): void;
}

export async function openJournal(scope: Scope): Promise<Journal> {
  const counts = new Map<string, number>();
  const keyOf = (query: Query, pageNumber: number): string => `${pageNumber} ${queryKey(query)}`;
  const tally: Tally = { pages: 0, requests: 0, bytes: 0, lastFetchedAt: null };
  const journal: Journal = {
    tally,
    countOf: (query, pageNumber) => counts.get(keyOf(query, pageNumber)) ?? 0,
    add({ query, pageNumber, answer, fetchedAt }) {
      counts.set(keyOf(query, pageNumber), journal.countOf(query, pageNumber) + 1);
      tally.pages++;
      tally.requests += answer.requests;
      tally.bytes += answer.bytes;
      tally.lastFetchedAt = fetchedAt;
    },
  };
  for await (const page of readPageHeads(scope)) journal.add(page);
  return journal;
}

/** Of something for each row of a page, that for the rows which are not pinned to it. */
export function inList<Item>({ pinnedAt }: PageHead['answer'], items: Item[]): Item[] {
  return pinnedAt ? items.filter((_, place) => !pinnedAt.includes(place)) : items;
}

/** What a stored page says, for the planner and the checker. A page that its wrapper does not fit counts as lost. */
export function factsOf({ id, query, pageNumber, numbers, answer }: PageHead): PageFacts {
  const pinned = answer.pinnedAt?.flatMap((place) => numbers[place] ?? []);
  const facts = { ...answer, id, query, pageNumber, numbers: inList(answer, numbers), ...(pinned && { pinned }) };
  return answer.misfit ? { ...facts, kind: 'lost', next: null } : facts;
}

export async function readPageFacts(scope: Scope): Promise<PageFacts[]> {
  const pages: PageFacts[] = [];
  for await (const head of readPageHeads(scope)) pages.push(factsOf(head));
  return pages;
}

import { remember } from '../../core/collections.ts';
import { type Query, queryKey } from '../../core/query.ts';
import type { Cursor } from '../../core/source.ts';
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
  /** Whether the page before this one in its list, or for a first page the run's last, is not fresh. */
  isAfterPause(query: Query, pageNumber: number): boolean;
  /** How to ask again for a page that is stored. */
  cursorOf(query: Query, pageNumber: number): Cursor | null;
  add(page: PageHead): void;
}

/** A list that is left for longer than this may have moved, as may one that an earlier command left. */
const PAUSE_MS = 300_000;

export async function openJournal(scope: Scope): Promise<Journal> {
  const counts = new Map<string, number>();
  const keyOf = (query: Query, pageNumber: number): string => `${pageNumber} ${queryKey(query)}`;
  const tally: Tally = { pages: 0, requests: 0, bytes: 0, lastFetchedAt: null };
  /** When each page first and last showed rows. Those of earlier commands count as long ago. */
  const times = new Map<string, { first: number; last: number }>();
  let [latest, isOpen]: [number | undefined, boolean] = [undefined, false];
  const cursors = new Map<string, Cursor>();
  const journal: Journal = {
    tally,
    cursorOf: (query, page) => (page > 1 ? (cursors.get(keyOf(query, page)) ?? { page }) : null),
    isAfterPause(query, pageNumber) {
      // A page that is new goes on from where the one before it first ended, however lately that was looked at again.
      const reading = times.has(keyOf(query, pageNumber)) ? 'last' : 'first';
      const time = pageNumber > 1 ? times.get(keyOf(query, pageNumber - 1))?.[reading] : latest;
      return time !== undefined && Date.now() - time > PAUSE_MS;
    },
    countOf: (query, pageNumber) => counts.get(keyOf(query, pageNumber)) ?? 0,
    add({ query, pageNumber, answer, fetchedAt, numbers }) {
      const time = isOpen ? Date.parse(fetchedAt) : 0;
      if (answer.next?.link) cursors.set(keyOf(query, answer.next.page), answer.next);
      if (pageNumber > 0) latest = time;
      if (numbers.length > 0)
        remember(times, keyOf(query, pageNumber), () => ({ first: time, last: time })).last = time;
      counts.set(keyOf(query, pageNumber), journal.countOf(query, pageNumber) + 1);
      tally.pages++;
      tally.requests += answer.requests;
      tally.bytes += answer.bytes;
      tally.lastFetchedAt = fetchedAt;
    },
  };
  for await (const page of readPageHeads(scope)) journal.add(page);
  isOpen = true;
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

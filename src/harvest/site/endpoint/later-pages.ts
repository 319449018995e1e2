import { byFrequency } from '../../../core/collections.ts';
import type { Exchange, HttpRequest } from '../../../core/http.ts';
import type { Query } from '../../../core/query.ts';
import { findRecords } from '../../../extract/index.ts';
import type { Session } from '../../../net/index.ts';
import { type Changes, changesBetween, countOf, like, slotsOf, withChanges } from '../../../sources/endpoint/slots.ts';
import { callEndpoint } from '../../../sources/http.ts';
import { unlessLost } from '../read.ts';
import { type Demonstration, type Demonstrator, findShownList, isSameEndpoint, distinctWordsOf } from './exchanges.ts';
import { isVolatile } from './paging.ts';

/** What turns the request for a second page into that for the first: each counter goes back a step, and a cursor goes. */
function stepBack(second: HttpRequest, third: HttpRequest): Changes {
  const [before, after] = [slotsOf(second), slotsOf(third)];
  const moved = [...changesBetween(before, after).keys()].filter((slot) => !isVolatile(slot, after));
  return new Map(
    moved.map((slot) => {
      const earlier = 2 * countOf(before.get(slot)) - countOf(after.get(slot));
      return [slot, earlier >= 0 ? like(before.get(slot), earlier) : slot.includes('$') ? null : undefined];
    }),
  );
}

/** A word of many records, though not of all. */
function commonWordOn({ page }: Demonstration): string | undefined {
  const texts = findRecords(page)?.sightings.map(({ text }) => distinctWordsOf(text)) ?? [];
  return byFrequency(texts.flatMap((words) => [...words])).find(
    (word) => /^\p{L}{3,}$/u.test(word) && !texts.every((words) => words.has(word)),
  );
}

/**
 * For a page whose first rows come in its HTML, and only later ones from an endpoint: the same page, as if it had asked
 * that endpoint for its first rows too. `shown` is its latest search, and comes back as it would then have been. Null
 * where no such endpoint gives the first rows.
 */
export async function withFirstPage(
  session: Session,
  demonstrator: Demonstrator,
  shown: Demonstration,
): Promise<{ demonstrator: Demonstrator; shown: Demonstration } | null> {
  const one = await demonstrator.advance();
  const two = one?.exchanges.length ? await demonstrator.advance() : null;
  const list = one && two && findShownList(two.page, [...one.exchanges, ...two.exchanges], true);
  const [second, third] = list?.batches ?? [];
  if (!list || !second || !third) return null;
  const back = stepBack(second.request, third.request);
  const firstOf = async ({ request: later }: Exchange): Promise<Exchange[]> => {
    const request = withChanges(later, back);
    const document = await unlessLost(callEndpoint(session, request));
    return document ? [{ request, response: document.response }] : [];
  };
  const first = await firstOf(second);
  if (!findShownList(shown.page, first)) return null;

  async function search(query: Query): Promise<Demonstration> {
    const { page } = await demonstrator.search(query);
    const later = (await demonstrator.advance())?.exchanges ?? [];
    const asked = later.find(({ request }) => second && isSameEndpoint(request, second.request));
    return { page, exchanges: asked ? await firstOf(asked) : [] };
  }
  return {
    demonstrator: { ...demonstrator, search, word: commonWordOn(two), isBlind: true },
    shown: { page: shown.page, exchanges: [...first, second] },
  };
}

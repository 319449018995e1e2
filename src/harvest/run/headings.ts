import { own } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { queryKey } from '../../core/query.ts';
import type { Row, Sighting } from '../../core/row.ts';
import type { Grouper } from '../../identity/group.ts';
import type { Scope } from '../../store/connection.ts';
import { type PageHead, readPage, readPageHeads, type StoredPage } from '../../store/pages.ts';

type ListPage = Omit<StoredPage, 'numbers'>;

/** Pages are asked for again out of turn, as when a list is joined after a pause, so more than the latest is kept. */
const PAGES_REMEMBERED = 200;

/** The last rows of the latest pages, by their place. */
type Ends = Map<string, Row>;

const endsOf = memoize((_grouper: Grouper): Ends => new Map());
const placeOf = ({ query, pageNumber }: ListPage, step = 0): string => `${pageNumber + step} ${queryKey(query)}`;

function follow(ends: Ends, page: ListPage): Sighting[] {
  const { answer, sightings } = page;
  const above = ends.get(placeOf(page, -1));
  const headed = sightings.map((sighting) => {
    if (!above || !sighting.unheaded) return sighting;
    const carried = sighting.unheaded.map((column) => [column, own(above, column) ?? null]);
    return { ...sighting, values: { ...sighting.values, ...Object.fromEntries(carried) } };
  });
  const last = headed.at(-1);
  if (last && answer.next) ends.set(placeOf(page), last.values);
  if (ends.size > PAGES_REMEMBERED) ends.delete(ends.keys().next().value ?? '');
  return headed;
}

/** The stored pages that lead up to a page, back to one whose last row leaves nothing to those before it. */
async function pagesBefore(scope: Scope, page: ListPage): Promise<ListPage[]> {
  const key = queryKey(page.query);
  const heads: PageHead[] = [];
  for await (const head of readPageHeads(scope)) {
    if (head.id >= page.id) break;
    if (head.answer.next && head.numbers.length > 0 && queryKey(head.query) === key) heads.push(head);
  }
  const pages: ListPage[] = [];
  for (const { id, pageNumber } of heads.reverse()) {
    if (pageNumber !== page.pageNumber - pages.length - 1) continue;
    const earlier = await readPage(scope, id);
    pages.push(earlier);
    if (!earlier.sightings.at(-1)?.unheaded) break;
  }
  return pages.reverse();
}

/**
 * A page's sightings, with what runs over from the page before and is not said again: the headings of a group, and the
 * values that ditto marks and blanks stand for. The pages that a grouper is given come in the order of their ids. Where a
 * run is resumed in the middle of a list, the store has the rest.
 */
export async function withRunningValues(scope: Scope, grouper: Grouper, page: ListPage): Promise<Sighting[]> {
  const ends = endsOf(grouper);
  if (page.pageNumber > 1 && page.sightings[0]?.unheaded && !ends.has(placeOf(page, -1)))
    for (const earlier of await pagesBefore(scope, page)) follow(ends, earlier);
  return follow(ends, page);
}

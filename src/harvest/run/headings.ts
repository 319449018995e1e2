import { own } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { queryKey } from '../../core/query.ts';
import type { Row, Sighting } from '../../core/row.ts';
import type { Grouper } from '../../identity/group.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, readPageHeads, type StoredPage } from '../../store/pages.ts';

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
    const headings = sighting.unheaded.map((column) => [column, own(above, column) ?? null]);
    return { ...sighting, values: { ...sighting.values, ...Object.fromEntries(headings) } };
  });
  const last = headed.at(-1);
  if (last && answer.next) ends.set(placeOf(page), last.values);
  if (ends.size > PAGES_REMEMBERED) ends.delete(ends.keys().next().value ?? '');
  return headed;
}

/**
 * A page's sightings, with the headings of a group that has run over from the page before and is not named again. The pages
 * that a grouper is given come in the order of their ids. Where a run is resumed in the middle of a list, the store has the rest.
 */
export async function withRunningHeadings(scope: Scope, grouper: Grouper, page: ListPage): Promise<Sighting[]> {
  const [ends, key] = [endsOf(grouper), queryKey(page.query)];
  if (page.pageNumber > 1 && page.sightings[0]?.unheaded && !ends.has(placeOf(page, -1))) {
    for await (const { id, query } of readPageHeads(scope))
      if (id < page.id && queryKey(query) === key) follow(ends, await readPage(scope, id));
  }
  return follow(ends, page);
}

import { own } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { queryKey } from '../../core/query.ts';
import type { Row, Sighting } from '../../core/row.ts';
import type { Grouper } from '../../identity/group.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, readPageHeads, type StoredPage } from '../../store/pages.ts';

type ListPage = Omit<StoredPage, 'numbers'>;

/** By query, the last row of the latest page of a list that goes on. */
type Ends = Map<string, { pageNumber: number; row: Row }>;

const endsOf = memoize((_grouper: Grouper): Ends => new Map());

function follow(ends: Ends, { query, pageNumber, answer, sightings }: ListPage): Sighting[] {
  const key = queryKey(query);
  const end = ends.get(key);
  const above = end?.pageNumber === pageNumber - 1 ? end.row : null;
  const headed = sightings.map((sighting) => {
    if (!above || !sighting.unheaded) return sighting;
    const headings = sighting.unheaded.map((column) => [column, own(above, column) ?? null]);
    return { ...sighting, values: { ...sighting.values, ...Object.fromEntries(headings) } };
  });
  const last = headed.at(-1);
  if (last && answer.next) ends.set(key, { pageNumber, row: last.values });
  else if (last) ends.delete(key);
  return headed;
}

/**
 * A page's sightings, with the headings of a group that has run over from the page before and is not named again. The pages
 * that a grouper is given come in the order of their ids. Where a run is resumed in the middle of a list, the store has the rest.
 */
export async function withRunningHeadings(scope: Scope, grouper: Grouper, page: ListPage): Promise<Sighting[]> {
  const [ends, key] = [endsOf(grouper), queryKey(page.query)];
  if (page.pageNumber > 1 && page.sightings[0]?.unheaded && !ends.has(key)) {
    for await (const { id, query } of readPageHeads(scope))
      if (id < page.id && queryKey(query) === key) follow(ends, await readPage(scope, id));
  }
  return follow(ends, page);
}

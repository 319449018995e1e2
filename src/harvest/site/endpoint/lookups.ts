import { best, groupBy } from '../../../core/collections.ts';
import type { Exchange, HttpRequest } from '../../../core/http.ts';
import { type Sighting, textsOf } from '../../../core/row.ts';
import { shareOf } from '../../../core/statistics.ts';
import { type JsonList, listsIn, rowsOfPayload } from '../../../extract/json/list.ts';
import { isContainer, payloadOf } from '../../../extract/json/payload.ts';
import type { Join } from '../../../extract/json/rows.ts';
import type { Session } from '../../../net/index.ts';
import { type Changes, itemsAround, like, slotsOf, textOfJson, withChanges } from '../../../sources/endpoint/slots.ts';
import { callEndpoint } from '../../../sources/http.ts';
import { LostError } from '../../../core/errors.ts';
import { type Batch, type Demonstration, isSameEndpoint, MIN_SHOWN, type ShownRow, textInColumn } from './exchanges.ts';

/** So many ids fit in any address. */
const IDS_A_REQUEST = 100;

/** A second endpoint, in which the page looks up what a column's ids stand for. */
export interface Lookup {
  /** The column of the rows that holds the ids. */
  column: string;
  place: JsonList;
  /** The column of the entries that holds them, and those that the page shows. */
  key: string;
  shown: string[];
  /** A request that the page made, and the entries that it was given. */
  request: HttpRequest;
  entries: Sighting[];
  /** The ids that need not be asked for again. */
  asked: Set<string>;
}

type Table = Pick<Lookup, 'place' | 'request' | 'entries'>;

/** The lists that other endpoints gave. Answers with one entry each make a list together. */
export function tablesAmong(exchanges: Exchange[], pageUrl: string): Table[] {
  const tables = exchanges.flatMap(({ request, response }) => {
    const [payload, shape] = [response.status < 300 ? payloadOf(response) : null, { pageUrl, headings: [] }];
    if (!isContainer(payload)) return [];
    const lone: JsonList[] = Array.isArray(payload) ? [] : [{ ...shape, path: [], kind: 'one' }];
    return [...listsIn(payload, shape), ...lone].map((place) => ({
      request,
      place,
      entries: rowsOfPayload(payload, place),
    }));
  });
  const keyOf = ({ request, place }: Table): string =>
    `${new URL(request.url).pathname.replace(place.kind === 'one' ? /[^/]+\/?$/ : /$/, '')} ${place.kind} ${place.path.join()}`;
  return [...groupBy(tables, keyOf).values()].flatMap(([table, ...others]) =>
    table ? { ...table, entries: [table, ...others].flatMap(({ entries }) => entries) } : [],
  );
}

/** The columns that a page fills from another answer: each record shows words that its row lacks and that entry has. */
export function findLookups({ page, exchanges }: Demonstration, first: Batch, rows: ShownRow[]): Lookup[] {
  const pairs = rows.map(({ row, record }) => ({ row, text: record.text.toLowerCase() }));
  const others = exchanges.filter(({ request }) => !isSameEndpoint(request, first.request));
  const tables = pairs.length > 1 ? tablesAmong(others, page.url) : [];
  return Object.keys(first.rows[0]?.values ?? {}).flatMap((column) => {
    const filled = pairs.flatMap((pair) => textsOf(pair.row.values[column]).map((id) => ({ ...pair, id })));
    const found = tables.flatMap((table) => {
      const columns = Object.keys(table.entries[0]?.values ?? {});
      return columns.flatMap((key) => {
        const entries = new Map(table.entries.map((entry) => [textInColumn(entry, key), entry]));
        if (filled.length < 2 || shareOf(filled, ({ id }) => entries.has(id)) < MIN_SHOWN) return [];
        const shown = columns.filter((name) => {
          const named = filled.map((pair) => {
            const entry = entries.get(pair.id);
            return { ...pair, name: entry ? textInColumn(entry, name).toLowerCase() : '' };
          });
          const isNew = named.some((pair) => !pair.row.text.toLowerCase().includes(pair.name));
          return (
            isNew && shareOf(named, (pair) => /\p{L}/u.test(pair.name) && pair.text.includes(pair.name)) >= MIN_SHOWN
          );
        });
        return shown.length > 0 ? { ...table, column, key, shown, asked: new Set(entries.keys()) } : [];
      });
    });
    return found.slice(0, 1);
  });
}

/** The page's request for other ids, with as many of them as it can hold. Null if it names no ids. */
function requestFor({ request, entries, key }: Lookup, ids: string[]): { request: HttpRequest; ids: string[] } | null {
  const known = new Set(entries.map((entry) => textInColumn(entry, key)));
  const slots = [...slotsOf(request)];
  const asking = (changes: Changes, taken = ids): { request: HttpRequest; ids: string[] } => ({
    request: withChanges(request, changes),
    ids: taken,
  });
  const [joined] =
    slots.find(
      ([, value]) =>
        /,/.test(textOfJson(value)) &&
        textOfJson(value)
          .split(',')
          .every((id) => known.has(id)),
    ) ?? [];
  if (joined) return asking(new Map([[joined, ids.join()]]));
  const holding = slots.filter(([, value]) => known.has(textOfJson(value)));
  const lists = groupBy(holding, ([slot]) => {
    const item = itemsAround(slot).at(-1);
    return item?.at(-item.index).slot ?? slot;
  });
  const list = best(lists.values(), (items) => items.length) ?? [];
  const [slot = '', model] = list[0] ?? [];
  const item = itemsAround(slot).at(-1);
  // A range of rows may hold two ids by chance, and a list of ids holds nearly all that came.
  if (item && list.length > 1 && list.length * 2 > known.size) {
    const changes: Changes = new Map(list.map(([each]) => [each, undefined]));
    for (const [index, id] of ids.entries()) changes.set(item.at(index - item.index).slot, like(model, id));
    return asking(changes);
  }
  const [id = ''] = ids;
  const lone = holding.findLast(([, value]) => entries[0] && textOfJson(value) === textInColumn(entries[0], key));
  if (lone) return asking(new Map([[lone[0], like(lone[1], id)]]), [id]);
  const address = new URL(request.url);
  const last = /[^/]+(?=\/?$)/;
  if (!known.has(last.exec(address.pathname)?.[0] ?? '')) return null;
  address.pathname = address.pathname.replace(last, () => encodeURIComponent(id));
  return { request: { ...request, url: address.href }, ids: [id] };
}

/** What is known of each id, with these entries added. `section_id` and `name` give the column `section.name`. */
function joinOf({ column, key, shown }: Lookup, entries: Sighting[], earlier: Join | undefined): Join {
  const stem = column.replace(/[_.-]ids?$|(?<=\p{Ll})I[dD]s?$/u, '');
  const values = entries.map((entry) => [textInColumn(entry, key), shown.map((name) => textInColumn(entry, name))]);
  const names = shown.map((name) => `${stem}.${name}`);
  const kept = earlier?.names.join() === names.join() ? earlier.values : {};
  return { column, names, values: { ...kept, ...Object.fromEntries(values) } };
}

/** The joins that some rows need, after asking for the ids that are new. Throws `LostError` if a look-up fails. */
export async function lookUp(session: Session, lookups: Lookup[], rows: Sighting[], known: Join[]): Promise<Join[]> {
  const joins: Join[] = [];
  for (const lookup of lookups) {
    const { column, asked, key, place } = lookup;
    const ids = [...new Set(rows.flatMap(({ values }) => textsOf(values[column])))];
    let join = joinOf(
      lookup,
      lookup.entries,
      known.find((each) => each.column === column),
    );
    const arrived = new Set<string>();
    const pending = (): string[] =>
      ids.filter((id) => id && !asked.has(id) && !arrived.has(id)).slice(0, IDS_A_REQUEST);
    for (let next; pending().length > 0 && (next = requestFor(lookup, pending())); ) {
      const { response } = await callEndpoint(session, next.request);
      if (response.status >= 400 && response.status !== 404)
        throw new LostError(`Looking up ${column} failed with status ${response.status}.`);
      const entries = response.status < 300 ? rowsOfPayload(payloadOf(response), place) : [];
      join = joinOf(lookup, entries, join);
      // An answer that is cut short leaves the other ids to the next request.
      const given = next.ids.filter((id) => entries.some((entry) => textInColumn(entry, key) === id));
      for (const id of given.length > 0 ? given : next.ids) arrived.add(id);
    }
    for (const id of arrived) asked.add(id);
    joins.push(join);
  }
  return joins;
}

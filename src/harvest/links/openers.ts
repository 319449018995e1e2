import { remember } from '../../core/collections.ts';
import { LostError } from '../../core/errors.ts';
import type { HttpRequest, HttpResponse } from '../../core/http.ts';
import { type Sighting, textsOf } from '../../core/row.ts';
import { documentOf } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { isLink } from '../../identity/link.ts';
import { openersIn } from '../../results/index.ts';
import { readPage, readResponse, type StoredPage } from '../../store/pages.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Workings } from '../run/loop.ts';
import { pageOf } from '../run/reread.ts';
import { isWebPage } from './documents.ts';

// A row with no link may open its record by a script or a button. What that sends may hold a token, or the row's place in
// the session's latest search, so it is taken from the list as the site shows it now, and not from the stored page.

/** A shorter value is in any address or page by chance. */
const SHORTEST_TELLING = 3;
/** When so many rows in a row have opened nothing, the others are not tried. */
const MOST_FAILURES = 5;

/** How a row's own page is fetched, or else whether anything in the row could lead to one. */
export type Opening = (() => Promise<HttpResponse>) | 'unclear' | 'nothing';

interface List {
  /** Null where the rows have no place in any markup. */
  page: Page | null;
  sightings: Sighting[];
}

const textsIn = ({ values }: Sighting): string[] => Object.values(values).flatMap(textsOf);

/** The values that tell a row from the others of its page. */
function ownValuesOf(row: Sighting, { sightings }: List): string[] {
  const others = new Set(sightings.flatMap((other) => (other === row ? [] : textsIn(other))));
  return textsIn(row).filter((text) => text.length >= SHORTEST_TELLING && !others.has(text));
}

function requestIn({ page, sightings }: List, row: Sighting): HttpRequest | null {
  if (!page) return null;
  const openers = openersIn(page, row);
  // Where "Details" cannot be followed, the map beside it is no stand-in.
  const { request = null } = openers.find((each) => each.request && each.isPlain === openers[0]?.isPlain) ?? {};
  const neighbour = sightings.find((other) => other !== row && other.text !== row.text);
  const isShared = (other: HttpRequest | null): boolean =>
    other?.url === request?.url && Buffer.from(other?.body ?? []).equals(request?.body ?? Buffer.of());
  return neighbour && openersIn(page, neighbour).some((each) => isShared(each.request)) ? null : request;
}

/** A stored row on its page as that is now, where it may have moved, or show another count of visits. */
function findAgain(row: Sighting, place: number, own: string[], { sightings }: List): Sighting | undefined {
  const kept = (other: Sighting): number => own.filter((text) => textsIn(other).includes(text)).length;
  if (sightings[place]?.text === row.text) return sightings[place];
  return sightings.find((other) => other.text === row.text) ?? sightings.find((other) => 2 * kept(other) > own.length);
}

/** Gives the function that says how a record with no link is opened. It is asked in the order of the table. */
export function createOpenings(workings: Workings): (record: StoredRecord) => Promise<Opening> {
  const { scope, site, session, state, journal } = workings;
  const [stored, live] = [new Map<number, Promise<StoredPage & List>>(), new Map<number, List>()];
  let failures = 0;

  async function readStored(id: number): Promise<StoredPage & List> {
    const [head, response] = [await readPage(scope, id), await readResponse(scope, id)];
    return { ...head, page: response && head.answer.context?.kind !== 'data' ? pageOf(response) : null };
  }

  async function askAgain({ id, query, pageNumber, answer }: StoredPage): Promise<List> {
    const cursor = journal.cursorOf(query, pageNumber);
    const { page, response } = await site.ask({ ask: 'page', query, cursor }, answer.repeat + 1);
    const list = { page: response && pageOf(response), sightings: page.sightings };
    live.set(id, list);
    return list;
  }

  async function press(list: StoredPage & List, row: Sighting, now: List): Promise<HttpResponse> {
    const own = ownValuesOf(row, list);
    const found = findAgain(row, list.sightings.indexOf(row), own, now);
    const request = found && requestIn(now, found);
    if (!request) throw new LostError('Its row is no longer where it was in the list.');
    const response = await session.send(request);
    if (response.status >= 400) throw new LostError(`The site answers with status ${response.status}.`);
    if (request.method === 'GET' || own.length === 0 || !isWebPage(response)) return response;
    const page = pageOf(response);
    const text = `${visibleText(documentOf(page))} ${page.source}`.toLowerCase();
    if (own.some((value) => text.includes(value.toLowerCase()))) return response;
    throw new LostError('The row’s button leads to a page that shows none of the row’s values.');
  }

  async function open(list: StoredPage & List, row: Sighting): Promise<HttpResponse> {
    if (failures >= MOST_FAILURES) throw new LostError('The rows before it opened nothing, so it was not tried.');
    failures++;
    const held = live.get(list.id);
    // Some sites take one press for each showing of the list.
    const first =
      held &&
      (await press(list, row, held).catch((error: unknown) => {
        if (!(error instanceof LostError)) throw error;
      }));
    const response = first ?? (await press(list, row, await askAgain(list)));
    failures = 0;
    return response;
  }

  return async ({ page: id, place, values, detail }) => {
    if (!stored.has(id)) for (const cache of [stored, live]) cache.clear();
    const list = await remember(stored, id, () => readStored(id));
    const row = list.sightings[place];
    if (!row || detail) return 'unclear';
    if (!list.page) {
      const { subject, rowsLeadNowhere } = state.recipe.site.learned ?? {};
      const hasLink = Object.values(values).flatMap(textsOf).some(isLink);
      return (rowsLeadNowhere || subject === 'json') && !hasLink ? 'nothing' : 'unclear';
    }
    const request = requestIn(list, row);
    if (!request) return openersIn(list.page, row).length > 0 ? 'unclear' : 'nothing';
    const named = [...new URL(request.url).searchParams.values(), ...new URL(request.url).pathname.split('/')];
    const isLasting = request.method === 'GET' && ownValuesOf(row, list).some((value) => named.includes(value));
    return () => (isLasting ? session.send(request) : open(list, row));
  };
}

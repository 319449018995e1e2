import { LostError } from '../../../core/errors.ts';
import { type Query, queryKey } from '../../../core/query.ts';
import type { Sighting } from '../../../core/row.ts';
import type { Cursor } from '../../../core/source.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { attribute } from '../../../html/tree.ts';
import { fingerprintOf } from '../../../results/list-end.ts';
import { isChanged } from '../../../results/silence.ts';
import type { Traffic } from '../../../sources/browser/gate.ts';
import { snapshotOf } from '../../../sources/document.ts';
import type { SiteOptions } from '../contract.ts';
import { holdRows } from '../endpoint/exchanges.ts';
import { isLinkFieldName } from '../http/ways/fields.ts';
import { accept } from '../knowledge.ts';
import { type Route, Unsendable, withoutRows } from '../paging.ts';
import { contextOf, type ResultPage, readDocument, stopAtBarrier, unlessLost } from '../read.ts';
import type { OpenedPage } from './discover.ts';
import { addedTo, advance, buttonsToTry } from './driver.ts';

/** Where the browser stands in a query's results. */
interface Place {
  query: Query;
  page: Page;
  traffic: Traffic;
  /** The number that the site's own pager is at. */
  number: number;
  /** The rows that came before this place. */
  passed: number;
  /** The records that were on the page already, where the last move added to a list. */
  earlier: Sighting[];
}

interface BrowserPage extends ResultPage {
  place: Place;
}

/** Why a page has not moved on, where its requests tell. Throws `Interruption` if the site wants a person. */
function troubleOf({ failure, refusal }: Traffic): string | null {
  if (refusal?.status === 401) stopAtBarrier({ kind: 'error', reason: 'login' });
  if (refusal?.status === 403) stopAtBarrier({ kind: 'error', reason: 'blocked' });
  return failure ?? refusal?.message ?? null;
}

/** Reaches a site's lists by working its page in the browser. */
export function createBrowserRoute(options: SiteOptions, { driver, searcher, fields }: OpenedPage): Route<BrowserPage> {
  const { tab, recordsOn } = driver;
  /** Null after any trouble. */
  let here: Place | null = null;
  /** The longest list that scrolling added nothing to, or null once scrolling has added to any. */
  let longestAtEnd: number | null = 0;
  const showsSame = (left: Page, right: Page): boolean =>
    fingerprintOf(recordsOn(left)) === fingerprintOf(recordsOn(right));
  const newRowsAt = ({ earlier, page }: Place): Sighting[] => addedTo(earlier, recordsOn(page));
  const rowsThrough = (place: Place): number => place.passed + newRowsAt(place).length;

  const textOn = (page: Page): string => visibleText(documentOf(page));
  /** Whether a page marks a box that the query sets as wrong, or needs one that it leaves blank. */
  const objects = (page: Page, query: Query): boolean =>
    driver.panelOn(page).controls.some(({ key, element }) => {
      const isMissing = query[key] === '' && fields.some(({ name, required }) => name === key && required);
      return isMissing || (Object.hasOwn(query, key) && attribute(element, 'aria-invalid') === 'true');
    });

  /** Typing over the last search saves a load, as long as nothing of it stays behind: a setting, or a page number. */
  async function searchInPlace(last: Place, query: Query): Promise<Page | null> {
    const isAlike = Object.keys(last.query).sort().join() === Object.keys(query).sort().join();
    if (!isAlike || last.number > 1 || queryKey(last.query) === queryKey(query) || last.traffic.failure) return null;
    // No control leads back from a link to the list that the page opens with.
    if (Object.keys(query).some(isLinkFieldName)) return null;
    const before = await tab.look();
    const page = await unlessLost(searcher.search(before, query, true));
    // The same rows as before may be the last query's still.
    return page && (recordsOn(page).length === 0 || !showsSame(before, page)) ? page : null;
  }

  async function begin(query: Query): Promise<Place> {
    const last = here;
    here = null;
    let traffic = tab.record();
    let page = last && (await searchInPlace(last, query));
    if (!page) {
      traffic = tab.record();
      const start = await searcher.load();
      const loaded = [...traffic.exchanges];
      page = await searcher.search(start, query, true);
      // The rows of a page whose search has failed are still those that it opened with.
      if (traffic.failure && Object.keys(query).length > 0 && showsSame(start, page))
        throw new LostError(traffic.failure);
      const changed = fields.filter((field) => isChanged(query, field));
      const trouble = changed.some(({ name }) => isLinkFieldName(name)) && showsSame(start, page) && troubleOf(traffic);
      if (trouble) throw new LostError(trouble);
      // A link may lead to the very list that the page opens with.
      const asksMore = changed.some(({ name }) => !isLinkFieldName(name));
      if (asksMore && recordsOn(page).length > 0 && showsSame(start, page)) {
        const isUnsent = holdRows(loaded) && traffic.exchanges.length === loaded.length;
        if (objects(page, query) || (isUnsent && textOn(page) === textOn(start)))
          throw new Unsendable('The page does not take this search, and still shows the rows of the one before.');
      }
    }
    return (here = { query, page, traffic, number: 1, passed: 0, earlier: [] });
  }

  /** The next place, or null if no move brought anything. Throws `LostError` where the page failed to go on. */
  async function stepOn(from: Place): Promise<Place | null> {
    here = null;
    const traffic = tab.record();
    const before = recordsOn(from.page);
    const moved = await advance(driver, from.page, from.number, before.length >= (longestAtEnd ?? 0));
    const records = moved ? recordsOn(moved.page) : [];
    const trouble = addedTo(before, records).length === 0 ? troubleOf(traffic) : null;
    if (trouble) throw new LostError(trouble);
    here = from;
    if (!moved) {
      if (longestAtEnd !== null) longestAtEnd = Math.max(longestAtEnd, before.length);
      return null;
    }
    if (moved.by === 'scroll') longestAtEnd = null;
    const hasGrown = records.length > before.length && addedTo(records, before).length === 0;
    const isNewPage = moved.by === 'page' && !hasGrown;
    const [number, passed] = [from.number + Number(isNewPage), rowsThrough(from)];
    return (here = { query: from.query, page: moved.page, traffic, number, passed, earlier: isNewPage ? [] : before });
  }

  function readPlace(place: Place, page: number): BrowserPage {
    const { query, traffic, earlier } = place;
    const document = snapshotOf(place.page, traffic.status ?? 200);
    const result = { ...accept(options, readDocument(document, options.known, contextOf(query, fields, page))), place };
    const { answer, verdict, rows } = result;
    if (answer.kind === 'results') {
      const added = new Set(addedTo(earlier, rows.sightings));
      const untried = driver.trials.areSafe ? [] : buttonsToTry(driver, place.page);
      const waysLeft = [
        ...(answer.waysLeft ?? []),
        ...untried.map(({ text }) => ({ label: text, reason: 'untried' as const })),
      ];
      return withoutRows(
        waysLeft.length > 0 ? { ...result, answer: { ...answer, waysLeft } } : result,
        rows.sightings.filter((row) => !added.has(row)),
      );
    }
    // Many pages say "nothing found" when their request fails.
    const message = verdict.kind === 'other' ? troubleOf(traffic) : traffic.failure;
    return message ? { ...result, answer: { kind: 'lost', message, sightings: [], next: null } } : result;
  }

  function pageAfter(from: BrowserPage, place: Place | null, page: number): BrowserPage {
    if (place) return readPlace(place, page);
    return { ...from, context: { ...from.context, page }, answer: { kind: 'empty', sightings: [], next: null } };
  }

  /** One scroll may load more rows than it did last time, so a cursor's link counts the rows that were read. */
  async function skipRows(from: BrowserPage, { page, link }: Cursor): Promise<BrowserPage> {
    let place: Place | null = from.place;
    while (place && rowsThrough(place) <= Number(link) && newRowsAt(place).length > 0) place = await stepOn(place);
    if (place) {
      const read = newRowsAt(place).slice(0, Math.max(0, Number(link) - place.passed));
      place = here = { ...place, passed: place.passed + read.length, earlier: [...place.earlier, ...read] };
    }
    return pageAfter(from, place, page);
  }

  return {
    search: async (query) => readPlace(await begin(query), 1),
    turn(from) {
      const page = from.context.page + 1;
      return { page, isSure: true, take: async () => pageAfter(from, await stepOn(from.place), page) };
    },
    jump: (_query, cursor, from) =>
      from && Number(cursor.link) > 0 ? { page: cursor.page, isSure: true, take: () => skipRows(from, cursor) } : null,
    isLive: ({ place }) => place === here,
    linkAfter: ({ place }) => String(rowsThrough(place)),
  };
}

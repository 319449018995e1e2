import { isDeepStrictEqual } from 'node:util';
import { sumOf } from '../core/statistics.ts';
import { numberIn } from './explain.ts';
import { type ListedPage, recordsIn, type Search, type Searches } from './searches.ts';

// A board may repeat its notices on every page, and a shop its sponsored rows. They are records like any other, but they
// take no place in the list: left in it, they would look like pages that overlap, and spoil every count.

/** With this many pages that all show a record, its place on them does not matter. */
const PAGES_IN_ANY_PLACE = 3;
/** Page sizes are multiples of this. */
const PAGE_SIZE_STEP = 5;

/** Finds the rows that are pinned to a site's pages, from which records each page shows. */
export interface PinnedRowFinder {
  /** Takes note of the page that a search has just gained. Gives the earlier pages on which other rows now count as pinned. */
  note(search: Search, page: ListedPage): number[];
  /** The places, from 0, of a page's rows that are no part of its list. */
  placesOn(pageId: number): number[];
  /** Whether a record is one that the site pins. */
  has(record: number): boolean;
}

/**
 * The places of a later page's rows that have no number in the list's count. `columns` are the values that may hold
 * that count, each by row. One that starts again on every page says nothing of the list.
 */
export function unnumberedPlaces(columns: string[][]): number[] | undefined {
  for (const column of columns) {
    const shown = column.map(numberIn);
    const numbers = shown.filter((number) => !Number.isNaN(number));
    const [start = 0] = numbers;
    if (start > 1 && [1, -1].some((step) => numbers.every((number, row) => number === start + step * row)))
      return shown.flatMap((number, place) => (Number.isNaN(number) ? place : []));
  }
  return undefined;
}

function hasSamePlace(record: number, one: number[], other: number[]): boolean {
  const fromEnd = (numbers: number[]): number => numbers.length - numbers.lastIndexOf(record);
  return one.indexOf(record) === other.indexOf(record) || fromEnd(one) === fromEnd(other);
}

/** Of some records, those that two pages of a search both hold fast. */
function heldFast(records: number[], first: number[], { numbers, pinnable }: ListedPage, pages: number): number[] {
  const common = records.filter((record) => numbers.includes(record));
  // The same page again is a fault of the pager.
  if (common.length === new Set(first).size) return [];
  const isShuffledBlock = common.every(
    (record) => Math.max(first.indexOf(record), numbers.indexOf(record)) < common.length,
  );
  return common
    .filter((record) => pinnable?.some((place) => numbers[place] === record) ?? true)
    .filter((record) => isShuffledBlock || pages >= PAGES_IN_ANY_PLACE || hasSamePlace(record, first, numbers));
}

/** The first rows of a list that its total leaves out, if another search begins with them too. */
function uncountedIn(search: Search, { total, isLast }: ListedPage, searches: Searches): number[] {
  const { numbers = [], id } = search.pages.get(1) ?? {};
  if (!isLast || total === null) return [];
  const surplus = numbers.slice(
    0,
    Math.max(0, sumOf([...search.pages.values()], (page) => page.numbers.length) - total),
  );
  if (surplus.length === 0) return [];
  const beginsAlike = ({ pages }: Search): boolean => {
    const other = pages.get(1);
    const isOther = other && other.id !== id && other.numbers[surplus.length] !== numbers[surplus.length];
    return Boolean(isOther && surplus.every((record, place) => other.numbers[place] === record));
  };
  for (const other of searches.values()) if (beginsAlike(other)) return surplus;
  return [];
}

/** A pinned record may also stand in its own place in the list. The pinned row is the one nearer the page's edge. */
function placesOf(pinned: number[], numbers: number[]): number[] {
  const places = pinned.map((record) => {
    const [first, last] = [numbers.indexOf(record), numbers.lastIndexOf(record)];
    return first < pinned.length || first <= numbers.length - 1 - last ? first : last;
  });
  return places.includes(-1) ? [] : places.sort((left, right) => left - right);
}

/** Whether a search's total counts its pinned rows. Null until its list has ended, and if neither way adds up. */
function countsPinned(search: Search, pinnedOn: (page: ListedPage) => number[]): boolean | null {
  const { isLast, total } = search.readings.at(-1) ?? {};
  if (!isLast || typeof total !== 'number') return null;
  const listed = search.readings.flatMap((page) => {
    const places = pinnedOn(page);
    return page.numbers.filter((_, place) => !places.includes(place));
  });
  if (new Set(listed).size === total) return false;
  return new Set(recordsIn(search)).size === total ? true : null;
}

/** Whether some rows come on top of a page's round size, as those that belong to the list do not. */
function areExtra(rows: number[], page: number[]): boolean {
  return page.length % PAGE_SIZE_STEP !== 0 && (page.length - rows.length) % PAGE_SIZE_STEP === 0;
}

/** `tellsApart` says that two records never look alike, since they have links, ids or row numbers. */
export function createPins(searches: Searches, tellsApart: boolean): PinnedRowFinder {
  const places = new Map<number, number[]>();
  /** What each search of several pages has pinned. */
  const own = new Map<Search, number[]>();
  /** Whether each search's total counts them. */
  const counted = new Map<Search, boolean>();
  /** The search that first showed pinned rows. The first pages of the others are taken to be like its own. */
  let model: Search | undefined;

  const ofSite = (): number[] => (model && own.get(model)) ?? [];

  function pinnedOn(search: Search, { numbers, pageNumber }: ListedPage): number[] {
    const pinned = own.get(search) ?? [];
    if (pinned.length > 0) return placesOf(pinned, numbers);
    const found = placesOf(ofSite(), numbers);
    const isAtEdge = found.at(-1) === found.length - 1 || found[0] === numbers.length - found.length;
    // On a later page they may stand in their own place, unless that is where the first page has them too.
    const first = search.pages.get(1)?.numbers ?? [];
    const isFast =
      pageNumber === 1 || ofSite().every((record) => first.includes(record) && hasSamePlace(record, first, numbers));
    return isAtEdge && isFast ? found : [];
  }

  /** Gives the pages whose places have changed. */
  function mark(search: Search, readings = search.readings): number[] {
    const isCounted = counted.get(search) ?? (model && counted.get(model));
    return readings.flatMap((page) => {
      const { id, pageNumber } = page;
      const now = page.featured?.length ? page.featured : isCounted && pageNumber === 1 ? [] : pinnedOn(search, page);
      if (isDeepStrictEqual(now, places.get(id) ?? [])) return [];
      places.set(id, now);
      return [id];
    });
  }

  function learn(search: Search, page: ListedPage): void {
    const first = search.pages.get(1)?.numbers;
    if (first && page.pageNumber > 1 && page.numbers.length > 0) {
      const fast = heldFast(own.get(search) ?? [...new Set(first)], first, page, search.pages.size);
      // In a list of two pages, two look-alikes may stand at one place by chance.
      const mayBeChance = !tellsApart && page.isLast && page.pageNumber === 2 && (model ?? search) === search;
      const isBorneOut = (): boolean =>
        page.total === null
          ? areExtra(fast, first)
          : countsPinned(search, ({ numbers }) => placesOf(fast, numbers)) !== null;
      own.set(search, mayBeChance && !isBorneOut() ? [] : fast);
    }
    if (!model && !own.get(search)?.length) {
      const uncounted = uncountedIn(search, page, searches);
      if (uncounted.length > 0) own.set(search, uncounted);
    }
    if (own.get(search)?.length) model ??= search;
    else if (model === search) model = undefined;
    const isCounted = model ? countsPinned(search, (each) => pinnedOn(search, each)) : null;
    if (isCounted !== null) counted.set(search, isCounted);
  }

  return {
    note(search, page) {
      const stateOf = (each?: Search): string => (each ? `${String(own.get(each) ?? [])} ${counted.get(each)}` : '');
      const [ofModel, ofSearch] = [stateOf(model), stateOf(search)];
      learn(search, page);
      const changed =
        stateOf(model) === ofModel
          ? mark(search, stateOf(search) === ofSearch ? [page] : search.readings)
          : [...searches.values()].flatMap((each) => mark(each));
      return changed.filter((id) => id !== page.id);
    },
    placesOn: (pageId) => places.get(pageId) ?? [],
    has: (record) => ofSite().includes(record),
  };
}

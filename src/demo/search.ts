import type { Vessel } from './vessels.ts';

/** No search shows more than this, however many match: the obstacle that the demo exists to show. */
export const RESULT_CAP = 500;
export const PAGE_SIZES = [10, 25, 50, 100];
const DEFAULT_PAGE_SIZE = 10;

type Comparison = (left: Vessel, right: Vessel) => number;

const byName: Comparison = (left, right) => left.name.localeCompare(right.name, 'en');

export const SORT_ORDERS: { value: string; label: string; compare: Comparison }[] = [
  { value: 'name', label: 'Name', compare: byName },
  { value: 'newest', label: 'Newest first', compare: (left, right) => right.registered.localeCompare(left.registered) },
  { value: 'longest', label: 'Longest first', compare: (left, right) => right.length - left.length },
];

/** What the form asks for. A filter that is not set is the empty text. */
export interface VesselSearch {
  name: string;
  type: string;
  port: string;
  status: string;
  from: string;
  to: string;
  sort: string;
  size: number;
  page: number;
}

/** One page of a search's results. */
export interface Results {
  /** All that match, also those past the cap. */
  total: number;
  pageCount: number;
  /** How many results come before this page. */
  offset: number;
  vessels: Vessel[];
}

export function readSearch(parameters: URLSearchParams): VesselSearch {
  const text = (name: string): string => parameters.get(name)?.trim() ?? '';
  const size = Number(text('size'));
  return {
    name: text('name'),
    type: text('type'),
    port: text('port'),
    status: text('status'),
    from: text('from'),
    to: text('to'),
    sort: text('sort'),
    size: PAGE_SIZES.includes(size) ? size : DEFAULT_PAGE_SIZE,
    page: Math.max(1, Number.parseInt(text('page'), 10) || 1),
  };
}

export function hasValidDates(search: VesselSearch): boolean {
  return [search.from, search.to].every((day) => /^(\d{4}-\d\d-\d\d)?$/.test(day));
}

function matches(vessel: Vessel, search: VesselSearch): boolean {
  return (
    (['type', 'port', 'status'] as const).every((field) => search[field] === '' || search[field] === vessel[field]) &&
    vessel.name.toLowerCase().includes(search.name.toLowerCase()) &&
    vessel.registered >= search.from &&
    (search.to === '' || vessel.registered <= search.to)
  );
}

export function runSearch(vessels: Vessel[], search: VesselSearch): Results {
  const compare = SORT_ORDERS.find((order) => order.value === search.sort)?.compare ?? byName;
  const found = vessels.filter((vessel) => matches(vessel, search)).sort(compare);
  const shown = found.slice(0, RESULT_CAP);
  const offset = (search.page - 1) * search.size;
  return {
    total: found.length,
    pageCount: Math.ceil(shown.length / search.size),
    offset,
    vessels: shown.slice(offset, offset + search.size),
  };
}

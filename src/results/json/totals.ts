import type { StatedTotal } from '../../core/source.ts';
import { PAGE_COUNT_NAMES, TOTAL_NAMES } from '../../core/words/endpoints.ts';
import type { Batch, ListPlace } from '../../extract/json/list.ts';
import { nameTest } from '../../extract/json/names.ts';
import { at, type Path, type Payload, partsOf, startsWith } from '../../extract/json/payload.ts';

/** Search engines, which speak of hits, stop counting at these numbers, and some do not say so. */
const COUNTING_LIMITS = new Set([1000, 10_000]);

const isTotalName = nameTest(TOTAL_NAMES);
const isPageCountName = nameTest(PAGE_COUNT_NAMES);

/** Where an endpoint's answers state their size. Each path starts with `body` or `headers`. */
export interface TotalPlaces {
  records: Path[];
  pages: Path | null;
}

/** An answer's body and headers as one payload. */
export function envelopeOf({ payload, response }: Batch): Payload {
  const range = /\/(\d+)$/.exec(response.headers['content-range'] ?? '')?.[1];
  const next = /<([^<>]*)>[^,<]*rel="?next\b/.exec(response.headers.link ?? '')?.[1];
  return { body: payload, headers: { ...response.headers, ...(range && { total: range }), ...(next && { next }) } };
}

/** The texts that an answer holds about its list: not the rows, and not the items of other lists. */
export function factsOf(batch: Batch, { path }: ListPlace): [Path, string][] {
  const list = ['body', ...path];
  const isInOtherList = (place: Path): boolean => place.some((key, index) => /^\d+$/.test(key) && list[index] !== key);
  return partsOf(envelopeOf(batch)).flatMap(([place, value]): [Path, string][] =>
    typeof value === 'string' && !startsWith(place, list) && !isInOtherList(place) ? [[place, value]] : [],
  );
}

/** Some answers give a total as `{total: {value: 12}}`. */
const nameAt = (path: Path): string => (path.at(-1) === 'value' ? path.at(-2) : path.at(-1)) ?? '';

/**
 * Finds the totals in an answer that holds only part of its result. A number that is no greater than its rows is
 * passed over: it may count this page alone, and would make a cut-off result look whole.
 */
export function findTotals(batch: Batch, place: ListPlace, statedOnPage: number | undefined): TotalPlaces {
  const counts = factsOf(batch, place).filter(([, value]) => /^\d+$/.test(value));
  const named = counts.filter(([path, value]) => isTotalName(nameAt(path)) && Number(value) > batch.rows.length);
  const confirmed = counts.filter(([, value]) => Number(value) === statedOnPage && statedOnPage > batch.rows.length);
  const both = named.filter((fact) => confirmed.includes(fact));
  const nearest = named.filter(([path]) => named.every(([other]) => other.length >= path.length));
  const chosen = [both, confirmed.length === 1 ? confirmed : [], nearest].find((facts) => facts.length > 0) ?? [];
  // Where the page confirms none of several different numbers, the largest cannot make a partial table look whole.
  const largest = Math.max(...chosen.map(([, value]) => Number(value)));
  const isFiltered = (path: Path): boolean => /filtered|display|match/i.test(nameAt(path));
  const records = chosen.filter(([path, value]) => Number(value) === largest || isFiltered(path)).map(([path]) => path);
  const pages = counts.find(([path, value]) => isPageCountName(nameAt(path)) && Number(value) > 1)?.[0] ?? null;
  return { records, pages };
}

function countAt(envelope: Payload, path: Path): number | undefined {
  const value = at(envelope, path);
  return typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : undefined;
}

/** Of totals that agreed at first, the smallest is the one that follows the query: the others count the whole table. */
export function readTotal(batch: Batch, { records }: TotalPlaces): StatedTotal | undefined {
  const envelope = envelopeOf(batch);
  const stated = records.map((path) => ({ path, count: countAt(envelope, path) ?? -1 }));
  const [total] = stated
    .filter(({ count }) => count >= batch.rows.length)
    .sort((left, right) => left.count - right.count);
  if (!total) return undefined;
  const beside = (key: string): Payload | undefined => at(envelope, [...total.path.slice(0, -1), key]);
  if (beside('relation') === 'gte') return { count: total.count, precision: 'over' };
  const isRough = beside('exhaustiveNbHits') === false || beside('numFoundExact') === false;
  const mayBeLimit = COUNTING_LIMITS.has(total.count) && /hits/i.test(total.path.join()) && beside('relation') !== 'eq';
  return { count: total.count, precision: isRough || mayBeLimit ? 'about' : 'exact' };
}

export function readPageCount(batch: Batch, { pages }: TotalPlaces): number | undefined {
  return pages ? countAt(envelopeOf(batch), pages) : undefined;
}

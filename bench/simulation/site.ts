import { type Field, type Query, queryKey } from '../../src/core/query.ts';
import { type Random, seededRandom } from '../../src/core/random.ts';
import type { Row } from '../../src/core/row.ts';
import type { Answer, Cursor, SourceOutline, Statement } from '../../src/core/source.ts';
import type { Design } from './design.ts';
import { fieldsOf, ORDERS } from './form.ts';
import { matchesOf } from './matching.ts';
import { type Item, itemsOf } from './records.ts';

/** The share of pages that a fault strikes. It strikes each page once. */
const FAULT_RATE = 0.03;
/** The records that tie, where ties fall differently on each request. */
const TIE_SIZE = 3;

/** A page as a simulated site gives it: an answer whose records are told apart already. */
export interface Page extends Omit<Answer, 'sightings'> {
  records: { id: number; row: Row }[];
}

/** What the planner is run against. */
export interface Site {
  outline: SourceOutline;
  read(query: Query, cursor: Cursor | null): Page;
  fields?(partial: Query): Field[];
}

export interface SimulatedSite extends Site {
  design: Design;
  items: Item[];
  /** The records in each order that the form offers. */
  orders: Item[][];
}

function ordersOf(design: Design, items: Item[]): Item[][] {
  const byName = (left: Item, right: Item): number => (left.name.toLowerCase() < right.name.toLowerCase() ? -1 : 1);
  const byDay = (left: Item, right: Item): number => (left.day ?? -1e6) - (right.day ?? -1e6);
  const comparisons = {
    id: () => 0,
    relevance: (left: Item, right: Item) => left.words.length - right.words.length,
    newest: (left: Item, right: Item) => byDay(right, left),
    name: byName,
    rank: (left: Item, right: Item) => right.words.length - left.words.length,
  };
  const first = items.toSorted(comparisons[design.order]);
  return design.sorting ? [first, items.toSorted(byDay), items.toSorted(byName).reverse()] : [first];
}

function byRelevance(matches: Item[], query: Query): Item[] {
  const wanted = new Set(String(query.q ?? '').match(/[a-z]+/g));
  const scored = matches.map((item) => ({ item, score: item.words.filter((word) => wanted.has(word)).length }));
  return scored.sort((left, right) => right.score - left.score).map(({ item }) => item);
}

function statementOf({ totals, cap, capKind }: Design, matches: number): Statement {
  const count = capKind === 'silent' ? Math.min(matches, cap) : matches;
  // A site that counts only what it shows can be caught out only by the roundness of the count.
  if (totals === 'exact' && (capKind !== 'silent' || cap % 10 === 0)) return { total: { count, precision: 'exact' } };
  const notice = capKind === 'stated' && matches > cap ? { cap: { shown: cap } } : {};
  if (totals !== 'rough') return notice;
  const error = 0.85 + ((count * 7919) % 31) / 100;
  return { ...notice, total: { count: Number((count * error).toPrecision(2)), precision: 'about' } };
}

/** One page of a list whose ties are broken afresh on each request. */
function withUnstableTies(random: Random, list: Item[], start: number, end: number): Item[] {
  const first = start - (start % TIE_SIZE);
  const around = list.slice(first, end + TIE_SIZE - 1 - ((end - 1) % TIE_SIZE));
  const keyed = around.map((item, index) => ({ item, key: Math.floor(index / TIE_SIZE) + random() }));
  return keyed
    .sort((left, right) => left.key - right.key)
    .slice(start - first, end - first)
    .map(({ item }) => item);
}

export function createSite(design: Design, items = itemsOf(design)): SimulatedSite {
  const { pageSize, cap, capKind, fault } = design;
  const random = seededRandom(design.seed + 2_000_000);
  const orders = ordersOf(design, items);
  const struck = new Set<string>();
  let latest: { key: string; matches: Item[] | null } = { key: '', matches: null };

  function isStruck(place: string): boolean {
    if (random() >= FAULT_RATE || struck.has(place)) return false;
    struck.add(place);
    return true;
  }

  function read(query: Query, cursor: Cursor | null): Page {
    const key = queryKey(query);
    const order = Math.max(0, ORDERS.indexOf(query.view as 'default'));
    if (key !== latest.key) {
      const all = matchesOf(design, orders[order] ?? [], query);
      latest = { key, matches: all && design.order === 'relevance' ? byRelevance(all, query) : all };
    }
    const { matches } = latest;
    const page = cursor?.page ?? 1;
    const nothing = { records: [], next: null };
    const isFaulty = fault !== null && isStruck(`${key} ${page}`);
    if (isFaulty && fault === 'lost pages') return { ...nothing, kind: 'lost', message: 'The connection was reset.' };
    if (!matches) return { ...nothing, kind: 'invalid', message: 'Check your search.' };
    if (matches.length > cap && capKind === 'refusal') return { ...nothing, kind: 'too-many' };
    if (matches.length > cap && capKind === 'mute') return { ...nothing, kind: 'empty' };

    const shown = Math.min(matches.length, cap);
    const [start, end] = [(page - 1) * pageSize, Math.min(page * pageSize, shown)];
    if (start >= end || (isFaulty && fault === 'empty pages' && page > 1)) return { ...nothing, kind: 'empty' };
    const records =
      fault === 'unstable ties' && order === 0
        ? withUnstableTies(random, matches, start, end)
        : matches.slice(start, end);
    const goesOn = end < shown && !(isFaulty && fault === 'false ends' && page > 1);
    return {
      kind: 'results',
      records,
      next: goesOn ? { page: page + 1 } : null,
      ...statementOf(design, matches.length),
    };
  }

  return {
    design,
    items,
    orders,
    outline: { fields: fieldsOf(design), text: 'Search the register. Last updated in 2024.' },
    read,
  };
}

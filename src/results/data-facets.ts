import type { Choice } from '../core/query.ts';
import { sumOf } from '../core/statistics.ts';
import type { JsonList } from '../extract/json/list.ts';
import { at, isContainer, type Path, type Payload, startsWith } from '../extract/json/payload.ts';

const MAX_DEPTH = 7;
/** An answer holds a few searches, or a few dozen facets. A longer list holds rows. */
const MAX_LISTED = 40;
/** Keys that say that something is a facet, and not which. */
const WRAPPER = /^(?:\d+|buckets|counts|values|items|options|terms|data|constraints|nodes|edges)$/i;

/** The values of one attribute, each with the number of records that have it. */
export type Counts = [value: string, count: number][];

const isCount = (value: Payload | undefined): value is string => typeof value === 'string' && /^\d+$/.test(value);

function countOfItem(item: Payload): Counts[number] | null {
  if (!isContainer(item)) return null;
  const texts = Object.entries(item).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  const numbers = texts.filter(([, text]) => isCount(text));
  const count = numbers.find(([key]) => /count|total|hits|num|^n$/i.test(key)) ?? numbers.at(-1);
  const others = texts.filter((entry) => entry !== count);
  const value = others.find(([key]) => /^(?:value|val|key|id|code|slug)$/i.test(key)) ?? others[0];
  return count && value ? [value[1], Number(count[1])] : null;
}

/** Reads `{a: 2, b: 1}`, `["a", 2, "b", 1]`, `[["a", 2]]` and `[{value: "a", count: 2}]`. Null for anything else. */
function countsIn(part: Payload | undefined): Counts | null {
  if (!isContainer(part)) return null;
  const isFlat = Array.isArray(part) && part.every((item) => !isContainer(item));
  const pairs: Payload[] = isFlat
    ? part.flatMap((item, index) => (index % 2 ? [] : [{ value: item, count: part[index + 1] ?? null }]))
    : Array.isArray(part)
      ? part
      : Object.entries(part).map(([value, count]) => ({ value, count }));
  const counts = pairs.map(countOfItem);
  return counts.every((count) => count !== null) ? counts.filter(([value, count]) => value !== '' && count > 0) : null;
}

export function choicesOf(counts: Counts): Choice[] {
  return counts.map(([value, count]) => ({ setting: value, label: value, neutral: false, count }));
}

/** A facet in an endpoint's answer. */
export interface DataFacet {
  /** The attribute that it counts, as far as the answer names it. */
  name: string;
  path: Path;
  counts: Counts;
}

function nameAt(payload: Payload, path: Path): string {
  const holder = /^\d+$/.test(path.at(-2) ?? '') ? at(payload, path.slice(0, -1)) : null;
  const named = Object.values(isContainer(holder) ? holder : {}).find((value) => typeof value === 'string');
  return named ?? path.findLast((key) => !WRAPPER.test(key)) ?? 'facet';
}

/** The parts of an answer, outside its rows, that count records by value. Those that add up to `total` come first. */
export function findFacets(payload: Payload, list: JsonList, total: number): DataFacet[] {
  const walk = (part: Payload, path: Path): DataFacet[] => {
    if (!isContainer(part) || path.length > MAX_DEPTH || startsWith(path, list.path)) return [];
    const counts = startsWith(list.path, path) ? null : countsIn(part);
    if (counts && counts.length > 1 && counts.every(([, count]) => count <= total))
      return [{ name: nameAt(payload, path), path, counts }];
    const inner = Object.entries(part);
    return inner.length > MAX_LISTED ? [] : inner.flatMap(([key, child]) => walk(child, [...path, key]));
  };
  const missOf = ({ counts }: DataFacet): number => Math.abs(total - sumOf(counts, ([, count]) => count));
  return walk(payload, []).sort(
    (left, right) => missOf(left) - missOf(right) || right.counts.length - left.counts.length,
  );
}

/** The counts of a facet in another answer. Null where it lacks them, or has another facet in their place. */
export function readFacet(payload: Payload, { name, path }: Omit<DataFacet, 'counts'>): Counts | null {
  return nameAt(payload, path) === name ? countsIn(at(payload, path)) : null;
}

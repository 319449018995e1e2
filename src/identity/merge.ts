import { own } from '../core/collections.ts';
import { type Row, textsOf, type Value } from '../core/row.ts';
import type { Identifiable } from './rule.ts';

const ELLIPSIS = /\s*(?:\.{3}|…)\s*/;
/** Two excerpts that share this many characters end to end come from the same place in a text. */
const LEAST_OVERLAP = 12;
/** Excerpts stop being gathered at this length, or a long document would be rebuilt in one cell. */
const LONGEST_EXCERPT = 2000;

function fragmentsOf(text: string): string[] {
  return text.split(ELLIPSIS).filter(Boolean);
}

function joinedEndToEnd(first: string, second: string): string | null {
  if (second.length < LEAST_OVERLAP) return null;
  const opening = second.slice(0, LEAST_OVERLAP);
  for (let at = first.indexOf(opening); at !== -1; at = first.indexOf(opening, at + 1)) {
    if (second.startsWith(first.slice(at))) return first.slice(0, at) + second;
  }
  return null;
}

function joined(one: string, other: string): string | null {
  if (one.includes(other)) return one;
  if (other.includes(one)) return other;
  return joinedEndToEnd(one, other) ?? joinedEndToEnd(other, one);
}

/** Whether two texts look like different cuts of one longer text. */
export function areExcerpts(one: string, other: string): boolean {
  if (ELLIPSIS.test(one) || ELLIPSIS.test(other)) return true;
  return Math.min(one.length, other.length) >= LEAST_OVERLAP && joined(one, other) !== null;
}

/** Whether one text is the other with parts left out, as its ellipses say. */
export function isAbridged(short: string, whole: string): boolean {
  const fragments = fragmentsOf(short);
  const isTelling = ELLIPSIS.test(short) && fragments.join('').length >= LEAST_OVERLAP;
  return isTelling && fragments.every((fragment) => whole.includes(fragment));
}

/** Whether two rows have the same words in the same order, and differ only in where those are cut into columns. */
export function areRecut(one: Row, other: Row, ignored: string[] = []): boolean {
  const textIn = (row: Row, column: string): string => textsOf(own(row, column)).join(' ');
  const differing = Object.keys({ ...one, ...other }).filter(
    (column) => !ignored.includes(column) && textIn(one, column) !== textIn(other, column),
  );
  if (differing.length < 2) return false;
  const wordsIn = (row: Row): string =>
    Object.keys(row)
      .flatMap((column) => (differing.includes(column) ? textIn(row, column).split(/[,;|·]?(?:\s+|$)/) : []))
      .filter(Boolean)
      .join(' ');
  return wordsIn(one) === wordsIn(other);
}

function mergeExcerpts(known: string, seen: string): string {
  let fragments = fragmentsOf(known);
  for (const fragment of fragmentsOf(seen)) {
    let grown = fragment;
    const place = fragments.findIndex((other) => joined(other, fragment) !== null);
    fragments = fragments.filter((other) => {
      const whole = joined(other, grown);
      grown = whole ?? grown;
      return whole === null;
    });
    fragments.splice(place === -1 ? fragments.length : place, 0, grown);
  }
  const merged = fragments.join(' … ');
  // Where one sighting already says it all, its own spelling stays.
  return [known, seen].find((text) => fragmentsOf(text).join(' … ') === merged) ?? merged;
}

function mergeValues(known: Value | undefined, seen: Value): Value {
  if (known === undefined || known === null) return seen;
  if (typeof known !== 'string' || typeof seen !== 'string' || known === seen) return known;
  return known.length < LONGEST_EXCERPT && areExcerpts(known, seen) ? mergeExcerpts(known, seen) : known;
}

/** A record with what a further sighting adds: values that it lacked, and more of a text that is shown in excerpts. */
export function mergeCandidates(known: Identifiable, seen: Identifiable): Identifiable {
  // The list's spelling wins over that of the record's own page, so that a column reads one way.
  const [first, second] = known.detail && !seen.detail ? [seen, known] : [known, seen];
  const values: Row = { ...first.values };
  // Two ways to cut one text do not add up.
  const added = areRecut(first.values, second.values) ? {} : second.values;
  for (const [column, value] of Object.entries(added)) {
    values[column] = column === 'url' ? (values.url ?? value) : mergeValues(values[column], value);
  }
  return { values, detail: known.detail && seen.detail };
}

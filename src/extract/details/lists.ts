import { closest, type Element, parentElement } from '../../html/tree.ts';
import { type LabelledValue, isWithin } from './entries.ts';
import { pathOf } from './lines.ts';

/** Each comparison of two items reads the whole page, and a few of them tell. */
const PAIRS_COMPARED = 6;

/** What an entry is a value of, on any page of the template. */
export function keyOf({ section, label, path }: LabelledValue): string {
  return JSON.stringify(label === null ? [section, null, path] : [section, label]);
}

const listKey = (entry: LabelledValue, item: Element): string => JSON.stringify([entry.section, pathOf(item)]);

/** Whether two elements hold mostly the same several things, as two items do and two parts of a page do not. */
function holdAlike(entries: LabelledValue[], item: Element, sibling: Element): boolean {
  const keysIn = (outer: Element): Set<string> =>
    new Set(entries.filter(({ element }) => isWithin(element, outer)).map(keyOf));
  const [own, theirs] = [keysIn(item), keysIn(sibling)];
  const shared = [...own].filter((key) => theirs.has(key)).length;
  return shared > 1 && 2 * shared > Math.max(own.size, theirs.size);
}

/** The kinds of element that are items of a list on this page: siblings that each hold a value of the same thing. */
export function findItemKinds(entries: LabelledValue[]): string[] {
  const latest = new Map<string, LabelledValue>();
  const tries = new Map<string, number>();
  const kinds = new Set<string>();
  for (const entry of entries) {
    const earlier = latest.get(keyOf(entry));
    latest.set(keyOf(entry), entry);
    if (!earlier || entry.inGrid) continue;
    const shared = closest(entry.element, (element) => isWithin(earlier.element, element));
    const [item, sibling] = [entry, earlier].map(({ element }) =>
      closest(element, (outer) => parentElement(outer) === shared),
    );
    if (!item || !sibling || pathOf(item) !== pathOf(sibling)) continue;
    const kind = listKey(entry, item);
    const tried = tries.get(kind) ?? 0;
    if (kinds.has(kind) || tried >= PAIRS_COMPARED) continue;
    tries.set(kind, tried + 1);
    // Bare paragraphs are prose, and the bare items after a label are that label's several values.
    const isListed = /^(?:li|tr)$/.test(item.tagName) && entry.label === null && entry.section !== null;
    if (isListed || holdAlike(entries, item, sibling)) kinds.add(kind);
  }
  return [...kinds];
}

/** The list that an entry belongs to and its item there, or null for a value of the record itself. */
export function itemOf(entry: LabelledValue, itemKinds: ReadonlySet<string>): { list: string; item: Element } | null {
  let item = entry.inGrid ? closest(entry.element, ({ tagName }) => tagName === 'tr') : null;
  // Of lists within lists, the outer one makes the rows.
  for (let outer: Element | null = entry.element; outer && !entry.inGrid; outer = parentElement(outer)) {
    if (itemKinds.has(listKey(entry, outer))) item = outer;
  }
  return item && { list: listKey(entry, entry.inGrid ? (parentElement(item) ?? item) : item), item };
}

import { countsOf, remember } from '../../core/collections.ts';
import { attribute } from '../../html/tree.ts';
import { type Box, perBox } from '../../html/view.ts';
import type { Span } from './spans.ts';

/** Attributes that say what an element is, as opposed to how it looks or where it leads. */
const NAMING_ATTRIBUTES = new Set(
  'itemprop property name rel role headers data-test data-testid data-test-id data-field data-label data-qa'.split(' '),
);

/** The innermost element around two others. */
export function commonBox(one: Box, other: Box): Box {
  let left = one;
  let right = other;
  while (left !== right) {
    if (left.depth >= right.depth && left.parent) left = left.parent;
    else if (right.parent) right = right.parent;
    else break;
  }
  return left;
}

/** An element and those around it, innermost first. */
export function lineage(box: Box, limit = Infinity): Box[] {
  const boxes: Box[] = [];
  for (let current: Box | null = box; current && boxes.length < limit; current = current.parent) boxes.push(current);
  return boxes;
}

/** The elements that hold a span and nothing else, innermost first; or failing that, the one that it is part of. */
export function ownBoxes({ box, outer }: Span): Box[] {
  return outer && outer !== box ? lineage(box, box.depth - outer.depth + 1) : [box];
}

/** The pages of a site have few paths, so what is worked out for each is kept. This many bound the memory. */
const MAX_PATHS = 5000;
const steps = new Map<string, Map<string, string>>();

/** A path one tag longer. It is the same string each time, which makes it quick to look up. */
function extended(path: string, tag: string): string {
  if (steps.size > MAX_PATHS) steps.clear();
  const next = remember(steps, path, () => new Map<string, string>());
  return remember(next, tag, () => `${path}>${tag}`);
}

/** The tags from the root down. An inline tag inside its like counts once, since unclosed ones pile up. */
export const routeOf: (box: Box) => string = perBox((box) => {
  const { parent, tag } = box;
  if (!parent || tag === 'body') return tag;
  return parent.tag === tag && box.block !== box ? routeOf(parent) : extended(routeOf(parent), tag);
});

/** The blocks from the root down. */
export const blockPathOf: (box: Box) => string = perBox(({ block: { parent, tag } }) =>
  parent && tag !== 'body' ? extended(blockPathOf(parent), tag) : tag,
);

type Rank = [fromStart: number, fromEnd: number];

const childRanks = perBox(({ children }): Rank[] => {
  const counts = countsOf(children.map(({ tag }) => tag));
  const seen = new Map<string, number>();
  return children.map(({ tag }) => {
    const before = seen.get(tag) ?? 0;
    seen.set(tag, before + 1);
    return [before + 1, (counts.get(tag) ?? 1) - before];
  });
});

/** An element's place among its siblings of the same tag, from 1 at either end. */
export function rankOf({ parent, index }: Box): Rank {
  return (parent && childRanks(parent)[index]) ?? [1, 1];
}

/** Numbers in a class or id tend to be the record's own. */
function withoutNumbers(name: string): string {
  return /\d/.test(name) ? name.replace(/(?<![a-z])\d+|\d{2,}/gi, '#') : name;
}

const classLists = new Map<string, string[]>();

function classesIn(value: string): string[] {
  if (classLists.size > MAX_PATHS) classLists.clear();
  // The key is a copy, since a piece of the source could keep the whole page in memory.
  let names = classLists.get(value);
  if (!names) {
    const own = structuredClone(value);
    names = (own.match(/\S+/g) ?? []).map((word) => `.${withoutNumbers(word)}`);
    classLists.set(own, names);
  }
  return names;
}

/** What an element is called, in the manner of CSS: `.price`, `#main`, `[itemprop=name]`. */
export const selectorsOf = perBox((box) => {
  const names: string[] = [];
  for (const { name, value } of box.element.attrs) {
    if (name === 'class') names.push(...classesIn(value));
    else if (name === 'id') names.push(`#${withoutNumbers(value)}`);
    else if (NAMING_ATTRIBUTES.has(name)) names.push(`[${name}=${withoutNumbers(value)}]`);
  }
  return names;
});

/** The address of the link that an element is, or is in. */
export function linkAround(box: Box): string | null {
  for (let current: Box | null = box; current; current = current.parent) {
    if (current.tag === 'a') return attribute(current.element, 'href');
  }
  return null;
}

/** The address of the first link in an element. */
export function linkIn(box: Box): string | undefined {
  const href = box.tag === 'a' ? attribute(box.element, 'href') : null;
  if (href !== null) return href;
  for (const child of box.children) {
    const link = linkIn(child);
    if (link !== undefined) return link;
  }
  return undefined;
}

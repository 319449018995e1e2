import { groupBy } from '../../core/collections.ts';
import { type Element, parentElement } from '../../html/tree.ts';
import { joinText, leavesIn, linesOf, type Part, type Siblings, TEXT } from '../outline/part.ts';
import { reworded } from '../values/annotations.ts';
import type { Cutter } from './fields.ts';
import { seenAmong } from './markup.ts';
import { isHighlighter } from './segments.ts';

const LONGEST_BADGE = 24;
/** An alignment remembers this many kinds of badge. */
const MOST_KINDS = 20;
/** One letter, a Roman numeral or an ordinal's ending is a part of the number before it. */
const WORD = /\p{L}{2}|\p{Ideographic}/u;
const NUMBERING = /^\(?[ivx]+\)?$|^\p{Ll}{1,3}$/u;
const BRACKETED = /^[(（[【].*[)）\]】]$/;
const BADGE_CLASS = /(?:^|[-_])(?:badge|pill|chip|new)(?:$|[-_])/i;
const KEY = /^\S*\d{3}\S*$/;
/** Two characters that may follow each other within a word. */
const WITHIN_WORD = /^(?:\p{L}\p{Ll}|\p{Lu}{2}|\p{Lo}{2}|\d\d|[-/.].|.[-/.])$/u;

/** A short text in markup of its own, at one end of a cell's value which it touches, or from which its class or a figure sets it off. */
interface Appendage {
  leaf: Part;
  element: Element;
  record: Siblings;
  /** Its column, its end of the value and its markup. */
  kind: string;
  /** The shape of the value without it. */
  shape: string;
  /** Its brackets or its class say that it is no part of the value. */
  isDeclared: boolean;
}

/** A text with its words and numbers made alike, after its column: "HB-410" in the first is "0 a-9". */
function shapeOf(column: number, leaves: Part[]): string {
  return `${column} ${joinText(leaves)
    .replace(/\d+/g, '9')
    .replace(/\p{L}[\p{L}\p{M} ]*/gu, 'a')}`;
}

function inlineAround({ parent }: Part): Part | null {
  return parent && !parent.block && parent.tag !== 'a' ? parent : null;
}

function markupOf(leaf: Part): string {
  const inline = inlineAround(leaf);
  return `${inline?.tag ?? ''}${inline?.classes.map((name) => `.${name}`).join('') ?? ''}${leaf.look}`;
}

function appendagesOf({ isEcho }: Cutter, record: Siblings, column: number, leaves: Part[]): Appendage[] {
  return [0, leaves.length - 1].flatMap((at) => {
    const [leaf, beside] = [leaves[at], leaves[at === 0 ? 1 : at - 1]];
    const element = leaf?.node && parentElement(leaf.node);
    if (!leaf || !beside || !element) return [];
    const [left, right] = at === 0 ? [leaf, beside] : [beside, leaf];
    const [{ text, link }, markup, inline] = [leaf, markupOf(leaf), inlineAround(leaf)];
    if (text.length > LONGEST_BADGE || !WORD.test(text) || (link && link !== beside.link)) return [];
    if (markup.length <= markupOf(beside).length || isEcho(text) || (inline && isHighlighter(inline, false))) return [];
    const isNamed = (some: Part): boolean =>
      inlineAround(some)?.classes.some((name) => BADGE_CLASS.test(name)) ?? false;
    // Badges side by side are a list of tags.
    if (isNamed(beside)) return [];
    // After a space, words in other type may go on with a name or give a unit, but do not go on with a key.
    const goesOn = right.spaced
      ? at === 0 || /\d/.test(text) || !KEY.test(joinText(leaves.slice(0, -1)))
      : WITHIN_WORD.test(left.text.slice(-1) + right.text[0]);
    if (!isNamed(leaf) && (NUMBERING.test(text) || goesOn)) return [];
    const isDeclared = isNamed(leaf) || (inline !== null && !right.spaced && BRACKETED.test(text));
    const kind = `${column} ${at === 0 ? 'start' : 'end'} ${markup}`;
    return { leaf, element, record, kind, shape: shapeOf(column, leaves.toSpliced(at, 1)), isDeclared };
  });
}

/**
 * Makes notes of the badges beside the values in a table's cells, and gives all the kinds now known. A value is whole
 * without its badge: other rows have one of that shape and no badge. A unit, which every value has, is thus none.
 */
export function setBadgesAside(cutter: Cutter, runs: Siblings[], known: string[]): string[] {
  const { outline, annotations } = cutter;
  const cells = runs.flatMap((record) => {
    const row = record[0].tag === 'tbody' ? record[0].children[0] : record[0];
    return row?.children.map((cell, column) => ({ record, cell, column })) ?? [];
  });
  const firstLineOf = (record: Siblings, cell: Part): Part[] => {
    const leaves = reworded(annotations, leavesIn(outline, linesOf(cell)[0] ?? cell));
    return seenAmong(leaves, record).filter(({ tag }) => tag === TEXT);
  };
  const found = cells.flatMap(({ record, cell, column }) =>
    cell.to - cell.from > 1 ? appendagesOf(cutter, record, column, firstLineOf(record, cell)) : [],
  );
  if (found.length === 0) return known;
  const lines = cells.map(({ record, cell, column }) => ({ column, leaves: firstLineOf(record, cell) }));
  const bare = new Set(
    lines.filter(({ leaves }) => leaves.length === 1).map(({ column, leaves }) => shapeOf(column, leaves)),
  );
  const kinds = new Set(known);
  for (const [kind, own] of groupBy(found, (appendage) => appendage.kind)) {
    if (own.some(({ shape, isDeclared }) => isDeclared || bare.has(shape))) kinds.add(kind);
  }
  for (const { leaf, element, record, kind } of found) {
    if (!kinds.has(kind)) continue;
    const text = BRACKETED.test(leaf.text) ? leaf.text.slice(1, -1) : leaf.text;
    annotations.rewritten.set(outline.leaves[leaf.from] ?? leaf, '');
    annotations.asides.set(record[0], [...(annotations.asides.get(record[0]) ?? []), { role: 'note', text, element }]);
  }
  return [...kinds].slice(0, MOST_KINDS);
}

import { isHiddenByClass } from '../../html/text.ts';
import { type Element, type Extent, isElement, type TextNode } from '../../html/tree.ts';
import { hashText } from './hash.ts';

/** The tag of a part that is a piece of text. */
export const TEXT = '#text';
/** The tag of a part that gathers the inline content between two line breaks or blocks. */
export const LINE = '#line';

/** What sets a part off from the sibling before it, weakest first. */
export const Spacing = { none: 0, lineBreak: 1, blank: 2, rule: 3 } as const;
export type Spacing = (typeof Spacing)[keyof typeof Spacing];

/**
 * Something that a page shows. The tree of parts differs from the page's tree in ways that make records regular:
 * hidden and empty elements are gone, formatting tags are a property of the text, and lines are parts.
 */
export interface Part {
  tag: string;
  /** Null for a line, for the root, and for the rows and cells of a table that was laid out anew. */
  node: Element | TextNode | null;
  /** Its class names, without their digits, which mostly number rows. */
  classes: readonly string[];
  parent: Part | null;
  children: Part[];
  block: boolean;
  /** It is out of sight until a click or a script opens it, as a tab or the body of an accordion is. */
  folded: boolean;
  gap: Spacing;
  /** The leaves below it are those of the outline from `from` up to, but without, `to`. */
  from: number;
  to: number;
  /** A hash of the tags from the root down to it. */
  path: number;
  /** For a leaf: its text or, in a control, its value. */
  text: string;
  /** For a leaf: whether white space or a block's edge comes before it. */
  spaced: boolean;
  /** For a leaf: the formatting tags around it within its block, such as ` font-1 b`. */
  look: string;
  /** For a leaf: the link or button around it. */
  link: Element | null;
  /** Set where a part is not just its node: a line of preformatted text, or text that comments interrupt. */
  extent: Extent | null;
  /** Its own marks, kept by `ownMarks` once it has worked them out. */
  marks: number[] | null;
}

/** A page as parts. Its leaves are texts, images and controls, in reading order. */
export interface Outline {
  root: Part;
  leaves: Part[];
  /** For each leaf, and for the end, the length of all the text before it. */
  textBefore: number[];
}

/** The siblings that make up one record: one element, or a run of them. Never empty. */
export type Siblings = [Part, ...Part[]];

/** A stretch of an outline's leaves. */
export interface LeafRange {
  from: number;
  to: number;
}

export const NO_CLASSES: readonly string[] = [];

function pathOf(tag: string, parent: Part | null): number {
  return tag === LINE && parent ? parent.path : hashText(tag, parent?.path);
}

export function createPart(tag: string, node: Part['node'], parent: Part | null, at: number): Part {
  return {
    tag,
    node,
    classes: NO_CLASSES,
    parent,
    children: [],
    block: false,
    folded: false,
    gap: Spacing.none,
    from: at,
    to: at,
    path: pathOf(tag, parent),
    text: '',
    spaced: false,
    look: '',
    link: null,
    extent: null,
    marks: null,
  };
}

/** A block that the page does not have. It gets its place from `renumber`, as a copy does. */
export function blockOf(tag: string, children: Part[]): Part {
  return { ...createPart(tag, null, null, 0), block: true, children };
}

export function copyOf(part: Part): Part {
  return { ...part, children: part.children.map(copyOf) };
}

const LEAF_TAGS = new Set([TEXT, 'img', 'input', 'select', 'textarea']);

/** Brings an outline's leaves, and the places of its parts, into line with parts that have been moved. */
export function renumber(outline: Outline): void {
  const leaves: Part[] = [];
  const textBefore = [0];
  const visit = (part: Part, parent: Part | null): void => {
    part.parent = parent;
    part.path = pathOf(part.tag, parent);
    part.from = leaves.length;
    if (LEAF_TAGS.has(part.tag)) textBefore.push((textBefore[leaves.push(part) - 1] ?? 0) + part.text.length);
    for (const child of part.children) visit(child, part);
    part.to = leaves.length;
  };
  visit(outline.root, null);
  Object.assign(outline, { leaves, textBefore });
}

export function rangeOf(run: Siblings): LeafRange {
  return { from: run[0].from, to: (run.at(-1) ?? run[0]).to };
}

export function leavesIn(outline: Outline, { from, to }: LeafRange): Part[] {
  return outline.leaves.slice(from, to);
}

export function textLength({ textBefore }: Outline, { from, to }: LeafRange): number {
  return (textBefore[to] ?? 0) - (textBefore[from] ?? 0);
}

/** The text of some leaves, spaced as the page spaces it. */
export function joinText(leaves: readonly Part[]): string {
  let text = '';
  let spaced = false;
  for (const leaf of leaves) {
    spaced ||= leaf.spaced;
    if (!leaf.text) continue;
    text += spaced && text ? ` ${leaf.text}` : leaf.text;
    spaced = false;
  }
  return text;
}

export function textIn(outline: Outline, span: LeafRange): string {
  return joinText(leavesIn(outline, span));
}

/** An attribute of the part's element. */
export function attributeOf({ node }: Part, name: string): string | null {
  if (!node || !('attrs' in node)) return null;
  for (const candidate of node.attrs) if (candidate.name === name) return candidate.value;
  return null;
}

/** Whether a class hides a part, and nothing on the page opens it. */
export function hasHidingClass({ node, classes, folded }: Part): boolean {
  return classes.length > 0 && !folded && node !== null && isElement(node) && isHiddenByClass(node);
}

/** Whether a style sheet is likely to keep a part out of sight for good. */
export function seemsClosed(part: Part): boolean {
  return hasHidingClass(part) || (!part.folded && attributeOf(part, 'aria-hidden') === 'true');
}

export function isHeading({ tag }: Part): boolean {
  return tag.length === 2 && tag >= 'h1' && tag <= 'h6';
}

export function isCell({ tag }: Part): boolean {
  return tag === 'td' || tag === 'th';
}

function isColumnHeader(part: Part): boolean {
  return attributeOf(part, 'role') === 'columnheader';
}

/** Whether a part is a row that heads its columns, as far as tags and roles tell. */
export function isHeaderRow(part: Part): boolean {
  if (part.tag !== 'tr') return part.children.length > 1 && part.children.every(isColumnHeader);
  if (part.parent?.tag === 'thead') return true;
  const headers = part.children.filter((cell) => cell.tag === 'th').length;
  // A row's own heading, beside cells that happen to be empty.
  if (headers === 1 && part.children[0]?.tag === 'th' && part.children.length > 1) return false;
  const filled = part.children.filter((cell) => cell.tag === 'td' && cell.to > cell.from).length;
  return headers > filled * 2;
}

/** The part's ancestors, nearest first. */
export function ancestorsOf(part: Part): Part[] {
  const ancestors: Part[] = [];
  for (let above = part.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

/** The parts within a part that are each shown as one line. */
export function linesOf(part: Part, lines: Part[] = []): Part[] {
  if (part.children[0]?.block) for (const child of part.children) linesOf(child, lines);
  else if (part.to > part.from) lines.push(part);
  return lines;
}

/** The rows of a table, in all its sections. */
export function rowsOf(table: Part): Part[] {
  return table.children.flatMap(({ children }) => children.filter(({ tag }) => tag === 'tr'));
}

export function isEmpty({ from, to }: LeafRange): boolean {
  return from === to;
}

export function isBold(leaves: Part[]): boolean {
  return (
    leaves.some(({ text }) => text) &&
    leaves.every(({ text, look }) => !/[\p{L}\p{N}]/u.test(text) || / b\b/.test(look))
  );
}

import { attribute } from '../../html/tree.ts';
import { hashText, mix } from '../outline/hash.ts';
import {
  Spacing,
  isBold,
  isHeaderRow,
  LINE,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  TEXT,
} from '../outline/part.ts';

/**
 * A hash of something that may tell the siblings that open a record from those that do not: a tag, a class, a
 * descendant, a label, a rank number, the gap before. It is the same on every page.
 */
export type Mark = number;

/** How far below a sibling its marks are sought. Deeper levels cost time and rarely tell more. */
const MARK_DEPTH = 6;
/** Frameworks pile on class names; the first few say what an element is. */
const MARKED_CLASSES = 3;
/** Longer texts are values, not labels that every record repeats. */
const LABEL_LENGTH = 16;
/** What pages without class names tell their rows and cells apart by. */
const STYLING = new Set(['align', 'valign', 'bgcolor', 'width', 'colspan', 'rowspan', 'style']);

export const RANK = /^[[(#]?(\d{1,6})(?:[.):\]]|\s|$)/;

const AFTER_BLANK = hashText('after a blank line');
const AFTER_RULE = hashText('after a rule');
const RANKED = hashText('starts with a rank');
const STARTS_WITH = hashText('starts with');
const BOLD_LINE = hashText('starts with a bold line');
const HEADER_ROW = hashText('header row');

/** Whether a mark is about what comes before a sibling, so that a list's first record may lack it. */
export function isSeparator(mark: Mark): boolean {
  return mark === AFTER_BLANK || mark === AFTER_RULE;
}

/** The start of an address up to its first number or value, which links of one kind share. */
export function linkKind(href: string): string {
  const folder = href.slice(0, href.lastIndexOf('/', 47) + 1);
  const value = folder.search(/[\d=]/);
  return value < 0 ? folder : folder.slice(0, value);
}

function workOutMarks(part: Part): Mark[] {
  if (part.tag === TEXT) {
    const marks = [hashText(part.look, part.link ? 1 : 2)];
    if (part.text.length <= LABEL_LENGTH) marks.push(hashText(part.text, 3));
    return marks;
  }
  if (isHeaderRow(part)) return [HEADER_ROW];
  const tag = hashText(part.tag);
  const marks = [tag];
  for (const name of part.classes.slice(0, MARKED_CLASSES)) marks.push(hashText(name, tag));
  if (part.tag === 'tr') marks.push(mix(tag, part.children.length));
  if (!part.node || !('attrs' in part.node)) return marks;
  let attributes = tag + 1;
  for (const { name, value } of part.node.attrs) {
    attributes = hashText(name, attributes);
    if (STYLING.has(name)) attributes = hashText(value, attributes);
  }
  marks.push(attributes);
  if (part.tag === 'a') marks.push(hashText(linkKind(attribute(part.node, 'href') ?? ''), tag + 2));
  return marks;
}

/** The marks of a part itself, whatever its depth. */
export function ownMarks(part: Part): Mark[] {
  return (part.marks ??= workOutMarks(part));
}

/** Calls `found` with each mark of a sibling, some of them more than once. */
export type Marker = (sibling: Part, found: (mark: Mark) => void) => void;

/** Gives the marks of siblings on one page. */
export function createMarker(outline: Outline): Marker {
  const visit = (part: Part, depth: number, found: (mark: Mark) => void): void => {
    const marks = ownMarks(part);
    const isInnerLine = part.tag === LINE && depth > 0;
    if (!isInnerLine) for (const mark of marks) found(mark + depth);
    if (depth === MARK_DEPTH || marks[0] === HEADER_ROW) return;
    for (const child of part.children) visit(child, isInnerLine ? depth : depth + 1, found);
  };
  return (sibling, found) => {
    visit(sibling, 0, found);
    if (sibling.gap >= Spacing.blank) found(AFTER_BLANK);
    if (sibling.gap === Spacing.rule) found(AFTER_RULE);
    const first = outline.leaves[sibling.from];
    if (!first || isHeaderRow(sibling)) return;
    if (RANK.test(first.text)) found(RANKED);
    found(hashText(first.look, hashText(first.tag, STARTS_WITH + (first.link ? 1 : 0))));
    // In running text, nothing else tells a bold title from a paragraph that starts with a bold label.
    const isTyped = (sibling.tag === 'p' || sibling.tag === LINE) && first.look !== '';
    if (isTyped && isBold(leavesIn(outline, linesOf(sibling)[0] ?? sibling))) found(BOLD_LINE);
    const colon = first.text.indexOf(':');
    if (colon > 0 && colon <= LABEL_LENGTH) found(hashText(first.text.slice(0, colon), STARTS_WITH));
  };
}

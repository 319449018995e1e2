import { appended } from '../core/collections.ts';
import { memoize } from '../core/memoize.ts';
import { documentOf } from './document.ts';
import type { Page } from './page.ts';
import { collapse, isBlock, isHidden } from './text.ts';
import { type Element, type Extent, isElement, isText, type TextNode } from './tree.ts';

/** An element, with its place among the text. */
export interface Box {
  element: Element;
  tag: string;
  parent: Box | null;
  /** The boxes and chunks in it, hidden ones too, in the order of the markup. */
  content: Content[];
  /** The boxes among its content. */
  children: Box[];
  depth: number;
  /** Its place among its parent's children, from 0. */
  index: number;
  /** The nearest block around it, or itself. */
  block: Box;
  /** Whether its own markup hides it. */
  hides: boolean;
  /** Whether it, or a box around it, hides. */
  hidden: boolean;
  /** Whether its line breaks and spaces are shown as they were typed. */
  preformatted: boolean;
  /** The chunks inside it are those from `firstChunk` up to, but without, `endChunk`. */
  firstChunk: number;
  endChunk: number;
  /** The places of its start and end tags among the view's marks. */
  open: number;
  close: number;
  /** What `perBox` has worked out about it. */
  notes: unknown[] | undefined;
}

/** Text that no shown element interrupts. */
export interface Chunk {
  /** With single spaces, and none at either end. Empty only for the white space of a preformatted box's content. */
  text: string;
  /** Whether white space or the start of a line comes before it. */
  spaced: boolean;
  /** Its extent in the view's text. */
  from: number;
  to: number;
  box: Box;
  /** More than one where comments, scripts or hidden elements part them. */
  nodes: [TextNode, ...TextNode[]];
  /** The number of its line. The edge of a block ends a line. */
  line: number;
  /** Its place among the view's marks. */
  mark: number;
}

export type Content = Box | Chunk;

/**
 * A page as a person reads it: its text, and the elements around each piece. All readers of a page start from here.
 * Nothing that could hold a value is dropped. What the markup hides has its place in the content of its parent, but comes
 * last in `text`, `chunks` and `boxes`, so that it is no part of the text around it.
 */
export interface PageView {
  page: Page;
  root: Box;
  /** With a line break between lines. */
  text: string;
  chunks: Chunk[];
  boxes: Box[];
}

/** Elements whose content is no text of the page, whether shown or not. */
const WITHOUT_TEXT = new Set(['script', 'style', 'template', 'svg', 'iframe', 'noframes', 'noembed']);

interface Walk {
  view: PageView;
  /** What parts the next chunk from the last. */
  gap: '' | ' ' | '\n';
  line: number;
  /** How many tags and chunks have been met. */
  marks: number;
  /** The outermost hidden boxes, which are laid out last. */
  deferred: Box[];
}

export function isBox(item: Content): item is Box {
  return 'element' in item;
}

/** Whether a box parts the text before it from the text after it. */
export function isBlockBox(box: Box): boolean {
  return box.block === box;
}

function addText(walk: Walk, node: TextNode, box: Box): void {
  const { view } = walk;
  const { value } = node;
  const text = collapse(value);
  if (walk.gap === '' && value[0] !== text[0]) walk.gap = ' ';
  if (!text && !box.preformatted) return;
  const gap = text && walk.gap;
  const from = view.text.length + gap.length;
  view.text += gap + text;
  if (text) walk.gap = value.at(-1) === text.at(-1) ? '' : ' ';
  const last = view.chunks.at(-1);
  const to = view.text.length;
  if (last?.mark === walk.marks - 1) {
    last.text += gap + text;
    last.to = to;
    last.nodes.push(node);
    return;
  }
  const chunk: Chunk = { text, spaced: gap !== '', from, to, box, nodes: [node], line: walk.line, mark: walk.marks };
  box.content = appended(box.content, chunk);
  if (!text) return;
  view.chunks.push(chunk);
  walk.marks++;
}

function endLine(walk: Walk): void {
  walk.gap = '\n';
  if (walk.view.chunks.at(-1)?.line === walk.line) walk.line++;
}

function createBox(element: Element, parent: Box | null): Box {
  const hides = parent !== null && isHidden(element);
  const box: Box = {
    element,
    tag: element.tagName,
    parent,
    content: [],
    children: [],
    depth: parent ? parent.depth + 1 : 0,
    index: parent?.children.length ?? 0,
    block: parent?.block as Box,
    hides,
    hidden: hides || parent?.hidden === true,
    preformatted: element.tagName === 'pre' || parent?.preformatted === true,
    firstChunk: 0,
    endChunk: 0,
    open: 0,
    close: 0,
    notes: undefined,
  };
  if (!parent || isBlock(element)) box.block = box;
  if (parent) {
    parent.children = appended(parent.children, box);
    parent.content = appended(parent.content, box);
  }
  return box;
}

function layOut(walk: Walk, box: Box): void {
  const { view } = walk;
  const { childNodes } = box.element;
  const block = isBlockBox(box);
  if (block) endLine(walk);
  view.boxes.push(box);
  box.open = walk.marks++;
  box.firstChunk = view.chunks.length;
  for (const node of childNodes) {
    if (isText(node)) addText(walk, node, box);
    else if (isElement(node) && !WITHOUT_TEXT.has(node.tagName)) {
      const child = createBox(node, box);
      if (child.hides && !box.hidden) walk.deferred.push(child);
      else layOut(walk, child);
    }
  }
  box.endChunk = view.chunks.length;
  if (childNodes.length > 0 || (block && box.tag !== 'br')) walk.marks++;
  box.close = walk.marks - 1;
  if (block) endLine(walk);
}

/** The view of a page. Built once, in one walk of its tree. */
export const viewOf = memoize((page: Page): PageView => {
  // The parser implies an `<html>` element if the source has none.
  const root = createBox(documentOf(page).childNodes.find(isElement) as Element, null);
  const view: PageView = { page, root, text: '', chunks: [], boxes: [] };
  const walk: Walk = { view, gap: '', line: 0, marks: 0, deferred: [] };
  layOut(walk, root);
  for (const box of walk.deferred) {
    layOut(walk, box);
    endLine(walk);
  }
  return view;
});

/** The text of a box, on one line. */
export function textOf({ text, chunks }: PageView, { firstChunk, endChunk }: Box): string {
  if (firstChunk === endChunk) return '';
  if (endChunk === firstChunk + 1) return chunks[firstChunk]?.text ?? '';
  return text.slice(chunks[firstChunk]?.from, chunks[endChunk - 1]?.to).replaceAll('\n', ' ');
}

/** A chunk's text with the space, if any, that parts it from the text before. */
export function spacedText({ text, spaced }: Chunk): string {
  return spaced ? ` ${text}` : text;
}

/** Where a chunk stands in the source, with the white space at its ends. */
export function extentOfChunk({ nodes }: Chunk): Extent {
  return {
    start: nodes[0].sourceCodeLocation?.startOffset ?? 0,
    end: nodes.at(-1)?.sourceCodeLocation?.endOffset ?? 0,
  };
}

/** The tags and chunks of a view in one order: `td`, `text`, `/td`. */
export const marksOf = memoize(({ boxes }: PageView): string[] => {
  const marks = Array<string>(boxes.reduce((count, { close }) => Math.max(count, close + 1), 0)).fill('text');
  for (const { tag, open, close } of boxes) {
    marks[close] = `/${tag}`;
    marks[open] = tag;
  }
  return marks;
});

let noteCount = 0;

/** A function that works out its result once for each box. Boxes are too many for `memoize`, which changes their shape. */
export function perBox<Result>(compute: (box: Box) => Result): (box: Box) => Result {
  const slot = noteCount++;
  return (box) => ((box.notes ??= [])[slot] ??= compute(box)) as Result;
}

import { remember } from '../../core/collections.ts';
import { createAttachments } from '../../core/memoize.ts';
import { documentOf } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { collapse, isBlock, isHidden } from '../../html/text.ts';
import { type Element, isElement, isText, type TextNode } from '../../html/tree.ts';
import { commonBox } from './boxes.ts';
import type { Box, Chunk, PageView, Span } from './types.ts';

/** Elements whose content is no text of the page, whether shown or not. */
const WITHOUT_TEXT = new Set(['script', 'style', 'template', 'svg', 'iframe', 'noframes', 'noembed']);

/** Most texts have only single spaces, and are quicker to test than to rewrite. */
const UNEVEN_SPACE = /[^\S ]| \s/;

interface Layouter {
  view: PageView;
  /** What parts the next chunk from the last. */
  gap: '' | ' ' | '\n';
  line: number;
  lineStart: number;
  /** By first chunk, the widest span so far that starts there. */
  widest: Span[];
  hidden: Box[];
}

function addText(state: Layouter, node: TextNode, box: Box): void {
  const { view } = state;
  const trimmed = node.value.trim();
  if (state.gap === '' && node.value[0] !== trimmed[0]) state.gap = ' ';
  if (!trimmed) return;
  const text = UNEVEN_SPACE.test(trimmed) ? collapse(trimmed) : trimmed;
  const from = view.text.length + state.gap.length;
  view.text += state.gap + text;
  state.gap = node.value.at(-1) === trimmed.at(-1) ? '' : ' ';
  const last = view.chunks.at(-1);
  if (last && last.mark === view.marks.length - 1) {
    last.to = view.text.length;
    last.nodes.push(node);
    return;
  }
  const mark = view.marks.push('text') - 1;
  view.chunks.push({ from, to: view.text.length, box, nodes: [node], line: state.line, mark, key: undefined });
  spanFor(state, view.chunks.length - 1);
}

/** The span from a chunk to the latest one. An element and its only line are one span, not two. */
function spanFor(state: Layouter, firstChunk: number): Span {
  const { view } = state;
  const endChunk = view.chunks.length;
  const known = state.widest[firstChunk];
  if (known?.endChunk === endChunk) return known;
  const first = view.chunks[firstChunk] as Chunk;
  const last = view.chunks[endChunk - 1] as Chunk;
  const span: Span = {
    view,
    text: '',
    attribute: undefined,
    box: commonBox(first.box, last.box),
    outer: null,
    firstChunk,
    endChunk,
    open: first.mark,
    close: last.mark,
    signature: undefined,
  };
  state.widest[firstChunk] = span;
  view.spans.push(span);
  return span;
}

function endLine(state: Layouter): void {
  const length = state.view.chunks.length - state.lineStart;
  state.gap = '\n';
  if (length === 0) return;
  spanFor(state, state.lineStart);
  // What follows a label on its line may have markup of its own.
  if (length > 2) spanFor(state, state.lineStart + 1);
  state.line++;
  state.lineStart = state.view.chunks.length;
}

function addBox(element: Element, parent: Box | null): Box {
  const box: Box = {
    element,
    tag: element.tagName,
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : 0,
    index: parent?.children.length ?? 0,
    block: parent?.block as Box,
    hidden: parent?.hidden ?? false,
    firstChunk: 0,
    endChunk: 0,
    open: 0,
    close: 0,
    route: undefined,
    outline: undefined,
    rank: undefined,
    names: undefined,
    settings: undefined,
    address: undefined,
    signature: undefined,
  };
  if (!parent || isBlock(element)) box.block = box;
  parent?.children.push(box);
  return box;
}

function layOut(state: Layouter, box: Box): void {
  const { view } = state;
  if (box.block === box) endLine(state);
  view.boxes.push(box);
  box.open = view.marks.push(box.tag) - 1;
  box.firstChunk = view.chunks.length;
  for (const node of box.element.childNodes) {
    if (isText(node)) addText(state, node, box);
    else if (isElement(node) && !WITHOUT_TEXT.has(node.tagName)) {
      const child = addBox(node, box);
      if (!child.hidden && isHidden(node)) state.hidden.push(child);
      else layOut(state, child);
    }
  }
  box.endChunk = view.chunks.length;
  if (box.element.childNodes.length > 0 || (box.block === box && box.tag !== 'br')) view.marks.push(`/${box.tag}`);
  box.close = view.marks.length - 1;
  if (box.endChunk > box.firstChunk) spanFor(state, box.firstChunk).outer = box;
  if (box.block === box) endLine(state);
}

function buildView(page: Page): PageView {
  const view: PageView = { page, text: '', chunks: [], boxes: [], marks: [], spans: [], notes: new Map() };
  const state: Layouter = { view, gap: '', line: 0, lineStart: 0, widest: [], hidden: [] };
  for (const root of documentOf(page).childNodes.filter(isElement)) layOut(state, addBox(root, null));
  // Hidden parts, such as closed tabs, may hold values too, but are no part of the text around them.
  for (const box of state.hidden) {
    box.hidden = true;
    layOut(state, box);
    endLine(state);
  }
  for (const span of view.spans) {
    span.text = view.text.slice(view.chunks[span.firstChunk]?.from, view.chunks[span.endChunk - 1]?.to);
  }
  return view;
}

const views = createAttachments<Page, PageView>();

/** The page laid out flat. Built once. */
export function viewOf(page: Page): PageView {
  return remember(views, page, buildView);
}

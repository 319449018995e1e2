import { remember } from '../../../core/collections.ts';
import { createAttachments } from '../../../core/memoize.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { collapse, isBlock, isHidden } from '../../../html/text.ts';
import { type Element, isElement, isText, type TextNode } from '../../../html/tree.ts';
import { commonBox } from './boxes.ts';
import type { Box, Run, Sheet, Spot } from './types.ts';

/** Elements whose content is no text of the page, whether shown or not. */
const WITHOUT_TEXT = new Set(['script', 'style', 'template', 'svg', 'iframe', 'noframes', 'noembed']);

/** Most texts have only single spaces, and are quicker to test than to rewrite. */
const UNEVEN_SPACE = /[^\S ]| \s/;

interface Layouter {
  sheet: Sheet;
  /** What parts the next run from the last. */
  gap: '' | ' ' | '\n';
  line: number;
  lineStart: number;
  /** By first run, the widest spot so far that starts there. */
  widest: Spot[];
  hidden: Box[];
}

function addText(state: Layouter, node: TextNode, box: Box): void {
  const { sheet } = state;
  const trimmed = node.value.trim();
  if (state.gap === '' && node.value[0] !== trimmed[0]) state.gap = ' ';
  if (!trimmed) return;
  const text = UNEVEN_SPACE.test(trimmed) ? collapse(trimmed) : trimmed;
  const from = sheet.text.length + state.gap.length;
  sheet.text += state.gap + text;
  state.gap = node.value.at(-1) === trimmed.at(-1) ? '' : ' ';
  const last = sheet.runs.at(-1);
  if (last && last.mark === sheet.marks.length - 1) {
    last.to = sheet.text.length;
    last.nodes.push(node);
    return;
  }
  const mark = sheet.marks.push('text') - 1;
  sheet.runs.push({ from, to: sheet.text.length, box, nodes: [node], line: state.line, mark, key: undefined });
  spotFor(state, sheet.runs.length - 1);
}

/** The spot from a run to the latest one. An element and its only line are one spot, not two. */
function spotFor(state: Layouter, firstRun: number): Spot {
  const { sheet } = state;
  const endRun = sheet.runs.length;
  const known = state.widest[firstRun];
  if (known?.endRun === endRun) return known;
  const first = sheet.runs[firstRun] as Run;
  const last = sheet.runs[endRun - 1] as Run;
  const spot: Spot = {
    sheet,
    text: '',
    attribute: undefined,
    box: commonBox(first.box, last.box),
    outer: null,
    firstRun,
    endRun,
    open: first.mark,
    close: last.mark,
    niche: undefined,
  };
  state.widest[firstRun] = spot;
  sheet.spots.push(spot);
  return spot;
}

function endLine(state: Layouter): void {
  const length = state.sheet.runs.length - state.lineStart;
  state.gap = '\n';
  if (length === 0) return;
  spotFor(state, state.lineStart);
  // What follows a label on its line may have markup of its own.
  if (length > 2) spotFor(state, state.lineStart + 1);
  state.line++;
  state.lineStart = state.sheet.runs.length;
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
    firstRun: 0,
    endRun: 0,
    open: 0,
    close: 0,
    route: undefined,
    outline: undefined,
    rank: undefined,
    names: undefined,
    settings: undefined,
    address: undefined,
    niche: undefined,
  };
  if (!parent || isBlock(element)) box.block = box;
  parent?.children.push(box);
  return box;
}

function layOut(state: Layouter, box: Box): void {
  const { sheet } = state;
  if (box.block === box) endLine(state);
  sheet.boxes.push(box);
  box.open = sheet.marks.push(box.tag) - 1;
  box.firstRun = sheet.runs.length;
  for (const node of box.element.childNodes) {
    if (isText(node)) addText(state, node, box);
    else if (isElement(node) && !WITHOUT_TEXT.has(node.tagName)) {
      const child = addBox(node, box);
      if (!child.hidden && isHidden(node)) state.hidden.push(child);
      else layOut(state, child);
    }
  }
  box.endRun = sheet.runs.length;
  if (box.element.childNodes.length > 0 || (box.block === box && box.tag !== 'br')) sheet.marks.push(`/${box.tag}`);
  box.close = sheet.marks.length - 1;
  if (box.endRun > box.firstRun) spotFor(state, box.firstRun).outer = box;
  if (box.block === box) endLine(state);
}

function buildSheet(page: Page): Sheet {
  const sheet: Sheet = { page, text: '', runs: [], boxes: [], marks: [], spots: [], notes: new Map() };
  const state: Layouter = { sheet, gap: '', line: 0, lineStart: 0, widest: [], hidden: [] };
  for (const root of documentOf(page).childNodes.filter(isElement)) layOut(state, addBox(root, null));
  // Hidden parts, such as closed tabs, may hold values too, but are no part of the text around them.
  for (const box of state.hidden) {
    box.hidden = true;
    layOut(state, box);
    endLine(state);
  }
  for (const spot of sheet.spots) {
    spot.text = sheet.text.slice(sheet.runs[spot.firstRun]?.from, sheet.runs[spot.endRun - 1]?.to);
  }
  return sheet;
}

const sheets = createAttachments<Page, Sheet>();

/** The page laid out flat. Built once. */
export function sheetOf(page: Page): Sheet {
  return remember(sheets, page, buildSheet);
}

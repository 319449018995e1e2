import { appended } from '../../core/collections.ts';
import { memoize, remembering } from '../../core/memoize.ts';
import type { Page } from '../../html/page.ts';
import { collapse } from '../../html/text.ts';
import { attribute, type Element, type TextNode } from '../../html/tree.ts';
import { type Box, type Chunk, type Content, extentOfChunk, isBlockBox, isBox, viewOf } from '../../html/view.ts';
import { inputType, isControl, shownValue } from './controls.ts';
import { dropCopies } from './copies.ts';
import { isFolded, isWithheld } from './folded.ts';
import { panelsOf } from './panels.ts';
import {
  ancestorsOf,
  createPart,
  Spacing,
  isCell,
  LINE,
  NO_CLASSES,
  type Outline,
  type Part,
  renumber,
  seemsClosed,
  TEXT,
} from './part.ts';
import { fillDittos, fillRepeats } from './repeats.ts';
import { straighten } from './tables.ts';
import { TYPED_RULE, type TypedLine, tabulateTyped } from './typed.ts';

/** Tags that only change how text looks. Old pages leave them unclosed, so they say nothing of structure. */
const FORMATTING = new Set('b big blink em font i mark nobr s small strike strong sub sup tt u wbr'.split(' '));
/** Class names that tell where a row stands or what the pointer is doing, not what the row is. */
const PASSING_CLASS = /^(?:odd|even|first|last|alt|active|selected|current|clearfix)$|^$/;
/** In preformatted text: the start of a wide space that does not follow a sentence or a label. */
const TYPED_COLUMN = /(?<=[^\s.:!?])(?= {2}|\t)/;

/** What the walk carries from one box to the next. */
interface Walk {
  page: Page;
  outline: Outline;
  tables: Part[];
  /** The lines of each preformatted block, as they were typed. The last block's are being gathered. */
  typed: { block: Part; lines: TypedLine[] }[];
}

/** What an element hands down to its content. */
interface Surroundings {
  look: string;
  link: Element | null;
}

/** A part whose children are being gathered. */
interface Opened {
  part: Part;
  /** Inline parts since the last break. */
  inline: Part[];
  /** What has come since the last child. */
  gap: Spacing;
  /** Whether it holds a block or a line break. */
  broken: boolean;
}

const classesIn = remembering((written): readonly string[] =>
  written
    .replace(/\d+/g, '')
    .split(/\s+/)
    .filter((name) => !PASSING_CLASS.test(name)),
);

function classesOf(element: Element): readonly string[] {
  const written = attribute(element, 'class');
  return written ? classesIn(written) : NO_CLASSES;
}

function addLeaf(walk: Walk, opened: Opened, node: Element | TextNode, text: string, around: Surroundings): Part {
  const { leaves, textBefore } = walk.outline;
  const leaf = createPart('tagName' in node ? node.tagName : TEXT, node, opened.part, leaves.length);
  leaf.to++;
  leaf.text = text;
  // Two links that touch, such as a title and its badge, are set apart by their style. So is a control.
  const before = leaves.at(-1);
  const touchesLink = Boolean(before?.link && around.link && before.link !== around.link);
  leaf.spaced = touchesLink || isControl(leaf.tag) || (before !== undefined && isControl(before.tag));
  leaf.look = around.look;
  leaf.link = around.link;
  leaves.push(leaf);
  textBefore.push((textBefore.at(-1) ?? 0) + text.length);
  opened.inline = appended(opened.inline, leaf);
  return leaf;
}

function addChunk(walk: Walk, opened: Opened, chunk: Chunk, around: Surroundings): void {
  const { nodes, spaced } = chunk;
  if (chunk.box.preformatted) {
    for (const node of nodes) addPreformatted(walk, opened, node, spaced || node !== nodes[0], around);
    return;
  }
  const leaf = addLeaf(walk, opened, nodes[0], chunk.text, around);
  leaf.spaced ||= spaced;
  if (nodes.length > 1) leaf.extent = extentOfChunk(chunk);
}

/** In preformatted text newlines break lines and wide spaces part columns. Lines are matched to the source's from the last one back. */
function addPreformatted(walk: Walk, opened: Opened, node: TextNode, spaced: boolean, around: Surroundings): void {
  const { startOffset = 0, endOffset = 0 } = node.sourceCodeLocation ?? {};
  const lines = node.value.split('\n');
  const written = [...walk.page.source.slice(startOffset, endOffset).matchAll(/^.*$(?<!\r)/gm)].slice(-lines.length);
  lines.forEach((line, index) => {
    if (index > 0) addBreak(walk, opened);
    const typed = walk.typed.at(-1)?.lines.at(-1);
    let at = typed?.text.length ?? 0;
    if (typed) typed.text += line;
    if (TYPED_RULE.test(line)) return widenGap(opened, Spacing.rule);
    const match = written[index];
    const start = startOffset + (match?.index ?? 0);
    const look = TYPED_RULE.test(lines[index + 1] ?? '') && index < 2 ? `${around.look} title` : around.look;
    for (const piece of line.split(TYPED_COLUMN).filter((text) => /\S/.test(text))) {
      const leaf = addLeaf(walk, opened, node, collapse(piece), { ...around, look });
      leaf.spaced ||= spaced || index > 0 || /^\s/.test(piece);
      if (match) leaf.extent = { start, end: start + match[0].length };
      if (/^(?: {2}|\t)/.test(piece)) leaf.gap = Spacing.blank;
      typed?.pieces.push({ leaf, from: at, to: at + piece.length });
      at += piece.length;
    }
  });
}

function addChild(opened: Opened, child: Part): void {
  child.gap = opened.gap;
  opened.gap = Spacing.none;
  opened.part.children = appended(opened.part.children, child);
}

function endLine(opened: Opened): void {
  opened.broken = true;
  const [first] = opened.inline;
  if (!first) return;
  const line = createPart(LINE, null, opened.part, first.from);
  line.block = true;
  line.children = opened.inline;
  for (const child of line.children) {
    child.parent = line;
    line.to = child.to;
  }
  opened.inline = [];
  addChild(opened, line);
}

function widenGap(opened: Opened, gap: Spacing): void {
  if (gap > opened.gap) opened.gap = gap;
}

/** Ends a line of the preformatted block that a part is in, however deep: its text may be wrapped in `<code>`. */
function endTypedLine(walk: Walk, part: Part): void {
  const typed = walk.typed.at(-1);
  if (typed && (part === typed.block || ancestorsOf(part).includes(typed.block)))
    typed.lines.push({ text: '', pieces: [] });
}

function addBreak(walk: Walk, opened: Opened): void {
  endTypedLine(walk, opened.part);
  const gap = opened.inline.length > 0 ? Spacing.lineBreak : Spacing.blank;
  endLine(opened);
  widenGap(opened, gap);
}

function lookOf(element: Element): string {
  if (element.tagName !== 'font') return ` ${element.tagName === 'strong' ? 'b' : element.tagName}`;
  return ` font${attribute(element, 'size') ?? ''}${attribute(element, 'color') ?? ''}`;
}

function isPressable(element: Element): boolean {
  return element.tagName === 'a' ? attribute(element, 'href') !== null : element.tagName === 'button';
}

function addContainer(walk: Walk, opened: Opened, box: Box, around: Surroundings): void {
  const { element } = box;
  const part = createPart(element.tagName, element, opened.part, walk.outline.leaves.length);
  part.classes = classesOf(element);
  const block = isBlockBox(box);
  if (block && panelsOf(viewOf(walk.page)).has(element)) return;
  if (block && part.classes.length > 0 && isWithheld(viewOf(walk.page), box)) return;
  part.folded = block && (box.hides || seemsClosed(part)) && isFolded(viewOf(walk.page), box);
  if (box.tag === 'table') walk.tables.push(part);
  if (box.tag === 'pre') walk.typed.push({ block: part, lines: [{ text: '', pieces: [] }] });
  const inside = fill(walk, part, box.content, {
    look: block ? '' : around.look,
    link: isPressable(element) ? element : around.link,
  });
  if (block && box.preformatted) endTypedLine(walk, part);
  part.block = block || inside.broken;
  // An empty cell holds its column's place.
  const shown = part.to > part.from || isCell(part);
  if (!part.block) {
    if (shown) opened.inline = appended(opened.inline, part);
    return;
  }
  endLine(opened);
  if (shown) addChild(opened, part);
  else widenGap(opened, Spacing.blank);
  // A rule at the very end of a block parts that block from the next.
  if (inside.gap === Spacing.rule) widenGap(opened, Spacing.rule);
}

function addBox(walk: Walk, opened: Opened, box: Box, around: Surroundings): void {
  const { tag, element } = box;
  if (tag === 'br') {
    addBreak(walk, opened);
  } else if (tag === 'hr') {
    addBreak(walk, opened);
    widenGap(opened, Spacing.rule);
  } else if (tag === 'img') {
    addLeaf(walk, opened, element, '', around).classes = classesOf(element);
  } else if (isControl(tag)) {
    if (tag === 'input' && inputType(element) === 'hidden') return;
    addLeaf(walk, opened, element, shownValue(element), around);
  } else if (FORMATTING.has(tag) && classesOf(element).length === 0) {
    const look = lookOf(element);
    addContent(
      walk,
      opened,
      box.content,
      around.look.includes(look) ? around : { ...around, look: around.look + look },
    );
  } else if (tag === 'a' && attribute(element, 'href') === null && attribute(element, 'name') !== null) {
    addContent(walk, opened, box.content, around);
  } else {
    addContainer(walk, opened, box, around);
  }
}

function addContent(walk: Walk, opened: Opened, content: Content[], around: Surroundings): void {
  for (const item of content) {
    if (!isBox(item)) addChunk(walk, opened, item, around);
    else if (!item.hides || isFolded(viewOf(walk.page), item)) addBox(walk, opened, item, around);
  }
}

function fill(walk: Walk, part: Part, content: Content[], around: Surroundings): Opened {
  const opened: Opened = { part, inline: [], gap: Spacing.none, broken: false };
  addContent(walk, opened, content, around);
  if (opened.broken) endLine(opened);
  else part.children = opened.inline;
  part.to = walk.outline.leaves.length;
  return opened;
}

/** What a page shows or has folded away, as parts, with each of its tables laid out as one record to a row. Derived once. */
export const outlineOf = memoize((page: Page): Outline => {
  const outline: Outline = { root: createPart('#document', null, null, 0), leaves: [], textBefore: [0] };
  const walk: Walk = { page, outline, tables: [], typed: [] };
  fill(walk, outline.root, [viewOf(page).root], { look: '', link: null });
  const rework = <Item>(items: Item[], change: (item: Item) => boolean): void => {
    if (items.filter(change).length > 0) renumber(outline);
  };
  const typed = walk.typed.flatMap(({ block, lines }) => tabulateTyped(block, lines) ?? []);
  if (typed.length > 0) renumber(outline);
  rework([outline], dropCopies);
  rework(walk.tables, (table) => straighten(outline, table));
  rework([outline], fillDittos);
  rework([...walk.tables, ...typed], (table) => fillRepeats(outline, table));
  return outline;
});

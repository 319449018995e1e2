import { remember } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { collapse } from '../../html/text.ts';
import { attribute } from '../../html/tree.ts';
import { type Box, type Chunk, marksOf, type PageView } from '../../html/view.ts';
import { commonBox } from './boxes.ts';

/** Stands for all elements or spans, on any page, whose markup is alike. */
export interface PathSignature {
  next: Map<string | number, PathSignature> | undefined;
}

/** Somewhere that a value could be: a chunk, a line, the text of an element, or an attribute. */
export interface Span {
  view: PageView;
  /** With a line break between blocks. */
  text: string;
  attribute: string | undefined;
  /** The innermost element that holds all of it. */
  box: Box;
  /** The outermost element that holds nothing else, if there is one. */
  outer: Box | null;
  firstChunk: number;
  endChunk: number;
  /** Its first and last place in the view's marks, which put all spans in one order. */
  open: number;
  close: number;
  /** Worked out when first asked for. */
  signature: PathSignature | undefined;
}

/** The spans of a view's text: each chunk, each line, and the text of each box. Narrow ones come before wider ones. */
const textSpans = memoize((view: PageView): Span[] => {
  const { chunks } = view;
  const spans: Span[] = [];
  /** By first chunk, the widest span so far that starts there. */
  const widest: Span[] = [];

  // An element and its only line are one span, not two.
  function spanFor(firstChunk: number, endChunk: number): Span {
    const known = widest[firstChunk];
    if (known?.endChunk === endChunk) return known;
    const [first, last] = [chunks[firstChunk], chunks[endChunk - 1]] as [Chunk, Chunk];
    const span: Span = {
      view,
      text: view.text.slice(first.from, last.to),
      attribute: undefined,
      box: commonBox(first.box, last.box),
      outer: null,
      firstChunk,
      endChunk,
      open: first.mark,
      close: last.mark,
      signature: undefined,
    };
    widest[firstChunk] = span;
    spans.push(span);
    return span;
  }

  let lineStart = 0;
  for (const [index, chunk] of chunks.entries()) {
    const end = index + 1;
    spanFor(index, end);
    for (let box: Box | null = chunk.box; box?.endChunk === end; box = box.parent) {
      spanFor(box.firstChunk, end).outer = box;
    }
    if (chunks[end]?.line === chunk.line) continue;
    spanFor(lineStart, end);
    // What follows a label on its line may have markup of its own.
    if (end - lineStart > 2) spanFor(lineStart + 1, end);
    lineStart = end;
  }
  return spans;
});

const attributeSpans = memoize((_view: PageView) => new Map<string, Span[]>());

function findAttributeSpans(view: PageView, name: string): Span[] {
  const spans: Span[] = [];
  for (const box of view.boxes) {
    const value = attribute(box.element, name);
    const text = value && collapse(value);
    if (!text) continue;
    const { firstChunk, endChunk, open } = box;
    spans.push({
      view,
      text,
      attribute: name,
      box,
      outer: box,
      firstChunk,
      endChunk,
      open,
      close: open,
      signature: undefined,
    });
  }
  return spans;
}

/** The spans of an attribute, or without one, those of the text. */
export function spansOf(view: PageView, name?: string): Span[] {
  if (name === undefined) return textSpans(view);
  return remember(attributeSpans(view), name, () => findAttributeSpans(view, name));
}

/** A test of whether a span shares any text with some others of its view. */
export function overlapTest(spans: Span[]): (span: Span) => boolean {
  const covered = new Uint8Array(spans[0] ? marksOf(spans[0].view).length : 0);
  for (const { open, close } of spans) covered.fill(1, open, close + 1);
  return ({ open, close }) => covered.subarray(open, close + 1).includes(1);
}

/** Whether a span is one whole line. */
export function isLine({ view: { chunks }, firstChunk, endChunk }: Span): boolean {
  const line = chunks[firstChunk]?.line;
  return (
    chunks[endChunk - 1]?.line === line && chunks[firstChunk - 1]?.line !== line && chunks[endChunk]?.line !== line
  );
}

export function inReadingOrder(one: Span, other: Span): number {
  return one.open - other.open || one.close - other.close;
}

/** How far apart two spans look. It grows slowly with the markup between them, and with each element to climb out of. */
export function distance(one: Span, other: Span): number {
  const between = Math.max(0, one.open - other.close, other.open - one.close);
  const climb = Math.min(one.box.block.depth, other.box.block.depth) - commonBox(one.box, other.box).depth;
  const { chunks } = one.view;
  const otherLine = chunks[one.firstChunk]?.line !== chunks[other.firstChunk]?.line;
  return Math.log2(1 + between) + Math.max(0, climb) + Number(otherLine);
}

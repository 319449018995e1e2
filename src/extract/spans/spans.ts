import { remember } from '../../core/collections.ts';
import { collapse } from '../../html/text.ts';
import { attribute } from '../../html/tree.ts';
import { commonBox } from './boxes.ts';
import { perView } from './notes.ts';
import type { PageView, Span } from './types.ts';

const attributeSpans = perView(() => new Map<string, Span[]>());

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
  if (name === undefined) return view.spans;
  return remember(attributeSpans(view), name, () => findAttributeSpans(view, name));
}

/** A test of whether a span shares any text with some others of its view. */
export function overlapTest(spans: Span[]): (span: Span) => boolean {
  const covered = new Uint8Array(spans[0]?.view.marks.length ?? 0);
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

import { decodeHTML } from 'entities';
import { extentOfAttribute } from '../../html/document.ts';
import type { Extent } from '../../html/tree.ts';
import type { Chunk } from '../../html/view.ts';
import type { Span } from './spans.ts';

/** For each character of a chunk that is not white space, where the source has it. An entity is one stretch. */
function glyphsOf({ nodes }: Chunk, source: string): Extent[] {
  const glyphs: Extent[] = [];
  for (const { sourceCodeLocation: location } of nodes) {
    if (!location) continue;
    const written = source.slice(location.startOffset, location.endOffset);
    // A tag that the parser ignored is left inside the text around it.
    for (const { 0: piece, index } of written.matchAll(/<\/?[a-z][^<>]*>|&#?\w+;?|\S/gi)) {
      if (piece.length > 1 && piece.startsWith('<')) continue;
      const start = location.startOffset + index;
      const shown = decodeHTML(piece);
      for (const [offset, character] of shown.split('').entries()) {
        if (/\s/.test(character)) continue;
        glyphs.push(
          shown === piece ? { start: start + offset, end: start + offset + 1 } : { start, end: start + piece.length },
        );
      }
    }
  }
  return glyphs;
}

function glyphAt({ view, firstChunk, endChunk }: Span, offset: number): Extent | undefined {
  const position = (view.chunks[firstChunk]?.from ?? 0) + offset;
  const chunk = view.chunks.slice(firstChunk, endChunk).find(({ to }) => to > position);
  return chunk && glyphsOf(chunk, view.page.source)[view.text.slice(chunk.from, position).replace(/\s/g, '').length];
}

/** Where an attribute's value stands in the source, without its quotes. */
export function attributeExtent({ view, box, attribute = '' }: Span): Extent | undefined {
  const location = extentOfAttribute(view.page, box.element, attribute);
  if (!location) return undefined;
  const nameEnd = location.start + attribute.length;
  const [opening = '', quote = ''] = /^\s*=\s*(["']?)/.exec(view.page.source.slice(nameEnd, location.end)) ?? [];
  return { start: nameEnd + opening.length, end: location.end - quote.length };
}

/** Where a part of a span's text stands in the source. */
export function sourceExtent(span: Span, { start, end }: Extent): Extent | undefined {
  if (!span.attribute) {
    const [first, last] = [glyphAt(span, start), glyphAt(span, end - 1)];
    return first && last && { start: first.start, end: last.end };
  }
  const whole = attributeExtent(span);
  if (!whole || end - start === span.text.length) return whole;
  const offset = span.view.page.source.slice(whole.start, whole.end).indexOf(span.text.slice(start, end), start);
  return offset < 0 ? whole : { start: whole.start + offset, end: whole.start + offset + end - start };
}

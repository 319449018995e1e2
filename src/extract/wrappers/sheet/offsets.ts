import { decodeHTML } from 'entities';
import type { Extent } from '../../../html/tree.ts';
import type { Run, Spot } from './types.ts';

/** For each character of a run that is not white space, where the source has it. An entity is one stretch. */
function glyphsOf({ nodes }: Run, source: string): Extent[] {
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

function glyphAt({ sheet, firstRun, endRun }: Spot, offset: number): Extent | undefined {
  const position = (sheet.runs[firstRun]?.from ?? 0) + offset;
  const run = sheet.runs.slice(firstRun, endRun).find(({ to }) => to > position);
  return run && glyphsOf(run, sheet.page.source)[sheet.text.slice(run.from, position).replace(/\s/g, '').length];
}

/** Where an attribute's value stands in the source, without its quotes. */
export function attributeExtent({ sheet, box, attribute = '' }: Spot): Extent | undefined {
  const location = box.element.sourceCodeLocation?.attrs?.[attribute];
  if (!location) return undefined;
  const nameEnd = location.startOffset + attribute.length;
  const [opening = '', quote = ''] = /^\s*=\s*(["']?)/.exec(sheet.page.source.slice(nameEnd, location.endOffset)) ?? [];
  return { start: nameEnd + opening.length, end: location.endOffset - quote.length };
}

/** Where a part of a spot's text stands in the source. */
export function sourceExtent(spot: Spot, { start, end }: Extent): Extent | undefined {
  if (!spot.attribute) {
    const [first, last] = [glyphAt(spot, start), glyphAt(spot, end - 1)];
    return first && last && { start: first.start, end: last.end };
  }
  const whole = attributeExtent(spot);
  if (!whole || end - start === spot.text.length) return whole;
  const offset = spot.sheet.page.source.slice(whole.start, whole.end).indexOf(spot.text.slice(start, end), start);
  return offset < 0 ? whole : { start: whole.start + offset, end: whole.start + offset + end - start };
}

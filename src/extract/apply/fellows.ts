import { attribute } from '../../html/tree.ts';
import type { Box, PageView } from '../../html/view.ts';
import type { Sample } from '../cues/kind.ts';
import { stemsOf } from '../cues/shape.ts';

/** What stands between the items of a series: a sign, or a conjunction of a few letters with or without one. */
const SEPARATOR = /^\s*(?:[,;&/、]\s*(?:\p{Ll}{1,3}\s+)?|(?:and|und|et|en|och|og|y|e|i)\s+)$/u;

function makeOf({ tag, element }: Box): string {
  return `${tag} ${attribute(element, 'class')} ${stemsOf(attribute(element, 'href')).slice(0, 3).join()}`;
}

function textOf({ text, chunks }: PageView, { firstChunk, endChunk }: Box): string {
  return text.slice(chunks[firstChunk]?.from, chunks[endChunk - 1]?.to);
}

function follows(view: PageView, before: Box | undefined, after: Box | undefined): boolean {
  if (!before || !after || after.firstChunk === after.endChunk || before.firstChunk === before.endChunk) return false;
  const between = view.text.slice(view.chunks[before.endChunk - 1]?.to, view.chunks[after.firstChunk]?.from);
  return makeOf(before) === makeOf(after) && SEPARATOR.test(between);
}

/**
 * The texts of the series that a value is one of, as an author is in "<a>Okafor</a>, <a>Moreau</a> and <a>Tanaka</a>": like
 * elements on one line with separators between them. Empty where the value stands alone or is only a part of its element.
 */
export function fellowsOf({ span, start, end }: Sample): string[] {
  const { view, outer } = span;
  if (!outer || outer.block === outer || span.attribute || start > 0 || end < span.text.length) return [];
  const siblings = outer.parent?.children ?? [];
  let [first, last] = [outer.index, outer.index];
  while (follows(view, siblings[first - 1], siblings[first])) first--;
  while (follows(view, siblings[last], siblings[last + 1])) last++;
  return last > first ? siblings.slice(first, last + 1).map((box) => textOf(view, box)) : [];
}

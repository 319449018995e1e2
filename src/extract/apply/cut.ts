import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import type { PageView } from '../../html/view.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import type { Edge, ValueRule } from '../wrapper.ts';
import { attributeExtent } from '../spans/offsets.ts';
import { type Span, spansOf } from '../spans/spans.ts';
import { partsOfKind } from './kinds.ts';

/** A longer text is prose, in which a date or a year may be anything's. */
const LONGEST_WITH_KIND = 200;

/** Where an edge's delimiter stands in a text, no earlier than `from`; -1 if nowhere. */
export function findEdge(text: string, { text: delimiter, nth }: Edge, from = 0): number {
  let position = nth > 0 ? from - delimiter.length : text.length;
  for (let count = 0; count < Math.abs(nth); count++) {
    if (nth > 0) position = text.indexOf(delimiter, position + delimiter.length);
    else position = position < delimiter.length ? -1 : text.lastIndexOf(delimiter, position - delimiter.length);
    if (position < from) return -1;
  }
  return position;
}

function isTrimmed(character: string, trim: string): boolean {
  return character <= ' ' || trim.includes(character);
}

function betweenEdges(text: string, { after, before, trim = '' }: ValueRule): Extent | null {
  let start = 0;
  let end = text.length;
  if (after) {
    const position = findEdge(text, after);
    if (position >= 0) start = position + after.text.length;
    else if (!after.optional) return null;
  }
  const position = before ? findEdge(text, before, start) : -1;
  if (position >= 0) end = position;
  while (start < end && isTrimmed(text.charAt(start), trim)) start++;
  while (start < end && isTrimmed(text.charAt(end - 1), trim)) end--;
  return start < end ? { start, end } : null;
}

/** The part of a text that a rule takes, or null if it takes none. */
export function extentTaken(text: string, rule: ValueRule): Extent | null {
  const part = betweenEdges(text, rule);
  const { kind } = rule;
  if (!kind || text.length > LONGEST_WITH_KIND) return part;
  const parts = partsOfKind(text, kind.name);
  const inside = parts.filter(({ start, end }) => part && start >= part.start && end <= part.end);
  if (inside.length === 1) return inside[0] ?? null;
  // Any text may hold some number, so only the edges can say that it is this one.
  return (kind.name !== 'number' && parts.at(kind.nth > 0 ? kind.nth - 1 : kind.nth)) || part;
}

export function cut(span: Span, rule: ValueRule): Sample | null {
  const part = extentTaken(span.text, rule);
  return part && { span, start: part.start, end: part.end };
}

/** Everything on a page that a reading could take. */
export function samplesOf(view: PageView, reading: ValueRule): Sample[] {
  return spansOf(view, reading.attribute).flatMap((span) => cut(span, reading) ?? []);
}

/** A link as an absolute address. `base` stands in for the address of a page that was read from a file. */
export function absoluteLink(page: Page, link: string, base?: string): string {
  const resolved = resolveLink(page, link) ?? link;
  return base && resolved.startsWith('file:') ? (URL.parse(link, base)?.href ?? link) : resolved;
}

/** An attribute's value as the source spells it, entities and all. */
export function sourceSpelling(span: Span): string {
  const extent = attributeExtent(span);
  return extent ? span.view.page.source.slice(extent.start, extent.end).trim() : span.text;
}

/** The values in a sample, spelled as the examples were. */
export function valuesOf(sample: Sample, rule: ValueRule): string[] {
  const { spelling, base } = rule;
  if (spelling === 'absolute') return [absoluteLink(sample.span.view.page, sample.span.text, base)];
  if (spelling === 'source') return [sourceSpelling(sample.span)];
  return splitValue(valueOf(sample), rule);
}

/** The one value in a text, or the several that a rule parts it into. */
export function splitValue(text: string, { separators = [] }: ValueRule): string[] {
  if (separators.length === 0) return [text.replaceAll('\n', ' ')];
  let values = [text];
  for (const separator of separators) values = values.flatMap((value) => value.split(separator));
  return values.map((value) => value.replaceAll('\n', ' ').trim()).filter(Boolean);
}

import { countsOf, remember } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import type { Box, Chunk, PageView } from '../../html/view.ts';
import { lineage } from '../spans/boxes.ts';
import type { Span } from '../spans/spans.ts';
import type { Kind } from './kind.ts';

/** A longer text is known by its start. */
const MAX_KEY_LENGTH = 40;
/** Texts this many chunks away count as near, so that a badge put in between does not part a value from its label. */
const NEAR_BEFORE = 4;
const NEAR_AFTER = 3;
/** A label holds for this many chunks after it: a few values and the commas between them. */
const LABEL_REACH = 12;
/** The sections around a span are looked for this many elements out. */
const SECTION_LEVELS = 6;

const LABEL_TAGS = /^(?:th|dt|label|legend|caption|h[1-6])$/;
const HEADING_TAGS = /^h[1-6]$/;

/** A text as labels are compared: in lower case, without its numbers and closing colon. */
export function keyOfLabel(text: string): string {
  const key = text.slice(0, MAX_KEY_LENGTH).toLowerCase().replace(/\d+/g, '#');
  return key.endsWith(':') || key.endsWith('：') ? key.replace(/(?<=\S)\s*[:：]$/, '') : key;
}

const keysOf = memoize(({ chunks }: PageView) => Array<string | undefined>(chunks.length));

function keyAt(view: PageView, index: number): string | undefined {
  const chunk = view.chunks[index];
  return chunk && (keysOf(view)[index] ??= keyOfLabel(chunk.text));
}

/** The texts that a page has more than once. */
export function repeatedKeys(view: PageView): string[] {
  const counts = countsOf(view.chunks.map((_, index) => keyAt(view, index) ?? ''));
  return [...counts].flatMap(([key, count]) => (count > 1 ? key : []));
}

function keysFrom(view: PageView, start: number, step: 1 | -1, count: number): string[] {
  const keys: string[] = [];
  for (let index = start; index !== start + step * count; index += step) {
    const key = keyAt(view, index);
    if (key) keys.push(key);
  }
  return keys;
}

/** Whether a chunk is set as the name of what follows it. */
export function isLabel({ chunks, text }: PageView, index: number): boolean {
  const chunk = chunks[index];
  if (!chunk || chunk.to - chunk.from > MAX_KEY_LENGTH || text[chunk.from] === ':') return false;
  if (text[chunk.to - 1] === ':' || text[chunk.to - 1] === '：' || text[chunks[index + 1]?.from ?? -1] === ':')
    return true;
  return LABEL_TAGS.test(chunk.box.tag) || LABEL_TAGS.test(chunk.box.block.tag);
}

/** Whether a page has a text, as a chunk of its own. */
export function hasKey(view: PageView, key: string): boolean {
  return view.chunks.some((_, index) => keyAt(view, index) === key);
}

/** The texts just before a span, nearest first. */
export function labelsNear({ view, firstChunk }: Span): string[] {
  return keysFrom(view, firstChunk - 1, -1, NEAR_BEFORE);
}

/** The nearest label before a span. */
export function labelBefore({ view, firstChunk }: Span): string | undefined {
  for (let index = firstChunk - 1; index >= firstChunk - LABEL_REACH; index--) {
    if (isLabel(view, index)) return keyAt(view, index);
  }
  return undefined;
}

const headings = new WeakMap<PageView, number[]>();

/** For each chunk, the first chunk of the latest heading before it. */
function findHeadings({ chunks }: PageView): number[] {
  let latest = -1;
  return chunks.map(({ box: { block } }: Chunk, index) => {
    const before = latest;
    if (HEADING_TAGS.test(block.tag) && block.firstChunk === index) latest = index;
    return before;
  });
}

export function headingOf({ view, firstChunk }: Span): string | undefined {
  return keyAt(view, remember(headings, view, findHeadings)[firstChunk] ?? -1);
}

/** The text just before each element around a span, and the text that each opens with. */
export function sectionsOf({ view, box, firstChunk }: Span): string[] {
  const chunks: number[] = [];
  for (const outer of lineage(box, SECTION_LEVELS)) {
    if (outer.firstChunk < firstChunk && !chunks.includes(outer.firstChunk)) chunks.push(outer.firstChunk);
    if (outer.firstChunk > 0 && !chunks.includes(outer.firstChunk - 1)) chunks.push(outer.firstChunk - 1);
  }
  return chunks.map((index) => keyAt(view, index) ?? '');
}

/** The first row of a grid that has as many cells as this one, if that is another. */
function headerRowOf(row: Box): Box | undefined {
  const group = row.parent;
  if (!group || row.children.length < 2) return undefined;
  const earlierGroup = group.parent?.children[group.index - 1];
  const headRows = earlierGroup?.children.length === 1 || earlierGroup?.tag === 'thead' ? earlierGroup.children : [];
  return [...headRows, ...group.children.slice(0, Math.min(row.index, 3))].find(
    (other) => other.children.length === row.children.length && other.endChunk > other.firstChunk,
  );
}

/** The text above a span's cell in the first row of its table, or of any grid that is built like one. */
export function columnOf({ view, box }: Span): string | undefined {
  for (const cell of lineage(box.block, 3)) {
    const above = cell.parent && headerRowOf(cell.parent)?.children[cell.index];
    if (above) return above.endChunk > above.firstChunk ? keyAt(view, above.firstChunk) : undefined;
  }
  return undefined;
}

/** The same, where that row is marked up as a header. */
export function markedHeaderOf({ view, box }: Span): string | undefined {
  const cell = lineage(box.block, 3).find(({ tag }) => tag === 'td');
  const row = cell?.parent && headerRowOf(cell.parent);
  const above = row?.children.every(({ tag }) => tag === 'th') ? row.children[cell?.index ?? -1] : undefined;
  return above && above.endChunk > above.firstChunk ? keyAt(view, above.firstChunk) : undefined;
}

/** The words of the template around a span. They outlive most changes of markup. */
export const LABEL_KINDS: Kind[] = [
  { name: 'label', cue: 'label', trust: 2.2, unconfirmed: 0.9, ask: labelBefore },
  { name: 'column', cue: 'label', trust: 1.8, unconfirmed: 0.7, ofPage: true, ask: columnOf },
  { name: 'heading', cue: 'label', quick: true, trust: 0.7, unconfirmed: 0.6, ofPage: true, ask: headingOf },
  { name: 'section', cue: 'label', trust: 0.8, unconfirmed: 0.5, ofPage: true, ask: sectionsOf },
  {
    name: 'after',
    cue: 'label',
    quick: true,
    trust: 2,
    unconfirmed: 0.6,
    ordinal: true,
    ask: ({ view, firstChunk }) => keyAt(view, firstChunk - 1),
  },
  {
    name: 'before',
    cue: 'label',
    quick: true,
    trust: 1,
    unconfirmed: 0.5,
    ordinal: true,
    ask: ({ view, endChunk }) => keyAt(view, endChunk),
  },
  {
    name: 'soon-after',
    cue: 'label',
    trust: 0.5,
    unconfirmed: 0.4,
    ordinal: true,
    ask: labelsNear,
  },
  {
    name: 'soon-before',
    cue: 'label',
    trust: 0.4,
    unconfirmed: 0.4,
    ordinal: true,
    ask: ({ view, endChunk }) => keysFrom(view, endChunk, 1, NEAR_AFTER),
  },
];

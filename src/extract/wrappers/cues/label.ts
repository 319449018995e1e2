import { countsOf, remember } from '../../../core/collections.ts';
import { lineage } from '../sheet/boxes.ts';
import type { Box, Run, Sheet, Spot } from '../sheet/types.ts';
import type { Kind } from './kind.ts';

/** A longer text is known by its start. */
const MAX_KEY_LENGTH = 40;
/** Texts this many runs away count as near, so that a badge put in between does not part a value from its label. */
const NEAR_BEFORE = 4;
const NEAR_AFTER = 3;
/** A label holds for this many runs after it: a few values and the commas between them. */
const LABEL_REACH = 12;
/** The sections around a spot are looked for this many elements out. */
const SECTION_LEVELS = 6;

const LABEL_TAGS = /^(?:th|dt|label|legend|caption|h[1-6])$/;
const HEADING_TAGS = /^h[1-6]$/;

/** A text as labels are compared: in lower case, without its numbers and closing colon. */
export function keyOf(text: string): string {
  const key = text.slice(0, MAX_KEY_LENGTH).toLowerCase().replace(/\d+/g, '#');
  return key.endsWith(':') || key.endsWith('：') ? key.replace(/(?<=\S)\s*[:：]$/, '') : key;
}

function keyAt({ runs, text }: Sheet, index: number): string | undefined {
  const run = runs[index];
  if (run) run.key ??= keyOf(text.slice(run.from, run.to));
  return run?.key;
}

/** The texts that a page has more than once. */
export function repeatedKeys(sheet: Sheet): string[] {
  const counts = countsOf(sheet.runs.map((_, index) => keyAt(sheet, index) ?? ''));
  return [...counts].flatMap(([key, count]) => (count > 1 ? key : []));
}

function keysFrom(sheet: Sheet, start: number, step: 1 | -1, count: number): string[] {
  const keys: string[] = [];
  for (let index = start; index !== start + step * count; index += step) {
    const key = keyAt(sheet, index);
    if (key) keys.push(key);
  }
  return keys;
}

/** Whether a run is set as the name of what follows it. */
export function isLabel({ runs, text }: Sheet, index: number): boolean {
  const run = runs[index];
  if (!run || run.to - run.from > MAX_KEY_LENGTH || text[run.from] === ':') return false;
  if (text[run.to - 1] === ':' || text[run.to - 1] === '：' || text[runs[index + 1]?.from ?? -1] === ':') return true;
  return LABEL_TAGS.test(run.box.tag) || LABEL_TAGS.test(run.box.block.tag);
}

/** Whether a page has a text, as a run of its own. */
export function hasKey(sheet: Sheet, key: string): boolean {
  return sheet.runs.some((_, index) => keyAt(sheet, index) === key);
}

/** The texts just before a spot, nearest first. */
export function labelsNear({ sheet, firstRun }: Spot): string[] {
  return keysFrom(sheet, firstRun - 1, -1, NEAR_BEFORE);
}

/** The nearest label before a spot. */
export function labelOf({ sheet, firstRun }: Spot): string | undefined {
  for (let index = firstRun - 1; index >= firstRun - LABEL_REACH; index--) {
    if (isLabel(sheet, index)) return keyAt(sheet, index);
  }
  return undefined;
}

const headings = new WeakMap<Sheet, number[]>();

/** For each run, the first run of the latest heading before it. */
function findHeadings({ runs }: Sheet): number[] {
  let latest = -1;
  return runs.map(({ box: { block } }: Run, index) => {
    const before = latest;
    if (HEADING_TAGS.test(block.tag) && block.firstRun === index) latest = index;
    return before;
  });
}

export function headingOf({ sheet, firstRun }: Spot): string | undefined {
  return keyAt(sheet, remember(headings, sheet, findHeadings)[firstRun] ?? -1);
}

/** The text just before each element around a spot, and the text that each opens with. */
export function sectionsOf({ sheet, box, firstRun }: Spot): string[] {
  const runs: number[] = [];
  for (const outer of lineage(box, SECTION_LEVELS)) {
    if (outer.firstRun < firstRun && !runs.includes(outer.firstRun)) runs.push(outer.firstRun);
    if (outer.firstRun > 0 && !runs.includes(outer.firstRun - 1)) runs.push(outer.firstRun - 1);
  }
  return runs.map((index) => keyAt(sheet, index) ?? '');
}

/** The first row of a grid that has as many cells as this one, if that is another. */
function headerRowOf(row: Box): Box | undefined {
  const group = row.parent;
  if (!group || row.children.length < 2) return undefined;
  const earlierGroup = group.parent?.children[group.index - 1];
  const headRows = earlierGroup?.children.length === 1 || earlierGroup?.tag === 'thead' ? earlierGroup.children : [];
  return [...headRows, ...group.children.slice(0, Math.min(row.index, 3))].find(
    (other) => other.children.length === row.children.length && other.endRun > other.firstRun,
  );
}

/** The text above a spot's cell in the first row of its table, or of any grid that is built like one. */
export function columnOf({ sheet, box }: Spot): string | undefined {
  for (const cell of lineage(box.block, 3)) {
    const above = cell.parent && headerRowOf(cell.parent)?.children[cell.index];
    if (above) return above.endRun > above.firstRun ? keyAt(sheet, above.firstRun) : undefined;
  }
  return undefined;
}

/** The same, where that row is marked up as a header. */
export function headerOf({ sheet, box }: Spot): string | undefined {
  const cell = lineage(box.block, 3).find(({ tag }) => tag === 'td');
  const row = cell?.parent && headerRowOf(cell.parent);
  const above = row?.children.every(({ tag }) => tag === 'th') ? row.children[cell?.index ?? -1] : undefined;
  return above && above.endRun > above.firstRun ? keyAt(sheet, above.firstRun) : undefined;
}

/** The words of the template around a spot. They outlive most changes of markup. */
export const LABEL_KINDS: Kind[] = [
  { name: 'label', cue: 'label', trust: 2.2, unconfirmed: 0.9, ask: labelOf },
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
    ask: ({ sheet, firstRun }) => keyAt(sheet, firstRun - 1),
  },
  {
    name: 'before',
    cue: 'label',
    quick: true,
    trust: 1,
    unconfirmed: 0.5,
    ordinal: true,
    ask: ({ sheet, endRun }) => keyAt(sheet, endRun),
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
    ask: ({ sheet, endRun }) => keysFrom(sheet, endRun, 1, NEAR_AFTER),
  },
];

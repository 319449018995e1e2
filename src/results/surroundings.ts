import type { Sighting } from '../core/row.ts';
import { documentOf } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { collapse, isBlock, isHidden, visibleText } from '../html/text.ts';
import { attribute, type ChildNode, childrenOf, type Element, type Extent, isElement, isText } from '../html/tree.ts';

/** One block of the text around the records. */
export interface Line {
  text: string;
  /** What holds its first words. */
  element: Element;
  start: number;
  /** All its words belong to links, buttons or labels. */
  operable: boolean;
}

/** A link, button, select or text box, or a stretch of text between them. */
export interface Piece {
  /** What it shows as text, which for an icon is nothing. */
  text: string;
  element: Element;
  start: number;
  role: 'text' | 'press' | 'field';
}

/** All that a page shows outside its records, in reading order. */
export interface Surroundings {
  page: Page;
  lines: Line[];
  pieces: Piece[];
  /** How many records the page has, and where they stand. */
  rows: number;
  list: Extent | null;
}

/** Stands in a line for a gap that no number or phrase runs across. */
const BREAK = ' | ';

const BUTTON_INPUTS = new Set(['submit', 'image', 'button']);
const BOX_INPUTS = new Set(['text', 'number', 'tel']);

/** A link with more markup than this is a card or was left open, and is read as ordinary text. */
const MAX_CONTROL_SOURCE = 3000;

function roleOf(element: Element): Piece['role'] {
  const { tagName } = element;
  if (tagName === 'select') return 'field';
  if (tagName === 'input') {
    const type = attribute(element, 'type')?.toLowerCase() ?? 'text';
    if (BUTTON_INPUTS.has(type)) return 'press';
    return BOX_INPUTS.has(type) ? 'field' : 'text';
  }
  if (tagName !== 'a' && tagName !== 'button' && (isBlock(element) || attribute(element, 'onclick') === null))
    return 'text';
  if (tagName === 'a' && attribute(element, 'name') !== null && attribute(element, 'href') === null) return 'text';
  const place = element.sourceCodeLocation;
  return place && place.endOffset - place.startOffset > MAX_CONTROL_SOURCE ? 'text' : 'press';
}

/** The number that a box or select shows, as in "Page [3] of 12". */
function numberInField(field: Element): string {
  const options = field.childNodes.filter(isElement);
  const chosen = options.find((option) => attribute(option, 'selected') !== null) ?? options[0];
  const shown = chosen ? visibleText(chosen) : (attribute(field, 'value') ?? '');
  return /^\d{1,7}$/.test(shown) ? shown : '';
}

/** A link that counts something ("Books (12)", "Next 20") is a facet or a move, unless it gives a range of a whole. */
function countsSomethingElse(caption: string): boolean {
  return /\d/.test(caption) && /[^\d\s.,]/.test(caption) && !/\d ?[-–] ?\d+\D{1,12}\d/.test(caption);
}

/** Gives a test of whether a stretch of the source lies in a record. */
function recordTest(sightings: readonly Sighting[]): (start: number, end: number) => boolean {
  const sorted = sightings.toSorted((left, right) => left.start - right.start);
  return (start, end) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] as Sighting).start <= start) low = middle + 1;
      else high = middle;
    }
    return end <= (sorted[low - 1]?.end ?? -1);
  };
}

function survey(page: Page, sightings: readonly Sighting[]): Surroundings {
  const isInRecord = recordTest(sightings);
  const lines: Line[] = [];
  const pieces: Piece[] = [];
  let line: Line | null = null;
  let lastCharacter = '';
  let start = 0;

  const endLine = (): void => {
    if (line) lines.push({ ...line, text: collapse(line.text) });
    line = null;
    lastCharacter = '';
  };
  const write = (text: string, element: Element, operable: boolean): void => {
    const trimmed = text.trim();
    if (line === null && trimmed === '') return;
    line ??= { text: '', element, start, operable: true };
    // Numbers in two elements are two numbers, though "50" and "500" would read as fifty thousand five hundred.
    if (/\d/.test(lastCharacter) && /^\d/.test(trimmed)) line.text += BREAK;
    line.text += text;
    lastCharacter = trimmed.at(-1) ?? lastCharacter;
    if (!operable && line.operable && /[\p{L}\d]/u.test(trimmed)) line.operable = false;
  };
  const visitControl = (element: Element, role: Piece['role']): void => {
    const isInput = element.tagName === 'input';
    const pressText = (): string => (isInput ? collapse(attribute(element, 'value') ?? '') : visibleText(element));
    const text = role === 'field' ? numberInField(element) : pressText();
    pieces.push({ text, element, start, role });
    const isLeftOut = text === '' || countsSomethingElse(text) || (isInput && role === 'press');
    if (!isLeftOut) write(` ${text} `, element, true);
    else if (line && (text !== '' || role === 'field')) write(BREAK, element, true);
  };
  const visit = (node: ChildNode, parent: Element): void => {
    const place = node.sourceCodeLocation;
    if (place && isInRecord(place.startOffset, place.endOffset)) return endLine();
    start = place?.startOffset ?? start;
    if (isText(node)) {
      write(node.value, parent, parent.tagName === 'label');
      if (/\S/.test(node.value)) pieces.push({ text: collapse(node.value), element: parent, start, role: 'text' });
      return;
    }
    if (!isElement(node) || isHidden(node) || node.tagName === 'textarea') return;
    const role = roleOf(node);
    if (role !== 'text') return visitControl(node, role);
    const block = isBlock(node);
    if (block) endLine();
    for (const child of node.childNodes) visit(child, node);
    if (block) endLine();
  };

  for (const root of childrenOf(documentOf(page)).filter(isElement)) visit(root, root);
  endLine();
  return { page, lines, pieces, rows: sightings.length, list: extentOfAll(sightings) };
}

function extentOfAll(sightings: readonly Sighting[]): Extent | null {
  if (sightings.length === 0) return null;
  return {
    start: sightings.reduce((least, { start }) => Math.min(least, start), Number.POSITIVE_INFINITY),
    end: sightings.reduce((most, { end }) => Math.max(most, end), 0),
  };
}

const surveyed = new WeakMap<Page, Map<string, Surroundings>>();

/** What a page shows outside the given records. One pass serves every question about the page. */
export function surroundingsOf(page: Page, sightings: readonly Sighting[]): Surroundings {
  const key = `${sightings.length} ${sightings[0]?.start} ${sightings.at(-1)?.end}`;
  const known = surveyed.get(page) ?? new Map<string, Surroundings>();
  const surroundings = known.get(key) ?? survey(page, sightings);
  surveyed.set(page, known.set(key, surroundings));
  return surroundings;
}

/** How much source lies between a place and the list; 0 on a page without one. */
export function distanceFromList({ list }: Surroundings, place: number): number {
  return list ? Math.max(0, list.start - place, place - list.end) : 0;
}

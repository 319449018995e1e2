import { memoize } from '../core/memoize.ts';
import type { Sighting } from '../core/row.ts';
import type { Page } from '../html/page.ts';
import { collapse, isBlock, isHiddenByClass, visibleText } from '../html/text.ts';
import { attribute, type Element, type Extent, findAll, isElement, isText } from '../html/tree.ts';
import {
  type Box,
  type Chunk,
  extentOfChunk,
  isBlockBox,
  isBox,
  type PageView,
  spacedText,
  textOf,
  viewOf,
} from '../html/view.ts';

/** One block of the text around the records. */
export interface TextBlock {
  text: string;
  start: number;
  /** What holds its own words: those outside links, buttons and labels. Without any, it is a menu item or a facet. */
  holders: Element[];
  /** The first of the holders, or else what holds its first text. */
  element: Element;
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
  lines: TextBlock[];
  pieces: Piece[];
  /** How many records the page has, and where they stand. */
  rows: number;
  list: Extent | null;
  /** The page is open in a browser, where a script may listen to any element. */
  isLive: boolean;
}

const BUTTON_INPUTS = new Set(['submit', 'image', 'button']);
const CLICK_ATTRIBUTES = new Set(['onclick', 'data-page', 'data-href', 'ng-click', '@click']);
const CLICK_CLASS = /(?:load|results?)[-_]?more/;
const BOX_INPUTS = new Set(['text', 'number', 'tel']);

/** A link with more markup inside it is a card or was left open, and is read as ordinary text. */
const MAX_CONTROL_SOURCE = 3000;

function isOnlyNumber({ childNodes: [only, another] }: Element): boolean {
  return only !== undefined && another === undefined && isText(only) && /^\d+$/.test(only.value);
}

/** Of the elements that are no control, the innermost will do for a click, which rises from there. */
function mayHaveListener({ tagName, childNodes }: Element): boolean {
  return /^(?:li|span|div|td|i|img|svg)$/.test(tagName) && !childNodes.some(isElement);
}

function roleOf(element: Element, isLive: boolean): Piece['role'] {
  const { tagName } = element;
  if (tagName === 'select') return 'field';
  if (tagName === 'input') {
    const type = attribute(element, 'type')?.toLowerCase() ?? 'text';
    if (BUTTON_INPUTS.has(type)) return 'press';
    return BOX_INPUTS.has(type) ? 'field' : 'text';
  }
  const place = element.sourceCodeLocation;
  if (place?.startTag && place.endOffset - place.startTag.endOffset > MAX_CONTROL_SOURCE) return 'text';
  if (tagName === 'a')
    return attribute(element, 'name') !== null && attribute(element, 'href') === null ? 'text' : 'press';
  if (tagName === 'button' || tagName === 'area' || (isLive && mayHaveListener(element))) return 'press';
  const isScripted = element.attrs.some(
    ({ name, value }) =>
      CLICK_ATTRIBUTES.has(name) ||
      (name === 'role' && (value === 'button' || value === 'link')) ||
      (name === 'class' && CLICK_CLASS.test(value)) ||
      (name === 'tabindex' && isOnlyNumber(element)),
  );
  return isScripted && findAll(element, (part) => isBlock(part) || part.tagName === 'a').length === 0
    ? 'press'
    : 'text';
}

/** Whether an element labels a control, as a facet's does. Some frameworks print any message as a `<label>`. */
function isControlLabel(element: Element): boolean {
  if (element.tagName !== 'label') return false;
  return attribute(element, 'for') !== null || element.childNodes.some(({ nodeName }) => nodeName === 'input');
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
function recordTest({ source }: Page, sightings: readonly Sighting[]): (start: number, end: number) => boolean {
  const sorted = sightings.toSorted((left, right) => left.start - right.start);
  return (start, end) => {
    let low = 0;
    let high = sorted.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] as Sighting).start <= start) low = middle + 1;
      else high = middle;
    }
    const record = sorted[low - 1];
    if (!record || end <= record.end) return record !== undefined;
    // What a record leaves unclosed also takes in the white space after it.
    return start < record.end && source.slice(record.end, end).trim() === '';
  };
}

/** What becomes of the text in an element: it is the line's own, a label's, or kept out of the lines as hidden. */
type Voice = 'own' | 'label' | 'muted';

function voiceOf(element: Element, outer: Voice): Voice {
  if (outer === 'muted' || element.tagName === 'noscript' || isHiddenByClass(element)) return 'muted';
  return isControlLabel(element) ? 'label' : outer;
}

function captionTextOf(view: PageView, box: Box, role: Piece['role']): string {
  const { element } = box;
  if (role === 'field') return numberInField(element);
  if (element.tagName !== 'input') return textOf(view, box);
  return attribute(element, 'type')?.toLowerCase() === 'image' ? '' : collapse(attribute(element, 'value') ?? '');
}

interface LineWriter {
  readonly lines: TextBlock[];
  write(text: string, element: Element, start: number, isOperable: boolean): void;
  /** Marks a gap in the line that no number or phrase runs across. */
  interrupt(): void;
  endLine(): void;
}

const BREAK = ' | ';

/** Gathers stretches of text into lines. */
function createLineWriter(): LineWriter {
  const lines: TextBlock[] = [];
  let line: TextBlock | null = null;
  let standsApart = false;
  return {
    lines,
    write(text, element, start, isOperable) {
      const trimmed = text.trim();
      if (trimmed === '') {
        if (line) line.text += ' ';
        return;
      }
      line ??= { text: '', start, holders: [], element };
      // Numbers in two elements are two numbers, though "50" and "500" would read as fifty thousand five hundred.
      // Nor does a link's caption say anything of the number after it.
      if (standsApart && /^\d/.test(trimmed)) line.text += BREAK;
      line.text += text;
      standsApart = /\d/.test(trimmed.slice(-1)) || (isOperable && element.tagName === 'a');
      if (!isOperable && /[\p{L}\p{N}]/u.test(trimmed) && line.holders.push(element) === 1) line.element = element;
    },
    interrupt() {
      if (line) line.text += BREAK;
      standsApart = false;
    },
    endLine() {
      if (line) {
        line.text = collapse(line.text).replace(/ \|$/, '');
        lines.push(line);
      }
      line = null;
      standsApart = false;
    },
  };
}

function survey(page: Page, sightings: readonly Sighting[], isLive: boolean): Surroundings {
  const view = viewOf(page);
  const [isInOwn, apart] = [recordTest(page, sightings), sightings[0]?.apart ?? []];
  const isInRecord = (from: number, to: number): boolean =>
    isInOwn(from, to) || apart.some((other) => other.start <= from && to <= other.end);
  const writer = createLineWriter();
  const pieces: Piece[] = [];
  let start = 0;

  const visitControl = (box: Box, role: Piece['role'], voice: Voice): void => {
    const { element } = box;
    const text = captionTextOf(view, box, role);
    pieces.push({ text, element, start, role });
    if (voice === 'muted' || (text === '' && role === 'press')) return;
    const isButton = role === 'press' && element.tagName === 'input';
    if (text === '' || isButton || countsSomethingElse(text)) writer.interrupt();
    else writer.write(` ${text} `, element, start, true);
  };
  const visitChunk = (chunk: Chunk, voice: Voice): void => {
    const extent = extentOfChunk(chunk);
    if (isInRecord(extent.start, extent.end)) return writer.endLine();
    const { text, box } = chunk;
    start = extent.start;
    writer.write(voice === 'muted' ? ' ' : spacedText(chunk), box.element, start, voice === 'label');
    if (text) pieces.push({ text, element: box.element, start, role: 'text' });
  };
  const visit = (box: Box, outer: Voice): void => {
    const { element, tag } = box;
    const place = element.sourceCodeLocation;
    if (place && isInRecord(place.startOffset, place.endOffset)) return writer.endLine();
    start = place?.startOffset ?? start;
    // The pager that a site offers in place of its scripts is the very one to follow.
    const isUnseen = box.hides && tag !== 'noscript';
    // A closed tab that holds records holds their pager and total too.
    const holdsRecord = (): boolean =>
      !!place && sightings.some((row) => place.startOffset <= row.start && row.end <= place.endOffset);
    if (tag === 'textarea' || (isUnseen && (isLive || !holdsRecord()))) return;
    const role = roleOf(element, isLive);
    const given = voiceOf(element, outer);
    const voice = given === 'muted' && outer !== 'muted' && tag !== 'noscript' && holdsRecord() ? outer : given;
    if (role !== 'text') return visitControl(box, role, voice);
    if (isBlockBox(box)) writer.endLine();
    for (const item of box.content) {
      if (isBox(item)) visit(item, voice);
      else visitChunk(item, voice);
    }
    if (isBlockBox(box)) writer.endLine();
  };

  visit(view.root, 'own');
  writer.endLine();
  return { page, lines: writer.lines, pieces, rows: sightings.length, list: extentOfAll(sightings), isLive };
}

function extentOfAll(sightings: readonly Sighting[]): Extent | null {
  if (sightings.length === 0) return null;
  return {
    start: sightings.reduce((least, { start }) => Math.min(least, start), Number.POSITIVE_INFINITY),
    end: sightings.reduce((most, { end }) => Math.max(most, end), 0),
  };
}

const surveysOf = memoize((_page: Page) => new Map<string, Surroundings>());

/** What a page shows outside the given records. One pass serves every question about the page. */
export function surroundingsOf(page: Page, sightings: readonly Sighting[], isLive = false): Surroundings {
  const key = `${sightings.length} ${sightings[0]?.start} ${sightings.at(-1)?.end} ${isLive} ${JSON.stringify(sightings[0]?.apart)}`;
  const known = surveysOf(page);
  const surroundings = known.get(key) ?? survey(page, sightings, isLive);
  known.set(key, surroundings);
  return surroundings;
}

/** How much source lies between a place and the list; 0 on a page without one. */
export function distanceFromList({ list }: Surroundings, place: number): number {
  return list ? Math.max(0, list.start - place, place - list.end) : 0;
}

import type { Page } from '../../html/page.ts';
import { isClosedBySheet } from '../../html/sheets.ts';
import { isHidden, isHiddenByClass, visibleText } from '../../html/text.ts';
import { attribute, closest, type Element, isElement, parentElement } from '../../html/tree.ts';
import { viewOf } from '../../html/view.ts';
import { spreadCells } from '../lists/spread.ts';
import { extentOfRecord } from '../outline/extent.ts';
import { outlineOf } from '../outline/outline.ts';
import { joinText, leavesIn, type Outline, type Part, rangeOf, type Siblings } from '../outline/part.ts';
import { hiddenFollowers, hiddenLines, holdsNoText } from './hidden.ts';
import { iconLook, type Legend, legendOf, looksOf } from './legend.ts';
import {
  asSuperscript,
  elementsById,
  mayBeMark,
  meaningsOfMark,
  type Notes,
  notesAmong,
  splitAtSign,
} from './notes.ts';
import { accessibleName } from './pictures.ts';
import { pointedFrom, readTarget } from './pointed.ts';
import { createStrikeTest } from './styles.ts';
import {
  abridges,
  breaksOff,
  endsInEllipsis,
  isAge,
  isMoment,
  isTooltip,
  isVague,
  tooltipsOf,
  withoutEllipsis,
} from './tooltips.ts';

/** Something that a page says of a record besides its values, or that stands among them and is none. */
export interface Aside {
  role: 'note' | 'meaning' | 'old' | 'status' | 'tooltip' | 'icon' | 'hidden' | 'reading' | 'document';
  text: string;
  element: Element;
  /** What a hidden line calls itself. */
  label?: string | null;
}

/** What a page's records say, where that is not just their text. */
export interface Annotations {
  /** The leaves that are read as another text, or as none. */
  rewritten: Map<Part, string>;
  /** Leaves that stand in place of one that is struck through. */
  replacing: Set<Part>;
  /** By the first part of their record. */
  asides: Map<Part, Aside[]>;
  /** Some date is told from now, so all are taken from their tooltips, and their column has one form. */
  exactDates: boolean;
}

interface Context {
  page: Page;
  outline: Outline;
  annotations: Annotations;
  notes: Notes;
  legend: Legend;
  isStruck: (element: Element) => boolean;
  ids: () => Map<string | null, Element>;
  /** Dates that are spelled out, each with the moment that its tooltip gives. */
  dates: [Part[], string][];
  record: Siblings;
  /** The elements that the record points to, each with its control. */
  pointed?: Map<Element, Element>;
}

function isPressed({ tagName }: Element): boolean {
  return tagName === 'a' || tagName === 'button';
}

function setAside({ annotations: { asides }, record: [opener] }: Context, aside: Aside): void {
  const known = asides.get(opener);
  if (known) known.push(aside);
  else asides.set(opener, [aside]);
}

function leavesUnder({ outline, record }: Context, element: Element): Part[] {
  const isUnder = ({ node, text }: Part): boolean =>
    text !== '' && !!node && !!closest(node, (above) => above === element);
  return leavesIn(outline, rangeOf(record)).filter(isUnder);
}

function rewrite({ rewritten }: Annotations, leaves: Part[], text: string): void {
  leaves.forEach((leaf, at) => rewritten.set(leaf, at === 0 ? text : ''));
}

function readTooltip(context: Context, element: Element): void {
  const tips = tooltipsOf(element);
  const leaves = leavesUnder(context, element);
  const shown = joinText(leaves);
  const [tip] = tips;
  if (!tip || tip === shown) return;
  const whole = tips.find((each) => abridges(shown, each) || breaksOff(shown, each));
  const moment = shown ? tips.find(isMoment) : undefined;
  if (whole) return rewrite(context.annotations, leaves, whole);
  if (moment && (isMoment(shown) || element.tagName === 'time' || isVague(shown, moment))) {
    context.annotations.exactDates ||= !isMoment(shown) && (element.tagName !== 'time' || isVague(shown, moment));
    context.dates.push([leaves, moment]);
  } else if (!isAge(tip) && element.tagName !== 'img' && (shown || !closest(element, isPressed))) {
    setAside(context, { role: shown ? 'tooltip' : 'icon', text: tip, element });
  }
}

/** True if the element is a picture with a name and no text. One that is pressed says nothing of the record. */
function readPicture(context: Context, element: Element): boolean {
  const text = accessibleName(element);
  if (!text || closest(element, isPressed) || leavesUnder(context, element).length > 0) return false;
  setAside(context, { role: 'icon', text, element });
  return true;
}

/** True if the element was a mark. */
function readMark(context: Context, element: Element): boolean {
  const leaves = leavesUnder(context, element);
  const [first] = leaves;
  const before =
    first && first.from > context.record[0].from ? (context.outline.leaves[first.from - 1]?.text ?? '') : '';
  const mark = joinText(leaves);
  if (!mayBeMark(element) && (!before || first?.spaced)) return false;
  const meanings = meaningsOfMark(element, [before, mark], context.notes, context.ids);
  for (const text of meanings ?? []) setAside(context, { role: 'note', text, element });
  if (meanings) rewrite(context.annotations, leaves, '');
  else if (/^\d+$/.test(mark) && /[\p{L}\d]$/u.test(before) && !first?.spaced)
    rewrite(context.annotations, leaves, asSuperscript(mark));
  return meanings !== null;
}

/** What is struck through gives way to what stands beside it. Where nothing does, it is all the value that there is. */
function readStruck(context: Context, element: Element): boolean {
  const { outline, record, annotations, isStruck } = context;
  const leaves = leavesUnder(context, element);
  const [first] = leaves;
  const text = joinText(leaves);
  const cell = closest(element, ({ tagName }) => tagName === 'td');
  const isFigure = (some: string): boolean => /\d/.test(some);
  const mayReplace = (leaf: Part): boolean =>
    /[\p{L}\p{N}]/u.test(leaf.text) &&
    isFigure(leaf.text) === isFigure(text) &&
    !(leaf.node && closest(leaf.node, isStruck));
  const around = cell ? leavesUnder(context, cell) : leavesIn(outline, rangeOf(record));
  const near = around.filter(({ from }) => first && from >= first.from - 1 && from <= first.from + leaves.length + 1);
  const currencyOf = (some: string): string => some.replace(/[\d\s.,]/g, '');
  // In a wide cell that holds a whole record, the neighbours are other columns.
  const others = spreadCells(outline, record[0]) ? [] : near.filter(mayReplace);
  const successor =
    others.findLast((leaf) => isFigure(text) && currencyOf(leaf.text) === currencyOf(text)) ??
    others.findLast(
      (leaf) => cell !== null || leaf.parent === first?.parent || leaf.parent?.parent === first?.parent?.parent,
    );
  if (!successor && text && context.legend.size === 0)
    setAside(context, { role: 'status', text: 'struck through', element });
  if (!successor) return false;
  rewrite(annotations, leaves, '');
  annotations.replacing.add(successor);
  setAside(context, { role: 'old', text, element });
  return true;
}

/** Whether a leaf is a caption that only works a script, such as the "Read more" after a text that is cut short. */
function isToggle({ link, text }: Part): boolean {
  return link !== null && /^\D{1,24}$/.test(text) && /^(?:#|javascript:|$)/i.test(attribute(link, 'href') ?? '');
}

/** A hidden text may be the whole of one that is cut short, or its rest. Else it is more to know about the record. */
function readHidden(context: Context, element: Element): void {
  const lines = hiddenLines(element);
  const text = lines.map((line) => (line.label ? `${line.label}: ${line.text}` : line.text)).join(' ');
  const start = element.sourceCodeLocation?.startOffset ?? 0;
  const leaves = text ? leavesIn(context.outline, rangeOf(context.record)) : [];
  const abridged = leaves.find((leaf) => abridges(leaf.text, text));
  const cut = leaves.findLast(({ node }) => (node?.sourceCodeLocation?.startOffset ?? 0) < start);
  const restore = (leaf: Part, whole: string): void => {
    rewrite(context.annotations, [leaf], whole);
    const next = leaves.find(({ from, text: own }) => own && from > leaf.from);
    if (next && isToggle(next)) rewrite(context.annotations, [next], '');
  };
  if (abridged) return restore(abridged, text);
  if (cut && endsInEllipsis(cut.text) && element.tagName === 'span' && !isHiddenByClass(element))
    return restore(cut, `${withoutEllipsis(cut.text)} ${text}`.trim());
  for (const line of lines) setAside(context, { role: 'hidden', ...line, element });
}

/** What a record's control opens or leads to is more to know about it, unless it has been read as a footnote. */
function readPointed(context: Context): void {
  const notes = context.annotations.asides.get(context.record[0])?.filter(({ role }) => role === 'note') ?? [];
  for (const [element, control] of context.pointed ?? []) {
    if (notes.some((note) => closest(control, (above) => above === note.element))) continue;
    const { lines, files } = readTarget(context.page, element);
    for (const line of lines) setAside(context, { role: 'hidden', ...line, element });
    for (const text of files) setAside(context, { role: 'document', text, element });
  }
}

/** The reading that is printed above a name is said aside. */
function readRuby(context: Context, element: Element): void {
  const leaves = leavesUnder(context, element);
  if (leaves.length > 0) setAside(context, { role: 'reading', text: joinText(leaves), element });
  rewrite(context.annotations, leaves, '');
}

function meaningOfIcon({ legend }: Context, element: Element, look: string): string | undefined {
  const meaning = legend.get(iconLook(look));
  const cell = meaning ? closest(element, ({ tagName }) => tagName === 'td') : null;
  return cell && !closest(element, isPressed) && !visibleText(cell) ? meaning : undefined;
}

function visit(context: Context, element: Element): void {
  const { attrs, tagName, childNodes } = element;
  if (context.pointed?.has(element)) return;
  if (tagName === 'svg') readPicture(context, element);
  if (holdsNoText(element)) return;
  if (tagName === 'rt') return readRuby(context, element);
  if (attrs.length > 0) {
    const isClosed = isHidden(element) || isClosedBySheet(element);
    const isUnseen = isHiddenByClass(element) || (isClosed && leavesUnder(context, element).length === 0);
    if (isUnseen) return readHidden(context, element);
    for (const look of context.legend.size > 0 ? looksOf(context.page, element) : []) {
      const text = context.legend.get(look) ?? meaningOfIcon(context, element, look);
      if (text) setAside(context, { role: 'status', text, element });
    }
  }
  const isInline = tagName === 'sup' || tagName === 'a' || tagName === 'span';
  const linksWithin = tagName === 'a' && attribute(element, 'href')?.[0] === '#';
  if (isInline && (linksWithin || mayBeMark(element)) && readMark(context, element)) return;
  if (context.isStruck(element) && readStruck(context, element)) return;
  if (tagName !== 'img' && attribute(element, 'role') === 'img' && readPicture(context, element)) return;
  for (const { name } of attrs) {
    if (name === 'class' || name === 'href' || !isTooltip(name) || attribute(element, name) === '') continue;
    readTooltip(context, element);
    break;
  }
  for (const child of childNodes) if (isElement(child)) visit(context, child);
}

function readSigns(context: Context): void {
  for (const leaf of leavesIn(context.outline, rangeOf(context.record))) {
    const element = leaf.node && parentElement(leaf.node);
    if (!element || context.annotations.rewritten.has(leaf)) continue;
    const [rest, meaning] = splitAtSign(leaf.text, context.notes) ?? [];
    const spelledOut = /^\p{Lu}+$/u.test(leaf.text) ? context.notes.get(leaf.text) : undefined;
    if (spelledOut) setAside(context, { role: 'meaning', text: spelledOut, element });
    if (!meaning) continue;
    rewrite(context.annotations, [leaf], rest ?? '');
    const isAlone = !rest && leaf.parent !== null && leaf.parent.to - leaf.parent.from === 1;
    setAside(context, { role: isAlone ? 'status' : 'note', text: meaning, element });
  }
}

/** The outermost elements of a part. A line has none of its own, and the outline leaves out those that only format. */
function elementsOf({ node, children, look }: Part): Element[] {
  if (!node) return children.flatMap(elementsOf);
  if (isElement(node)) return [node];
  const parent = look ? parentElement(node) : null;
  return parent?.childNodes.length === 1 ? [parent] : [];
}

function leavesOutside({ leaves }: Outline, records: Siblings[]): Part[] {
  const outside: Part[] = [];
  let at = 0;
  for (const { from, to } of [...records.map(rangeOf), { from: leaves.length, to: 0 }]) {
    for (; at < from; at++) outside.push(leaves[at] as Part);
    at = Math.max(at, to);
  }
  return outside;
}

/** Reads what a page's records say by tooltips, marks, colours and hidden text. */
export function annotationsOf(page: Page, records: Siblings[], exactDates: boolean): Annotations {
  const annotations: Annotations = { rewritten: new Map(), replacing: new Set(), asides: new Map(), exactDates };
  const [first, last] = [records[0], records.at(-1)];
  if (!first || !last) return annotations;
  const outline = outlineOf(page);
  let ids: Map<string | null, Element> | undefined;
  const context: Context = {
    page,
    outline,
    annotations,
    notes: notesAmong(outline, leavesOutside(outline, records), first[0]),
    legend: legendOf(page, {
      start: extentOfRecord(page.source, first).start,
      end: extentOfRecord(page.source, last).end,
    }),
    isStruck: createStrikeTest(page),
    ids: () => (ids ??= elementsById(viewOf(page).root.element)),
    dates: [],
    record: first,
  };
  const elements = records.map((record) => record.flatMap(elementsOf));
  const followers = hiddenFollowers(elements.map((own) => own.at(-1)));
  const pointed = pointedFrom(page, elements);
  records.forEach((record, index) => {
    context.record = record;
    context.pointed = pointed[index];
    for (const element of elements[index] ?? []) visit(context, element);
    const follower = followers[index];
    if (follower && !elements[index + 1]?.includes(follower) && !context.pointed?.has(follower))
      readHidden(context, follower);
    readPointed(context);
    if (context.notes.size > 0) readSigns(context);
  });
  if (annotations.exactDates) for (const [leaves, moment] of context.dates) rewrite(annotations, leaves, moment);
  return annotations;
}

/** Some leaves as they are read. */
export function reworded({ rewritten }: Annotations, leaves: Part[]): Part[] {
  if (rewritten.size === 0) return leaves;
  return leaves.flatMap((leaf) => {
    const text = rewritten.get(leaf);
    return text === undefined ? leaf : text ? { ...leaf, text } : [];
  });
}

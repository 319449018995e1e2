import { visibleText } from '../../html/text.ts';
import { childrenOf, closest, type Element, findAll, isElement, parentElement } from '../../html/tree.ts';
import { namesCaption } from '../columns/markup.ts';
import { classOf, HAS_CONTENT, HEADING_COUNT, type Line, LONGEST_LABEL, pathOfElement, splitAtColon } from './lines.ts';

/** A text on this share of the pages belongs to their template. */
const TEMPLATE_SHARE = 0.6;
/** Each comparison of two items reads the whole page, and a few of them tell. */
const PAIRS_COMPARED = 6;

/** A label without what differs when people type it: its capitals, and the spaces and stops at its end. */
const foldLabel = (label: string): string => label.toLowerCase().replace(/[\s.:：]+$/, '');

/** What an entry is a value of, on any page of the template. */
export function keyOfEntry({ section, label, path }: LabelledValue): string {
  return JSON.stringify(label === null ? [section, null, path] : [section, foldLabel(label)]);
}

const listKey = (entry: LabelledValue, item: Element): string => JSON.stringify([entry.section, pathOfElement(item)]);

/** Whether two elements hold mostly the same several things, as two items do and two parts of a page do not. */
function holdAlike(entries: LabelledValue[], item: Element, sibling: Element): boolean {
  const keysIn = (outer: Element): Set<string> =>
    new Set(entries.filter(({ element }) => liesInside(element, outer)).map(keyOfEntry));
  const [own, theirs] = [keysIn(item), keysIn(sibling)];
  const shared = [...own].filter((key) => theirs.has(key)).length;
  return shared > 1 && 2 * shared > Math.max(own.size, theirs.size);
}

/** The kinds of element that are items of a list on this page: siblings that each hold a value of the same thing. */
export function findItemKinds(entries: LabelledValue[]): string[] {
  const latest = new Map<string, LabelledValue>();
  const tries = new Map<string, number>();
  const kinds = new Set<string>();
  for (const entry of entries) {
    const earlier = latest.get(keyOfEntry(entry));
    latest.set(keyOfEntry(entry), entry);
    if (!earlier || entry.inGrid) continue;
    const shared = closest(entry.element, (element) => liesInside(earlier.element, element));
    const [item, sibling] = [entry, earlier].map(({ element }) =>
      closest(element, (outer) => parentElement(outer) === shared),
    );
    if (!item || !sibling || pathOfElement(item) !== pathOfElement(sibling)) continue;
    const kind = listKey(entry, item);
    const tried = tries.get(kind) ?? 0;
    if (kinds.has(kind) || tried >= PAIRS_COMPARED) continue;
    tries.set(kind, tried + 1);
    // Bare paragraphs are prose, and the bare items after a label are that label's several values.
    const isListed = /^(?:li|tr)$/.test(item.tagName) && entry.label === null && entry.section !== null;
    if (isListed || holdAlike(entries, item, sibling)) kinds.add(kind);
  }
  return [...kinds];
}

/** The list that an entry belongs to and its item there, or null for a value of the record itself. */
export function itemOf(entry: LabelledValue, itemKinds: ReadonlySet<string>): { list: string; item: Element } | null {
  let item = entry.inGrid ? closest(entry.element, ({ tagName }) => tagName === 'tr') : null;
  // Of lists within lists, the outer one makes the rows.
  for (let outer: Element | null = entry.element; outer && !entry.inGrid; outer = parentElement(outer)) {
    if (itemKinds.has(listKey(entry, outer))) item = outer;
  }
  return item && { list: listKey(entry, entry.inGrid ? (parentElement(item) ?? item) : item), item };
}

/** An optional label is on at least this share of the pages. Titles in a series may share an opening more rarely. */
const OPTIONAL_SHARE = 0.15;

/** What several pages of one kind have in common. */
export interface Common {
  /** The texts of the template, each with the path that it stands at. */
  texts: Set<string>;
  /** Paths at which nearly every text is the template's, so that a rare text there is a label too. */
  labelPaths: Set<string>;
  /** The words before a colon that recur from page to page, and so are labels. */
  openings: Set<string>;
}

/** A value on a page, with what the page calls it. */
export interface LabelledValue extends Line {
  /** The label in front of it, or the head of its column. */
  label: string | null;
  /** The template's heading that it stands under. */
  section: string | null;
  /** It is in a table with a header, whose rows are a list even where there is only one. */
  inGrid: boolean;
  /** The markup or a colon says that its label is one. */
  isMarked: boolean;
}

export const placed = ({ path, text }: Line): string => `${path} ${text}`;

/** The lines that stand on at least so many pages. */
function recurring(pages: Line[][], least: number, keyOf = placed): Set<string> {
  const counts = new Map<string, number>();
  for (const lines of pages) for (const key of new Set(lines.map(keyOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return new Set([...counts].flatMap(([key, count]) => (count >= least ? key : [])));
}

/** A label in its paragraph, however it is set there. */
const asTyped = ({ path, text }: Line): string =>
  `${path.replace(/(?:\/(?:b|strong|i|em|u|span|font)\.[^/]*)+$/, '')} ~${foldLabel(text)}`;

/** A line that opens with words in bold as two, like one with a colon. */
function splitAtBold(line: Line): [label: Line, value: Line] | null {
  const bold = line.element.childNodes.filter(isElement).filter(({ tagName }) => /^(?:b|strong)$/.test(tagName));
  const label = bold.map(visibleText).find((text) => text && line.text.startsWith(`${text} `));
  if (!label || /[:：]$/.test(line.text)) return null;
  return [
    { ...line, text: `${label}:` },
    { ...line, text: line.text.slice(label.length).replace(/^\s+(?:[-–—] )?/, '') },
  ];
}

/** A line, or the label that was cut from the start of the line `whole`. */
type Part = Line & { whole?: Line };

function withLabelsApart(lines: Line[], openings: Set<string>): Part[] {
  const isKnown = (parts: [Line, Line] | null): parts is [Line, Line] =>
    parts !== null && (openings.has(placed(parts[0])) || openings.has(asTyped(parts[0])));
  return lines.flatMap((line): Part[] => {
    const parts = [splitAtColon(line), splitAtBold(line)].find(isKnown);
    return parts ? [{ ...parts[0], whole: line }, parts[1]] : [line];
  });
}

export function findCommon(wholeLines: Line[][]): Common {
  const least = Math.max(Math.min(2, wholeLines.length), OPTIONAL_SHARE * wholeLines.length);
  const candidates = wholeLines.map((lines) => lines.flatMap((line) => splitAtColon(line)?.[0] ?? []));
  const labels = wholeLines.map((lines, at) => [...(candidates[at] ?? []), ...lines.filter(isMarkedLabel)]);
  const openings = new Set([...recurring(candidates, least), ...recurring(labels, least, asTyped)]);
  const pages = wholeLines.map((lines) => withLabelsApart(lines, openings));
  const texts = recurring(pages, Math.max(2, TEMPLATE_SHARE * pages.length));
  const paths = new Map<string, { known: Set<string>; common: number; all: number }>();
  for (const line of pages.flat()) {
    const tally = paths.get(line.path) ?? { known: new Set(), common: 0, all: 0 };
    paths.set(line.path, tally);
    tally.all++;
    if (!texts.has(placed(line))) continue;
    tally.common++;
    tally.known.add(line.text);
  }
  // One frequent text among others at a path is a frequent value, such as "Open".
  const labelPaths = [...paths].filter(
    ([, { known, common, all }]) => common >= (known.size >= 2 ? TEMPLATE_SHARE * all : all),
  );
  return { texts, openings, labelPaths: new Set(labelPaths.map(([path]) => path)) };
}

const isCell = ({ tagName }: Element): boolean => tagName === 'td' || tagName === 'th';
const cellsOf = (row: Element): Element[] => childrenOf(row).filter(isElement).filter(isCell);
const isHeading = ({ tagName }: Element): boolean => /^(?:h[1-6]|caption|legend|summary)$/.test(tagName);

function liesInside(element: Element, outer: Element): boolean {
  return closest(element, (candidate) => candidate === outer) !== null;
}

/** Older pages mark the head of a column only by setting all of it in bold. */
function isHeadCell(cell: Element): boolean {
  const [bold] = findAll(cell, ({ tagName }) => tagName === 'b' || tagName === 'strong');
  const text = visibleText(cell);
  return cell.tagName === 'th' || (bold !== undefined && visibleText(bold) === text && !/[:：\d]/.test(text));
}

/** The header row of the table that a cell is in, if it has one. */
function headerRowOf(cell: Element): Element | undefined {
  const table = closest(cell, ({ tagName }) => tagName === 'table');
  const sections = table ? childrenOf(table).filter(isElement) : [];
  const first = sections.filter(({ tagName }) => tagName === 'thead' || tagName === 'tbody')[0];
  const row = first?.childNodes.find(isElement);
  const cells = row ? cellsOf(row) : [];
  const isHeader = first?.tagName === 'thead' || cells.every(isHeadCell);
  return cells.length >= 2 && isHeader ? row : undefined;
}

/** The head of a line's column, or `header` where the line is such a head. */
function columnOf({ element }: Line): { head: string } | 'header' | null {
  const cell = closest(element, isCell);
  const [row, header] = cell ? [parentElement(cell), headerRowOf(cell)] : [];
  if (!cell || !row || !header) return null;
  if (row === header) return 'header';
  // A row of another width, such as "Nothing filed yet" across all columns, is no row of the list.
  if (cellsOf(row).length !== cellsOf(header).length) return null;
  return { head: visibleText(cellsOf(header)[cellsOf(row).indexOf(cell)] ?? header) };
}

function isMarkedLabel({ text, element }: Line): boolean {
  const isCaption = (outer: Element): boolean =>
    /^(?:th|dt|label)$/.test(outer.tagName) || (outer.tagName === 'td' && namesCaption(classOf(outer) ?? ''));
  const marked = /[:：]$/.test(text) || closest(element, isCaption) !== null;
  return marked && text.length <= LONGEST_LABEL + 5;
}

/** The smallest element that holds two lines, and its child that holds the second. */
function partingOf(one: Line, other: Line): { shared: Element | null; branch: Element | null } {
  const shared = closest(other.element, (element) => liesInside(one.element, element));
  return { shared, branch: closest(other.element, (element) => parentElement(element) === shared) };
}

/** Whether a line follows as closely as a value does its label: in the same element, or in the next one. */
function isBeside(label: Line, line: Line): boolean {
  const { shared, branch } = partingOf(label, line);
  const labelBranch = closest(label.element, (element) => parentElement(element) === shared);
  if (!branch || !labelBranch) return true;
  const areTwoItems = labelBranch.tagName === branch.tagName && /^(?:tr|li|dt)$/.test(branch.tagName);
  return !areTwoItems && visibleText(labelBranch).replace(HEADING_COUNT, '') === label.text;
}

/** Whether a line is part of the value that starts on the line after a label. */
function isValueOf(label: Line, first: Line, line: Line): boolean {
  if (line === first) return true;
  const { shared, branch } = partingOf(label, first);
  if (!shared) return false;
  const own = partingOf(label, line);
  if (!branch) return line.element === shared;
  return (
    own.shared === shared &&
    (own.branch === branch || (own.branch?.tagName === branch.tagName && /^(?:dd|a)$/.test(branch.tagName)))
  );
}

/** Whether a line is a heading of the template, or that of a table, rather than the record's own title. */
function isSectionHeading(line: Line, next: Line | undefined, common: Common): boolean {
  const heading = line.text.length <= LONGEST_LABEL && closest(line.element, isHeading);
  if (!heading) return false;
  return (
    common.texts.has(placed(line)) || (heading.tagName !== 'h1' && next !== undefined && columnOf(next) === 'header')
  );
}

function isLabel(line: Line, common: Common): boolean {
  const isLink = line.link !== null || line.element.tagName === 'a';
  return isMarkedLabel(line) || (line.text.length <= LONGEST_LABEL && !isLink && common.labelPaths.has(line.path));
}

/** Whether a line is the label after another: in the same markup, or a recurring one in the same paragraph. */
function isNextLabel(label: { line: Line; first: Line }, line: Line, common: Common): boolean {
  const recurs =
    line !== label.first &&
    (common.openings.has(placed(line)) || common.openings.has(asTyped(line))) &&
    liesInside(label.line.element, line.element);
  return isMarkedLabel(line) && (line.path === label.line.path || recurs);
}

/** Whether a line is in a row with several labels, after the place of another's value. */
function followsEmptyCell({ element }: Line): boolean {
  const cell = closest(element, isCell);
  const cells = cellsOf((cell && parentElement(cell)) ?? element);
  const at = cell ? cells.indexOf(cell) : -1;
  const before = cells[at - 1];
  return at % 2 === 0 && at < cells.length - 1 && before !== undefined && !HAS_CONTENT.test(visibleText(before));
}

/** The values of a page: every line that is no label, heading or header of the template. */
export function entriesOf(wholeLines: Line[], common: Common): LabelledValue[] {
  const lines = withLabelsApart(wholeLines, common.openings);
  const entries: LabelledValue[] = [];
  let section: { name: string; scope: Element | null } | null = null;
  let label: { line: Line; first: Line } | null = null;
  let rejoined = -1;

  for (const [index, line] of lines.entries()) {
    if (index === rejoined) continue;
    const next = lines[index + 1];
    if (section?.scope && !liesInside(line.element, section.scope)) section = null;
    if (isSectionHeading(line, next, common)) {
      section = next && isBeside(line, next) ? { name: line.text, scope: partingOf(line, next).shared } : null;
      label = null;
      continue;
    }
    const column = columnOf(line);
    if (column === 'header') continue;
    const { whole, ...part } = line;
    const entry = { ...part, section: section?.name ?? null, label: null, inGrid: false, isMarked: false };
    if (column) {
      entries.push({ ...entry, label: column.head || null, inGrid: true, isMarked: true });
    } else if (label && isValueOf(label.line, label.first, line) && !isNextLabel(label, line, common)) {
      // A colon within a label's value, as in "Mill Lane No: 5", is part of that value.
      if (whole) rejoined = index + 1;
      const name = label.line.text.replace(/\s*[:：]$/, '');
      entries.push({ ...entry, ...whole, label: name, isMarked: isMarkedLabel(label.line) });
    } else if (next && isLabel(line, common)) {
      // A label whose value is empty is followed by the next label, or by something far off.
      const isFellow = next.path === line.path || followsEmptyCell(next);
      const isEmpty = !isBeside(line, next) || (isFellow && isLabel(next, common) && next.element !== line.element);
      label = isEmpty ? null : { line, first: next };
    } else {
      entries.push(entry);
      label = null;
    }
  }
  return entries;
}

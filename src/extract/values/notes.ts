import { visibleText } from '../../html/text.ts';
import { attribute, closest, type Element, findAll, type Node } from '../../html/tree.ts';
import { ancestorsOf, joinText, leavesIn, type Outline, type Part } from '../outline/part.ts';

const SIGN = String.raw`[*†‡§¶\u25a0-\u27bf]{1,3}|[¹²³⁰⁴-⁹]{1,2}`;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const NUMBERED = /^(\d\d?|[a-z])[.)] /;
const MAY_EXPLAIN = new RegExp(String.raw`${SIGN}|=|^[[(]\w\w?[\])]|${NUMBERED.source}`);
/** A mark as a note or a key gives it, before its meaning: `[1]`, `†`, `C =`. */
const ENTRY = new RegExp(
  String.raw`(?<![^\s:;,.(])(?:[[(](\w\w?|${SIGN})[\])]|(${SIGN})|(\p{Lu}{1,3})(?= ?=))(?: ?[=:–—-])? ?(?=\p{L})`,
  'gu',
);
const LONGEST_NOTE = 400;
const AT_EDGE = new RegExp(`^(${SIGN}) ?| ?\\(?(${SIGN})\\)?$`);
const RAISED_MARK = /^[[(]?(?:\d\d?|\p{L}|[*†‡§¶]{1,3})[\])]?(?:, ?\w\w?)*$/u;
/** What a raised 2 or 3 is the power of: a unit, or the ten of a figure in scientific notation. */
const BASE = /(?:(?<!\p{L})(?:[kcdmµ]?m|ft|in|yd|mi|s|[кс]?м)|[×x·] ?10)$/u;

/** What a page's footnotes and keys say, by their marks. */
export type Notes = Map<string, string>;

function plainMark(mark: string): string {
  return mark.replace(/[¹²³⁰⁴-⁹]/g, (digit) => String(SUPERSCRIPTS.indexOf(digit))).replace(/[[\]()]/g, '');
}

function isRaised({ look, parent }: Part): boolean {
  return look.includes(' sup') || parent?.tag === 'sup';
}

function addEntries(notes: Notes, leaves: Part[]): void {
  const spelled = leaves.map((leaf) =>
    isRaised(leaf) ? { ...leaf, text: `[${plainMark(leaf.text)}]`, spaced: true } : leaf,
  );
  const text = joinText(spelled).replace(NUMBERED, '[$1] ');
  const entries = text.length <= LONGEST_NOTE ? [...text.matchAll(ENTRY)] : [];
  // Within a sentence a sign is used, and not explained.
  if (!/^$|[:：(] ?$/.test(text.slice(0, entries[0]?.index)) && !text.includes('=')) return;
  entries.forEach(({ 0: opening, 1: bracketed, 2: sign, 3: code, index }, at) => {
    const meaning = text.slice(index + opening.length, entries[at + 1]?.index).replace(/[\s,;|]+$/, '');
    notes.set(plainMark(bracketed ?? sign ?? code ?? ''), meaning);
  });
}

/** The notes among the leaves that belong to no record. What a form says of its boxes is none. */
export function notesAmong(outline: Outline, outside: Part[], list: Part): Notes {
  const notes: Notes = new Map();
  const lines = new Set<Part | undefined>();
  for (const leaf of outside)
    if (MAY_EXPLAIN.test(leaf.text) || (leaf.look && isRaised(leaf)))
      lines.add(ancestorsOf(leaf).find(({ block }) => block));
  for (const line of lines) {
    const form = line && ancestorsOf(line).find(({ tag }) => tag === 'form');
    if (line && (!form || ancestorsOf(list).includes(form))) addEntries(notes, leavesIn(outline, line));
  }
  return notes;
}

/** A text without the explained sign at its start or end, and what that means. */
export function splitAtSign(text: string, notes: Notes): [rest: string, meaning: string] | null {
  const match = AT_EDGE.exec(text);
  const meaning = match && notes.get(plainMark(match[1] ?? match[2] ?? ''));
  const rest = meaning ? text.replace(AT_EDGE, '') : '';
  return meaning && !(/[²³]$/.test(text) && BASE.test(rest)) ? [rest, meaning] : null;
}

function noteLinkedBy(link: Element | undefined | null, ids: () => Map<string | null, Element>): string | null {
  const href = link && attribute(link, 'href');
  const target = href?.startsWith('#') ? ids().get(href.slice(1)) : undefined;
  const text = target ? visibleText(target).replace(/^[[(]?\w\w?[\]).] |^[\d^↑]+ |\s*↩.*/g, '') : '';
  return text && text.length <= LONGEST_NOTE ? text : null;
}

/** Whether an element holds a mark if its text is like one: it is raised, or is a link to a note. */
export function mayBeMark(element: Element): boolean {
  return element.tagName === 'sup' || /foot-?note|noteref|\bfn(?:ref)?\b/i.test(attribute(element, 'class') ?? '');
}

export function elementsById(root: Node): Map<string | null, Element> {
  return new Map(findAll(root, () => true).map((element) => [attribute(element, 'id'), element]));
}

/**
 * What a raised mark says: its notes or, where the page has none, the mark itself. Null if it is a part of the value
 * `before` it, as a power, an ordinal's ending or a price's cents are.
 */
export function meaningsOfMark(
  element: Element,
  [before, mark]: [string, string],
  notes: Notes,
  ids: () => Map<string | null, Element>,
): string[] | null {
  if (!RAISED_MARK.test(mark)) return null;
  const link =
    closest(element, ({ tagName }) => tagName === 'a') ?? findAll(element, ({ tagName }) => tagName === 'a')[0];
  const told = attribute(element, 'title') || noteLinkedBy(link, ids);
  if (told) return [told];
  if (!mayBeMark(element)) return null;
  const marks = plainMark(mark).split(/, ?/);
  if (/^\d+$/.test(mark) && BASE.test(before)) return null;
  const isPartOfValue =
    /^\p{L}$/u.test(mark) || (/^\d\d$/.test(mark) && /\p{Sc}|[.,]$|^$/u.test(before)) || /^(?:00|[3-9]\d)$/.test(mark);
  const isExplained = marks.every((each) => notes.has(each));
  return isExplained || !isPartOfValue ? marks.map((each) => notes.get(each) ?? each) : null;
}

/** Raised digits as they can be written in plain text, so that they do not run into the digits before them. */
export function asSuperscript(digits: string): string {
  return digits.replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));
}

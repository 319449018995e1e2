import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { collapse, visibleText } from '../../html/text.ts';
import { attribute, closest, type Element, findAll, isElement } from '../../html/tree.ts';
import {
  type Box,
  type Content,
  isBlockBox,
  isBox,
  type PageView,
  perBox,
  spacedText,
  textOf,
  viewOf,
} from '../../html/view.ts';
import { inputType, shownValue } from '../outline/controls.ts';

/** A label is a few words. Anything longer is a value or a sentence. */
export const LONGEST_LABEL = 40;
/** The colon of a time or an address ends no label. */
const LABELLED = new RegExp(
  String.raw`^((?=[^:：]*\p{L})[^:：]{1,${LONGEST_LABEL}}(?!(?<=\d):\d|://)[:：])\s*(.*)$`,
  'u',
);
const NOT_CONTENT = new Set(['nav', 'footer', 'button']);
/** A tick or a cross is a value, though it has no letter. */
export const HAS_CONTENT = /[\p{L}\p{N}✓✔✗✘☐☑☒✅❌]/u;
/** The classes of parts that are hidden only until the reader opens them. */
const PANEL_CLASS = /\b(?:tab|pane|panel|collapse|accordion)/i;
/** The end of a heading such as "Filings (12)", which would make it another heading on every page. */
export const HEADING_COUNT = /\s*\(\d{1,3}\)$/;

/** A piece of a page's text that a person would read as one thing. */
export interface Line {
  text: string;
  /** The smallest element that holds it. */
  element: Element;
  /** The kinds of element that lead to it, which are the same on every page of a template. */
  path: string;
  link: string | null;
}

/** The first class that names a kind of element, rather than one record or a state. */
export function classOf(element: Element): string | undefined {
  const names = (attribute(element, 'itemprop') ?? attribute(element, 'class') ?? '').split(/\s+/);
  return names.find((name) => name && !/\d|^(?:odd|even|alt|first|last|active)/i.test(name));
}

export function pathOfElement(element: Element): string {
  const parent = element.parentNode && isElement(element.parentNode) ? element.parentNode : null;
  if (!parent || element.tagName === 'body') return '';
  const isCell = element.tagName === 'td' || element.tagName === 'th';
  const place = isCell ? parent.childNodes.filter(isElement).indexOf(element) : '';
  return `${pathOfElement(parent)}/${element.tagName}${place}.${classOf(element) ?? ''}`;
}

/** Whether an element is a tab or a folded section. It is as much the record's when it is closed. */
function isPanel(box: Box): boolean {
  const { element } = box;
  const names = `${attribute(element, 'class') ?? ''} ${attribute(element, 'id') ?? ''}`;
  return (
    isBlockBox(box) && (attribute(element, 'role') === 'tabpanel' || PANEL_CLASS.test(names.replace(/table/gi, '')))
  );
}

/** Whether a control only shows a value, and cannot be worked. */
function isLocked(control: Element): boolean {
  return closest(control, (each) => attribute(each, 'disabled') !== null) !== null;
}

function isSkipped(box: Box): boolean {
  const isMenu =
    /^(?:navigation|tablist)$/.test(attribute(box.element, 'role') ?? '') ||
    /crumb/i.test(attribute(box.element, 'class') ?? '');
  const isChooser = box.tag === 'select' && !isLocked(box.element);
  return isMenu || isChooser || NOT_CONTENT.has(box.tag) || (box.hides && !isPanel(box));
}

const isField = ({ tag }: Box): boolean => tag === 'input' || tag === 'select';

/** What a control shows. Some sites lay a record out as a form. */
function shownIn(box: Box): string {
  if (!isField(box)) return '';
  const { element } = box;
  const type = inputType(element);
  if (type === 'checkbox' && isLocked(element)) return attribute(element, 'checked') === null ? 'no' : 'yes';
  return /^(?:text|number|date|email|tel|url)$/.test(type) ? shownValue(element) : '';
}

/** The text of something inline, with the spaces that part it from its neighbours. */
function inlineText(item: Content): string {
  if (!isBox(item)) return spacedText(item);
  if (isSkipped(item)) return item.hides ? '' : ' ';
  if (isField(item)) return ` ${shownIn(item)} `;
  return item.content.map(inlineText).join('');
}

/** Whether something is a box that may hold content. */
const isKept = (item: Content): item is Box => isBox(item) && !isSkipped(item);

const holdsBlock: (box: Box) => boolean = perBox(
  (box) => !isField(box) && (isBlockBox(box) || box.children.some(holdsBlock)),
);

/** Inline content, cut at each label, or into its boxes if it has no words outside them. */
function cut(view: PageView, inline: Content[]): Content[][] {
  const boxes = inline.filter(isKept).filter((box) => textOf(view, box) || shownIn(box));
  if (!inline.some((item) => !isBox(item) && HAS_CONTENT.test(item.text))) {
    const tellApart = new Set(boxes.map(({ tag, element }) => `${tag}.${classOf(element)}`)).size > 1;
    if (tellApart || boxes.every(({ tag }) => tag === 'a') || boxes.length === 1) return boxes.map((box) => [box]);
  }
  const pieces: Content[][] = [[]];
  for (const item of inline) {
    if (isKept(item) && /[:：]$/.test(textOf(view, item))) pieces.push([item], []);
    else pieces.at(-1)?.push(item);
  }
  return pieces;
}

function linkOf(page: Page, piece: Content[], { element }: Box): string | null {
  const isLink = (candidate: Element): boolean => candidate.tagName === 'a' && attribute(candidate, 'href') !== null;
  const inside = piece.filter(isKept).flatMap((box) => [box.element, ...findAll(box.element, isLink)]);
  const link = closest(element, isLink) ?? inside.find(isLink);
  const href = (link && attribute(link, 'href')) ?? '#';
  if (/^mailto:/i.test(href)) return link && visibleText(link).includes('@') ? null : href;
  const address = href.startsWith('#') ? null : resolveLink(page, href);
  return address?.startsWith('http') ? address : null;
}

/** A line such as "Court: North" as two. So does a title with a colon come apart, which only other pages can tell. */
export function splitAtColon(line: Line): [label: Line, value: Line] | null {
  const [, label, value] = LABELLED.exec(line.text) ?? [];
  return label && value
    ? [
        { ...line, text: label },
        { ...line, text: value },
      ]
    : null;
}

/** The lines of a page's content, in order. */
export function contentLinesOf(page: Page): Line[] {
  const view = viewOf(page);
  const lines: Line[] = [];

  function addInline(inline: Content[], parent: Box): void {
    for (const piece of cut(view, inline)) {
      const [first, second] = piece.filter((item) => (isBox(item) ? !isSkipped(item) : item.text !== ''));
      const only = first && !second && isBox(first) ? first : undefined;
      if (only && !isField(only)) {
        visit(only);
        continue;
      }
      const whole = collapse(piece.map(inlineText).join(''));
      const text =
        /^h[2-6]$/.test(parent.tag) && whole.length <= LONGEST_LABEL ? whole.replace(HEADING_COUNT, '') : whole;
      const { element } = only ?? parent;
      if (HAS_CONTENT.test(text))
        lines.push({ text, element, path: pathOfElement(element), link: linkOf(page, piece, parent) });
    }
  }

  function visit(box: Box): void {
    let inline: Content[] = [];
    for (const item of box.content) {
      if (isKept(item) && holdsBlock(item)) {
        addInline(inline, box);
        inline = [];
        visit(item);
      } else {
        inline.push(item);
      }
    }
    addInline(inline, box);
  }

  visit(view.root);
  return lines;
}

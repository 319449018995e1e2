import { documentOf } from '../../html/document.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { collapse, isBlock, isHidden, visibleText } from '../../html/text.ts';
import {
  attribute,
  childrenOf,
  closest,
  type Element,
  findAll,
  isElement,
  isText,
  type Node,
} from '../../html/tree.ts';

/** A label is a few words. Anything longer is a value or a sentence. */
export const LONGEST_LABEL = 40;
/** The colon of a time or an address ends no label. */
const LABELLED = new RegExp(
  String.raw`^((?=[^:：]*\p{L})[^:：]{1,${LONGEST_LABEL}}(?!(?<=\d):\d|://)[:：])\s*(.*)$`,
  'u',
);
const NOT_CONTENT = new Set(['nav', 'footer', 'select', 'button']);
/** A tick or a cross is a value, though it has no letter. */
const HAS_CONTENT = /[\p{L}\p{N}✓✔✗✘☐☑☒✅❌]/u;
/** The classes of parts that are hidden only until the reader opens them. */
const PANEL_CLASS = /\b(?:tab|pane|panel|collapse|accordion)/i;
/** The end of a heading such as "Filings (12)", which would make it another heading on every page. */
export const COUNT = /\s*\(\d{1,3}\)$/;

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

export function pathOf(element: Element): string {
  const parent = element.parentNode && isElement(element.parentNode) ? element.parentNode : null;
  if (!parent || element.tagName === 'body') return '';
  const isCell = element.tagName === 'td' || element.tagName === 'th';
  const place = isCell ? parent.childNodes.filter(isElement).indexOf(element) : '';
  return `${pathOf(parent)}/${element.tagName}${place}.${classOf(element) ?? ''}`;
}

/** Whether an element is a tab or a folded section. It is as much the record's when it is closed. */
function isPanel(element: Element): boolean {
  const names = `${attribute(element, 'class') ?? ''} ${attribute(element, 'id') ?? ''}`;
  return (
    isBlock(element) && (attribute(element, 'role') === 'tabpanel' || PANEL_CLASS.test(names.replace(/table/gi, '')))
  );
}

function isSkipped(element: Element): boolean {
  const isMenu =
    /^(?:navigation|tablist)$/.test(attribute(element, 'role') ?? '') ||
    /crumb/i.test(attribute(element, 'class') ?? '');
  return isMenu || NOT_CONTENT.has(element.tagName) || (isHidden(element) && !isPanel(element));
}

/** What a text box shows. Some sites lay a record out as a form. */
function typedIn(element: Element): string {
  const isBox =
    element.tagName === 'input' && /^(?:text|number|date|email|tel|url)$/i.test(attribute(element, 'type') ?? 'text');
  return isBox && !isHidden(element) ? collapse(attribute(element, 'value') ?? '') : '';
}

/** An inline node's text with the spaces at its ends, which part it from its neighbours. */
function spaced(node: Node): string {
  if (isText(node)) return node.value;
  if (isElement(node) && node.tagName === 'input') return ` ${typedIn(node)} `;
  return isElement(node) && isSkipped(node) ? '' : childrenOf(node).map(spaced).join('');
}

function holdsBlock(element: Element): boolean {
  return isBlock(element) || element.childNodes.some((child) => isElement(child) && holdsBlock(child));
}

/** A run of inline nodes, cut at each label, or into its elements if it has no words outside them. */
function cut(run: Node[]): Node[][] {
  const elements = run.filter((node) => isElement(node) && (visibleText(node) || typedIn(node)));
  if (!run.some((node) => isText(node) && HAS_CONTENT.test(node.value))) {
    const tellApart = new Set(elements.map((node) => isElement(node) && `${node.tagName}.${classOf(node)}`)).size > 1;
    const areLinks = elements.every((node) => node.nodeName === 'a');
    if (tellApart || areLinks || elements.length === 1) return elements.map((node) => [node]);
  }
  const pieces: Node[][] = [[]];
  for (const node of run) {
    if (isElement(node) && /[:：]$/.test(visibleText(node))) pieces.push([node], []);
    else pieces.at(-1)?.push(node);
  }
  return pieces;
}

function linkOf(page: Page, nodes: Node[], element: Element): string | null {
  const isLink = (candidate: Element): boolean => candidate.tagName === 'a' && attribute(candidate, 'href') !== null;
  const link =
    closest(element, isLink) ??
    nodes
      .flatMap((node) => [node, ...findAll(node, isLink)])
      .filter(isElement)
      .find(isLink);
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
export function linesOf(page: Page): Line[] {
  const lines: Line[] = [];

  function addRun(run: Node[], parent: Element): void {
    for (const piece of cut(run)) {
      const [only, another] = piece.filter((node) => !isText(node) || node.value.trim());
      if (only && !another && isElement(only) && only.tagName !== 'input') {
        visit(only);
        continue;
      }
      const whole = collapse(piece.map(spaced).join(''));
      const text = /^h[2-6]$/.test(parent.tagName) && whole.length <= LONGEST_LABEL ? whole.replace(COUNT, '') : whole;
      const element = only && !another && isElement(only) ? only : parent;
      if (HAS_CONTENT.test(text))
        lines.push({ text, element, path: pathOf(element), link: linkOf(page, piece, parent) });
    }
  }

  function visit(element: Element): void {
    let run: Node[] = [];
    for (const child of element.childNodes) {
      if (isElement(child) && isSkipped(child)) continue;
      if (isElement(child) && holdsBlock(child)) {
        addRun(run, element);
        run = [];
        visit(child);
      } else {
        run.push(child);
      }
    }
    addRun(run, element);
  }

  for (const root of childrenOf(documentOf(page)).filter(isElement)) visit(root);
  return lines;
}

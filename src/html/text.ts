import { remembering } from '../core/memoize.ts';
import { isHiddenBySheet } from './sheets.ts';
import { attribute, childrenOf, type Element, isElement, isText, type Node } from './tree.ts';

const NEVER_SHOWN = new Set(
  'head title script style template noscript noframes noembed iframe datalist rp svg'.split(' '),
);

const BLOCKS = new Set(
  `address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p pre search section select
  summary table tbody td textarea tfoot th thead tr ul`.split(/\s+/),
);

const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/** Whether its markup hides an element or, if it is a piece of text, the page's style. */
export function isHidden(element: Element): boolean {
  if (NEVER_SHOWN.has(element.tagName) || (element.attrs.length > 0 && isHiddenBySheet(element))) return true;
  return element.attrs.some(({ name, value }) => name === 'hidden' || (name === 'style' && HIDING_STYLE.test(value)));
}

const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none|is-hidden|ng-hide|invisible|ui-helper-hidden)(?:\s|$)/;
const SHOWN_WHEN_WIDE = /\bd-(?:sm|md|lg|xl)-(?!none)|\b(?:sm|md|lg|xl):(?:block|flex|inline|grid|table)/;

const classesHide = remembering((classes) => HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes));

/** Whether one of the usual style frameworks would hide an element, as pages do with messages that are kept ready. */
export function isHiddenByClass(element: Element): boolean {
  const classes = attribute(element, 'class');
  return classes !== null && element.tagName !== 'body' && classesHide(classes);
}

/** Whether an element parts the text before it from the text after it. */
export function isBlock(element: Element): boolean {
  return BLOCKS.has(element.tagName);
}

/** Most texts have only single spaces, and are quicker to test than to rewrite. */
const UNEVEN_SPACE = /[^\S ]| \s/;

/** Text with each run of white space, no-break spaces included, as one space, and none at either end. */
export function collapse(text: string): string {
  const trimmed = text.trim();
  return UNEVEN_SPACE.test(trimmed) ? trimmed.replace(/\s+/g, ' ') : trimmed;
}

/** The lines of text that a person sees in a node: one for each block, without empty ones. */
export function visibleLines(root: Node): string[] {
  const lines: string[] = [];
  let line = '';
  const endLine = (): void => {
    const text = line && collapse(line);
    if (text) lines.push(text);
    line = '';
  };
  const visit = (node: Node): void => {
    if (isText(node)) {
      line += node.value;
      return;
    }
    if (isElement(node) && isHidden(node)) return;
    const block = isElement(node) && isBlock(node);
    if (block) endLine();
    for (const child of childrenOf(node)) visit(child);
    if (block) endLine();
  };
  visit(root);
  endLine();
  return lines;
}

/** The text that a person sees in a node, on one line. */
export function visibleText(root: Node): string {
  return visibleLines(root).join(' ');
}

import { attribute, type Element, type Node, closest, parentElement } from '../html/tree.ts';

const NAMING_ATTRIBUTES = new Set(['class', 'id', 'role', 'name', 'rel']);

/** The names that the markup gives an element, in one text. */
export function namesOf(element: Element): string {
  let names = '';
  for (const { name, value } of element.attrs) if (NAMING_ATTRIBUTES.has(name)) names += ` ${value}`;
  return names;
}

/** Whether the names of an element, or of one of its nearest ancestors, match. */
export function isNamed(element: Element, pattern: RegExp, ancestors: number): boolean {
  let part: Element | null = element;
  for (let level = 0; part && part.tagName !== 'body' && level <= ancestors; level++) {
    if (pattern.test(namesOf(part))) return true;
    part = parentElement(part);
  }
  return false;
}

const SIDE_TAGS = new Set(['aside', 'footer']);
const SIDE_NAMES = /facet|refinement|sidebar|side-bar|footer|cart|basket|cookie|modal|dialog|tooltip|popover|suggest/i;

/** Whether a node stands in a side panel, facet, footer or dialog. One that holds the list itself is none. */
export function isAside(node: Node, listStart: number | null): boolean {
  const panel = closest(node, (element) => SIDE_TAGS.has(element.tagName) || SIDE_NAMES.test(namesOf(element)));
  if (!panel || panel.tagName === 'body' || panel.tagName === 'html') return false;
  // A list's own footer is where its pager and count belong, and "has-sidebar" names the main column.
  if (/(?:table|grid|list|results?|card|panel|pag\w+)[-_]*footer|(?:no|with|has)[-_]sidebar/i.test(namesOf(panel)))
    return false;
  const place = panel.sourceCodeLocation;
  return listStart === null || !place || listStart < place.startOffset || listStart > place.endOffset;
}

const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none|is-hidden|ng-hide|invisible|ui-helper-hidden)(?:\s|$)/;
const SHOWN_WHEN_WIDE = /\bd-(?:sm|md|lg|xl)-(?!none)|\b(?:sm|md|lg|xl):(?:block|flex|inline|grid|table)/;

/** Whether one of the usual style frameworks would hide a node, as pages do with messages that are kept ready. */
export function isHiddenByClass(node: Node): boolean {
  const hides = (element: Element): boolean => {
    const classes = attribute(element, 'class') ?? '';
    return element.tagName !== 'body' && HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes);
  };
  return closest(node, hides) !== null;
}

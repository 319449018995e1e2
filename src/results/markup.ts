import { elementsByTag } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { closest, type Element, type Extent, extentOf, parentElement } from '../html/tree.ts';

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

/** The item around a link or button, if it holds no other. */
function itemOf(control: Element): Element | null {
  const parent = parentElement(control);
  return parent?.childNodes.every((child) => child === control || child.nodeName[0] === '#') ? parent : null;
}

/** The names of a link or button, with those of its item. */
export function ownNamesOf(control: Element): string {
  const item = itemOf(control);
  return item ? namesOf(control) + namesOf(item) : namesOf(control);
}

/** Whether one of those names passes a test. */
export function hasOwnName(control: Element, test: (name: string) => boolean): boolean {
  const passes = ({ name, value }: Element['attrs'][number]): boolean => NAMING_ATTRIBUTES.has(name) && test(value);
  return control.attrs.some(passes) || (itemOf(control)?.attrs.some(passes) ?? false);
}

const SIDE_TAGS = new Set(['aside', 'footer']);
const SIDE_NAMES = /facet|refinement|side-?bar|footer|cart\b|basket|cookie|modal|dialog|tooltip|popover|suggest/i;

/** A list's own footer is where its pager and count belong, and "has-sidebar" names the main column. */
const MAIN_NAMES =
  /(?:table|grid|list|results?|card|panel|page?r|pagination)[-_]*footer|(?:not?|with|has)[-_](?:side|foot)/i;

function isPanel(element: Element): boolean {
  const names = namesOf(element);
  return (SIDE_TAGS.has(element.tagName) || SIDE_NAMES.test(names)) && !MAIN_NAMES.test(names);
}

/** Whether an element stands in a side panel, facet, footer or dialog. What wraps the list or the heading is none. */
export function isAside(element: Element, { page, list }: { page: Page; list: Extent | null }): boolean {
  const panel = closest(element, isPanel);
  if (!panel || panel.tagName === 'body' || panel.tagName === 'html') return false;
  const main = elementsByTag(page, 'main')[0] ?? elementsByTag(page, 'h1')[0];
  const centre = list ?? (main && extentOf(main));
  const extent = extentOf(panel);
  return !centre || !extent || centre.start < extent.start || centre.start >= extent.end;
}

/** The tags from the root down to an element, which are the same for its like on the site's other pages. */
export function tagPathOf(element: Element): string {
  const parent = parentElement(element);
  return `${parent ? tagPathOf(parent) : ''}/${element.tagName}`;
}

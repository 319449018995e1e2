import { countsOf, groupBy } from '../../core/collections.ts';
import { type Sighting, textsOf } from '../../core/row.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import {
  attribute,
  type ChildNode,
  closest,
  type Element,
  findAll,
  isElement,
  parentElement,
} from '../../html/tree.ts';
import { viewOf } from '../../html/view.ts';
import { isDocument } from '../outline/documents.ts';
import { panelsOf, pointersOf } from '../outline/panels.ts';
import { type HiddenLine, hiddenLines } from './hidden.ts';

function isButton(element: Element): boolean {
  const href = element.tagName === 'a' ? attribute(element, 'href') : null;
  return element.tagName === 'button' || /^(?:#|javascript:)/.test(href ?? '');
}

function withoutButtons(nodes: ChildNode[]): ChildNode[] {
  return nodes.flatMap((node): ChildNode | [] => {
    if (!isElement(node)) return node;
    return isButton(node) ? [] : { ...node, childNodes: withoutButtons(node.childNodes) };
  });
}

/** What a target holds. A heading stands for what follows it, up to the next. */
function contentOf(target: Element): ChildNode[] {
  if ('content' in target) return (target.content as Pick<Element, 'childNodes'>).childNodes;
  if (!/^h\d$/.test(target.tagName)) return target.childNodes;
  const siblings = parentElement(target)?.childNodes ?? [];
  const rest = siblings.slice(siblings.indexOf(target) + 1);
  const end = rest.findIndex((node) => /^h\d$/.test(node.nodeName) && node.nodeName <= target.tagName);
  return [target, ...(end < 0 ? rest : rest.slice(0, end))];
}

/** The lines of an element that a record points to, and the addresses of its documents. */
export function readTarget(page: Page, target: Element): { lines: HiddenLine[]; files: string[] } {
  const whole = { ...target, tagName: 'div', childNodes: withoutButtons(contentOf(target)) };
  const files = findAll(whole, isDocument).flatMap((link) => resolveLink(page, attribute(link, 'href') ?? '') ?? []);
  return { lines: hiddenLines(whole, true), files };
}

/** Whether a row's control only opens text of the same page that the row has been given. */
export function opensOwnText(
  page: Page,
  control: Element,
  { values, text }: Pick<Sighting, 'values' | 'text'>,
): boolean {
  const given = Object.values(values).flatMap(textsOf).join(' ');
  return pointersOf(viewOf(page)).some(
    (pointer) =>
      pointer.control.element === control &&
      readTarget(page, pointer.target).lines.some((line) => given.includes(line.text) && !text.includes(line.text)),
  );
}

/**
 * For each record, given as its outermost elements, the elements elsewhere in the page that it alone points to, each with
 * its control. What several records point to is the page's own.
 */
export function pointedFrom(page: Page, records: Element[][]): Map<Element, Element>[] {
  const view = viewOf(page);
  const pointers = pointersOf(view);
  if (pointers.length === 0) return [];
  const places = new Map(records.flatMap((elements, at) => elements.map((element) => [element, at])));
  const placeOf = (element: Element): number | undefined => {
    const outermost = closest(element, (above) => places.has(above));
    return outermost ? places.get(outermost) : undefined;
  };
  const own = pointers.flatMap(({ control, target, box }) => {
    const at = placeOf(control.element);
    if (at === undefined) return [];
    const isRead = box !== undefined && placeOf(target) !== undefined && !panelsOf(view).has(target);
    return isRead ? [] : { at, target, control: control.element };
  });
  const sole = [...groupBy(own, ({ target }) => target).values()].flatMap(([first, ...others]) =>
    first && others.every(({ at }) => at === first.at) ? first : [],
  );
  const tags = countsOf(sole.map(({ target }) => target.tagName));
  const pointed = records.map(() => new Map<Element, Element>());
  for (const { at, target, control } of sole)
    if ((tags.get(target.tagName) ?? 0) > 1 || /\d/.test(attribute(target, 'id') ?? ''))
      pointed[at]?.set(target, control);
  return pointed;
}

import { memoize } from '../../core/memoize.ts';
import { collapse, isHidden } from '../../html/text.ts';
import {
  attribute,
  childrenOf,
  closest,
  type Element,
  findAll,
  isElement,
  isText,
  type Node,
  parentElement,
} from '../../html/tree.ts';
import { elementsById } from './notes.ts';

const idsUnder = memoize((root: Element) => elementsById(root));

function elementWithId(near: Element, id: string): Element | undefined {
  return idsUnder(closest(near, (above) => parentElement(above) === null) ?? near).get(id);
}

/** All the text in a node, since what names a picture is often hidden. */
function textUnder(node: Node | undefined): string {
  if (!node) return '';
  return isText(node) ? node.value : childrenOf(node).map(textUnder).join('');
}

/** What a drawing or a symbol calls itself. */
function ownName(drawing: Element | undefined): string {
  const title = drawing?.childNodes.find((child) => isElement(child) && child.tagName === 'title');
  return collapse((drawing && attribute(drawing, 'aria-label')) || textUnder(title));
}

/** The name of a drawing: its own, that of a symbol of the page that it uses, or the one text that it draws. */
function nameOfDrawing(svg: Element): string {
  const used = findAll(svg, ({ tagName }) => tagName === 'use').map((use) => {
    const href = attribute(use, 'href') ?? '';
    return ownName(use) || (href.startsWith('#') ? ownName(elementWithId(svg, href.slice(1))) : '');
  });
  const [text, another] = findAll(svg, ({ tagName }) => tagName === 'text');
  return ownName(svg) || used.find(Boolean) || (another ? '' : textUnder(text));
}

/** Whether an element is a drawing that is hidden, or marked as an ornament. */
function isMuteDrawing(element: Element): boolean {
  return (
    element.tagName === 'svg' &&
    (attribute(element, 'aria-hidden') === 'true' ||
      /^(?:none|presentation)$/.test(attribute(element, 'role') ?? '') ||
      isHidden({ ...element, tagName: 'span' }))
  );
}

/** What a picture or an icon stands for, in the order of the standard for accessible names. Empty if nothing says. */
export function accessibleName(element: Element): string {
  if (isMuteDrawing(element)) return '';
  const ids = attribute(element, 'aria-labelledby')?.match(/\S+/g) ?? [];
  const names = [
    ids.map((id) => textUnder(elementWithId(element, id))).join(' '),
    attribute(element, 'aria-label'),
    element.tagName === 'svg' ? nameOfDrawing(element) : attribute(element, 'alt'),
    attribute(element, 'title'),
  ];
  return names.map((name) => collapse(name ?? '')).find(Boolean) ?? '';
}

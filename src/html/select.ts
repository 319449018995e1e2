import { compile, type Options } from 'css-select';
import { documentOf } from './document.ts';
import type { Page } from './page.ts';
import { attribute, childrenOf, type Element, findAll, isElement, isText, type Node } from './tree.ts';

const textOf = (node: Node): string => (isText(node) ? node.value : childrenOf(node).map(textOf).join(''));

const adapter: NonNullable<Options<Node, Element>['adapter']> = {
  isTag: isElement,
  getAttributeValue: (element, name) => attribute(element, name) ?? undefined,
  hasAttrib: (element, name) => attribute(element, name) !== null,
  getChildren: (node) => [...childrenOf(node)],
  getName: ({ tagName }) => tagName,
  getParent: ({ parentNode }) => parentNode,
  getSiblings: (node) => ('parentNode' in node && node.parentNode ? node.parentNode.childNodes : [node]),
  getText: textOf,
  removeSubsets: (nodes) => nodes,
};

/** The elements that a CSS selector matches, in tree order. Null if it is no selector. */
export function selectAll(page: Page, selector: string): Element[] | null {
  try {
    return findAll(documentOf(page), compile<Node, Element>(selector, { adapter }));
  } catch {
    return null;
  }
}

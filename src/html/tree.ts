import type { DefaultTreeAdapterTypes } from 'parse5';

export type Document = DefaultTreeAdapterTypes.Document;
export type Element = DefaultTreeAdapterTypes.Element;
export type TextNode = DefaultTreeAdapterTypes.TextNode;
export type Node = DefaultTreeAdapterTypes.Node;
export type ChildNode = DefaultTreeAdapterTypes.ChildNode;
export type ParentNode = DefaultTreeAdapterTypes.ParentNode;

/** A stretch of the decoded source; `end` is exclusive. */
export interface Extent {
  start: number;
  end: number;
}

export function isElement(node: Node): node is Element {
  return 'tagName' in node;
}

export function isText(node: Node): node is TextNode {
  return node.nodeName === '#text';
}

export function childrenOf(node: Node): readonly ChildNode[] {
  return 'childNodes' in node ? node.childNodes : [];
}

export function attribute(element: Element, name: string): string | null {
  for (const candidate of element.attrs) if (candidate.name === name) return candidate.value;
  return null;
}

export function parentElement(node: Node): Element | null {
  const parent = 'parentNode' in node ? node.parentNode : null;
  return parent && isElement(parent) ? parent : null;
}

/** The nearest ancestor that passes the test, the node itself included. */
export function closest(node: Node, test: (element: Element) => boolean): Element | null {
  let element = isElement(node) ? node : parentElement(node);
  while (element && !test(element)) element = parentElement(element);
  return element;
}

/** The elements below a node that pass the test, in tree order. */
export function findAll(root: Node, test: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  const visit = (node: Node): void => {
    for (const child of childrenOf(node)) {
      if (!isElement(child)) continue;
      if (test(child)) found.push(child);
      visit(child);
    }
  };
  visit(root);
  return found;
}

/** Where a node stands in the source. An implied element spans its children, and has no extent without any. */
export function extentOf(node: Node): Extent | null {
  const location = node.sourceCodeLocation;
  if (location) return { start: location.startOffset, end: location.endOffset };
  let extent: Extent | null = null;
  for (const child of childrenOf(node)) {
    const part = extentOf(child);
    if (!part) continue;
    extent = extent ? { start: Math.min(extent.start, part.start), end: Math.max(extent.end, part.end) } : part;
  }
  return extent;
}

import { childrenOf, type Extent, extentOf, isText, type Node, parentElement } from '../../html/tree.ts';
import { ancestorsOf, type Part, type Siblings } from './part.ts';

type Side = 'start' | 'end';

function outermost<Item>(items: readonly Item[], side: Side): Item | undefined {
  return items.at(side === 'start' ? 0 : -1);
}

function isBlank(node: Node): boolean {
  return node.nodeName === '#comment' || (isText(node) && node.value.trim() === '');
}

/** The node with the formatting tags that open just before it, or close just after it, which the outline left out. */
function withFormatting(part: Part, node: Node, side: Side): Node {
  const container = ancestorsOf(part).find((above) => above.node)?.node;
  let widest = node;
  for (let above = parentElement(node); above && above !== container; above = parentElement(above)) {
    const seek = side === 'start' ? 'find' : 'findLast';
    if (childrenOf(above)[seek]((child) => !isBlank(child)) !== widest) break;
    widest = above;
  }
  return widest;
}

function edgeOf(source: string, part: Part, side: Side): number {
  const inner = outermost(part.children, side);
  if (!part.node && !part.extent && inner) return edgeOf(source, inner, side);
  const extent = part.extent ?? (part.node && extentOf(withFormatting(part, part.node, side)));
  if (!extent) return 0;
  // Text, and an element with no end tag, reach over the white space around them.
  let { start, end } = extent;
  while (start < end && /\s/.test(source.charAt(start))) start++;
  while (end > start && /\s/.test(source.charAt(end - 1))) end--;
  return side === 'start' ? start : end;
}

/** Where a record stands in the page's source: from its first tag or character to its last. */
export function extentOfRecord(source: string, run: Siblings): Extent {
  const start = edgeOf(source, run[0], 'start');
  return { start, end: Math.max(start, edgeOf(source, run.at(-1) ?? run[0], 'end')) };
}

/** The extent that some parts' nodes have together. */
export function extentOfParts(parts: Part[]): Extent | null {
  const extents = parts.flatMap(({ extent, node }) => extent ?? (node && extentOf(node)) ?? []);
  const [first, last] = [extents[0], extents.at(-1)];
  return first && last ? { start: first.start, end: last.end } : null;
}

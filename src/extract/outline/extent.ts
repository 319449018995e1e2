import { childrenOf, type Extent, extentOf, isText, type Node, parentElement } from '../../html/tree.ts';
import { ancestorsOf, LINE, type Part, type Siblings } from './part.ts';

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
  if (part.tag === LINE && inner) return edgeOf(source, inner, side);
  if (!part.node) return 0;
  const extent = part.extent ?? extentOf(withFormatting(part, part.node, side));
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

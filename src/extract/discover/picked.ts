import { InputError } from '../../core/errors.ts';
import type { Page } from '../../html/page.ts';
import { selectAll } from '../../html/select.ts';
import { closest, type Node } from '../../html/tree.ts';
import { rankLists } from '../choice/choose.ts';
import { isHeaderRow, type Part, type Siblings } from '../outline/part.ts';
import { outlineOf } from '../outline/outline.ts';

/** The outermost parts that are among some nodes. */
function partsAmong(part: Part, nodes: Set<Node>): Part[] {
  return part.node && nodes.has(part.node) ? [part] : part.children.flatMap((child) => partsAmong(child, nodes));
}

/** The records that a user's CSS selector names. It may match each record, or the one element that holds them all. */
export function recordsSelected(page: Page, selector: string): Siblings[] {
  const elements = selectAll(page, selector);
  if (!elements) throw new InputError(`--list takes a number or a CSS selector, and "${selector}" is neither.`);
  const matched = partsAmong(outlineOf(page).root, new Set(elements)).filter((part) => !isHeaderRow(part));
  const [only, another] = matched;
  // A last page may have one record, whose cells are no list.
  if (!only || another || /^(?:tr|li|article)$/.test(only.tag)) return matched.map((part) => [part]);
  const isInside = ([{ node, parent }]: Siblings): boolean => {
    const place = node ?? parent?.node;
    return !!place && place !== only.node && closest(place, (element) => element === only.node) !== null;
  };
  const items = (part: Part): Part[] =>
    part.children.flatMap((child) =>
      child.tag === 'tbody' ? items(child) : /^(?:tr|li)$/.test(child.tag) ? child : [],
    );
  const plain = /^(?:table|tbody|ul|ol)$/.test(only.tag) ? items(only).filter((part) => !isHeaderRow(part)) : null;
  const found = rankLists(page, [], new Set()).find(({ records }) => records.every(isInside));
  return found && (!plain || found.records.length > 1) && plain?.length !== 1
    ? found.records
    : (plain ?? [only]).map((part) => [part]);
}

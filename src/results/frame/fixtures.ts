import type { Sighting } from '../../core/row.ts';
import { documentOf, elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { isBlock, isHidden } from '../../html/text.ts';
import { attribute, type ChildNode, childrenOf, type Extent, isElement, isText, type Node } from '../../html/tree.ts';
import { findNextControls } from '../pager/next.ts';
import { findRun } from '../pager/numbers.ts';
import { readPager } from '../pager/pager.ts';
import { saidAround } from '../statement/said.ts';
import { type Piece, type Surroundings, surroundingsOf } from '../surroundings.ts';
import { newsOf } from '../verdict/notices.ts';

/** A shorter stretch costs less to parse than to look for, and may be a part of the pager. */
const SHORTEST_FIXTURE = 150;

/** Elements that a judgment reads wherever they are, and those that a pager needs if it submits a form. */
const ALWAYS_READ = ['title', 'base', 'input'];
const SUBMITTED = ['form', 'select', 'textarea', 'button', 'script'];

/** A pager's controls are understood by up to this many pieces on either side. */
const NEIGHBOURS = 4;

/** The pieces that may be the pager, and their neighbours. */
function aroundPager(surroundings: Surroundings): Piece[] {
  const { pieces } = surroundings;
  const run = findRun(surroundings);
  const controls = new Set([...(run?.stops.map(({ piece }) => piece) ?? []), ...findNextControls(surroundings, run)]);
  return pieces.flatMap((piece, index) =>
    controls.has(piece) || (piece.role === 'field' && piece.text !== '')
      ? pieces.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
      : [],
  );
}

/** Where the page has something that bears on its kind, its total or its pager. */
function tellingPlaces(page: Page, sightings: Sighting[]): number[] {
  const surroundings = surroundingsOf(page, sightings);
  const isPagedByLinks = readPager(page, { sightings }).next?.link !== undefined;
  const elements = [
    ...[...ALWAYS_READ, ...(isPagedByLinks ? [] : SUBMITTED)].flatMap((tag) => elementsByTag(page, tag)),
    ...elementsByTag(page, 'link').filter((link) => /next/i.test(attribute(link, 'rel') ?? '')),
  ];
  return [
    ...elements.map((element) => element.sourceCodeLocation?.startOffset ?? 0),
    ...aroundPager(surroundings).map(({ start }) => start),
    ...saidAround(surroundings).map(({ line }) => line.start),
    ...newsOf(surroundings, [], []).notices.map(({ start }) => start),
  ];
}

/** Whether a node can be left out without joining the words around it or changing how later tags nest. */
function standsApart(node: ChildNode, parent: Node): boolean {
  if (isText(node)) return node.value.trim() === '' || (isElement(parent) && /^(?:script|style)$/.test(parent.tagName));
  if (!isElement(node)) return true;
  const isClosed = node.childNodes.length === 0 || node.sourceCodeLocation?.endTag !== undefined;
  return isClosed && (isBlock(node) || isHidden(node) || node.tagName === 'link' || node.tagName === 'meta');
}

/**
 * The stretches of a page, in order, that an earlier source has too and that no judgment rests on: menus, style
 * sheets, footers. Each is a run of whole siblings.
 */
export function findFixtures(page: Page, sightings: Sighting[], list: Extent, earlier: string): Extent[] {
  const telling = tellingPlaces(page, sightings);
  const isFixed = ({ start, end }: Extent): boolean =>
    (end <= list.start || start >= list.end) &&
    !telling.some((place) => start <= place && place < end) &&
    earlier.includes(page.source.slice(start, end));
  const runs: Extent[] = [];
  const visit = (parent: Node): void => {
    // Only a run of this parent's children may go on.
    let isOpen = false;
    for (const node of childrenOf(parent)) {
      const { startOffset: start = 0, endOffset: end = 0 } = node.sourceCodeLocation ?? {};
      if (start >= list.start && end <= list.end) continue;
      const isApart = end > start && start >= (runs.at(-1)?.end ?? 0) && standsApart(node, parent);
      const run = isOpen ? runs.at(-1) : undefined;
      if (isApart && run?.end === start && isFixed({ start: run.start, end })) {
        run.end = end;
      } else if (isApart && isFixed({ start, end })) {
        runs.push({ start, end });
        isOpen = true;
      } else {
        isOpen = false;
        if (end === 0 || end - start >= SHORTEST_FIXTURE) visit(node);
      }
    }
  };
  visit(documentOf(page));
  return runs.filter(({ start, end }) => end - start >= SHORTEST_FIXTURE);
}

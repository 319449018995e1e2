import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { isBlock, isHidden, visibleLines, visibleText } from '../../html/text.ts';
import { childrenOf, closest, type Element, findAll, isElement, type Node } from '../../html/tree.ts';

/** A label is a few words. Anything longer is a value or a sentence. */
const MAX_LABEL_LENGTH = 40;
const LABELLED_LINE = /^([^:：]{1,40})[:：]\s*(?!\/\/)(.*)$/;
const FURNITURE = new Set(['nav', 'header', 'footer', 'aside']);
const CONTROLS = new Set(['input', 'select', 'textarea']);

type Pair = [label: string, value: string];

/** The part of a page that holds its own content, without the site's menus where the markup tells them apart. */
export function contentOf(page: Page): Element | null {
  return elementsByTag(page, 'main')[0] ?? elementsByTag(page, 'body')[0] ?? null;
}

function isContent(element: Element): boolean {
  const isFurniture = closest(element, (part) => FURNITURE.has(part.tagName) || isHidden(part)) !== null;
  return !isFurniture && findAll(element, ({ tagName }) => CONTROLS.has(tagName)).length === 0;
}

function elementsIn(parent: Node): Element[] {
  return childrenOf(parent).filter(isElement);
}

/** Rows such as `<th>Court</th><td>North</td>`, with one pair or several side by side. */
function pairsInRow(row: Element): Pair[] {
  const cells = elementsIn(row);
  const labels = cells.filter((_cell, index) => index % 2 === 0);
  const isLabel = (cell: Element): boolean => cell.tagName === 'th' || /[:：]$/.test(visibleText(cell));
  const isHeader = cells.every(({ tagName }) => tagName === 'th');
  if (cells.length % 2 === 1 || isHeader || (cells.length > 2 && !labels.every(isLabel))) return [];
  if (findAll(row, ({ tagName }) => tagName === 'table').length > 0) return [];
  return labels.map((label, index) => [visibleText(label), visibleText(cells[2 * index + 1] ?? label)]);
}

function pairsInTerm(term: Element): Pair[] {
  const siblings = elementsIn(term.parentNode ?? term);
  const definition = siblings[siblings.indexOf(term) + 1];
  return definition?.tagName === 'dd' ? [[visibleText(term), visibleText(definition)]] : [];
}

/** The lines of a part of the page. A blank one stands for each block that has a control, whose labels are a form's. */
function linesOutsideControls(part: Element): string[] {
  if (isContent(part)) return visibleLines(part);
  const blocks = FURNITURE.has(part.tagName) || isHidden(part) ? [] : elementsIn(part).filter(isBlock);
  return ['', ...blocks.flatMap(linesOutsideControls), ''];
}

/** Lines such as "Court: North", or "Court:" with the value on the next line. */
function pairsInText(root: Element): Pair[] {
  return linesOutsideControls(root).flatMap((line, index, lines): Pair[] => {
    const [, label, value] = LABELLED_LINE.exec(line) ?? [];
    const following = lines[index + 1] ?? '';
    return label ? [[label, value || (LABELLED_LINE.test(following) ? '' : following)]] : [];
  });
}

/** The values that a page about one record shows, by their labels. The first value of a label wins. */
export function labelledValuesOf(page: Page): Map<string, string> {
  const content = contentOf(page);
  const pairs = [
    ...elementsByTag(page, 'tr').filter(isContent).flatMap(pairsInRow),
    ...elementsByTag(page, 'dt').filter(isContent).flatMap(pairsInTerm),
    ...(content ? pairsInText(content) : []),
  ];
  const values = new Map<string, string>();
  for (const [written, value] of pairs) {
    const label = written.replace(/\s*[:：]$/, '');
    const isLabel = label.length <= MAX_LABEL_LENGTH && /\p{L}/u.test(label);
    if (isLabel && value && !values.has(label)) values.set(label, value);
  }
  return values;
}

import { groupBy } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { elementsByTag } from '../../html/document.ts';
import { isClosedBySheet } from '../../html/sheets.ts';
import { isHiddenByClass } from '../../html/text.ts';
import { attribute, closest } from '../../html/tree.ts';
import { type Box, type PageView } from '../../html/view.ts';
import { ownText } from './controls.ts';

// A hidden row among shown ones either waits for "show more", a pager or a filter, or is a withdrawn entry or a blank
// to copy. To lose a record is worse than to keep one too many, so any sign that it could be shown makes it a record.

/** Controls and a count are sought in this many boxes around a list. */
const REACH = 4;
const FEWEST_SHOWN = 2;

export function isOutOfSight({ hides, element }: Box): boolean {
  return hides || (element.attrs.length > 0 && (isHiddenByClass(element) || isClosedBySheet(element)));
}

/** Its tag and those of its children, which rows of one list share. */
export function tagSignatureOf({ tag, children }: Box): string {
  return [tag, ...children.map((child) => child.tag)].join();
}

/** The page's own scripts and handlers, or null if it runs none at all. */
const codeOf = memoize(({ page, boxes }: PageView): string | null => {
  const handlers = boxes.flatMap(({ element }) =>
    element.attrs.flatMap(({ name, value }) => (name.startsWith('on') || value.startsWith('javascript:') ? value : [])),
  );
  const code = [...elementsByTag(page, 'script').map(ownText), ...handlers];
  return code.length > 0 ? code.join('\n') : null;
});

/** Whether a control does nothing unless a script hears it. */
function needsScript({ tag, element }: Box): boolean {
  if (element.attrs.some(({ name }) => /^on(?:click|change|input|key)|^aria-(?:controls|expanded)$/.test(name)))
    return true;
  if (tag === 'a') return /^(?:#$|javascript:)/.test(attribute(element, 'href') ?? '');
  const type = attribute(element, 'type');
  const isLoose = (): boolean => closest(element, ({ tagName }) => tagName === 'form') === null;
  return /^(?:button|select|input)$/.test(tag) && type !== 'hidden' && (type === 'button' || isLoose());
}

function holdsControl(box: Box): boolean {
  return !/^(?:nav|header)$/.test(box.tag) && (needsScript(box) || box.children.some(holdsControl));
}

/** What a script could find a row by: its id, its classes and its data. */
function hooksOf({ element }: Box): string[] {
  return element.attrs.flatMap(({ name, value }) => {
    if (name === 'id' || name === 'class') return value.match(/[^\s\d]{3,}/g) ?? [];
    return name.startsWith('data-') ? name : [];
  });
}

/** Those of a list's like rows that are hidden with no sign that they are ever shown. */
function withheldAmong(view: PageView, list: Box, rows: Box[]): Box[] {
  const hidden = rows.filter(isOutOfSight);
  const shown = rows.length - hidden.length;
  if (hidden.length === 0 || shown < FEWEST_SHOWN || hidden.length >= shown) return [];
  const code = codeOf(view);
  let around = list;
  for (let step = 1; step < REACH && around.parent && around.tag !== 'main'; step++) around = around.parent;
  if (code !== null && holdsControl(around)) return [];
  const isOutside = ({ mark }: { mark: number }): boolean =>
    rows.every(({ open, close }) => mark < open || mark > close);
  const statesAll = new RegExp(String.raw`(?<![\d.,/:-])${rows.length}(?![\d/:-]|[.,]\d)`);
  if (view.chunks.some((chunk) => statesAll.test(chunk.text) && !chunk.box.hidden && isOutside(chunk))) return [];
  const lastShown = rows.findLast((row) => !isOutOfSight(row))?.index ?? 0;
  const tail = hidden.filter(({ index }) => index > lastShown);
  const isTailFolded = tail.length > 1 || (tail.length === hidden.length && code !== null);
  return hidden.filter(
    (row) => !(isTailFolded && row.index > lastShown) && !hooksOf(row).some((hook) => code?.includes(hook)),
  );
}

const withheldByList = new WeakMap<Box, Set<Box>>();

/** The children of a box that are like its shown rows or items, and that nothing on the page would show. */
export function withheldIn(view: PageView, list: Box): ReadonlySet<Box> {
  const isItem = ({ tag, children, firstChunk, endChunk }: Box): boolean =>
    firstChunk < endChunk && (tag === 'tr' ? children.length > 1 && children.some((cell) => cell.tag === 'td') : true);
  let withheld = withheldByList.get(list);
  if (!withheld) {
    const kinds = list.children.some(isOutOfSight)
      ? [...groupBy(list.children.filter(isItem), tagSignatureOf).values()]
      : [];
    withheld = new Set(kinds.flatMap((rows) => withheldAmong(view, list, rows)));
    withheldByList.set(list, withheld);
  }
  return withheld;
}

import { memoize } from '../../core/memoize.ts';
import { attribute } from '../../html/tree.ts';
import { type Box, isBlockBox, type PageView, textOf } from '../../html/view.ts';
import { isDocument } from './documents.ts';
import { isOutOfSight, tagSignatureOf, withheldIn } from './withheld.ts';

/** What pages keep out of sight that is no part of their content. */
const FURNITURE =
  /modal|dialog|pop-?(?:up|over)|tooltip|overlay|menu|\bnav|dropdown|cookie|template|error|alert|advert/i;
const PLACEHOLDER = /\{\{|\$\{|<%|\{\w+\}/;
const TARGET_ATTRIBUTES = ['aria-controls', 'data-target', 'data-bs-target', 'href'];
const OPENER_TAGS = /^(?:h[1-6]|button|dt|summary)$/;
/** A hidden box with this share of a page's text is its content, waiting for a script to finish. */
const MAIN_SHARE = 0.4;
const BAR_LENGTH = 160;
/** A shown sibling like a hidden one is sought among the first so many. */
const SAMPLE = 5;

/** The controls that open or lead to elements of their own page, by the elements' ids. */
export const openersOf = memoize(({ boxes }: PageView): Map<string, Box> => {
  const openers = new Map<string, Box>();
  for (const box of boxes) {
    for (const { name, value } of box.element.attrs) {
      let id: string | undefined;
      if (name === 'onclick' || (name === 'href' && value.startsWith('javascript:')))
        id = /['"]#?([\w-]+)['"]/.exec(value)?.[1];
      else if (TARGET_ATTRIBUTES.includes(name) && (value[0] === '#' || name !== 'href')) id = value.replace('#', '');
      if (id && !openers.has(id)) openers.set(id, box);
    }
  }
  return openers;
});

function countWithin(box: Box, test: (box: Box) => boolean): number {
  return box.children.reduce((count, child) => count + Number(test(child)) + countWithin(child, test), 0);
}

function namesOf({ tag, element }: Box): string {
  return [tag, ...['id', 'class', 'role'].map((name) => attribute(element, name))].join(' ');
}

function hasOpener(view: PageView, box: Box): boolean {
  const opens = (some: Box): boolean => OPENER_TAGS.test(some.tag) || attribute(some.element, 'aria-expanded') !== null;
  const before = box.parent?.children[box.index - 1];
  return (
    attribute(box.element, 'role') === 'tabpanel' ||
    openersOf(view).has(attribute(box.element, 'id') ?? '') ||
    (before !== undefined && !before.hides && (opens(before) || attribute(before.element, 'onclick') !== null))
  );
}

/** Whether it is the rest of a panel, of which only a short bar is shown. */
function isUnderBar(view: PageView, box: Box): boolean {
  const [bar, body, ...others] = box.parent?.children ?? [];
  if (!bar || bar.hides || body !== box || others.length > 0 || box.endChunk - box.firstChunk < 2) return false;
  const { length } = textOf(view, bar);
  return isBlockBox(bar) && length > 0 && length <= BAR_LENGTH && /\d/.test(textOf(view, box));
}

/** Whether it is one more row or item like those that are shown, as a script that pages or filters a list leaves them. */
function isFurtherItem(box: Box): boolean {
  const isTwin = (other: Box): boolean => !other.hides && tagSignatureOf(other) === tagSignatureOf(box);
  const isItem = box.tag === 'tr' ? box.children.length > 1 : countWithin(box, ({ tag }) => tag === 'a') > 0;
  return isItem && (box.parent?.children.slice(0, SAMPLE).filter(isTwin).length ?? 0) > 1;
}

export function holdsList(view: PageView, box: Box): boolean {
  const isRow = ({ tag, children }: Box): boolean => tag === 'tr' && children.length > 1;
  return (
    textOf(view, box).length >= MAIN_SHARE * view.text.length ||
    countWithin(box, ({ element }) => isDocument(element)) > 0 ||
    (countWithin(box, isRow) > 1 && countWithin(box, ({ tag }) => tag === 'th') > 1)
  );
}

/** Whether a box is a hidden row or item that nothing would show, such as a withdrawn entry. */
export function isWithheld(view: PageView, box: Box): boolean {
  if (!box.parent || !isBlockBox(box) || !isOutOfSight(box) || !withheldIn(view, box.parent).has(box)) return false;
  // A section that holds several entries is no single row.
  const isEntry = ({ tag, element }: Box): boolean => tag === 'tr' || tag === 'li' || isDocument(element);
  if (box.tag !== 'tr' && countWithin(box, isEntry) > 1) return false;
  return !hasOpener(view, box) && textOf(view, box).length < MAIN_SHARE * view.text.length;
}

/**
 * Whether a hidden box is content that a click or a script brings into sight: a tab, the body of an accordion, the later
 * rows of a table, or the list itself.
 */
export function isFolded(view: PageView, box: Box): boolean {
  if (!isBlockBox(box) || box.firstChunk === box.endChunk || FURNITURE.test(namesOf(box))) return false;
  const text = textOf(view, box);
  if (PLACEHOLDER.test(text) || isWithheld(view, box)) return false;
  if (holdsList(view, box) || isFurtherItem(box)) return true;
  return (
    (hasOpener(view, box) || isUnderBar(view, box)) &&
    countWithin(box, ({ tag }) => tag === 'input' || tag === 'select') === 0
  );
}

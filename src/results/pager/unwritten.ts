import { textContent } from '../../forms/control.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { type Element, extentOf } from '../../html/tree.ts';
import { namesOf } from '../markup.ts';
import { PAGER_NAMES } from './numbers.ts';

/** A pager starts within this many characters of source after its list. */
const REACH = 1500;
/** A call such as `writePages(7, 1)`, whose numbers are the count of pages and the present one. */
const WRITES_PAGER = /\b(?!_?track)\w*pag[ei]\w*\s*\([^()]*\d/i;

/**
 * What stands after a list in place of a pager: a `script` that writes one, an `empty` element that is named as one and
 * that a script may fill, or nothing of the kind.
 */
export function unwrittenPagerOn(page: Page, list: { end: number } | null): 'script' | 'empty' | null {
  const [scripts, end] = [elementsByTag(page, 'script'), list?.end];
  if (scripts.length === 0 || end === undefined) return null;
  const follows = (element: Element): boolean => {
    const distance = (extentOf(element)?.start ?? 0) - end;
    return distance >= 0 && distance <= REACH;
  };
  if (scripts.filter(follows).some((script) => WRITES_PAGER.test(textContent(script)))) return 'script';
  const boxes = ['div', 'ul', 'nav'].flatMap((tag) => elementsByTag(page, tag)).filter(follows);
  return boxes.some((box) => PAGER_NAMES.test(namesOf(box)) && visibleText(box) === '') ? 'empty' : null;
}

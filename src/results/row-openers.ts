import { memoize } from '../core/memoize.ts';
import type { Sighting } from '../core/row.ts';
import { opensOwnText } from '../extract/index.ts';
import { type Opener, openerOf } from '../forms/index.ts';
import { documentOf } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { extentOf, findAll } from '../html/tree.ts';

const candidatesOn = memoize((page: Page) =>
  findAll(documentOf(page), ({ tagName, attrs }) => tagName === 'button' || attrs.length > 0).map((element) => ({
    element,
    start: extentOf(element)?.start ?? -1,
  })),
);

/** What in a row may lead to the record's own page, those first whose captions say so. */
export function openersIn(page: Page, row: Sighting): Opener[] {
  return candidatesOn(page)
    .flatMap(({ element, start }) => {
      const opener = start >= row.start && start < row.end && openerOf(page, element);
      return opener && (opener.request || !opensOwnText(page, element, row)) ? opener : [];
    })
    .toSorted((one, other) => Number(other.isPlain) - Number(one.isPlain));
}

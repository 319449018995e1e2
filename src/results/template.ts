import { memoize } from '../core/memoize.ts';
import { elementsByTag } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { collapse } from '../html/text.ts';
import { isText } from '../html/tree.ts';
import { surroundingsOf } from './surroundings.ts';

export function titleOf(page: Page): string {
  return collapse(elementsByTag(page, 'title')[0]?.childNodes.find(isText)?.value ?? '');
}

const linesOf = memoize(
  (page: Page) => new Set([titleOf(page), ...surroundingsOf(page, []).lines.map(({ text }) => text)]),
);

/** Gives a test of whether a page's line or title stands on a background page too. */
export function templateTest(page: Page, background: readonly Page[]): (text: string) => boolean {
  const standing = background.filter((other) => other !== page).map(linesOf);
  return (text) => standing.some((texts) => texts.has(text));
}

import type { HttpRequest } from '../core/http.ts';
import { choiceField, type Field } from '../core/query.ts';
import type { Sighting } from '../core/row.ts';
import * as words from '../core/words/fields.ts';
import { containing } from '../core/words/match.ts';
import { captionOf, isSafeLink, postBackOf } from '../forms/index.ts';
import { elementsByTag } from '../html/document.ts';
import { resolveLink } from '../html/links.ts';
import type { Page } from '../html/page.ts';
import { attribute, closest, type Element, extentOf } from '../html/tree.ts';
import { linkFrom } from './pager/move.ts';

const namesSorting = containing(words.SORT);

/** The name of the field that stands for a page's sort links. No form's control is likely to have it. */
export const SORT_FIELD = '(sort)';
/** Marks the order that a second click on a link gives. */
const REVERSED = ', reversed';
/** More orders than this seldom bring a record that the earlier ones did not. */
const MAX_SORTS = 8;

/** Whether a link's address or script sets an order that the page's own address does not. */
export function setsOrder(page: Page, link: Element, href: string = attribute(link, 'href') ?? ''): boolean {
  if (/^\s*(?:javascript:|#)/i.test(href)) return /sort/i.test(`${href} ${attribute(link, 'onclick')}`);
  const [own, target] = [new URL(page.url), URL.parse(href, page.url)];
  const changed = [...(target?.searchParams ?? [])].filter(([name, value]) => own.searchParams.get(name) !== value);
  const isHeader = closest(link, ({ tagName }) => tagName === 'th') !== null;
  const isOrder = ([name, value]: [string, string]): boolean =>
    namesSorting.test(name.replace(/_/g, ' ')) || /^(?:order|asc|desc)\b/i.test(name) || /^(?:asc|desc)$/i.test(value);
  return changed.some(isOrder) || (isHeader && changed.length > 0 && href.startsWith('?'));
}

/** The links above the records that sort them, by caption. */
function sortLinksOf(page: Page, [first]: Sighting[]): Map<string, Element> {
  const links = new Map<string, Element>();
  for (const link of elementsByTag(page, 'a')) {
    if ((extentOf(link)?.start ?? 0) >= (first?.start ?? 0)) break;
    if (!setsOrder(page, link) || !isSafeLink(page, link)) continue;
    // Arrows mark the order in force, and a link without words of its own is an icon beside the one that has them.
    const caption = captionOf(link).replace(/^[^\p{L}]+|[^\p{L}\p{N}).]+$/gu, '');
    if (caption && link.childNodes.length > 0 && !links.has(caption)) links.set(caption, link);
  }
  return links;
}

/** The captions of a result page's sort links. */
export function sortsOn(page: Page, sightings: Sighting[]): string[] {
  return [...sortLinksOf(page, sightings).keys()].slice(0, MAX_SORTS);
}

/** A form's fields, and one that stands for the sort links unless the form can sort. */
export function withSortField(fields: Field[], sorts: string[]): Field[] {
  if (sorts.length === 0 || fields.some(({ hint }) => hint === 'sort')) return fields;
  const orders = sorts.flatMap((caption) => [caption, caption + REVERSED]);
  const choices = ['', ...orders].map((setting) => ({ setting, label: setting || '(as it comes)', neutral: !setting }));
  return [...fields, { ...choiceField(SORT_FIELD, 'Sort order', choices, ''), hint: 'sort' }];
}

/** The captions of the links to follow, one after the other, for a setting of that field. */
export function clicksFor(setting: string): string[] {
  if (!setting.endsWith(REVERSED)) return setting ? [setting] : [];
  const caption = setting.slice(0, -REVERSED.length);
  return [caption, caption];
}

/** The request of the sort link with a caption, or null if the page has none. */
export function sortRequest(page: Page, sightings: Sighting[], caption: string): HttpRequest | null {
  const link = sortLinksOf(page, sightings).get(caption);
  if (!link) return null;
  const url = resolveLink(page, attribute(link, 'href') ?? '');
  return postBackOf(page, link) ?? (url?.startsWith('http') ? linkFrom(page, url) : null);
}

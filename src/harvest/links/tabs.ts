import { groupBy, remember } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { isActionCaption } from '../../extract/index.ts';
import { asksForChange, captionOf, isSafeLink, postBackOf, webAddressOf } from '../../forms/index.ts';
import { documentOf, elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, closest, type Element, findAll, parentElement } from '../../html/tree.ts';
import { linkParts, withoutSession } from '../../identity/link.ts';
import { documentsOnPage } from './documents.ts';

// A record's page may have further tabs at other addresses. Any link that keeps the record's id may be one, and which of
// them add something is found by following each for a few records.

/** A kind of link is followed for so many records before it is judged. */
export const TRIALS = 4;
/** A tab's caption is a few words. */
const LONGEST_CAPTION = 40;
/** A tab's link stands at most so far below the element that holds all tabs. */
const BAR_DEPTH = 3;
const BAR_NAME = /(?:^|[^a-z])tab(?!le)|[a-z]Tab(?!le)|pills/;
const LANGUAGE_PARAMETER = /lang|locale|culture|^(?:hl|lng)$/i;
/** The first parts of a link are its scheme and host. */
const ORIGIN_PARTS = 3;
const TIME_OF_DAY = /\d+:\d\d(?::\d\d)?/g;

/** What a run has learned of the records' tabs. */
export interface KnownTabs {
  ids: IdParts;
  /** The captions of the links that add something. */
  captions: string[];
}

/** A link on a record's page that keeps the record's id. */
export interface TabLink {
  address: string;
  /** Without its count, so that it is the same for that tab of every record. The address may hold a token. */
  caption: string;
  /** It stands in a row of tabs. */
  isInBar: boolean;
}

/** The parts of the records' links that tell them apart. One of them does if `isEach`, and otherwise it takes all. */
export interface IdParts {
  names: string[];
  isEach: boolean;
}

const bare = (part = ''): string => part.replace(/\.[a-z]{2,5}$/i, '');

export function findIdParts(links: string[]): IdParts {
  const [distinct, values] = [new Set(links), new Map<string, Set<string>>()];
  for (const link of distinct)
    for (const [name, value] of linkParts(link)) remember(values, name, () => new Set()).add(value);
  const where = (test: (seen: Set<string>) => boolean): string[] =>
    [...values].slice(ORIGIN_PARTS).flatMap(([name, seen]) => (test(seen) ? name : []));
  if (distinct.size === 1) return { names: where(([value = '']) => /\d/.test(value)), isEach: true };
  const unique = where(({ size }) => size === distinct.size);
  return unique.length > 0 ? { names: unique, isEach: true } : { names: where(({ size }) => size > 1), isEach: false };
}

/** The values that name a record in addresses, by where its own link has them. */
export interface RecordId {
  link: string | null;
  parts: [name: string, value: string][];
  isEach: boolean;
}

/** A record that a button opens has its id among the values of its row, if anywhere. */
export function recordIdOf(link: string | null, listed: Row, { names, isEach }: IdParts): RecordId {
  if (link) return { link, parts: names.map((name) => [name, bare(linkParts(link).get(name))]), isEach };
  const texts = Object.values(listed).flatMap(textsOf);
  const codes = texts.filter((text) => /^(?=.*\d)\S{3,}$/.test(text));
  return { link, parts: codes.map((code) => ['', encodeURIComponent(code)]), isEach: true };
}

/** Whether a part of an address is an id, or is a step of its path such as `case-1234-parties`. */
function holdsId(name: string, value: string, id: string): boolean {
  const spaced = (text: string): string => ` ${text.replace(/[-_.,]/g, ' ')} `;
  return value === id || (name.startsWith('/') && id.length > 2 && spaced(value).includes(spaced(id)));
}

function keepsId(address: string, { parts: own, isEach }: RecordId): boolean {
  const parts = linkParts(address);
  const held = own.filter(([name, id]) => {
    // The link to the next record may say where it came from.
    const places = name.startsWith('?') && parts.has(name) ? [name] : [...parts.keys()].slice(ORIGIN_PARTS);
    return id !== '' && places.some((place) => holdsId(place, bare(parts.get(place)), id));
  });
  return held.length > 0 && (isEach || held.length === own.length);
}

function languageOf(address: string): string {
  const { pathname, searchParams } = new URL(address);
  const chosen = [...searchParams].find(([name]) => LANGUAGE_PARAMETER.test(name));
  return chosen?.[1] ?? /^\/([a-z]{2}(?:-[a-z]{2})?)\//i.exec(pathname)?.[1] ?? '';
}

function isNamedBar(element: Element): boolean {
  return ['class', 'id', 'role'].some((name) => BAR_NAME.test(attribute(element, name)?.replace(/^T/, 't') ?? ''));
}

/** A link and the few elements around it, short of those that hold the record itself. */
function surroundingsOf(link: Element): Element[] {
  const around = [link];
  for (let outer = parentElement(link); outer && around.length <= BAR_DEPTH; outer = parentElement(outer)) {
    if (findAll(outer, ({ tagName }) => /^(?:h[1-3]|dl|th|p)$/.test(tagName)).length > 0) break;
    around.push(outer);
  }
  return around;
}

const captionWithoutCount = (link: Element): string =>
  captionOf(link).replace(/\s*[([]?\d+[)\]]?$/, '') || captionOf(link);

/** Whether a link belongs to an item of a list on the page, such as one filing, and not to the record. */
function isInList(link: Element): boolean {
  const table = closest(link, ({ tagName }) => tagName === 'table');
  const isHeader = (row: Element): boolean => findAll(row, ({ tagName }) => tagName === 'th').length > 1;
  return table !== null && findAll(table, ({ tagName }) => tagName === 'tr').some(isHeader);
}

/** Whether a link gives the page in another language, which adds nothing, and in which the session may stay. */
function translates(page: Page, link: Element, address: string): boolean {
  return attribute(link, 'hreflang') !== null || !['', languageOf(page.url)].includes(languageOf(address));
}

/** One link for each caption and address, those in a row of tabs first. */
function distinctTabs(links: TabLink[]): TabLink[] {
  const inOrder = links.toSorted((one, other) => Number(other.isInBar) - Number(one.isInBar));
  // Several addresses under one caption, such as "View", are the items of a list.
  const tabs = [...groupBy(inOrder, ({ caption }) => caption).values()].flatMap(([tab, ...others]) =>
    tab && (tab.isInBar || others.every(({ address }) => address === tab.address)) ? tab : [],
  );
  return tabs.filter((tab) => tabs.find(({ address }) => address === tab.address) === tab);
}

/** The links on a record's page that may be its further tabs, those in a row of tabs first. */
export function tabLinksOn(page: Page, id: RecordId): TabLink[] {
  const [here, documents] = [[id.link, withoutSession(page.url)], documentsOnPage(page)];
  const links = elementsByTag(page, 'a').flatMap((element) => {
    const href = attribute(element, 'href')?.trim() ?? '#';
    const written = href.startsWith('#') ? null : webAddressOf(page, href);
    return written && !documents.includes(written) ? { element, address: withoutSession(written) } : [];
  });
  const aroundOwn = new Set(links.flatMap((each) => (here.includes(each.address) ? surroundingsOf(each.element) : [])));
  const found = links.flatMap(({ element, address }) => {
    if (here.includes(address) || new URL(address).origin !== new URL(page.url).origin || !keepsId(address, id))
      return [];
    const caption = captionWithoutCount(element);
    if (!caption || caption.length > LONGEST_CAPTION || !isSafeLink(page, element) || isActionCaption(caption))
      return [];
    const isInBar = surroundingsOf(element).some((outer) => aroundOwn.has(outer) || isNamedBar(outer));
    const isNamedTab = surroundingsOf(element).some(isNamedBar);
    if (translates(page, element, address) && !isNamedTab) return [];
    const mayAct = asksForChange(caption) || /nofollow/i.test(attribute(element, 'rel') ?? '');
    return isInBar || !(mayAct || isInList(element)) ? { address, caption, isInBar, whole: captionOf(element) } : [];
  });
  // The numbers of "Part 1" and "Part 2" are no counts.
  const named = found.map(({ whole, ...tab }) =>
    tab.isInBar &&
    found.some((other) => other.caption === tab.caption && other.whole !== whole && other.address !== tab.address)
      ? { ...tab, caption: whole }
      : tab,
  );
  return distinctTabs(named);
}

/** The captions of a page's tabs that send its form. */
export function postedTabsOn(page: Page): string[] {
  return elementsByTag(page, 'a')
    .filter((link) => postBackOf(page, link)?.method === 'POST' && surroundingsOf(link).some(isNamedBar))
    .map(captionWithoutCount);
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The words of a page, without the time at which it was made. */
export const wordsOn = (page: Page): Set<string> =>
  new Set(wordsIn(visibleText(documentOf(page)).replace(TIME_OF_DAY, '')));

/** What one kind of link gave for one record. */
export interface TabTrial {
  /** The words of the record's first page, and of the page that the link gave. */
  first: Set<string>;
  words: Set<string>;
  /** Those of them that neither the first page nor an earlier tab has. */
  news: string[];
}

/** Whether a link gives each record's first page over again: all the words in which those differ. */
function isCopy(trials: TabTrial[]): boolean {
  const isFixed = (word: string): boolean => trials.every(({ first }) => first.has(word));
  return trials.every(({ first, words }) => [...first].every((word) => words.has(word) || isFixed(word)));
}

/**
 * Whether a kind of link is worth following: what it adds differs from record to record. In a row of tabs it is enough
 * to be another page, since "No appeals" on four records says nothing of the fifth.
 */
export function addsSomething(trials: TabTrial[], { caption, isInBar }: Pick<TabLink, 'caption' | 'isInBar'>): boolean {
  if (new Set(trials.map(({ news }) => news.join())).size > 1) return true;
  // The record's summary may stand above every tab. A view for printing has no tabs.
  const isTab = ({ news, words }: TabTrial): boolean =>
    news.length > 0 && wordsIn(caption).every((word) => words.has(word));
  return isInBar && (!isCopy(trials) || trials.every(isTab));
}

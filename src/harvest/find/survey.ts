import { memoize } from '../../core/memoize.ts';
import { type Sighting, textsOf } from '../../core/row.ts';
import type { StatedTotal } from '../../core/source.ts';
import { parseDate } from '../../core/values/index.ts';
import { findCandidates, type ListCandidate } from '../../extract/index.ts';
import { addressesFetchedBy, formOf, isInSiteFrame, rankSearchForms, webAddressOf } from '../../forms/index.ts';
import { documentOf, elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, closest, type Element, extentOf, findAll } from '../../html/tree.ts';
import { judgePage, readPager, readStatement, type Verdict } from '../../results/index.ts';
import { type Download, downloadsAmong, type Link, linksOf } from './links.ts';

/** Fewer rows, with no count or pager, are a box of opening hours or the like. */
const MIN_ROWS = 5;
/** A list that the reader did not choose still counts if it is this likely, as a bare table is. */
const MIN_CONFIDENCE = 0.15;
/** What a column holds shows in its first rows. */
const SAMPLE_ROWS = 20;
/** A text this long is a headline or a summary rather than a name. A Chinese or Japanese character counts as three. */
const PROSE_LENGTH = 45;
/** A page with less text than this has yet to be drawn. */
const MAX_SHELL_TEXT = 200;

/** The main list of a page. */
export interface MainList {
  /** `records` have fields. `articles` are dated headlines, and a `menu` is links with at most a blurb each. */
  holds: 'records' | 'articles' | 'menu';
  columns: string[];
  sightings: Sighting[];
  /** A column holds a reference number for each row. */
  hasReferences: boolean;
  next: string | null;
  hasNext: boolean;
  total: StatedTotal | null;
}

function isReference(text: string): boolean {
  return (
    /\d.*\d/.test(text) && text.length <= 24 && text.split(' ').length <= 2 && !parseDate(text) && !/\d:\d\d/.test(text)
  );
}

function contentOf(
  columns: string[],
  sightings: Sighting[],
  inTable: boolean,
): Pick<MainList, 'holds' | 'hasReferences'> {
  const rows = sightings.slice(0, SAMPLE_ROWS);
  const cells = columns
    .map((name) => rows.map(({ values }) => textsOf(values[name]).join(' ')))
    .filter((texts) => !texts.some((text) => /^https?:/.test(text)));
  const mostly = (test: (text: string) => boolean) => (texts: string[]) => texts.filter(test).length > rows.length / 2;
  const isProse = mostly(
    (text) =>
      text.length + 2 * (text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0) >= PROSE_LENGTH,
  );
  // A date in a language that cannot be read still has its year and its day.
  const isDated = mostly(
    (text) =>
      text.length <= 30 && (parseDate(text) !== null || (/\b20\d\d\b/.test(text) && /\b[0-3]?\d\b\.? /.test(text))),
  );
  const hasReferences = cells.some(
    (texts) => mostly(isReference)(texts) && !isDated(texts) && new Set(texts).size === texts.length,
  );
  const plain = cells.filter((texts) => !isProse(texts) && !isDated(texts));
  if (hasReferences || plain.length >= 3 || (inTable && cells.length >= 3)) return { holds: 'records', hasReferences };
  if (cells.some(isDated)) return { holds: 'articles', hasReferences };
  const areLinks = rows.every(({ url }) => url !== null);
  return {
    holds: plain.length === 2 && (inTable || !areLinks || !cells.some(isProse)) ? 'records' : 'menu',
    hasReferences,
  };
}

/** A page's lists, and what kind of page it is. */
export const readingOf: (page: Page) => Verdict & { lists: ListCandidate[] } = memoize((page: Page) => {
  const lists = findCandidates(page);
  const rows = lists.find(({ chosen }) => chosen)?.sightings ?? [];
  return { ...judgePage(page, { sightings: rows }), lists };
});

const isTable = ({ place }: ListCandidate): boolean => /(?:^|[ >])tr\b[^ >]*$/.test(place);

/** Dated links, which are seldom taken for records, and yet tell a home page and its news. */
function areTeasers({ columns, sightings }: ListCandidate): boolean {
  return sightings.every(({ url }) => url) && contentOf(columns, sightings, false).holds === 'articles';
}

/** The list that a page is about, or null if it shows none. Teasers beside or below the main part are none. */
export const shownListOf: (page: Page) => MainList | null = memoize((page: Page) => {
  const { kind, lists } = readingOf(page);
  if (kind === 'error' || kind === 'empty') return null;
  const sides = ['aside', 'nav', 'footer'].flatMap((tag) =>
    elementsByTag(page, tag).flatMap((side) => extentOf(side) ?? []),
  );
  const isAside = ({ sightings: [first] }: ListCandidate): boolean =>
    !first || sides.some(({ start, end }) => start <= first.start && first.start < end);
  const list = lists.find(
    (candidate) =>
      !isAside(candidate) &&
      (candidate.chosen ||
        candidate.confidence >= MIN_CONFIDENCE ||
        (isTable(candidate) && candidate.columns.length > 2) ||
        (candidate === lists[0] && areTeasers(candidate))),
  );
  if (!list) return null;
  const { columns, sightings } = list;
  const { total = null } = readStatement(page, sightings);
  const move = readPager(page, { sightings }).next;
  if (sightings.length < (total || move ? 2 : MIN_ROWS)) return null;
  return {
    ...contentOf(columns, sightings, isTable(list)),
    columns: columns.filter((name) => !/(?:^|_)url$/.test(name)),
    sightings,
    next: move?.request.url ?? null,
    hasNext: move !== null,
    total,
  };
});

/** The row of a list that an element stands in. */
export function rowAround(element: Element, list: MainList | null): Sighting | undefined {
  const at = extentOf(element)?.start ?? -1;
  return list?.sightings.find(({ start, end }) => start <= at && at < end);
}

export function isFurniture(element: Element): boolean {
  const part = closest(element, ({ tagName }) => tagName === 'main' || tagName === 'aside');
  return part ? part.tagName === 'aside' : isInSiteFrame(element);
}

/**
 * The links by which a page offers its list as a file, such as "Export to CSV". Files of single rows, feeds and the
 * site's menus are left out. Nothing is fetched.
 */
export function exportLinksOf(page: Page): Download[] {
  const list = shownListOf(page);
  const isOwn = ({ element, url }: Link): boolean =>
    (!isFurniture(element) || new URL(url).pathname.startsWith(new URL(page.url).pathname)) &&
    !(list?.holds === 'records' && rowAround(element, list));
  return downloadsAmong(linksOf(page).filter(isOwn), page);
}

/** What the markup shows of a list that a script will draw. */
export interface ScriptedList {
  /** The address that the page's own script asks for its rows, where that is written out. */
  endpoint: string | null;
  /** The headings of its empty table. */
  columns: string[];
  /** Its controls, which have no form. */
  controls: Element[];
  /** The page is empty but for a script, so anything may be there. */
  isShell: boolean;
}

/** The signs that a page leaves its list to a script, or null if it shows none. No script is run. */
export function scriptedListOf(page: Page): ScriptedList | null {
  if (elementsByTag(page, 'script').length === 0) return null;
  const below = (root: Element, tag: string): Element[] => findAll(root, ({ tagName }) => tagName === tag);
  const table = elementsByTag(page, 'table').find(
    (element) => below(element, 'th').length > 1 && below(element, 'td').length <= 1,
  );
  const controls = [...elementsByTag(page, 'input'), ...elementsByTag(page, 'select')].filter(
    (element) =>
      /^(?:text|search|date|)$/i.test(attribute(element, 'type') ?? '') &&
      !formOf(page, element) &&
      !isFurniture(element),
  );
  const isShell =
    visibleText(documentOf(page)).length < MAX_SHELL_TEXT &&
    linksOf(page).length === 0 &&
    elementsByTag(page, 'form').length === 0;
  const written = [
    ...(table?.attrs ?? []).filter(({ name }) => /^data-(?:url|ajax|source)$/.test(name)).map(({ value }) => value),
    ...addressesFetchedBy(page),
  ];
  const endpoint = written.map((address) => webAddressOf(page, address)).find(Boolean) ?? null;
  if (!table && !isShell && controls.length === 0) return null;
  return { endpoint, columns: table ? below(table, 'th').map(visibleText) : [], controls, isShell };
}

/** The root of a site, or of one of its languages, however it is spelt. */
const FRONT_PATH = /^(?:\/[a-z]{2}(?:[-_][a-z]{2})?)?(?:\/(?:index|default|home|start)(?:\.\w+)?)?\/?$/i;
/** A page with fewer ways on is no way into a site. */
const MIN_HOME_LINKS = 3;

/**
 * Whether a page is a site's home page rather than a list or a search: it stands at the root, or the site's logo leads
 * to it, and it has no search of its own and no list but teasers.
 */
export function isHomePage(page: Page): boolean {
  const { pathname, searchParams } = new URL(page.url);
  const links = linksOf(page);
  const logo = links.find(
    ({ element }) =>
      isInSiteFrame(element) &&
      /logo|brand|\bhome\b/i.test(
        `${attribute(element, 'class')} ${attribute(element, 'id')} ${attribute(element, 'rel')}`,
      ),
  );
  const isFront =
    FRONT_PATH.test(pathname) && [...searchParams.keys()].every((name) => /^(?:lang|locale|utm_.*)$/i.test(name));
  if ((!isFront && logo?.url !== page.url) || new Set(links.map(({ url }) => url)).size < MIN_HOME_LINKS) return false;
  const list = shownListOf(page);
  if (list && (list.holds === 'records' || list.hasNext || list.total)) return false;
  return rankSearchForms(page, { columns: list?.columns }).every(({ siteWide }) => siteWide) && !scriptedListOf(page);
}

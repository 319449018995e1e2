import { unescape } from 'node:querystring';
import { type Row, type Sighting, textsOf } from '../../core/row.ts';
import { LOG_IN } from '../../core/words/actions.ts';
import { containing } from '../../core/words/match.ts';
import { documentOf, elementsByTag } from '../../html/document.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { isBlock, visibleText } from '../../html/text.ts';
import { attribute, closest, type Element, extentOf, findAll, isElement } from '../../html/tree.ts';
import { columnsOf, type PageRows, type Template } from '../../extract/index.ts';
import { withoutSession } from '../../identity/link.ts';
import type { SiteRecipe } from '../../recipe/site.ts';
import { judgePage, readPager, readStatement, type Verdict } from '../../results/index.ts';
import { claimsOf } from '../../results/statement/claims.ts';
import { topicOf } from '../../results/verdict/messages.ts';
import { entriesOf, findCommon } from '../../extract/details/entries.ts';
import { type Line, contentLinesOf } from '../../extract/details/lines.ts';

const logsIn = containing(LOG_IN);
const isPasswordBox = (input: Element): boolean => attribute(input, 'type')?.toLowerCase() === 'password';

/** One label can match a column by chance, as "Name" does beside an echoed query. */
const MIN_LABELS = 2;
/** A shorter value is on any page by chance. */
const MIN_TELLING = 4;

type Links = SiteRecipe['links'];

/** How a page was reached, and what stands on every page. */
interface RecordEvidence {
  page: number;
  terms: string[];
  redirected?: boolean;
  standing?: string;
}

/** The part of a page that holds its own content, without the site's menus where the markup tells them apart. */
export function mainPartOf(page: Page): Element | null {
  return elementsByTag(page, 'main')[0] ?? elementsByTag(page, 'body')[0] ?? null;
}

const rowOf = ({ element }: Line): Element | null => closest(element, ({ tagName }) => tagName === 'tr');

/** Whether a line stands outside the site's frame, and beside no control, whose label it would be. */
function isRecordLine(line: Line): boolean {
  const block = rowOf(line) ?? closest(line.element, isBlock) ?? line.element;
  const isFramed = closest(block, ({ tagName }) => tagName === 'header' || tagName === 'aside') !== null;
  return !isFramed && findAll(block, ({ tagName }) => /^(?:input|select|textarea)$/.test(tagName)).length === 0;
}

/** The values that a lone page shows, by their labels. With no other page to compare, the first of two cells is one. */
export function labelledValuesOf(page: Page): Map<string, string> {
  const lines = contentLinesOf(page).filter(isRecordLine);
  const firstCells = lines.filter((line) => {
    const [first, _second, third] = rowOf(line)?.childNodes.filter(isElement) ?? [];
    return !third && first && closest(line.element, (part) => part === first);
  });
  const entries = entriesOf(lines, { ...findCommon([lines]), labelPaths: new Set(firstCells.map(({ path }) => path)) });
  const values = new Map<string, string>();
  for (const { label, text, inGrid, element } of entries) {
    if (!label || inGrid || values.has(label)) continue;
    // Lines that fill an element of their own are one value, as they are in a list's cell.
    const own = entries.filter((entry) => entry.label === label && entry.element === element);
    const joined = own.map((entry) => entry.text).join(' ');
    values.set(label, own.length > 1 && joined === visibleText(element) ? joined : text);
  }
  return values;
}

/** The folder and parameter names of an address. */
function shapeOf(address: string): string {
  const { pathname, searchParams, search } = new URL(withoutSession(address));
  const place = search ? pathname : pathname.replace(/[^/]*\/?$/, '');
  return `${place.replace(/\d+/g, '0')}?${[...searchParams.keys()].toSorted().join('&')}`;
}

/** What a list shows of the addresses of lists and records, added to what earlier ones showed. */
export function linkShapesOf(page: Page, [first]: Sighting[], known: Links): Links {
  const list = known?.list ?? shapeOf(page.url);
  if (!first?.url) return { list, record: null, titleColumn: null };
  const { url, values } = first;
  const captions = elementsByTag(page, 'a')
    .filter((link) => resolveLink(page, attribute(link, 'href') ?? '') === url)
    .map(visibleText);
  const titleColumn = Object.keys(values).find((column) => captions.some((text) => text && text === values[column]));
  return { list, record: shapeOf(url), titleColumn: titleColumn ?? null };
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The column that a label names: "Case No." is `case_no`, and "Date filed" is `filed` if nothing else could be. */
function columnNamed(label: string, columns: string[]): string | undefined {
  const wanted = plain(label);
  const same = columns.find((column) => plain(column) === wanted);
  const words = label.split(/\s+/).map(plain);
  const near = columns.filter((column) => words.includes(plain(column)));
  return same ?? (near.length === 1 ? near[0] : undefined);
}

function headingOf(page: Page): string {
  const content = mainPartOf(page);
  const start = (content && extentOf(content)?.start) ?? 0;
  const headings = ['h1', 'h2'].map((tag) =>
    elementsByTag(page, tag).findLast((heading) => (extentOf(heading)?.start ?? 0) >= start),
  );
  const heading = headings[0] ?? headings[1];
  return heading ? visibleText(heading) : '';
}

function canonicalOf(page: Page): string | null {
  const link = elementsByTag(page, 'link').find((element) => attribute(element, 'rel') === 'canonical');
  return link ? resolveLink(page, attribute(link, 'href') ?? '') : null;
}

/** Whether a page pages or counts, as a list does and a record's page does not. */
function behavesAsList(page: Page, { sightings }: PageRows): boolean {
  const { total, range } = readStatement(page, sightings);
  return Boolean(total ?? range) || readPager(page, { sightings }).pages().size > 0;
}

/** Whether the rows that were found are the record's labelled values, taken for a list. */
function areLabelledValues({ sightings }: PageRows, labelled: Map<string, string>): boolean {
  const labels = [...labelled.keys()];
  const isPair = ({ text, url }: Sighting): boolean => labels.some((label) => text.startsWith(label)) && !url;
  return sightings.filter(isPair).length * 2 >= sightings.length;
}

/** The labelled values under the list's column names, and those that no column takes. */
function sortValues(
  labelled: Map<string, string>,
  columns: string[],
): { matched: Map<string, string>; others: Map<string, string> } {
  const matched = new Map<string, string>();
  const others = new Map<string, string>();
  const exact = new Set([...labelled.keys()].map(plain));
  for (const [label, value] of labelled) {
    const column = columnNamed(label, columns);
    const isTaken = column && (matched.has(column) || (plain(column) !== plain(label) && exact.has(plain(column))));
    if (column && !isTaken) matched.set(column, value);
    else others.set(label, value);
  }
  return { matched, others };
}

/** The record that a site shows on its own page in place of a list with one match, or null if this is no such page. */
export function readLoneRecord(
  page: Page,
  { rows, verdict }: { rows: PageRows; verdict: Verdict },
  { site: { links }, template }: { site: SiteRecipe; template: Template },
  { page: number, terms, redirected, standing }: RecordEvidence,
): Sighting | null {
  const columns = columnsOf(template).filter((column) => column !== 'url');
  // This is the way out for nearly every page, so it comes before any work.
  if (number > 1 || (rows.sightings.length > 0 && (columns.length > 0 || !redirected))) return null;
  if (behavesAsList(page, rows)) return null;

  const labelled = labelledValuesOf(page);
  // Until a list has shown what a record has, "Town: All" and "Total: 0" would pass for one.
  const countsNone = ([label, text]: [string, string]): boolean => claimsOf(`${label}: ${text}`).counts[0]?.count === 0;
  if (!links && [...labelled].some(countsNone)) return null;
  const { matched, others } = sortValues(labelled, columns);
  const heading = headingOf(page);
  const shape = shapeOf(page.url);
  const isElsewhere = Boolean(redirected) && shape !== links?.list;
  const isTitled = terms.some((term) => plain(term) !== '' && plain(heading) === plain(term));
  const isDescribed = labelled.size >= MIN_LABELS && areLabelledValues(rows, labelled);
  const isRecord = isTitled || (links?.record ? shape === links.record : isDescribed);
  // A page that repeats the search's criteria also has labels like the columns', but not most of them.
  const fillsRow = matched.size >= MIN_LABELS && (isElsewhere || matched.size * 2 > columns.length);
  if (!(isElsewhere && isRecord) && !fillsRow) return null;
  if (verdict.kind === 'error' || verdict.kind === 'empty') {
    // Only a page that has the list's own labels can be trusted to say "Access denied" of a record.
    const values = [...labelled.values(), ...(isElsewhere ? [heading] : [])];
    if (!fillsRow || judgePage(page, { sightings: [], terms, values, standing }).kind !== 'other') return null;
  }

  const titleColumn = links?.titleColumn ?? (matched.size === 0 ? (columns[0] ?? 'title') : null);
  if (heading && titleColumn && !matched.has(titleColumn)) matched.set(titleColumn, heading);
  // Further columns would be empty in every other row. They are kept only where the record would be lost without.
  const values = matched.size * 2 > columns.length && columns.length > 0 ? matched : [...matched, ...others];
  const canonical = canonicalOf(page);
  const url = isElsewhere ? page.url : canonical && shapeOf(canonical) === links?.record ? canonical : null;
  const content = mainPartOf(page);
  return {
    values: { ...Object.fromEntries(values), ...(url ? { url } : {}) },
    url,
    text: content ? visibleText(content) : '',
    ...((content && extentOf(content)) ?? { start: 0, end: page.source.length }),
  };
}

/**
 * What kind of page a record's link led to. `listed` is its row in the results. A block or error page shows nothing of
 * the record that the link does not hold, so a page that does is the record's, whatever its values say.
 */
export function judgeRecordPage(page: Page, status: number, listed: Row): Verdict {
  const verdict = judgePage(page, { status, sightings: [] });
  if ((verdict.kind !== 'error' && verdict.reason !== 'scripts') || status >= 400) return verdict;
  const own = Object.values(listed).flatMap(textsOf);
  const [text, address] = [visibleText(documentOf(page)), plain(unescape(page.url))];
  const telling = own.filter((value) => plain(value).length >= MIN_TELLING && !topicOf(value));
  const shown = telling.filter((value) => text.includes(value) && !address.includes(plain(value)));
  // A wall may show a record's first values to tempt a visitor in, and then says how to get in.
  const showsWayIn = logsIn.test(verdict.message ?? '') || elementsByTag(page, 'input').some(isPasswordBox);
  const isWall = (verdict.reason === 'login' && showsWayIn) || verdict.reason === 'expired' || !verdict.message;
  if (new Set(shown).size >= MIN_LABELS && !isWall) return { kind: 'other' };
  const labelled = [...labelledValuesOf(page).values()];
  const isDescribed =
    labelled.length >= MIN_LABELS && own.some((value) => shown.includes(value) || labelled.includes(value));
  const isTitled = labelled.length >= MIN_LABELS && own.includes(headingOf(page));
  // A short page with a script in it looks like a shell, but a shell has no values yet.
  if (verdict.reason === 'scripts') return isDescribed || isTitled ? { kind: 'other' } : verdict;
  return isDescribed || isTitled ? judgePage(page, { sightings: [], values: [...own, ...labelled] }) : verdict;
}

import type { Sighting } from '../../core/row.ts';
import { elementsByTag } from '../../html/document.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, extentOf } from '../../html/tree.ts';
import type { PageRows, RowReader } from '../../extract/index.ts';
import { readPager, readStatement } from '../../results/index.ts';
import { contentOf, labelledValuesOf } from './labelled-values.ts';

/** One label can match a column by chance, as "Name" does beside an echoed query. */
const MIN_LABELS = 2;

/** How a page was reached. */
interface Arrival {
  terms: string[];
  redirected?: boolean;
}

/** Spots the page of one record where a site shows it in place of a list with one match. */
export interface DetailReader {
  /** Notes what the site's lists and the addresses of its records look like. */
  noteList(page: Page, sightings: Sighting[]): void;
  read(page: Page, arrival: Arrival, rows: PageRows): Sighting | null;
}

/** What the first list with links showed. */
interface Links {
  /** The folder and parameter names that the records' addresses share. */
  shape: string;
  /** The column that holds the text of the main link, which a record's page has as its heading. */
  titleColumn: string | null;
}

function shapeOf(address: string): string {
  const { pathname, searchParams, search } = new URL(address);
  const place = search ? pathname : pathname.replace(/[^/]*\/?$/, '');
  return `${place.replace(/\d+/g, '0')}?${[...searchParams.keys()].toSorted().join('&')}`;
}

function linksOf(page: Page, { url, values }: Sighting): Links | null {
  if (!url) return null;
  const captions = elementsByTag(page, 'a')
    .filter((link) => resolveLink(page, attribute(link, 'href') ?? '') === url)
    .map(visibleText);
  const titleColumn = Object.keys(values).find((column) => captions.some((text) => text && text === values[column]));
  return { shape: shapeOf(url), titleColumn: titleColumn ?? null };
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
  const content = contentOf(page);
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

export function createDetailReader(reader: RowReader): DetailReader {
  let links: Links | null = null;
  let listShape: string | null = null;

  function read(page: Page, { terms, redirected }: Arrival, rows: PageRows): Sighting | null {
    const columns = reader.columns().filter((column) => column !== 'url');
    const isListed = rows.sightings.length > 0;
    // This is the way out for nearly every page, so it comes before any work.
    if (isListed && (columns.length > 0 || !redirected)) return null;
    if (behavesAsList(page, rows)) return null;

    const labelled = labelledValuesOf(page);
    const { matched, others } = sortValues(labelled, columns);
    const heading = headingOf(page);
    const shape = shapeOf(page.url);
    const isElsewhere = Boolean(redirected) && shape !== listShape;
    const isTitled = terms.some((term) => plain(term) !== '' && plain(heading) === plain(term));
    const isDescribed = labelled.size >= MIN_LABELS && areLabelledValues(rows, labelled);
    const isRecord = links ? shape === links.shape || isTitled : isDescribed || isTitled;
    // A page that repeats the search's criteria also has labels like the columns', but not most of them.
    const fillsRow = matched.size >= MIN_LABELS && (isElsewhere || matched.size * 2 > columns.length);
    if (!(isElsewhere && isRecord) && !fillsRow) return null;

    const titleColumn = links?.titleColumn ?? (matched.size === 0 ? (columns[0] ?? 'title') : null);
    if (heading && titleColumn && !matched.has(titleColumn)) matched.set(titleColumn, heading);
    // Further columns would be empty in every other row. They are kept only where the record would be lost without.
    const values = matched.size * 2 > columns.length && columns.length > 0 ? matched : [...matched, ...others];
    const canonical = canonicalOf(page);
    const url = isElsewhere ? page.url : canonical && shapeOf(canonical) === links?.shape ? canonical : null;
    const content = contentOf(page);
    return {
      values: { ...Object.fromEntries(values), ...(url ? { url } : {}) },
      url,
      text: content ? visibleText(content) : '',
      ...((content && extentOf(content)) ?? { start: 0, end: page.source.length }),
    };
  }

  return {
    noteList(page, [first]) {
      listShape ??= shapeOf(page.url);
      if (first) links ??= linksOf(page, first);
    },
    read,
  };
}

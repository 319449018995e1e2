import type { Json, Row, Sighting } from '../core/row.ts';
import { documentOf } from '../html/document.ts';
import { resolveLink } from '../html/links.ts';
import type { Page } from '../html/page.ts';
import { visibleLines, visibleText } from '../html/text.ts';
import { attribute, type Element, extentOf, findAll, isElement } from '../html/tree.ts';
import type { Evidence, ListCandidate, RecordList, RowReader } from './contract.ts';

export type { Evidence, Fit, ListCandidate, PageRows, RecordList, RowReader } from './contract.ts';

function sightingOf(page: Page, record: Element): Sighting {
  const link = findAll(record, (element) => element.tagName === 'a')[0];
  const url = link ? resolveLink(page, attribute(link, 'href') ?? '') : null;
  const values: Row = Object.fromEntries(visibleLines(record).map((line, index) => [`field_${index + 1}`, line]));
  if (url) values.url = url;
  return { values, url, text: visibleText(record), start: 0, end: 0, ...extentOf(record) };
}

function isRecord(element: Element): boolean {
  return visibleLines(element).length > 1 && !element.childNodes.every((cell) => /^(th|#text)$/.test(cell.nodeName));
}

/** The lists on a page, likeliest first. */
export function findCandidates(page: Page, _evidence: Evidence = {}): ListCandidate[] {
  const lists = findAll(documentOf(page), (element) => /^(tbody|ul|ol|div)$/.test(element.tagName)).map((parent) => {
    const children = parent.childNodes.filter(isElement).filter(isRecord);
    const records = children.filter((child) => child.tagName === children.at(-1)?.tagName);
    return { place: parent.tagName, sightings: records.map((record) => sightingOf(page, record)) };
  });
  return lists
    .filter(({ sightings }) => sightings.length > 0)
    .sort((left, right) => right.sightings.length - left.sightings.length)
    .map((found, index) => ({
      ...found,
      columns: [...new Set(found.sightings.flatMap(({ values }) => Object.keys(values)))],
      list: index + 1,
      confidence: 1 / (index + 2),
      chosen: index === 0,
    }));
}

/** The page's list of results, or null if it has none. */
export function findRecords(page: Page, evidence: Evidence = {}): RecordList | null {
  return findCandidates(page, evidence)[(evidence.list ?? 1) - 1] ?? null;
}

/** The records of several pages, in shared columns: one list for each page, null where it has none. */
export function findRecordsTogether(pages: Page[], evidence: Evidence = {}): (RecordList | null)[] {
  return pages.map((page) => findRecords(page, evidence));
}

/** A reader that finds a site's layout on its first result pages. `saved` is what an earlier one's `save` gave. */
export function createLayoutReader(saved?: Json): RowReader {
  const columns = new Set(saved as string[] | undefined);
  return {
    revision: 0,
    read(page, terms) {
      const sightings = findRecords(page, { terms })?.sightings ?? [];
      return { sightings, fit: sightings.length > 0 ? 'fits' : 'none' };
    },
    learn(page, terms) {
      const list = findRecords(page, { terms });
      for (const column of list?.columns ?? []) columns.add(column);
      return list?.sightings ?? [];
    },
    learnBackground() {},
    columns: () => [...columns],
    save: () => [...columns],
  };
}

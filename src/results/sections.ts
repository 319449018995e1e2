import type { Sighting } from '../core/row.ts';
import type { StatedTotal } from '../core/source.ts';
import type { Page } from '../html/page.ts';
import { visibleText } from '../html/text.ts';
import { closest, type Element, type Extent, extentOf, isElement } from '../html/tree.ts';
import { documentOf } from '../html/document.ts';
import { targetOf } from './leads/leads.ts';
import { findNextControl, readPager } from './pager/pager.ts';
import { readStatement, type StatementEvidence } from './statement/statement.ts';
import { type Piece, surroundingsOf } from './surroundings.ts';

/** One of several lists on a page, with its heading, total and pager. */
export interface Section extends Extent {
  /** Its heading without numbers, or else its place on the page. */
  label: string;
  /** Its rows, each of which keeps the other sections out of its surroundings. */
  sightings: Sighting[];
}

const MAX_LABEL = 80;

const isHeading = ({ element }: Piece): boolean =>
  closest(element, ({ tagName }) => /^(?:h[2-6]|caption|legend|summary)$/.test(tagName)) !== null;

/** The children of the smallest element that holds a whole stretch of the source. */
function partsAround(page: Page, { start, end }: Extent): Extent[] {
  const holds = (element: Element): boolean => {
    const extent = extentOf(element);
    return extent !== null && extent.start <= start && end <= extent.end;
  };
  let parts = documentOf(page).childNodes.filter(isElement);
  for (let holder = parts.find(holds); holder; holder = parts.find(holds)) parts = holder.childNodes.filter(isElement);
  return parts.flatMap((part) => extentOf(part) ?? []);
}

/** The rows by the part of the page that holds them. Parts with nothing else between their rows are one. */
function runsOf(page: Page, sightings: Sighting[], between: Piece[], list: Extent): (Extent & { rows: Sighting[] })[] {
  const parts = partsAround(page, list);
  const runs: (Extent & { rows: Sighting[] })[] = [];
  for (const row of sightings.toSorted((left, right) => left.start - right.start)) {
    const [run, part] = [runs.at(-1), parts.findLast(({ start }) => start <= row.start) ?? row];
    const from = run?.rows.at(-1)?.end ?? 0;
    if (!run || (part.start >= run.end && between.some(({ start }) => from <= start && start < row.start))) {
      runs.push({ start: part.start, end: part.end, rows: [row] });
    } else {
      run.rows.push(row);
      run.end = Math.max(run.end, part.end);
    }
  }
  return runs;
}

/** These rows, with some stretches of the page kept out of their surroundings. */
function apartFrom(sightings: readonly Sighting[], stretches: Extent[]): Sighting[] {
  const apart = stretches.map(({ start, end }) => ({ start, end }));
  return sightings.map((row) => ({ ...row, apart }));
}

/** The lists that a page's rows stand in, if there are several. A single list with subheadings gives some too. */
export function sectionsOf(page: Page, sightings: Sighting[]): Section[] {
  const { pieces, list } = surroundingsOf(page, sightings);
  const between = list ? pieces.filter(({ start }) => list.start < start && start < list.end) : [];
  const runs = list && between.length > 0 ? runsOf(page, sightings, between, list) : [];
  if (runs.length < 2) return [];

  const opened = runs.map(({ start, rows }, index) => {
    const before = pieces.filter(
      (piece) => (runs[index - 1]?.end ?? 0) <= piece.start && piece.start < (rows[0]?.start ?? 0),
    );
    const headings = before.filter(isHeading);
    // A list with no box of its own starts at the heading before it.
    const heading = headings.find((piece) => piece.start >= start) ?? headings.at(-1);
    const words = heading
      ? visibleText(heading.element)
          .replace(/[^\p{L}\p{M}]+/gu, ' ')
          .trim()
          .slice(0, MAX_LABEL)
      : '';
    return { start: Math.min(start, heading?.start ?? start), words, rows };
  });
  const isWorded = opened.every(({ words }) => words) && new Set(opened.map(({ words }) => words)).size === runs.length;
  // What follows the last list is its own as far as their common holder goes, since its pager may stand there.
  const end = (list && partsAround(page, list).at(-1)?.end) ?? page.source.length;
  const extents = opened.map(({ start }, index) => ({ start, end: opened[index + 1]?.start ?? end }));
  return opened.map(({ start, words, rows }, index) => ({
    start,
    end: extents[index]?.end ?? end,
    label: isWorded ? words : `List ${index + 1}`,
    sightings: apartFrom(rows, extents.toSpliced(index, 1)),
  }));
}

/** Whether a total stands outside all of a page's sections, and so is none's own. */
export function isCommonTotal(
  page: Page,
  section: Section,
  { count }: StatedTotal,
  evidence?: StatementEvidence,
): boolean {
  const outside = apartFrom(section.sightings, [section, ...(section.sightings[0]?.apart ?? [])]);
  return readStatement(page, outside, evidence).total?.count === count;
}

/** Whether a section on a first page says that it has more rows than it shows. */
function countsMore(page: Page, section: Section): boolean {
  const { total } = readStatement(page, section.sightings);
  return total !== undefined && total.count > section.sightings.length && !isCommonTotal(page, section, total);
}

/**
 * Whether two sections of a first page go on by themselves, as their pagers or totals show. One list with subheadings has a pager above and below it at most,
 * and none between its rows.
 */
export function pageApart(page: Page, sections: Section[], isLive = false): boolean {
  const wayOf = (sightings: Sighting[]): string | Element | null => {
    if (isLive) {
      const control = findNextControl(page, { sightings });
      return control === null || control === 'last' ? null : control.element;
    }
    const { next } = readPager(page, { sightings });
    return next && targetOf({ move: next, start: 0 });
  };
  const rows = sections.flatMap(({ sightings }) => sightings);
  const outside = [
    { start: 0, end: rows[0]?.start ?? 0 },
    { start: rows.at(-1)?.end ?? 0, end: page.source.length },
  ];
  if (sections.length < 2) return false;
  const inner = apartFrom(rows, outside);
  if (wayOf(inner) !== null && new Set(sections.flatMap(({ sightings }) => wayOf(sightings) ?? [])).size > 1)
    return true;
  return (
    readStatement(page, inner).total !== undefined && sections.filter((section) => countsMore(page, section)).length > 1
  );
}

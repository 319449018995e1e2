import { isDeepStrictEqual } from 'node:util';
import { createAttachments } from '../core/memoize.ts';
import type { Answer } from '../core/source.ts';
import { abridge } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { createMoulds, type Moulds, type RowReader } from '../extract/index.ts';
import { createFrame, type Frame } from '../results/index.ts';
import type { Look, PageContext, PageReader, PageReading } from './answer.ts';

/** This many pages are read both ways before any is read by the stencil alone. */
const FIRST_CHECKS = 3;
/** After that the pages between two checks double, up to this many. */
const MOST_UNCHECKED = 200;
/** After so many pages in a row that the stencil could not read, learning from more is a waste. */
const PATIENCE = 200;
/** One record alone may be a message in the list's place. */
const FEWEST_RECORDS = 2;
const MOST_STATEMENTS = 1000;

/** What the later pages of a site's lists have in common, as learned from those that were read in full. */
interface Stencil {
  /** The state of the row reader that it imitates. */
  imitates: string;
  moulds: Moulds;
  frame: Frame;
  /** What those pages said of their lists. */
  statements: Set<string>;
  /** The pages that were read both ways, and those that the stencil alone has read: in all, and since the last check. */
  checked: number;
  served: number;
  unchecked: number;
}

function createStencil(imitates: string): Stencil {
  const counts = { checked: 0, served: 0, unchecked: 0 };
  return { imitates, moulds: createMoulds(), frame: createFrame(), statements: new Set(), ...counts };
}

function statementOf({ total, pages, cap, range }: Answer): string {
  return JSON.stringify([total, pages, cap, range && range.last - range.first]);
}

/** Only a page in the middle of a list is left to the stencil. First and last pages decide too much. */
function isInMiddle({ verdict, pager }: PageReading, { page }: PageContext): boolean {
  return verdict.kind === 'results' && pager.next !== null && pager.current === page;
}

/** Reads a page without a tree for its records or its fixtures. Null if the page is new in any way. */
function skim(stencil: Stencil, pages: PageReader, page: Page, context: PageContext): PageReading | null {
  const { moulds, frame, statements } = stencil;
  const located = frame.locate(page.source);
  const records = located ? moulds.find(page.source, located.listFrom) : [];
  const [first, last] = [records[0], records.at(-1)];
  if (!located || !first || !last || records.length < FEWEST_RECORDS) return null;
  const before = located.fixtures.filter(({ end }) => end <= located.listFrom);
  const after = located.fixtures.slice(before.length);
  if (last.end > (after[0]?.start ?? Infinity)) return null;
  if (!frame.isFamiliar(page.source, [...before, { start: first.start, end: last.end }, ...after])) return null;

  // The first record's place is marked apart, so that the list still parts the text before it from the text after it.
  const abridged = abridge(page, [...before, first, { start: first.end, end: last.end }, ...after]);
  const sightings = moulds.read(abridged, context.terms, records);
  const reading = sightings && pages.judge(abridged, context, sightings);
  return reading && isInMiddle(reading, context) && statements.has(statementOf(reading.answer)) ? reading : null;
}

function agree(one: PageReading, other: PageReading): boolean {
  const [left, right] = [one, other].map(({ verdict, answer, pager }) => ({
    verdict,
    answer,
    pager: { ...pager, pages: pager.pages() },
  }));
  return isDeepStrictEqual(left, right);
}

/** Learns from a page that was read in full. False if the stencil would have misread one of its records. */
function teach(stencil: Stencil, page: Page, context: PageContext, { answer }: PageReading): boolean {
  const { sightings } = answer;
  const [first, last] = [sightings[0], sightings.at(-1)];
  if (!first || !last || sightings.length < FEWEST_RECORDS) return true;
  stencil.frame.learn(page, sightings, { start: first.start, end: last.end });
  if (stencil.statements.size >= MOST_STATEMENTS) stencil.statements.clear();
  stencil.statements.add(statementOf(answer));
  return stencil.moulds.learn(page, context.terms, sightings);
}

function isCheckDue({ checked, unchecked }: Stencil): boolean {
  return checked < FIRST_CHECKS || unchecked >= Math.min(MOST_UNCHECKED, 2 ** checked);
}

/**
 * Gives a page reader a fast path for pages that repeat a known template. Every page that is read in full also
 * checks the fast path. If they disagree it is given up, and `onMisread` is told if it had read any page alone.
 */
export function withStencil(pages: PageReader, reader: RowReader, onMisread: () => void): PageReader {
  const stateOfReader = (): string => JSON.stringify([reader.revision, reader.columns()]);
  let stencil: Stencil | null = createStencil('');
  let misses = 0;
  /** The reading that stands behind each of the stencil's looks, and its reading of pages that are checked. */
  const served = createAttachments<Look, PageReading>();
  const toCheck = createAttachments<Page, PageReading>();

  function look(page: Page, context: PageContext): Look {
    const mayServe = context.page > 1 && (context.status ?? 200) === 200 && !context.redirected;
    const reading = stencil && mayServe ? skim(stencil, pages, page, context) : null;
    if (!stencil || !reading) return pages.look(page, context);
    misses = 0;
    if (isCheckDue(stencil)) {
      toCheck.set(page, reading);
      return pages.look(page, context);
    }
    stencil.served++;
    stencil.unchecked++;
    const seen: Look = { rows: { sightings: reading.answer.sightings, fit: 'fits' }, verdict: reading.verdict };
    served.set(seen, reading);
    return seen;
  }

  /** The stencil that is left after a page was read in full. */
  function review(known: Stencil, page: Page, context: PageContext, seen: Look, full: PageReading): Stencil | null {
    const imitates = stateOfReader();
    if (imitates !== known.imitates || seen.rows.fit === 'repaired') {
      // The pages that were skimmed may have had what the row reader has only now found.
      if (known.served > 0) onMisread();
      return createStencil(imitates);
    }
    const skimmed = toCheck.get(page);
    if (skimmed) Object.assign(known, { checked: known.checked + 1, unchecked: 0 });
    const isLater = context.page > 1 && full.answer.kind === 'results';
    const isPageRight = !skimmed || agree(skimmed, full);
    const areRecordsRight = !isLater || teach(known, page, context, full);
    if (known.served > 0 && !(isPageRight && areRecordsRight)) {
      onMisread();
      return null;
    }
    // Before any page was skimmed, a mould that proves wrong only puts itself out of use.
    if (!isPageRight && areRecordsRight) return null;
    return isLater && ++misses > PATIENCE ? null : known;
  }

  function read(page: Page, context: PageContext, seen = look(page, context)): PageReading {
    const skimmed = served.get(seen);
    if (skimmed) return skimmed;
    const full = pages.read(page, context, seen);
    stencil &&= review(stencil, page, context, seen, full);
    return full;
  }

  return { ...pages, look, read };
}

import { measureCandidates } from '../../src/extract/choice/choose.ts';
import { settingOfPage } from '../../src/extract/choice/setting.ts';
import type { Features } from '../../src/extract/choice/subject.ts';
import { extentOfRecord } from '../../src/extract/outline/extent.ts';
import { outlineOf } from '../../src/extract/outline/outline.ts';
import { leavesIn, linesOf, type Part, rangeOf, type Siblings, textIn } from '../../src/extract/outline/part.ts';
import { type Page, pageFromText } from '../../src/html/page.ts';
import type { Extent } from '../../src/html/tree.ts';
import type { LabelledPage, TrueRecord } from './corpus.ts';
import { createGrader } from './grade.ts';

/** One choice to learn from: a page's candidates, and how good each would have been. */
export interface Example {
  name: string;
  site: string;
  /** `whole` is a page of the corpus; the others are made from one by taking records out, are generated, or are borrowed from another corpus. */
  origin: 'whole' | 'shortened' | 'emptied' | 'generated' | 'register' | 'borrowed';
  hasList: boolean;
  features: Features[];
  /** Each candidate's record F1. */
  grades: number[];
}

export function exampleOf(
  { name, site, page, records }: LabelledPage,
  origin: Example['origin'],
): [Example, Siblings[] | null] {
  const outline = outlineOf(page);
  const measured = measureCandidates(page, []);
  const grade = createGrader(records);
  const grades = measured.map(({ candidate }) =>
    grade(candidate.records.map((record) => textIn(outline, rangeOf(record)))),
  );
  const example = {
    name,
    site,
    origin,
    hasList: records.length > 0,
    features: measured.map(({ features }) => features),
    grades,
  };
  return [example, measured[grades.indexOf(1)]?.candidate.records ?? null];
}

/** Where a page counts its results and where it leads to more of them. */
function boastsOf(page: Page): { counts: Extent[]; pager: Extent[] } {
  const outline = outlineOf(page);
  const { saysResults, pagerLinks } = settingOfPage(outline, []);
  const extentsOf = (leaves: Part[]): Extent[] => leaves.map((leaf) => extentOfRecord(page.source, [leaf]));
  const lines = linesOf(outline.root).filter(({ from }) => saysResults.includes(from));
  return {
    counts: extentsOf(lines.flatMap((line) => leavesIn(outline, line)).filter(({ text }) => /\d/.test(text))),
    pager: extentsOf(pagerLinks.flatMap((at) => outline.leaves[at] ?? [])),
  };
}

/** The page without some records, with a message in the place of the first, and without some other stretches. */
function without(page: Page, runs: Siblings[], message: string, others: Extent[]): Page {
  const records = runs.map((run) => extentOfRecord(page.source, run));
  let source = '';
  let at = 0;
  for (const extent of [...records, ...others].sort((left, right) => left.start - right.start)) {
    source += page.source.slice(at, extent.start) + (extent === records[0] ? message : '');
    at = Math.max(at, extent.end);
  }
  return pageFromText(source + page.source.slice(at), page.url);
}

function recordsOf(page: Page, runs: Siblings[]): TrueRecord[] {
  return runs.map((run) => ({ text: textIn(outlineOf(page), rangeOf(run)) }));
}

/**
 * The examples that a labelled page gives. The corpus has few pages with one, two or no results, though a harvest
 * meets them all the time, so they are made from full pages. `turn` varies them from page to page.
 */
export function examplesOf(labelled: LabelledPage, turn: number): Example[] {
  const [whole, runs] = exampleOf(labelled, 'whole');
  if (!runs || runs.length < 4) return [whole];
  const { page } = labelled;
  const kept = 1 + (turn % 3);
  const message = turn % 4 === 0 ? '' : '<p>No results found.</p>';
  // A page that has few results or none seldom counts many, or offers more. The last page of a long list does both.
  const { counts, pager } = boastsOf(page);
  const few = without(page, runs.slice(kept), '', turn % 5 < 2 ? [] : [...counts, ...pager]);
  const none = without(page, runs, message, turn % 7 === 0 ? [] : [...counts, ...pager]);
  const [shortened, found] = exampleOf(
    { ...labelled, page: few, records: recordsOf(page, runs.slice(0, kept)) },
    'shortened',
  );
  const [emptied] = exampleOf({ ...labelled, page: none, records: [] }, 'emptied');
  return found ? [whole, shortened, emptied] : [whole, emptied];
}

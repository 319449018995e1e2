import { type Page, pageFromText } from '../../src/html/page.ts';
import type { Features } from '../../src/records/choice/subject.ts';
import { measureCandidates } from '../../src/records/choice/measure.ts';
import { extentOfRun } from '../../src/records/outline/extent.ts';
import { outlineOf } from '../../src/records/outline/outline.ts';
import { type Run, spanOf, textIn } from '../../src/records/outline/part.ts';
import type { LabelledPage, TrueRecord } from './corpus.ts';
import { createGrader } from './grade.ts';

/** One choice to learn from: a page's candidates, and how good each would have been. */
export interface Example {
  name: string;
  site: string;
  /** `whole` is a page of the corpus; the others are made from one by taking records out, are generated, or are borrowed from another corpus. */
  origin: 'whole' | 'shortened' | 'emptied' | 'generated' | 'borrowed';
  hasList: boolean;
  features: Features[];
  /** Each candidate's record F1. */
  grades: number[];
}

export function exampleOf(
  { name, site, page, records }: LabelledPage,
  origin: Example['origin'],
): [Example, Run[] | null] {
  const outline = outlineOf(page);
  const measured = measureCandidates(page, []);
  const grade = createGrader(records);
  const grades = measured.map(({ candidate }) =>
    grade(candidate.records.map((record) => textIn(outline, spanOf(record)))),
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

/** The page with only its first few records, and a message in the place of the rest. */
function keepFirst(page: Page, runs: Run[], count: number, message: string): Page {
  const extents = runs.slice(count).map((run) => extentOfRun(page.source, run));
  const between = extents.map(({ end }, index) => page.source.slice(end, extents[index + 1]?.start));
  return pageFromText([page.source.slice(0, extents[0]?.start), message, ...between].join(''), page.url);
}

function recordsOf(page: Page, runs: Run[]): TrueRecord[] {
  return runs.map((run) => ({ text: textIn(outlineOf(page), spanOf(run)) }));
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
  const [shortened, found] = exampleOf(
    { ...labelled, page: keepFirst(page, runs, kept, ''), records: recordsOf(page, runs.slice(0, kept)) },
    'shortened',
  );
  const [emptied] = exampleOf({ ...labelled, page: keepFirst(page, runs, 0, message), records: [] }, 'emptied');
  return found ? [whole, shortened, emptied] : [whole, emptied];
}

import { DredgeError } from '../../../core/errors.ts';
import { type Row, type Sighting, textsOf } from '../../../core/row.ts';
import type { Page } from '../../../html/page.ts';
import { viewOf } from '../../../html/view.ts';
import type { ExampleRow, TeachingPage } from '../../teach/lessons.ts';
import { occurrencesOn } from '../../teach/mark.ts';
import { restorePage } from '../../teach/snapshot.ts';
import { learnWrapper } from '../../teach/teach.ts';
import type { Wrapper } from '../model.ts';

/** More records of a page teach nothing more, and make the wrapper's file long. */
const MAX_EXAMPLES = 30;

/** A page of results that a harvest keeps to learn a wrapper from. */
export interface SamplePage {
  url: string;
  terms: string[];
  snapshot: string;
}

/** A record as an example. A value that discovery put together from several places is no example of anything. */
function exampleOf(page: Page, { values, start, end }: Sighting): ExampleRow {
  const cells = Object.entries(values).filter(([, value]) =>
    textsOf(value).every((text) => occurrencesOn(viewOf(page), text).length > 0),
  );
  const extents = cells.map(([column, value]) => [column, textsOf(value).map(() => ({ start, end }))] as const);
  return { values: Object.fromEntries(cells), extents: Object.fromEntries(extents) };
}

/** What was discovered on the sample pages: their rows, and the wrapper that gives them, if one does. */
export function fixWrapper(
  samples: SamplePage[],
  columns: string[],
  read: (page: Page, terms: string[]) => Sighting[],
): { wrapper: Wrapper | null; rows: Row[] } {
  const readings = samples.map((sample, index) => {
    const name = `results-${index + 1}.html`;
    const page = restorePage({ ...sample, name });
    return { name, page, sightings: read(page, sample.terms) };
  });
  const rows = readings.flatMap(({ sightings }) => sightings.map(({ values }) => values));
  const pages = readings.map(({ name, page, sightings }): TeachingPage => {
    const isFirstWith = (sighting: Sighting): boolean =>
      columns.some((column) => sightings.find(({ values }) => values[column] !== null) === sighting);
    const chosen = sightings.filter((sighting, index) => index < MAX_EXAMPLES || isFirstWith(sighting));
    return { name, page, examples: chosen.map((sighting) => exampleOf(page, sighting)) };
  });
  try {
    return { wrapper: learnWrapper(pages, { columns, list: true }).wrapper, rows };
  } catch (error) {
    if (error instanceof DredgeError) return { wrapper: null, rows };
    throw error;
  }
}

import { DredgeError } from '../../core/errors.ts';
import { type Sighting, textsOf } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { viewOf } from '../../html/view.ts';
import { applyTemplate, jsonListOf } from '../apply/template.ts';
import { pageForRules } from '../apply/wrapper.ts';
import { jsonTableOn } from '../json/table.ts';
import { columnsIn, type Template, withWrapper } from '../template.ts';
import type { Wrapper } from '../wrapper.ts';
import type { ExampleRow, TeachingPage } from './lessons.ts';
import { occurrencesOn } from './mark.ts';
import { learnWrapper } from './teach.ts';

/** More records of a page teach nothing more, and make the wrapper's file long. */
const MAX_EXAMPLES = 30;

/** A record as an example. A value that discovery put together from several places is no example of anything. */
function exampleOf(page: Page, { values, start, end }: Sighting): ExampleRow {
  const cells = Object.entries(values).filter(([, value]) =>
    textsOf(value).every((text) => occurrencesOn(viewOf(page), text).length > 0),
  );
  const extents = cells.map(([column, value]) => [column, textsOf(value).map(() => ({ start, end }))] as const);
  return { values: Object.fromEntries(cells), extents: Object.fromEntries(extents) };
}

/** A wrapper that gives what a template has discovered, taught on some documents that it reads. Null if none does. */
export function wrapperFrom(template: Template, documents: { page: Page; terms?: string[] }[]): Wrapper | null {
  const [columns, list] = [columnsIn(template), jsonListOf(template)];
  const pages = documents.map(({ page, terms }, number): TeachingPage => {
    const { sightings } = applyTemplate(withWrapper(template, null), page, { terms });
    const shown = pageForRules({ lessons: [] }, page, list);
    const firsts = columns.map((column) => sightings.findIndex(({ values }) => textsOf(values[column]).length > 0));
    const examples = sightings.flatMap((sighting, at) =>
      at < MAX_EXAMPLES || firsts.includes(at)
        ? exampleOf(shown, { ...(jsonTableOn(shown)?.items[at]?.sighting ?? sighting), values: sighting.values })
        : [],
    );
    return { name: `results-${number + 1}.html`, page, list, examples };
  });
  try {
    return learnWrapper(pages, { columns, list: true }).wrapper;
  } catch (error) {
    if (error instanceof DredgeError) return null;
    throw error;
  }
}

import type { Query } from '../../../core/query.ts';
import { applyTemplate } from '../../../extract/index.ts';
import { pageApart, sectionsOf } from '../../../results/sections.ts';
import { type Learner, noteSite } from '../knowledge.ts';
import { readDocument } from '../read.ts';
import { SECTION_FIELD, sectionField } from '../sections.ts';
import type { HttpPage } from './client.ts';
import type { Searcher } from './search.ts';

/** Notes the lists of a first page, if they have pagers of their own. Gives the page as the first of those. */
export function learnSections(known: Learner, first: HttpPage): HttpPage {
  const { page, context, rows } = first;
  const earlier = known.site.sections ?? [];
  const sections = sectionsOf(
    page,
    (earlier.length > 0 ? applyTemplate(known.template, page, context) : rows).sightings,
  );
  const isApart = pageApart(page, sections);
  if (!isApart && earlier.length === 0) return first;
  noteSite(known, { sections: isApart ? sections.map(({ label }) => label) : [] });
  return { ...first, ...readDocument(first, known, context) };
}

/** Adds the field that chooses among the lists on each page. The site is sent the same search for all of them. */
export function withSections(known: Learner, searcher: Searcher): Searcher {
  const { sections = [] } = known.site;
  if (sections.length === 0) return searcher;
  const sentOf = ({ [SECTION_FIELD]: _section, ...sent }: Query): Query => sent;
  return {
    async search(query) {
      const found = await searcher.search(sentOf(query));
      return { ...found, ...readDocument(found, known, { ...found.context, query }) };
    },
    fields: async (partial) => [...(await searcher.fields(sentOf(partial))), sectionField(sections)],
  };
}

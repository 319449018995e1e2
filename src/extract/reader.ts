import { memoize } from '../core/memoize.ts';
import type { Sighting } from '../core/row.ts';
import type { Page } from '../html/page.ts';
import { applyTemplate, columnsOf, learnBackground, learnTemplate } from './apply/template.ts';
import { type Applied, EMPTY_TEMPLATE, type LearnedTemplate, type PageRows, type Template } from './template.ts';

/** Holds a template for callers that read one page after another. */
export interface RowReader {
  read(page: Page, terms: string[]): PageRows;
  learn(page: Page, terms: string[]): Sighting[];
  learnBackground(page: Page): void;
  /** Rises whenever pages learned earlier would now be read differently. */
  readonly revision: number;
  columns(): string[];
  save(): LearnedTemplate;
}

const learnedIn = memoize(({ taught: _taught, ...learned }: Template): LearnedTemplate => learned);

export function createLayoutReader(template = EMPTY_TEMPLATE): RowReader {
  let revision = 0;
  let last: { page: Page; template: Template; applied: Applied } | undefined;
  return {
    get revision() {
      return revision;
    },
    read(page, terms) {
      last = { page, template, applied: applyTemplate(template, page, { terms }) };
      return last.applied;
    },
    learn(page, terms) {
      const isAtHand = last?.page === page && last.template === template;
      const learned = learnTemplate(template, page, { terms }, isAtHand ? last?.applied : undefined);
      ({ template } = learned);
      revision += Number(learned.outdates);
      return learned.sightings;
    },
    learnBackground(page) {
      template = learnBackground(template, page);
    },
    columns: () => columnsOf(template),
    save: () => learnedIn(template),
  };
}

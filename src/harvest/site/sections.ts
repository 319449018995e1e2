import { choiceField, type Field, type Query } from '../../core/query.ts';
import type { WayLeft } from '../../core/source.ts';
import type { Applied } from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import { pageApart, type Section, sectionsOf } from '../../results/sections.ts';

/** The field that says which of a page's lists is read, where each has a pager of its own. */
export const SECTION_FIELD = '(list on the page)';

export function sectionField(labels: string[]): Field {
  const choices = labels.map((label) => ({ setting: label, label, neutral: false }));
  return choiceField(SECTION_FIELD, 'List', choices, labels[0] ?? '');
}

/** The part of a page that a query is about. */
export interface OwnPart {
  rows: Applied;
  /** The section that the rows are, unless they are all of the page's. */
  section?: Section;
  /** The page shows the site's other lists, and not this one. */
  isAbsent?: boolean;
  /** The page's lists that no query reads. */
  waysLeft: WayLeft[];
}

const asUnread = ({ label }: Section): WayLeft => ({ label, reason: 'other list' });

/** Keeps to the list that a query chooses among the site's `labels`, so that no other's pager or total is taken for its. */
export function ownPartOf(
  { page, isLive }: { page: Page; isLive: boolean },
  rows: Applied,
  { query, page: number }: { query: Query; page: number },
  labels: string[] = [],
): OwnPart {
  const sections = labels.length > 0 || number === 1 ? sectionsOf(page, rows.sightings) : [];
  if (!sections.some(({ label }) => labels.includes(label)))
    return { rows, waysLeft: pageApart(page, sections, isLive) ? sections.map(asUnread) : [] };
  const section = sections.find(({ label }) => label === (query[SECTION_FIELD] ?? labels[0]));
  const waysLeft = sections.filter(({ label }) => !labels.includes(label)).map(asUnread);
  return section
    ? { rows: { ...rows, sightings: section.sightings }, section, waysLeft }
    : { rows, isAbsent: true, waysLeft };
}

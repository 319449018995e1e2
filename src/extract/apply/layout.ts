import type { Row, Sighting } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { readDetailPage } from '../details/rule.ts';
import { type FoundRecords, type ListEvidence, NO_LIST, readList } from '../discover/list.ts';
import { fragmentOf, type JsonList, rankJsonLists, rowsOfPayload } from '../json/list.ts';
import { isJson, payloadIn } from '../json/payload.ts';
import { type ColumnMatches, namesAfter } from '../match-columns.ts';
import { columnsIn, type DocumentContext, type Layout, type PageRows } from '../template.ts';

/** What a layout reads a document with. */
export type LayoutEvidence = ListEvidence & Pick<DocumentContext, 'listed' | 'tabs'>;

/** What one layout made of a document, in the table's column names. */
export interface LayoutRows extends PageRows {
  /** The layout with what the document adds. */
  layout: Layout;
  outdates: boolean;
}

/** A layout that has seen no document yet. */
export function blankLayout(json: JsonList | null): Layout {
  return { json, records: json && json.kind !== 'markup' ? { kind: 'items' } : NO_LIST, names: [] };
}

/** The blank layout that suits a document. JSON has none unless it holds a list. */
export function blankLayoutFor(page: Page): Layout | null {
  if (!isJson(page)) return blankLayout(null);
  const [list] = rankJsonLists(page);
  return list ? blankLayout(list) : null;
}

/** The markup in which a layout looks for its records. Null for a document of another kind. */
export function markupPageOf({ json }: Pick<Layout, 'json'>, page: Page): Page | null {
  const payload = payloadIn(page);
  if (json) return json.kind === 'markup' ? fragmentOf(payload, json) : null;
  return isJson(page) ? null : page;
}

/** A document's records by one layout, under the names that the document gives. */
export function findRecordsBy(layout: Layout, page: Page, evidence: LayoutEvidence): FoundRecords {
  const { json, records: rule, names } = layout;
  const markup = markupPageOf(layout, page);
  if (markup && rule.kind === 'list') return readList(rule, markup, evidence);
  if (markup && rule.kind === 'page') return readDetailPage(rule, markup, evidence);
  const sightings = json && rule.kind === 'items' ? rowsOfPayload(payloadIn(page), json) : [];
  const columns = new Set(names.map(([own]) => own));
  for (const { values } of sightings) for (const column in values) columns.add(column);
  return { sightings, columns: [...columns], fit: sightings.length > 0 ? 'fits' : 'none', rule, outdates: false };
}

export function valuesIn(sightings: Sighting[]): Row[] {
  return sightings.map(({ values }) => values);
}

/**
 * Gives records the table's column names. `layouts` are all of the template's: a column that is new takes no name
 * of theirs, and a later design has an empty cell for each column of the earlier ones.
 */
export function inTableNames(
  found: FoundRecords,
  layout: Layout,
  layouts: Layout[],
  matches?: ColumnMatches,
): LayoutRows {
  const { rule, columns, ...rows } = found;
  if (rows.sightings.length === 0) return { ...rows, layout };
  const isAsBefore = columns.length === layout.names.length && layout.names.every(([own], at) => own === columns[at]);
  const reserved = columnsIn({ layouts: layouts.filter((other) => other !== layout) });
  const names = isAsBefore ? layout.names : namesAfter(columns, matches ?? new Map(layout.names), reserved);
  const widened = isAsBefore && rule === layout.records ? layout : { ...layout, records: rule, names };
  const blanks = columnsIn({ layouts: layouts.slice(layouts.indexOf(layout) + 1) }).map((name) => [name, null]);
  if (blanks.length === 0 && names.every(([own, name]) => own === name)) return { ...rows, layout: widened };
  const nameOf = new Map(names);
  const sightings = rows.sightings.map((sighting): Sighting => {
    const cells = Object.entries(sighting.values).map(([own, value]) => [nameOf.get(own) ?? own, value]);
    const unheaded = sighting.unheaded?.map((own) => nameOf.get(own) ?? own);
    return { ...sighting, values: Object.fromEntries([...blanks, ...cells]), ...(unheaded && { unheaded }) };
  });
  return { ...rows, sightings, layout: widened };
}

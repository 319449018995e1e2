import { type Row, type Sighting, textsOf } from '../core/row.ts';
import { isLink, linkParts } from './link.ts';

/** A page of results, as evidence about identity. */
export interface EvidencePage {
  /** The same for the pages of one reading of one query, in which a record should not come twice. */
  reading: string;
  /** The same for queries that differ only in their typed words, and so may well show the same records. */
  slice: string;
  /** The words that were typed. */
  terms: string[];
  /** The option that is chosen in each field, by the field's name. */
  chosen?: Record<string, string>;
  /** The years and dates that the query sets, as one text. */
  period?: string;
  /** What each row's markup holds and does not show. */
  hidden?: Sighting['hidden'][];
  /** It is the first page of its query. */
  first: boolean;
  rows: Row[];
}

/** A column, or one part of the links in a column. */
export interface Feature {
  column: string;
  part: string | null;
  /** By page, then by row; undefined where the row has none. */
  values: (string | undefined)[][];
}

/** A row of the evidence. */
export interface Place {
  page: number;
  row: number;
}

export function valueAt(feature: Feature, { page, row }: Place): string | undefined {
  return feature.values[page]?.[row];
}

/** The evidence turned on its side: each feature with its value in every row. */
export function featuresAcrossRows(pages: EvidencePage[]): Feature[] {
  const features = new Map<string, Feature>();
  const note = (column: string, part: string | null, place: Place, value: string): void => {
    const name = `${column}\n${part}`;
    let feature = features.get(name);
    if (!feature) {
      feature = { column, part, values: pages.map(({ rows }) => rows.map(() => undefined)) };
      features.set(name, feature);
    }
    const onPage = feature.values[place.page];
    if (onPage) onPage[place.row] = value;
  };
  for (const [page, { rows }] of pages.entries()) {
    for (const [row, values] of rows.entries()) {
      for (const [column, value] of Object.entries(values)) {
        const texts = textsOf(value);
        if (texts.length === 0) continue;
        if (!texts.every(isLink)) note(column, null, { page, row }, texts.join('\n'));
        else for (const [part, text] of linkParts(texts[0] ?? '')) note(column, part, { page, row }, text);
      }
    }
  }
  return [...features.values()];
}

/** The values of a feature on each page that has at least two, which is what it takes to see how they vary. */
export function runsOf(feature: Feature): { page: number; values: string[] }[] {
  return feature.values
    .map((values, page) => ({ page, values: values.filter((value) => value !== undefined) }))
    .filter(({ values }) => values.length >= 2);
}

/** The share of values, page by page, that no earlier row of their page has. */
export function uniqueness(runs: { values: string[] }[]): number {
  let [distinct, all] = [0, 0];
  for (const { values } of runs) {
    distinct += new Set(values).size - 1;
    all += values.length - 1;
  }
  return all > 0 ? distinct / all : 0;
}

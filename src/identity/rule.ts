import { own } from '../core/collections.ts';
import { type Row, textsOf, type Value } from '../core/row.ts';
import { isLink, linkWithout } from './link.ts';
import { areRecut, isAbridged } from './merge.ts';

/** What makes two sightings one record, as learned for a site. Plain data. */
export interface LearnedRule {
  /** The main link, less its volatile parts, tells records apart. */
  byLink: boolean;
  /** A column whose values have proved unique, or nearly. */
  key: string | null;
  /** Columns that change between sightings of one record. */
  volatile: string[];
  /** Those of them that describe the search, not the record, such as rank and score. The table leaves them out. */
  incidental: string[];
  /** Those of them that change for no reason found in the search, such as a price. A change in them is news. */
  drifting: string[];
  /** Parts of links that change between sightings of one record. */
  volatileParts: { column: string; parts: string[] }[];
  /** Where a row's markup holds its record's id. */
  hiddenId: string | null;
  /** The list numbers its rows, so look-alikes that keep their places on different pages are different records. */
  numbersRows: boolean;
  /** The fields whose choices exclude each other by the site's counts, so that look-alikes under two are two records. */
  exclusive: string[];
  /** The heading of a box that repeats some records above the list. Its rows take no place in the list. */
  featured: string | null;
}

/** The rule that holds in a run. */
export interface IdentityRule extends LearnedRule {
  /** The columns that together name a record, by the user's word. Rows that share them and differ are still both kept. */
  givenKey: string[];
}

/** Until there is evidence, only sightings that agree in everything are one record. */
export const STRICT_RULE: IdentityRule = {
  byLink: false,
  key: null,
  volatile: [],
  incidental: [],
  drifting: [],
  volatileParts: [],
  hiddenId: null,
  numbersRows: false,
  exclusive: [],
  featured: null,
  givenKey: [],
};

/** A sighting, or a record merged from several. */
export interface Identifiable {
  /** A column that is absent is unknown; one that is null is known to be empty. */
  values: Row;
  /** It comes from the record's own page alone, where values may be spelled unlike the list's. */
  detail: boolean;
  /** The columns that a user chose to see. They have no say in which sightings are one record, unless they are its key. */
  taught?: Row;
  /** The options that it was found under and does not show, as columns. */
  options?: Row;
  /** What tells it from a look-alike, within one run: its hidden id, and its choice in each exclusive field. */
  marks?: Record<string, string>;
}

/** A cell as identity sees it. */
export function stableText(rule: IdentityRule, column: string, value: Value | undefined): string {
  const parts = rule.volatileParts.find((entry) => entry.column === column)?.parts;
  if (!parts && typeof value === 'string') return value;
  return textsOf(value)
    .map((text) => (parts && isLink(text) ? linkWithout(text, parts) : text))
    .join('\n');
}

/** The main link as identity sees it, or the empty text where it has no say. */
export function identifyingLink(rule: IdentityRule, values: Row): string {
  return rule.byLink ? stableText(rule, 'url', values.url) : '';
}

/** All that identity sees of a row, as one text. */
export function wholeText(rule: IdentityRule, values: Row): string {
  const columns = Object.keys(values).filter((column) => !rule.volatile.includes(column));
  const texts = columns.sort().map((column) => stableText(rule, column, values[column]));
  return texts.filter(Boolean).join('\t');
}

/** The user's key of a record, or the empty text where it has none. Options count once they have become columns. */
export function givenKeyOf(rule: IdentityRule, { values, taught, options }: Identifiable): string {
  const cellOf = (column: string): Value | undefined =>
    own(taught, column) ?? own(values, column) ?? own(options, column);
  const texts = rule.givenKey.map((column) => stableText(rule, column, cellOf(column)));
  return texts.some(Boolean) ? texts.join('\t') : '';
}

/** Whether two candidates have different marks of one kind. */
export function areMarkedApart({ marks = {} }: Identifiable, other: Identifiable): boolean {
  return Object.entries(marks).some(([name, mark]) => (own(other.marks, name) ?? mark) !== mark);
}

/** Texts under which to file a record, such that two sightings of it share at least one. */
export function anchorsOf(rule: IdentityRule, { values, taught }: Identifiable): string[] {
  const key = rule.key === null ? '' : stableText(rule, rule.key, values[rule.key]);
  const given = rule.givenKey.length > 0 ? givenKeyOf(rule, { values, taught, detail: false }) : '';
  const anchors = [identifyingLink(rule, values), key, given === key ? '' : given].filter(Boolean);
  return anchors.length > 0 ? anchors : [wholeText(rule, values)];
}

/** How the stable columns that both rows know compare. */
export interface RowAgreement {
  agreeing: string[];
  /** Both have a value, and they differ. */
  conflicting: string[];
  /** One has a value and the other is empty. */
  oneSided: string[];
}

export function compareRows(rule: IdentityRule, left: Row, right: Row): RowAgreement {
  const comparison: RowAgreement = { agreeing: [], conflicting: [], oneSided: [] };
  for (const column of Object.keys(left)) {
    if (!Object.hasOwn(right, column) || rule.volatile.includes(column)) continue;
    const [one, other] = [stableText(rule, column, left[column]), stableText(rule, column, right[column])];
    if (one && other) comparison[one === other ? 'agreeing' : 'conflicting'].push(column);
    else if (one || other) comparison.oneSided.push(column);
  }
  return comparison;
}

/** Whether two candidates that share an anchor are one record. In doubt they are not: a duplicate shows, a loss does not. */
export function isSameRecord(rule: IdentityRule, left: Identifiable, right: Identifiable): boolean {
  const link = identifyingLink(rule, left.values);
  const sameLink = link !== '' && link === identifyingLink(rule, right.values);
  const { agreeing, conflicting, oneSided } = compareRows(rule, left.values, right.values);
  if (left.detail || right.detail) {
    return sameLink || agreeing.length > conflicting.filter((column) => column !== 'url').length;
  }
  const hasOneAddress = sameLink || agreeing.includes('url');
  if (hasOneAddress && conflicting.length > 0 && areRecut(left.values, right.values, rule.volatile)) return true;
  // An engine may abridge a long title around the words that it found, too seldom for that to be learned.
  const isCutShort = (column: string): boolean => {
    const [one, other] = [
      stableText(rule, column, left.values[column]),
      stableText(rule, column, right.values[column]),
    ];
    return isAbridged(one, other) || isAbridged(other, one);
  };
  const key = rule.givenKey.length > 0 ? givenKeyOf(rule, { ...left, options: undefined }) : '';
  const sameKey = key !== '' && key === givenKeyOf(rule, { ...right, options: undefined });
  return sameLink || sameKey ? conflicting.every(isCutShort) : conflicting.length === 0 && oneSided.length === 0;
}

import { groupBy, own } from '../core/collections.ts';
import { shareOf } from '../core/statistics.ts';
import type { EvidencePage } from './features.ts';
import { type IdentityRule, wholeText } from './rule.ts';

// A row's markup may hold its record's id, in an input, an attribute or a handler. It also holds what only looks like one:
// the row's place on the page, and tokens that are minted for each response.

/** An id is on at least this share of rows, and at least this share of ids always come with the same row. */
const NEARLY_ALL = 0.9;
/** Rows that look alike in searches that overlap are mostly one record, so an id is mostly the same on both. */
const MOSTLY = 0.5;

/** A row of the evidence, with the value that it has in one hidden place. */
interface Marked {
  page: EvidencePage;
  text: string;
  value: string;
}

function markedRows(name: string, pages: EvidencePage[], texts: string[][]): Marked[][] {
  return pages.map((page, at) =>
    (page.hidden ?? []).flatMap((hidden, row) => {
      const value = own(hidden, name);
      return value === undefined ? [] : { page, value, text: texts[at]?.[row] ?? '' };
    }),
  );
}

function counts(rows: Marked[]): boolean {
  const numbers = rows.map(({ value }) => Number(/(\d+)\D*$/.exec(value)?.[1]));
  return numbers.every((number, row) => Math.abs(number - (numbers[0] ?? 0)) === row);
}

/** Whether no option keeps two searches from showing the same records. */
function mayOverlap(one: EvidencePage, other: EvidencePage): boolean {
  const agrees = ([name, choice]: [string, string]): boolean => (own(other.chosen, name) ?? choice) === choice;
  return one.period === other.period || !one.period || !other.period
    ? Object.entries(one.chosen ?? {}).every(agrees)
    : false;
}

/** Whether each value belongs to one row, in the rows that it is compared within. */
function namesOneRow(rows: Marked[], keyOf: (row: Marked) => string): boolean {
  const groups = [...groupBy(rows, keyOf).values()];
  const repeated = groups.filter((group) => group.length > 1);
  const mixed = repeated.filter((group) => group.some(({ text }) => text !== group[0]?.text));
  return mixed.length <= (1 - NEARLY_ALL) * repeated.length;
}

/** Whether a row that is found again keeps its value, as it would not keep a token. */
function comesAgain(rows: Marked[]): boolean {
  const verdicts = [...groupBy(rows, ({ text }) => text).values()].flatMap((alike) => {
    const [first] = alike;
    const isSeenAgain = ({ page }: Marked): boolean =>
      first !== undefined && page.reading !== first.page.reading && mayOverlap(page, first.page);
    if (!alike.some(isSeenAgain)) return [];
    return new Set(alike.map(({ value }) => value)).size < alike.length;
  });
  return verdicts.length === 0 || shareOf(verdicts, Boolean) >= MOSTLY;
}

/** Which hidden value names a row's record, and whether one numbers the rows of a list from page to page. */
export function learnHidden(rule: IdentityRule, pages: EvidencePage[]): Pick<IdentityRule, 'hiddenId' | 'numbersRows'> {
  const marked = pages.filter(({ hidden }) => hidden?.some(Boolean));
  const names = new Set(marked.flatMap(({ hidden = [] }) => hidden.flatMap((values) => Object.keys(values ?? {}))));
  const texts = marked.map(({ rows }) => rows.map((row) => wholeText(rule, row)));
  const found: Pick<IdentityRule, 'hiddenId' | 'numbersRows'> = { hiddenId: null, numbersRows: false };
  for (const name of names) {
    const byPage = markedRows(name, marked, texts);
    const rows = byPage.flat();
    if (rows.length < NEARLY_ALL * texts.flat().length) continue;
    if (byPage.every(counts)) found.numbersRows ||= namesOneRow(rows, ({ page, value }) => `${page.reading} ${value}`);
    else if (namesOneRow(rows, ({ value }) => value) && comesAgain(rows)) found.hiddenId ??= name;
  }
  return found;
}

import { InputError } from '../core/errors.ts';
import { shareOf } from '../core/statistics.ts';
import type { Page } from '../html/page.ts';
import { type Background, fingerprintsOf, isMessage, sharedFingerprints } from './choice/background.ts';
import { LIKELY, type Ranked, rankLists, SURE } from './choice/choose.ts';
import { type Absorbed, absorb, type RecordList, tabulate } from './columns/tabulate.ts';
import { createAlignment, type Alignment } from './columns/slots.ts';
import { applyListRule, type ListRule, learnListRule, recordsBesides } from './discover/list-rule.ts';
import { describePlace } from './discover/path.ts';
import { tablesLeft } from './discover/sibling-tables.ts';
import { withoutCountLine } from './lists/counts.ts';
import { completed } from './lists/complete.ts';
import { withStrays } from './lists/strays.ts';
import { outlineOf } from './outline/outline.ts';
import { type Siblings, rangeOf } from './outline/part.ts';
import { quoted } from './wording.ts';

/** So many of a page's lists are offered to choose from. */
const MOST_CANDIDATES = 10;
/** Of those, so many may be readings of one part of the page, which leaves room for its other lists. */
const MOST_READINGS = 3;
/** Two lists are versions of one when this share of the shorter's records starts where one of the other's does. */
const SAME_LIST_SHARE = 0.8;

/** What is known about a page besides its markup. */
export interface Evidence {
  /** The words that were searched for. */
  terms?: string[];
  /** Pages of the same site that are known to hold no results, such as its no-result page. */
  background?: Page[];
  /** Take this candidate, counted from 1 in the order of `findCandidates`, instead of the best. */
  list?: number;
}

/** A list that a page holds, whether or not it is the list of results. */
export interface ListCandidate extends RecordList {
  /** Its place among the candidates, from 1: the number that `Evidence.list` takes. */
  list: number;
  /** Where it is, in the manner of a CSS selector: `table#results > tbody > tr`. */
  place: string;
  /** From 0 to 1: how likely it is to be the page's list of results. */
  confidence: number;
  /** Whether `findRecords` takes it. On a page with no results, no candidate is chosen. */
  chosen: boolean;
}

function backgroundOf({ background = [] }: Evidence): Background {
  return new Set(background.flatMap(fingerprintsOf));
}

/**
 * All the records of a list. A table's rows under a header are all records, whatever they look like. Any other list may
 * have strays, and may go on in further sections like its own.
 */
function recordsOf(page: Page, list: Ranked): Siblings[] {
  const outline = outlineOf(page);
  const rule = learnListRule(outline, list);
  if (rule.header) return applyListRule(outline, rule);
  const records = [...list.records, ...recordsBesides(outline, rule, list.records)];
  records.sort(([left], [right]) => left.from - right.from);
  return completed(outline, withoutCountLine(outline, withStrays(outline, records)));
}

function tableOf(page: Page, records: Siblings[], terms: string[] = []): RecordList {
  const alignment = createAlignment();
  const table = tabulate(alignment, absorb(alignment, page, records, terms));
  const [left] = table.notice ? [] : tablesLeft(outlineOf(page), records);
  return left
    ? { ...table, notice: `A table of like values, ${quoted(left.name)}, is left out. --list takes it by itself.` }
    : table;
}

function overlap(list: Ranked, other: Ranked): boolean {
  const startOf = ({ records }: Ranked): number => records[0]?.[0].from ?? 0;
  const endOf = ({ records }: Ranked): number => records.at(-1)?.at(-1)?.to ?? 0;
  return startOf(list) < endOf(other) && startOf(other) < endOf(list);
}

/** The best lists of a page, leaving out those that only cut a better one a little differently. */
export function distinctLists(page: Page, evidence: Evidence): Ranked[] {
  const kept: Ranked[] = [];
  const isVersionOf = (list: Ranked, other: Ranked): boolean => {
    const starts = new Set(other.records.map((record) => rangeOf(record).from));
    const ratio = list.records.length / other.records.length;
    return shareOf(list.records, (record) => starts.has(rangeOf(record).from)) * Math.min(ratio, 1) >= SAME_LIST_SHARE;
  };
  for (const list of rankLists(page, evidence.terms ?? [], backgroundOf(evidence))) {
    const better = kept.find((other) => isVersionOf(list, other));
    if (better) better.share += list.share;
    else if (kept.length < MOST_CANDIDATES && kept.filter((other) => overlap(list, other)).length < MOST_READINGS)
      kept.push(list);
  }
  return kept;
}

function likeliest(page: Page, terms: string[], background: Background): Ranked | null {
  const [list] = rankLists(page, terms, background);
  return list && list.presence >= LIKELY ? list : null;
}

function chooseList(page: Page, evidence: Evidence): Ranked | null {
  if (evidence.list === undefined) return likeliest(page, evidence.terms ?? [], backgroundOf(evidence));
  const lists = distinctLists(page, evidence);
  const list = lists[evidence.list - 1];
  if (list) return list;
  const offered = lists.length > 0 ? `its lists are numbered 1 to ${lists.length}` : 'it has none';
  throw new InputError(`The page has no list ${evidence.list}: ${offered}. "dredge inspect" shows them.`);
}

/** The lists on a page, likeliest first. */
export function findCandidates(page: Page, evidence: Evidence = {}): ListCandidate[] {
  return distinctLists(page, evidence).map((list, index) => ({
    ...tableOf(page, recordsOf(page, list), evidence.terms),
    list: index + 1,
    place: describePlace(list.records[0]?.[0] ?? outlineOf(page).root),
    confidence: Math.min(1, list.share) * list.presence,
    chosen: evidence.list === undefined ? index === 0 && list.presence >= LIKELY : index + 1 === evidence.list,
  }));
}

/** The page's list of results, or null if it has none. */
export function findRecords(page: Page, evidence: Evidence = {}): RecordList | null {
  const list = chooseList(page, evidence);
  return list && tableOf(page, recordsOf(page, list), evidence.terms);
}

/** Each page's list. Where no page is sure of its own, what all of them show alike is taken for the site's furniture. */
function chooseLists(pages: Page[], evidence: Evidence): (Ranked | null)[] {
  // A list's number is that on the first page, since the ranking of the lesser lists differs from page to page.
  const lists = pages.map((page, index) => chooseList(page, index === 0 ? evidence : { ...evidence, list: undefined }));
  if (evidence.list !== undefined || lists.some((list) => list && list.presence >= SURE)) return lists;
  const background = new Set([...backgroundOf(evidence), ...sharedFingerprints(pages)]);
  const compared = pages.map((page) => likeliest(page, evidence.terms ?? [], background));
  // Pages with the same results share those too.
  return compared.some(Boolean) ? compared : lists;
}

/** The pages that one rule reads, which share their columns. */
interface Family {
  rule: ListRule;
  alignment: Alignment;
}

/**
 * The records of several pages: one list for each page, null where it has none. The page with the surest list shows
 * where the others have theirs, however few their records, and all pages with that rule share their columns.
 */
export function findRecordsTogether(pages: Page[], evidence: Evidence = {}): (RecordList | null)[] {
  const [first] = pages;
  if (first && pages.length === 1) return [findRecords(first, evidence)];
  const lists = chooseLists(pages, evidence);
  const strength = (index: number): number => {
    const list = lists[index];
    return list ? list.presence * Math.log1p(list.records.length) : 0;
  };
  const order = [...pages.keys()];
  if (evidence.list === undefined) order.sort((left, right) => strength(right) - strength(left));
  const background = backgroundOf(evidence);
  const families: Family[] = [];
  const read = new Map<number, [Alignment, Absorbed]>();
  for (const index of order) {
    const page = pages[index];
    const list = lists[index];
    if (!page) continue;
    const outline = outlineOf(page);
    let match = families
      .map((family) => ({ family, records: applyListRule(outline, family.rule) }))
      .find(({ records }) => records.length > 0 && !isMessage(page, records, background));
    if (!match && list && (evidence.list === undefined || page === first)) {
      match = {
        family: { rule: learnListRule(outline, list), alignment: createAlignment() },
        records: recordsOf(page, list),
      };
      families.push(match.family);
    }
    if (match)
      read.set(index, [
        match.family.alignment,
        absorb(match.family.alignment, page, match.records, evidence.terms ?? []),
      ]);
  }
  return pages.map((_page, index) => {
    const reading = read.get(index);
    return reading ? tabulate(...reading) : null;
  });
}

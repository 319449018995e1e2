import { remembering } from '../../core/memoize.ts';
import type { StatedTotal, Statement } from '../../core/source.ts';
import * as counts from '../../core/words/counts.ts';
import { PER_PAGE } from '../../core/words/paging.ts';
import { pattern, plainText, withoutQuotes, word } from '../wording.ts';
import { type Figure, figuresIn } from './figures.ts';

/** How plainly words say that a number counts the matches: "87 cats", "87 items", "87 results", "1–10 of 87". */
export const Strength = { bare: 1, things: 2, results: 3, ranged: 4 } as const;

export interface Count extends StatedTotal {
  strength: number;
}

/** What one line says, before it is weighed against the rest of the page. */
export interface Claims {
  counts: Count[];
  range?: Statement['range'];
  /** "Page 3 of 12". */
  page?: number;
  pages?: number;
  cap?: Statement['cap'];
}

const RESULTS = word(counts.RESULTS);
const NOUN = word(counts.RESULTS, counts.THINGS);
const FOUND = word(counts.FOUND);
const TOTAL = word(counts.TOTAL);
const PAGE = word(counts.PAGE);
const OF = word(counts.OF);
const SHOWING = word(counts.SHOWING);

/** Up to so many words, such as "matching court" in "87 matching court records". */
const filler = (most: number): string => String.raw`(?:[\p{L}()'-]{1,24} ){0,${most}}`;

const joinsRange = pattern(`^ ?[件条건]? ?(?:[-~〜]{1,2}|\\.\\.|${word(counts.THROUGH)}) ?$`);
const leadsToWhole = pattern(`^ ?${filler(2)}[,(]? ?(?:${OF} ${filler(4)}|/ ?)\\(?$`);
const joinsPages = pattern(`^ ?(?:${PAGE} ?)?(?:${OF}(?: ${TOTAL})?|/) ?$`);
const endsWithPage = pattern(`${PAGE}[ :#]*$`);
const startsWithPage = pattern(`^ ?(?:${TOTAL} )?${PAGE}(?! ?\\p{sc=Latin})`);
const namesPageCount = pattern(`${TOTAL} ?(?:${OF} )?${PAGE}[ :]*$`);
const leadsToPageCount = pattern(`(?:${TOTAL}|${OF}|\\b(?:in|on|en|auf|em)|[(,/])[ :]*$`);
const mentionsList = pattern(`${NOUN}|${SHOWING}`);
const mentionsFinding = pattern(FOUND);
const mentionsShowing = pattern(SHOWING);
const mentionsPerPage = pattern(word(PER_PAGE));
const endsWithShowing = pattern(`${SHOWING}[ :]*$`);
const startsWithShown = pattern(`^ ?${filler(3)}(?:shown|displayed|listed|angezeigt|affichés)`);
const countsOtherBefore = pattern(`${word(counts.OTHER_COUNT_BEFORE)}[ :]*$`);
const countsOtherAfter = pattern(`^ ?(?:${NOUN}(?:\\(s\\))? ?|files |pages |of )?${word(counts.OTHER_COUNT_AFTER)}`);
const resultsFollow = pattern(`^ ?${filler(2)}${RESULTS}|^ ?${filler(4)}${FOUND}`);
const resultsLead = pattern(
  `${FOUND}(?: ${NOUN}| a total of| in total| exactly)?[ :]*$|(?:${RESULTS}|${TOTAL} ${filler(2)}${NOUN}(?: ${FOUND}(?: \\p{L}+){0,3})?)(?:\\(s\\))? ?(?:${TOTAL} ?)?[:(\\[] ?$`,
);
const thingsFollow = pattern(`^ ?${filler(1)}(?:${NOUN}|${TOTAL})`);
const thingsLead = pattern(`${TOTAL}(?: ${OF}| \\p{L}+ ?:)?[ :]*$|${NOUN} ?: ?$`);
const isHeadedResults = pattern(`^(?:(?:search|${TOTAL}) )?${RESULTS} ?$`);
const isOneName = pattern(String.raw`^ \p{L}[\p{L}-]+(?: \p{L}+){0,2}(?: ?\|.*|\.)?$`);
const saysCap = pattern(word(counts.CAP));

/** Whether the words beside a number say that it counts something other than the matches. */
export function countsOther({ before, after }: Figure): boolean {
  return countsOtherBefore.test(before) || countsOtherAfter.test(after) || after.startsWith('%');
}

const countsAfterRemark = pattern(`\\p{L}.*[.|·;] ${TOTAL} (?!${NOUN}|${FOUND})\\p{L}+ ?:`);

/** Whether a line speaks of something else, and then counts things that need not be records: "… Total visits: 812". */
export const countsInPassing = (text: string): boolean => countsAfterRemark.test(plainText(text));

function strengthOf(figure: Figure): number | null {
  const { before, after } = figure;
  if (countsOther(figure)) return null;
  const saysAll = thingsLead.test(before) || figure.precision !== 'exact' || /\ball $/.test(before);
  // "Showing 20 results" counts this page, and proves nothing of the rest.
  if (!saysAll && (endsWithShowing.test(before) || startsWithShown.test(after))) return null;
  if (resultsFollow.test(after) || resultsLead.test(before)) return Strength.results;
  if (thingsFollow.test(after) || thingsLead.test(before) || (after === '' && isHeadedResults.test(before)))
    return Strength.things;
  return /(?:^|[|….] ?)$/.test(before) && isOneName.test(after) ? Strength.bare : null;
}

function addCount(claims: Claims, { count, precision }: Figure, strength: number): void {
  claims.counts.push({ count, precision, strength });
}

/** Each reader takes the figures from some point on, and gives how many of them it has accounted for. */
type Reader = (claims: Claims, figures: [Figure, ...Figure[]], line: string) => number;

/** "Page 3 of 12", "3/12 页", "in 12 pages". */
const readPages: Reader = (claims, [first, second]) => {
  const followsPage = endsWithPage.test(first.before) && !mentionsPerPage.test(first.before);
  if (second && joinsPages.test(first.after) && first.count <= second.count) {
    const isNamed = followsPage || startsWithPage.test(first.after) || startsWithPage.test(second.after);
    if (!isNamed) return 0;
    claims.page = first.count;
    // "Page 1 of 150 results" gives the matches.
    if (thingsFollow.test(second.after)) return 1;
    if (second.precision === 'exact') claims.pages = second.count;
    return 2;
  }
  const countsPages = startsWithPage.test(first.after) && leadsToPageCount.test(first.before);
  if (countsPages || namesPageCount.test(first.before)) {
    claims.pages = first.count;
    return 1;
  }
  return followsPage ? 1 : 0;
};

/** "26–50", and "26–50 of 1,234". */
const readRange: Reader = (claims, [first, last, whole], line) => {
  if (!last || !joinsRange.test(first.after)) return 0;
  const range = { first: first.count, last: last.count };
  const isRange = range.first <= range.last + 1 && !endsWithPage.test(first.before);
  if (isRange && whole && leadsToWhole.test(whole.before) && whole.count >= range.first - 1) {
    claims.range ??= range;
    // "1–10 of the first 500" leaves the whole open.
    addCount(claims, countsOtherBefore.test(whole.before) ? { ...whole, precision: 'over' } : whole, Strength.ranged);
    return 3;
  }
  if (isRange && mentionsList.test(line)) claims.range ??= range;
  return 2;
};

/** "Showing 20 of 345" has 345 matches, but "matched 19 of 501 documents" has 19. */
const readShare: Reader = (claims, [part, whole], line) => {
  if (!whole || !leadsToWhole.test(whole.before) || part.count > whole.count) return 0;
  if (/\bfiltered\b/.test(whole.before)) return 0;
  const isShown = mentionsShowing.test(line) || countsOtherBefore.test(part.before);
  if (!isShown && mentionsFinding.test(part.before + part.after)) addCount(claims, part, Strength.results);
  else if (!countsOther(whole) && (isShown || resultsFollow.test(whole.after) || resultsFollow.test(part.after))) {
    addCount(claims, whole, Strength.results);
  }
  return 2;
};

const readCount: Reader = (claims, [figure]) => {
  const strength = strengthOf(figure);
  if (strength !== null) addCount(claims, figure, strength);
  return 1;
};

const READERS = [readPages, readRange, readShare, readCount];

function capIn(line: string): Statement['cap'] {
  const notice = saysCap.exec(line);
  if (!notice) return undefined;
  const [figure] = figuresIn(line.slice(notice.index));
  if (figure && mentionsPerPage.test(figure.after)) return undefined;
  return { shown: figure?.count ?? null };
}

/** The totals, range, page count and cap notice in one line of text. */
export const claimsOf = remembering((text): Claims => {
  const line = withoutQuotes(plainText(text));
  const claims: Claims = { counts: [], cap: capIn(line) };
  const figures = figuresIn(line);
  while (figures.length > 0) {
    let taken = 0;
    for (const read of READERS) taken ||= read(claims, figures as [Figure, ...Figure[]], line);
    figures.splice(0, taken);
  }
  return claims;
});

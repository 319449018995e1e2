import { memoize } from '../core/memoize.ts';
import { type Field, isSameSetting, type Query, settingOf } from '../core/query.ts';
import type { Sighting } from '../core/row.ts';
import type { Answer } from '../core/source.ts';
import { chooseSearchForm, fieldsOf, formsOf } from '../forms/index.ts';
import { documentOf } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { visibleText } from '../html/text.ts';
import { isNamed } from './markup.ts';
import { digestOf, digestsOf, isStanding, titleOf } from './standing.ts';
import { readStatement } from './statement/statement.ts';
import { surroundingsOf } from './surroundings.ts';

/** A record, with the headings over it, adds at least this many letters to a page. */
const MIN_RECORD_LETTERS = 25;
/** A message and a pager are two lines. A later page with more that are new may hold a record. */
const MIN_RECORD_LINES = 3;
/** A page's source grows by at most this much where it repeats a query in its form and links. */
const MAX_ECHO_LENGTH = 1000;

/** The digests by which a page is known again. */
export interface KnownPage {
  size: number;
  letters: number;
  wording: string;
  numbers: string;
}

/** The pages by which others are understood that hold neither records nor a message that Dredge can read. */
export interface KnownPages {
  /** The page at which the harvest starts. If it `isTemplate`, nothing that its `lines` say is news on another page. */
  start: (KnownPage & { lines: string; isTemplate: boolean }) | null;
  /** Pages that hold no records, whatever lists they have. */
  listless: KnownPage[];
  /** The digest of the title that the site's answers have. */
  answerTitle: string | null;
}

/** Text without what changes from one search to the next: the query, counts and times. */
function lasting(text: string, terms: string[]): string {
  return terms.reduce((rest, term) => rest.replaceAll(term, ''), text).replace(/\P{L}+/gu, '');
}

const textOf = memoize((page: Page) => visibleText(documentOf(page)));
const numbersIn = (text: string): string[] => text.match(/\d+/g) ?? [];

/** One text for all pages that say the same. */
export function wordingOf(page: Page, terms: string[]): string {
  // Short terms are left in: taking out every "a" would make pages differ that say the same.
  return lasting(
    textOf(page),
    terms.filter((term) => term.length > 2),
  );
}

export function knownPageOf(page: Page, terms: string[]): KnownPage {
  const wording = wordingOf(page, terms);
  const numbers = digestsOf(numbersIn(textOf(page)));
  return { size: page.source.length, letters: wording.length, wording: digestOf(wording), numbers };
}

export function answerTitleOf(page: Page, terms: string[]): string | null {
  const title = lasting(titleOf(page), terms);
  return title ? digestOf(title) : null;
}

/** Whether a page is the start page as it is before any search. */
export function isBareStart(page: Page, terms: string[], { start }: KnownPages): boolean {
  return digestOf(wordingOf(page, terms)) === start?.wording;
}

/** Whether a page says the same as one that is known to hold no records, so that its `rows` are none. */
export function isListless(page: Page, terms: string[], rows: Sighting[], { listless }: KnownPages): boolean {
  return listless.some(
    ({ size, wording, numbers }) =>
      // The size rules out nearly every page of results before its text is read.
      Math.abs(size - page.source.length) <= MAX_ECHO_LENGTH &&
      wording === digestOf(wordingOf(page, terms)) &&
      // Rows of nothing but numbers leave the wording as it is.
      rows.every(({ text }) => numbersIn(text).every((number) => numbers.includes(digestOf(number)))),
  );
}

/** Whether a query sets a field to something else than it starts with. */
export function isChanged(query: Query, field: Field): boolean {
  return !isSameSetting(settingOf(query, field), field.initial);
}

/** Whether a page draws the form filled in as it was sent, which shows that the site took the query in. */
export function echoesQuery(page: Page, fields: Field[], query: Query): boolean {
  const sent = new Set(fields.filter((field) => isChanged(query, field)).map(({ name }) => name));
  const isDrawn = (field: Field): boolean => sent.has(field.name) && !isChanged(query, field);
  return sent.size > 0 && formsOf(page).some((form) => fieldsOf(form).some(isDrawn));
}

/** How a silent page came. */
export interface SilenceEvidence {
  terms: string[];
  isFirstPage: boolean;
  /** It shows that the site took the query in. */
  isEchoed: boolean;
  /** The site's layout is known, so that a single record would have been found. */
  knowsLayout: boolean;
}

/** The lines that a page adds to those that the site's pages always have. */
function newLinesOn(page: Page, { start }: KnownPages): string[] {
  const { lines } = surroundingsOf(page, []);
  return lines.flatMap(({ text, holders }) => (holders.length > 0 && !isStanding(text, start?.lines) ? text : []));
}

/** Whether a page has as many new lines as a record would add. */
function hasNewLines(page: Page, terms: string[], known: KnownPages): boolean {
  return newLinesOn(page, known).length >= MIN_RECORD_LINES && !isListless(page, terms, [], known);
}

/** A page that has nothing, with the little that it says. A refusal may say something else than an empty search does. */
function emptiness(page: Page, known: KnownPages): Pick<Answer, 'kind' | 'message'> {
  const lines = known.start?.isTemplate ? newLinesOn(page, known) : [];
  const message = lines.length < MIN_RECORD_LINES && lines.join(' ');
  return { kind: 'empty', ...(message && { message }) };
}

/** What a page means that has neither records nor a message. */
export function judgeSilence(
  page: Page,
  known: KnownPages,
  { terms, isFirstPage, isEchoed, knowsLayout }: SilenceEvidence,
): Pick<Answer, 'kind' | 'message' | 'diagnosis'> {
  const isBare = isBareStart(page, terms, known);
  const { total, range } = readStatement(page, [], { terms, standing: known.start?.lines });
  const longestEmpty = Math.max(known.start?.letters ?? 0, ...known.listless.map(({ letters }) => letters));
  const isCounted = !isBare && (range !== undefined || (total?.count ?? 0) > 0);
  const surplus = knowsLayout ? 0 : wordingOf(page, terms).length - longestEmpty - MIN_RECORD_LETTERS;
  const complaint =
    surplus > 0 &&
    !isCounted &&
    surroundingsOf(page, []).lines.find(({ element }) => isNamed(element, /erro|invalid/i, 2));
  if (complaint && complaint.text.length >= surplus) return { kind: 'invalid', message: complaint.text };
  if (isCounted) return { kind: 'lost', message: 'The page seems to show results, but no list was found on it.' };
  if (surplus > 0 || (!isFirstPage && !isBare && hasNewLines(page, terms, known)))
    return { kind: 'lost', diagnosis: 'The page says something new, but no list was found on it.' };
  if (isEchoed || (!isBare && isListless(page, terms, [], known))) return emptiness(page, known);
  const again = 'The site showed its search form again.';
  if (isBare) return isFirstPage ? { kind: 'invalid', diagnosis: again } : { kind: 'lost', message: again };
  // A page of the site's search template shows that nothing matches. Any other may be an error in unknown words.
  const isAnswer = known.answerTitle !== null && known.answerTitle === answerTitleOf(page, terms);
  if (isAnswer || chooseSearchForm(page)) return emptiness(page, known);
  return { kind: 'error', diagnosis: 'The page shows neither results nor a message.' };
}

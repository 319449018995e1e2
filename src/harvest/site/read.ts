import { ForbiddenError, Interruption, LimitError, LostError } from '../../core/errors.ts';
import type { Field, Query } from '../../core/query.ts';
import type { Sighting } from '../../core/row.ts';
import type { Answer } from '../../core/source.ts';
import { type Applied, applyTemplate, columnsOf, findCandidates, type Template } from '../../extract/index.ts';
import { BUTTON_FIELD } from '../../forms/index.ts';
import type { Page } from '../../html/page.ts';
import type { SiteOverrides, SiteRecipe } from '../../recipe/site.ts';
import { judgePage, type Pager, readPager, readStatement, type Verdict } from '../../results/index.ts';
import { initialsOn } from '../../results/initials.ts';
import { leadAt, leadsOn } from '../../results/leads/leads.ts';
import { isRowOfControls } from '../../results/leads/presses.ts';
import { judgeEnd, type WayOn } from '../../results/list-end.ts';
import { isCommonTotal } from '../../results/sections.ts';
import { echoesQuery, isListless, judgeSilence } from '../../results/silence.ts';
import { digestOf } from '../../results/standing.ts';
import { numbersAround } from '../../results/statement/counter.ts';
import type { DocumentKind, FetchedDocument } from '../../sources/document.ts';
import { readData } from './endpoint/read.ts';
import { withHiddenValues } from './hidden-values.ts';
import { readLoneRecord } from './record-page.ts';
import { ownPartOf } from './sections.ts';

/** Menus and footers score next to nothing, and bare grids about a third. */
const MIN_CONFIDENCE = 0.15;
const MIN_DOUBTFUL_ROWS = 5;

const NO_PAGER: Pager = { current: null, next: null, pages: () => new Map(), last: null, needsScripts: false };

/** The parts of a recipe that documents are read by. */
export interface SiteKnowledge {
  site: SiteRecipe;
  template: Template;
  overrides?: SiteOverrides;
}

/** How a document was come by. It is stored with the document, so that it can be read again in the same way. */
export interface PageContext {
  query: Query;
  /** The words that the query searches for. */
  terms: string[];
  /** Its place in the query's results, from 1. */
  page: number;
  /** The search ended at another address than the one it was sent to. */
  redirected?: boolean;
  /** It was fetched while the site was being opened: the start page, or an endpoint's first trial. */
  isStart?: boolean;
  /** The stretches of its source whose rows an earlier page has given, where a list grows or scrolls. */
  repeats?: [start: number, end: number][];
  /** It might have led on, but the pages before it or a try at the next showed that the list ends here. */
  isLast?: boolean;
  /** Where in its source the link or button stands that was found, by trying it, to lead to the next page. */
  wayOnAt?: number;
  /** The site's number for the list's first page, where its numbers count down. */
  countsDownFrom?: number;
  /** Its rows were left from an earlier page, since the site did not take the search. */
  hasOldRows?: boolean;
}

/** A document read as a page of a query's results. */
export interface ResultPage extends FetchedDocument {
  context: PageContext;
  /** All that the template found on it, which on a page of another kind may be a menu or suggestions. */
  rows: Applied;
  verdict: Verdict;
  pager: Pager;
  wayOn: WayOn;
  /** What the planner is told. */
  answer: Answer;
}

/** What one kind of document gives. Left out, the rest is that of a page with no list. */
export type DocumentReading = Pick<ResultPage, 'rows' | 'verdict'> &
  Partial<Pick<ResultPage, 'pager' | 'wayOn'>> & { answer: Pick<Answer, 'kind'> & Partial<Answer> };

/** The context of a page of a query's results. What the query chooses, rather than types, is not searched for. */
export function contextOf(query: Query, fields: Field[], page = 1): PageContext {
  const chosen = new Set([BUTTON_FIELD, ...fields.filter(({ choices }) => choices).map(({ name }) => name)]);
  const terms = Object.entries(query).flatMap(([name, setting]) => (chosen.has(name) || !setting ? [] : setting));
  return { query, terms, page };
}

/** Whether a record has no value at all, as the grey bars that a page shows until its rows come. */
export function isSkeletonRow({ values }: Sighting): boolean {
  return Object.values(values).every((value) => value === null);
}

/** The start page's lines were noted without its scripts, and say nothing of what a browser shows. */
function evidenceFor(
  kind: DocumentKind,
  { pages: { start }, countsOther }: SiteRecipe,
  { terms, isStart }: PageContext,
): { terms: string[]; standing?: string; countsOther?: boolean } {
  return { terms, countsOther, standing: kind === 'html' && start?.isTemplate && !isStart ? start.lines : undefined };
}

/** The rows of a web page or snapshot and what kind of page it is, which is all that waiting for a page needs. */
export function classify(
  { kind, page, status }: { kind: DocumentKind; page: Page; status: number },
  { site, template }: SiteKnowledge,
  context: PageContext,
): Pick<ResultPage, 'rows' | 'verdict'> {
  const rows = applyTemplate(template, page, context);
  const verdict = judgePage(page, { status, sightings: rows.sightings, ...evidenceFor(kind, site, context) });
  if (kind !== 'snapshot' || verdict.kind !== 'other' || columnsOf(template).length > 0) return { rows, verdict };
  // A page that was pointed at as a search, and has drawn a long list, shows results even if they look unusual.
  const [list] = findCandidates(page);
  if (!list || list.confidence < MIN_CONFIDENCE || list.sightings.length < MIN_DOUBTFUL_ROWS) return { rows, verdict };
  if (isRowOfControls(page, list.sightings)) return { rows, verdict };
  return { rows: { ...rows, sightings: list.sightings, fit: 'none' }, verdict: { kind: 'results' } };
}

function silenceOf(
  { kind, page }: FetchedDocument,
  known: SiteKnowledge,
  context: PageContext,
): DocumentReading['answer'] {
  const [{ site, template }, { query, terms }] = [known, context];
  // A page that has finished and shows nothing has found nothing, or wants something typed.
  if (kind === 'snapshot')
    return terms.length > 0
      ? { kind: 'empty' }
      : { kind: 'invalid', diagnosis: 'The page shows nothing for this search.' };
  const families = site.linkFields.flatMap((field) => (query[field.name] ? field.families : []));
  const isEchoed =
    echoesQuery(page, site.fields, query) ||
    (site.subject === 'directory' && initialsOn(page, []).size > 0) ||
    (families.length > 0 && leadsOn(page, []).some(({ family }) => families.includes(digestOf(family))));
  const knowsLayout = columnsOf(template).length > 0;
  return judgeSilence(page, site.pages, { terms, isFirstPage: context.page === 1, isEchoed, knowsLayout });
}

/** The answer of a page that shows no records. */
function answerWithout(
  document: FetchedDocument,
  { rows, verdict: { kind, reason, message } }: Pick<ResultPage, 'rows' | 'verdict'>,
  known: SiteKnowledge,
  context: PageContext,
): DocumentReading['answer'] {
  const { page } = document;
  const said = message ? { message } : {};
  const evidence = evidenceFor(document.kind, known.site, context);
  // A refusal may still say how many records match.
  if (reason === 'too-many') return { ...readStatement(page, [], evidence), kind: reason, ...said };
  if (reason === 'invalid') return { kind: reason, ...said };
  if (reason === 'expired') return { kind: 'lost', message: message ?? 'The session expired.' };
  // Some sites say that nothing matches by their status alone, and draw the form again with the query in it.
  const isMute = reason === 'not-found' && !message && context.page === 1;
  if (isMute && echoesQuery(page, known.site.fields, context.query)) return { kind: 'empty' };
  if (kind === 'error' || kind === 'empty') return { kind, ...said };
  if (rows.fit === 'misfit')
    return { kind: 'lost', message: rows.notice ?? 'The page lists its records in another layout.', misfit: true };
  if (reason === 'scripts' && document.kind === 'html')
    return { kind: 'lost', message: 'The page draws its results by script.' };
  return silenceOf(document, known, context);
}

function readMarkup(document: FetchedDocument, known: SiteKnowledge, context: PageContext): DocumentReading {
  const [{ kind, page, response }, { terms }] = [document, context];
  const found = classify({ kind, page, status: response.status }, known, context);
  if (context.hasOldRows) {
    const diagnosis = 'The site did not take the search, and left the rows of an earlier one on the page.';
    return { ...found, answer: { kind: 'invalid', diagnosis } };
  }
  const { sightings, fit } = found.rows;
  const seemsListed = found.verdict.kind === 'results' || fit === 'misfit';
  if (kind === 'html' && seemsListed && isListless(page, terms, sightings, known.site.pages))
    return { ...found, answer: silenceOf(document, known, context) };

  const evidence = evidenceFor(kind, known.site, context);
  const record = response.status < 400 && readLoneRecord(page, found, known, { ...context, ...evidence });
  if (record)
    return { ...found, verdict: { kind: 'other' }, answer: { kind: 'results', sightings: [record], detail: true } };
  if (found.verdict.kind !== 'results') return { ...found, answer: answerWithout(document, found, known, context) };

  return { ...found, ...readList(document, found.rows, known, context) };
}

/** The list that a query is about, with what the page says of it and its way on. */
function readList(
  { kind, page }: FetchedDocument,
  all: Applied,
  known: SiteKnowledge,
  context: PageContext,
): Omit<DocumentReading, 'verdict'> {
  const [evidence, isLive] = [evidenceFor(kind, known.site, context), kind === 'snapshot'];
  const { rows, section, isAbsent, waysLeft } = ownPartOf({ page, isLive }, all, context, known.site.sections);
  const [{ sightings }, { terms }, left] = [rows, context, waysLeft.length > 0 && { waysLeft }];
  if (isAbsent) return { rows, answer: { kind: 'empty', ...left } };
  const answer: DocumentReading['answer'] = { kind: 'results', ...readStatement(page, sightings, evidence), ...left };
  // A stated total shows by itself whether what is left belongs to the list.
  if (rows.listsLeft && answer.total?.precision !== 'exact') {
    const lists = rows.listsLeft.map((label) => ({ label, reason: 'other list' as const }));
    answer.waysLeft = [...waysLeft, ...lists];
  }
  if (isLive) return { rows, answer, wayOn: 'unknown' };
  const pager = pagerOf(page, sightings, known, context);
  const { counter } = known.site;
  const total = counter !== null && answer.total?.precision !== 'exact' && numbersAround(page, sightings).get(counter);
  const isPossible = total && total.count >= sightings.length && !terms.includes(String(total.count));
  if (isPossible && !answer.cap) answer.total = total;
  if (section && answer.total && isCommonTotal(page, section, answer.total, evidence)) delete answer.total;
  return { rows, answer, pager, wayOn: pager.next ? 'pager' : pager.needsScripts ? 'script' : 'none' };
}

/** A page's pager, with the way on that the user named or that trying found. */
function pagerOf(page: Page, sightings: Sighting[], { overrides }: SiteKnowledge, context: PageContext): Pager {
  const pager = readPager(page, {
    sightings,
    page: context.page,
    countsDownFrom: context.countsDownFrom,
    named: overrides?.next,
  });
  const lead = context.wayOnAt === undefined ? undefined : leadAt(page, sightings, context.wayOnAt);
  return lead ? { ...pager, next: lead.move, needsScripts: false } : pager;
}

/** A page of results whose answer holds these rows, less those in the `repeats` and those that are only drawn blank. */
export function withRows<Result extends ResultPage>(
  result: Result,
  rows: Applied,
  repeats: PageContext['repeats'],
): Result {
  const isRepeated = ({ start }: Sighting): boolean =>
    repeats?.some(([from, to]) => from <= start && start < to) ?? false;
  const sightings = rows.sightings.filter(
    (row) => !isRepeated(row) && !(result.kind === 'snapshot' && isSkeletonRow(row)),
  );
  // Ranks and a count of pages no longer describe a part of the rows.
  const { range: _range, pages: _pages, ...ofPart } = result.answer;
  const answer = {
    ...(sightings.length < rows.sightings.length ? ofPart : result.answer),
    sightings: withHiddenValues(
      result.page,
      sightings[0]?.apart ? sightings.map(({ apart: _apart, ...row }) => row) : sightings,
    ),
  };
  return { ...result, rows, answer, context: { ...result.context, ...(repeats && { repeats }) } };
}

/**
 * Reads any document of a site into an answer. It depends on nothing but its arguments, learns nothing and asks
 * nothing, so a stored document reads as it did when it came.
 */
export function readDocument(document: FetchedDocument, known: SiteKnowledge, context: PageContext): ResultPage {
  const { kind, response, page } = document;
  const found = (kind === 'data' ? readData : readMarkup)(document, known, context);
  const inForce = [...(known.site.inForce ?? []), ...(found.answer.inForce ?? [])];
  const answer: Answer = { sightings: [], next: null, ...found.answer, ...(inForce.length > 0 && { inForce }) };
  const read: ResultPage = { kind, response, page, context, pager: NO_PAGER, wayOn: 'none', ...found, answer };
  if (answer.kind !== 'results' || answer.detail) return read;
  const result = withRows(read, read.rows, context.repeats);
  const hasEnded = context.isLast || judgeEnd(result, fullPageOf(result, known)) === 'ends';
  return hasEnded ? result : { ...result, answer: { ...result.answer, next: { page: context.page + 1 } } };
}

/** The rows on a full page, where the recipe fixes them, or else 0. */
export function fullPageOf({ kind }: FetchedDocument, { site }: SiteKnowledge): number {
  return (kind === 'data' && site.endpoint?.paging.size) || 0;
}

/** The trouble with one page as an answer. Anything else concerns the whole run, and is thrown again. */
export function lostAnswer(error: unknown): Answer {
  const isOfOnePage = error instanceof LostError || error instanceof LimitError || error instanceof ForbiddenError;
  if (!isOfOnePage) throw error;
  return { kind: 'lost', message: error.message, sightings: [], next: null };
}

/** What a try gives, or null where only that one page is lost. */
export function unlessLost<Result>(attempt: Promise<Result>): Promise<Result | null> {
  return attempt.catch((error: unknown) => lostAnswer(error) && null);
}

/** Stops the run if the site wants a person: a block, a CAPTCHA or a login. */
export function stopAtBarrier({ reason, message }: Verdict): void {
  const quoted = message ? ` ("${message}")` : '';
  if (reason === 'blocked') {
    throw new Interruption(
      'blocked',
      `The site answers with a block page or a CAPTCHA${quoted}, which Dredge does not work around. Run the command ` +
        'again later, perhaps with a longer --delay, or pass the check yourself with `dredge login`.',
    );
  }
  if (reason === 'login') {
    throw new Interruption(
      'login',
      `The site asks for a login${quoted}, or the one that you gave has lapsed. Log in with \`dredge login\`, or ` +
        'give the cookie of a login with --cookie, and run the command again.',
    );
  }
}

import { hash } from 'node:crypto';
import { ForbiddenError, Interruption, LimitError, LostError } from '../../core/errors.ts';
import type { Field, Query } from '../../core/query.ts';
import type { Sighting } from '../../core/row.ts';
import type { Answer, AnswerKind, Reading } from '../../core/source.ts';
import type { Page } from '../../html/page.ts';
import type { PageRows, RowReader } from '../../extract/index.ts';
import { judgePage, type Pager, readPager, readStatement, type Verdict } from '../../results/index.ts';
import { createDetailReader } from './detail.ts';

/** What is known of a page besides its markup. */
export interface PageContext {
  status?: number;
  /** The words that were searched for. */
  terms: string[];
  /** Its place in the query's results, from 1. */
  page: number;
  /** The search ended at another address than the one it was sent to. */
  redirected?: boolean;
}

/** A first look at a page, from which nothing was learned. */
export interface Look {
  rows: PageRows;
  verdict: Verdict;
}

/** A page read as the answer to a query. `answer.next` has a page number and no link. */
export interface PageReading {
  verdict: Verdict;
  answer: Answer;
  pager: Pager;
}

/** Turns the pages of one site into answers. */
export interface PageReader {
  /** Judges a page without learning from it, so it is safe on a page that may be the wrong one. */
  look(page: Page, context: PageContext): Look;
  /** Learns the layout from a page of results. Throws `Interruption` at a block or a login page. */
  read(page: Page, context: PageContext, look?: Look): PageReading;
  /** Takes a bare search form as template: its lists are no records, and its help is no message. */
  learnBackground(page: Page): void;
  /** The same for a search page whose list may be real: only its words are template. */
  learnWording(page: Page): void;
  /** Takes a page that is known to match nothing: its lists are no records, but its message still counts. */
  learnEmpty(page: Page): void;
}

/** The pager of a page that has none. */
export const NO_PAGER: Pager = { current: null, next: null, pages: () => new Map(), last: null, needsScripts: false };

/** A site has one search form, or a short chain of them. */
const MAX_BACKGROUND_PAGES = 4;

/** A longer list is found without the page's help. */
const MAX_UNSEEN_ROWS = 3;

/** The words that a query searches for: what it types, but not what it chooses. */
export function termsOf(query: Query, fields: Field[] = []): string[] {
  const chosen = new Set(fields.filter(({ choices }) => choices).map(({ name }) => name));
  return Object.entries(query).flatMap(([name, setting]) => (chosen.has(name) || !setting ? [] : setting));
}

/** One text for all pages that show the same records in the same order. */
export function fingerprintOf(sightings: Sighting[]): string {
  return hash('sha1', sightings.map(({ url, text }) => `${url} ${text}`).join('\n'), 'base64');
}

/** An answer that holds no records. */
export function bareAnswer(kind: AnswerKind, message?: string): Answer {
  return { kind, ...(message ? { message } : {}), sightings: [], next: null };
}

/** The trouble with one page as an answer. Anything else concerns the whole run, and is thrown again. */
export function lostReading(error: unknown): Reading {
  if (error instanceof LostError || error instanceof LimitError || error instanceof ForbiddenError) {
    return { answer: bareAnswer('lost', error.message), response: null };
  }
  throw error;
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

function refusalOf({ reason, message }: Verdict): Answer {
  if (reason === 'too-many' || reason === 'invalid') return bareAnswer(reason, message);
  if (reason === 'expired') return bareAnswer('lost', message ?? 'The session expired.');
  return bareAnswer('error', message);
}

function answerWithoutRecords({ rows, verdict }: Look): Answer {
  if (verdict.kind === 'error') return refusalOf(verdict);
  if (verdict.kind === 'empty') return bareAnswer('empty', verdict.message);
  if (rows.fit === 'misfit') {
    return { ...bareAnswer('lost', rows.notice ?? 'The page lists its records in another layout.'), misfit: true };
  }
  if (verdict.reason === 'scripts') return bareAnswer('lost', 'The page draws its results by script.');
  return bareAnswer('error', 'The page shows neither results nor a message.');
}

export function createPageReader(reader: RowReader, onNotice: (message: string) => void = () => {}): PageReader {
  const background: Page[] = [];
  const details = createDetailReader(reader);
  const told = new Set<string>();

  function look(page: Page, { status, terms }: PageContext): Look {
    const rows = reader.read(page, terms);
    return { rows, verdict: judgePage(page, { status, sightings: rows.sightings, terms, background }) };
  }

  function readAround(page: Page, context: PageContext, sightings: Sighting[], verdict: Verdict): PageReading {
    const statement = readStatement(page, sightings, { terms: context.terms, background });
    const pager = readPager(page, { sightings, page: context.page });
    const next = pager.next || pager.needsScripts ? { page: context.page + 1 } : null;
    return { verdict, pager, answer: { kind: 'results', ...statement, sightings, next } };
  }

  function readList(page: Page, context: PageContext, { rows, verdict }: Look): PageReading {
    // The page's furniture was read around these sightings already, and is kept with them.
    const reading = readAround(page, context, rows.sightings, verdict);
    const sightings = reader.learn(page, context.terms);
    details.noteList(page, sightings);
    if (rows.fit === 'repaired' && rows.notice && !told.has(rows.notice)) {
      told.add(rows.notice);
      onNotice(rows.notice);
    }
    return { ...reading, answer: { ...reading.answer, sightings } };
  }

  /** Before the layout is known, a list of one or two is found only because the page says that it has one. */
  function countedRows(page: Page, { terms }: PageContext): Sighting[] {
    if (reader.columns().length > 0 || background.length === 0) return [];
    const { total } = readStatement(page, [], { terms, background });
    if (total?.precision !== 'exact' || total.count === 0 || total.count > MAX_UNSEEN_ROWS) return [];
    const sightings = reader.learn(page, terms);
    return sightings.length === total.count ? sightings : [];
  }

  function read(page: Page, context: PageContext, seen = look(page, context)): PageReading {
    const { verdict } = seen;
    stopAtBarrier(verdict);
    const mayBeDetail = context.page === 1 && (verdict.kind === 'other' || verdict.kind === 'results');
    const only = mayBeDetail && details.read(page, context, seen.rows);
    if (only) {
      return { verdict, pager: NO_PAGER, answer: { kind: 'results', sightings: [only], next: null, detail: true } };
    }
    if (verdict.kind === 'results') return readList(page, context, seen);
    const counted = verdict.kind === 'other' && !verdict.reason ? countedRows(page, context) : [];
    if (counted.length > 0)
      return readList(page, context, { rows: { sightings: counted, fit: 'fits' }, verdict: { kind: 'results' } });
    const answer = answerWithoutRecords(seen);
    // A refusal may still say how many records match.
    const statement = answer.kind === 'too-many' ? readStatement(page, [], { terms: context.terms, background }) : {};
    return { verdict, pager: NO_PAGER, answer: { ...statement, ...answer } };
  }

  function learnWording(page: Page): void {
    if (background.length < MAX_BACKGROUND_PAGES && !background.includes(page)) background.push(page);
  }

  function learnBackground(page: Page): void {
    learnWording(page);
    reader.learnBackground(page);
  }

  return { look, read, learnWording, learnBackground, learnEmpty: (page) => reader.learnBackground(page) };
}

import { type Sighting, textsOf } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { isNamed } from '../markup.ts';
import { readPager } from '../pager/pager.ts';
import { readStatement } from '../statement/statement.ts';
import { type Surroundings, surroundingsOf } from '../surroundings.ts';
import { withoutQuotes } from '../wording.ts';
import { topicOf } from './messages.ts';
import { isValue, type News, type Notice, newsOf, wordsOfTerms } from './notices.ts';
import { isFurnitureList } from './signs.ts';
import { about, error, judgeFailure, judgeWithoutList, troubleIn, type Verdict } from './without-list.ts';

export interface PageEvidence {
  /** The HTTP status, if the page was fetched. */
  status?: number;
  /** The records found on it, whose text is never taken for a message. */
  sightings: readonly Sighting[];
  /** What was searched for, as pages echo it. */
  terms?: readonly string[];
  /** Texts that are known to be a record's own, on a page that may be that record's. They are no messages either. */
  values?: readonly string[];
  /** The `standingLinesOf` the form before any search, whose words are the site's template. */
  standing?: string;
}

/** Up to so many look-alike blocks are found on any page, so they do not outweigh a message below them. */
const FEW_ROWS = 4;

/** A row that only says "No records found" is no longer than this. */
const MAX_MESSAGE_ROW = 200;

/** Whether the page counts or pages its list, or the list holds what was searched for. */
function isVouchedFor(page: Page, { sightings, terms = [], standing }: PageEvidence): boolean {
  const { total, range } = readStatement(page, sightings, { terms, standing });
  const { next, current } = readPager(page, { sightings });
  if ((total?.count ?? 0) > 0 || range !== undefined || next !== null || (current ?? 1) > 1) return true;
  const words = wordsOfTerms(terms);
  const matching = sightings.filter(({ text }) => words.some((word) => text.toLowerCase().includes(word)));
  return matching.length > sightings.length / 2;
}

/** The message in the one cell that a grid shows in place of rows, or in a box that is marked as an error. */
function messageRowIn(page: Page, [only, another]: readonly Sighting[]): Verdict | null {
  if (!only || another || only.url !== null || only.text.length > MAX_MESSAGE_ROW) return null;
  if (Object.values(only.values).flatMap(textsOf).length !== 1) return null;
  if (topicOf(only.text) === 'empty') return { kind: 'empty', message: only.text };
  const element = surroundingsOf(page, []).pieces.find(({ start }) => start >= only.start)?.element;
  return element && isNamed(element, /error/i, 3) ? { kind: 'error', reason: 'invalid', message: only.text } : null;
}

/**
 * The verdict of a "nothing found" above the list. Pages keep that message ready and hide it with a style sheet,
 * so it must show that it is meant: by quoting the query, or by introducing the list as suggestions.
 */
function emptinessAbove(above: Notice[], terms: readonly string[], isVouched: boolean): Verdict | null {
  const empty = about(above, 'empty');
  if (!empty) return null;
  const text = empty.text.toLowerCase();
  const quotesQuery = withoutQuotes(text).includes('""') || wordsOfTerms(terms).some((word) => text.includes(word));
  const offersOthers = above.some(({ topic, start }) => topic === 'substitute' && start > empty.start);
  if (isVouched ? !(quotesQuery && offersOthers) : !(quotesQuery || offersOthers)) return null;
  const tooMany = about(above, 'too-many');
  return tooMany ? error('too-many', tooMany) : { kind: 'empty', message: empty.text };
}

/** On a lone page any repeated blocks may have been taken for records, so a menu or a few rows prove little. */
function judgeDoubtfulList(surroundings: Surroundings, news: News, { sightings, terms = [] }: PageEvidence): Verdict {
  const whole = surroundingsOf(surroundings.page, []);
  if (isFurnitureList(whole, sightings)) return judgeWithoutList(whole, newsOf(whole, terms), terms);
  const failure = news.notices.find(({ topic, setting }) => topic === 'error' && setting === 'heading');
  if (failure) return error('server', failure);
  const verdict = sightings.length > FEW_ROWS ? null : judgeWithoutList(surroundings, news, terms);
  return verdict === null || verdict.kind === 'other' ? { kind: 'results' } : verdict;
}

/** Tells results from no results, refusals, errors sent with any status, block pages and login pages. */
export function judgePage(page: Page, evidence: PageEvidence): Verdict {
  const { status = 200, sightings, terms = [], values = [], standing } = evidence;
  const surroundings = surroundingsOf(page, status >= 400 ? [] : sightings);
  const news = newsOf(surroundings, terms, standing);
  if (status >= 400) return judgeFailure(status, surroundings, news);
  news.notices = news.notices.filter((notice) => !isValue(notice, values));
  if (surroundings.list === null) return judgeWithoutList(surroundings, news, terms);
  const messageRow = messageRowIn(page, sightings);
  if (messageRow) return messageRow;

  const listStart = surroundings.list.start;
  const above = news.notices.filter(({ start }) => start < listStart);
  if (news.isCompared && above.length === 0) return { kind: 'results' };
  const isVouched = isVouchedFor(page, { sightings, terms, standing });
  const emptiness = emptinessAbove(above, terms, isVouched);
  if (emptiness || isVouched) return emptiness ?? { kind: 'results' };
  const trouble = troubleIn(above.filter(({ setting }) => setting === 'heading'));
  if (trouble || news.isCompared) return trouble ?? { kind: 'results' };
  return judgeDoubtfulList(surroundings, news, { sightings, terms });
}

import { type Sighting, textsOf } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { readPager } from '../pager/pager.ts';
import { readStatement } from '../statement/statement.ts';
import { surroundingsOf } from '../surroundings.ts';
import { topicOf } from './messages.ts';
import { type News, newsOf, wordsOfTerms } from './notices.ts';
import { isFurniture } from './signs.ts';
import { about, error, judgeFailure, judgeWithoutList, troubleIn, type Verdict } from './without-list.ts';

export interface PageEvidence {
  /** The HTTP status, if the page was fetched. */
  status?: number;
  /** The records found on it, whose text is never taken for a message. */
  sightings: readonly Sighting[];
  /** What was searched for, as pages echo it. */
  terms?: readonly string[];
  /** Pages whose words are the site's template, such as the form before any search. */
  background?: readonly Page[];
}

/** Up to so many look-alike blocks are found on any page, so they do not outweigh a message below them. */
const FEW_ROWS = 4;

/** A row that only says "No records found" is no longer than this. */
const MAX_MESSAGE_ROW = 200;

/** Whether the page counts or pages its list, or the list holds what was searched for. */
function isVouchedFor(page: Page, { sightings, terms = [], background }: PageEvidence): boolean {
  const { total, range } = readStatement(page, sightings, { terms, background });
  const { next, current } = readPager(page, { sightings });
  if ((total?.count ?? 0) > 0 || range !== undefined || next !== null || (current ?? 1) > 1) return true;
  const words = wordsOfTerms(terms);
  const matching = sightings.filter(({ text }) => words.some((word) => text.toLowerCase().includes(word)));
  return matching.length > sightings.length / 2;
}

/** The message in the one cell that a grid shows in place of rows. */
function messageRowIn([only, another]: readonly Sighting[]): string | null {
  if (!only || another || only.url !== null || only.text.length > MAX_MESSAGE_ROW) return null;
  return Object.values(only.values).flatMap(textsOf).length === 1 && topicOf(only.text) === 'empty' ? only.text : null;
}

/** What a message above the list makes of it, if nothing else speaks for the list. */
function overruling({ notices }: News, listStart: number): Verdict | null {
  const above = notices.filter(({ start }) => start < listStart);
  const empty = about(above, 'empty');
  const tooMany = about(above, 'too-many');
  const trouble = troubleIn(above.filter(({ setting }) => setting === 'heading'));
  if (trouble || !empty) return trouble;
  return tooMany ? error('too-many', tooMany) : { kind: 'empty', message: empty.text };
}

/** Tells results from no results, refusals, errors sent with any status, block pages and login pages. */
export function judgePage(page: Page, { status = 200, sightings, terms = [], background = [] }: PageEvidence): Verdict {
  const surroundings = surroundingsOf(page, status >= 400 ? [] : sightings);
  const news = newsOf(surroundings, terms, background);
  if (status >= 400) return judgeFailure(status, surroundings, news);
  if (surroundings.list === null) return judgeWithoutList(surroundings, news, terms);
  const messageRow = messageRowIn(sightings);
  if (messageRow !== null) return { kind: 'empty', message: messageRow };

  const overruled = overruling(news, surroundings.list.start);
  const substitute = about(news.notices, 'substitute');
  if (overruled?.kind === 'empty' && substitute && substitute.start < surroundings.list.start) return overruled;
  if (isVouchedFor(page, { sightings, terms, background })) return { kind: 'results' };
  if (overruled) return overruled;

  // In a harvest the records come from the site's known layout. On a lone page they may be any repeated blocks.
  if (news.isCompared) return { kind: 'results' };
  const whole = surroundingsOf(page, []);
  const isMenu = isFurniture(whole, sightings);
  if (!isMenu && sightings.length > FEW_ROWS) return { kind: 'results' };
  const verdict = judgeWithoutList(isMenu ? whole : surroundings, isMenu ? newsOf(whole, terms, []) : news, terms);
  return verdict.kind === 'other' && !isMenu ? { kind: 'results' } : verdict;
}

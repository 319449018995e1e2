import { readStatement } from '../statement/statement.ts';
import type { Surroundings } from '../surroundings.ts';
import type { Reason, Topic } from './messages.ts';
import { type News, type Notice, wordsOfTerms } from './notices.ts';
import { asksForPassword, hasOtherBusiness, isChallenge, isFramed, isShell } from './signs.ts';

/** What kind of page an answer is. */
export interface Verdict {
  /** `empty` and `error` can come although records were given, which are then suggestions or menus. */
  kind: 'results' | 'empty' | 'error' | 'other';
  /** Every `error` has one. An `other` has `scripts` or `frames` if its content lies there. */
  reason?: Reason;
  /** The site's own words. */
  message?: string;
}

const STATUS_REASONS = new Map<number, Reason>([
  [400, 'invalid'],
  [401, 'login'],
  [403, 'blocked'],
  [404, 'not-found'],
  [410, 'not-found'],
  [414, 'invalid'],
  [419, 'expired'],
  [422, 'invalid'],
  [429, 'blocked'],
  [440, 'expired'],
  [451, 'blocked'],
]);

/** The troubles that replace a whole page, most telling first. */
const TROUBLES = ['expired', 'blocked', 'login', 'not-found', 'server'] as const;

/** A page with less text of its own is nothing but its message, however that is set. */
const BARE_TEXT = 900;

/** A page with more text of its own is an article or a record, even under the heading "Access denied". */
const FULL_TEXT = 3000;

export function error(reason: Reason, notice?: Notice): Verdict {
  return { kind: 'error', reason, ...(notice && { message: notice.text }) };
}

export function about(notices: Notice[], topic: Topic | Reason): Notice | undefined {
  return notices.find((notice) => notice.topic === topic);
}

export function troubleIn(notices: Notice[]): Verdict | null {
  const reason = TROUBLES.find((topic) => about(notices, topic));
  return reason ? error(reason, about(notices, reason)) : null;
}

/** The notices that speak for the whole page. A search may lead straight to a record whose title tells of trouble. */
function prominent({ notices, length }: News, terms: readonly string[]): Notice[] {
  const words = wordsOfTerms(terms);
  const isTitleOfMatch = ({ setting, text }: Notice): boolean =>
    setting === 'heading' &&
    words.length > 0 &&
    words.every((word) =>
      text
        .toLowerCase()
        .split(/[^\p{L}\p{N}]+/u)
        .includes(word),
    );
  if (notices.some(isTitleOfMatch)) return notices.filter(({ setting }) => setting === 'alarm');
  if (length < BARE_TEXT) return notices;
  return notices.filter(({ setting, topic }) => {
    if (setting !== 'heading') return setting === 'alarm';
    return length < FULL_TEXT || topic === 'server' || topic === 'not-found';
  });
}

/** A refusal of the query. It outranks "nothing found", which sites print beside it. */
function refusalIn({ notices, isCompared, length }: News): Verdict | null {
  const tooMany = about(notices, 'too-many');
  if (tooMany) return error('too-many', tooMany);
  // Without the bare form to compare with, only its markup tells a complaint from help text.
  const complaints = notices.filter(({ setting }) => setting === 'alarm' || (isCompared && length < BARE_TEXT));
  const pleas = about(notices, 'empty') ? [] : complaints;
  const invalid = about(complaints, 'invalid') ?? about(pleas, 'request');
  return invalid ? error('invalid', invalid) : null;
}

/** The verdict on a page that came with a status of 400 or more. */
export function judgeFailure(status: number, surroundings: Surroundings, { notices }: News): Verdict {
  const empty = about(notices, 'empty');
  // Some sites answer a search without matches with 404.
  if (status === 404 && empty && !about(notices, 'not-found')) return { kind: 'empty', message: empty.text };
  const told = (['expired', 'too-many', 'blocked'] as const).find((topic) => about(notices, topic));
  if (told) return error(told, about(notices, told));
  if (isChallenge(surroundings)) return error('blocked', about(notices, 'challenge'));
  if (status === 403 && (about(notices, 'login') || asksForPassword(surroundings)))
    return error('login', about(notices, 'login'));
  // Some sites refuse a word that is too short with the status of a ban, or of a failure.
  const complaint = status === 403 || status === 500 ? about(notices, 'invalid') : undefined;
  if (complaint && !about(notices, 'server')) return error('invalid', complaint);
  const reason = STATUS_REASONS.get(status) ?? 'server';
  return error(reason, about(notices, reason) ?? notices[0]);
}

function withoutMessage(surroundings: Surroundings, notices: Notice[]): Verdict {
  if (isFramed(surroundings)) return { kind: 'other', reason: 'frames' };
  return isShell(surroundings) || about(notices, 'scripts') ? { kind: 'other', reason: 'scripts' } : { kind: 'other' };
}

/** The verdict on a page that shows no records. */
export function judgeWithoutList(surroundings: Surroundings, news: News, terms: readonly string[]): Verdict {
  const { total, range, cap } = readStatement(surroundings.page, []);
  // A page that numbers its rows has some, though none were found on it. Calling it empty would lose them.
  if (range && total && total.count >= range.last) return withoutMessage(surroundings, []);

  const { notices } = news;
  const leading = prominent(news, terms);
  const refusal = refusalIn(news);
  const empty = about(notices, 'empty');
  const trouble = troubleIn(
    leading.filter(({ setting, topic }) => !(empty && setting === 'plain' && topic === 'login')),
  );
  // A vague failure adds nothing to a refusal that says what is wrong.
  const isExplained = trouble?.reason === 'server' && refusal !== null;
  if (trouble && !isExplained) return trouble;
  if (refusal) return refusal;

  // A count or a plea where the rows should be, and nothing else, is a refusal too.
  const narrow = about(notices, 'narrow');
  const isWide =
    total?.precision === 'over' ||
    (narrow !== undefined && ((total?.count ?? 0) > 0 || cap !== undefined || news.isCompared));
  if (isWide && !empty && total?.count !== 0 && news.length < BARE_TEXT) return error('too-many', narrow);
  if (empty) return { kind: 'empty', message: empty.text };
  if (total?.count === 0) return { kind: 'empty' };
  const challenge = about(leading, 'challenge');
  if (challenge && (news.isCompared || !hasOtherBusiness(surroundings.page))) return error('blocked', challenge);
  if (isChallenge(surroundings)) return error('blocked');
  if (about(leading, 'error')) return error('server', about(leading, 'error'));
  if (asksForPassword(surroundings)) return error('login');
  return withoutMessage(surroundings, leading);
}

import type { Sighting } from '../../core/row.ts';
import type { Statement } from '../../core/source.ts';
import type { Page } from '../../html/page.ts';
import { readPager } from '../pager/pager.ts';
import { readStatement } from '../statement/statement.ts';
import { type Surroundings, surroundingsOf } from '../surroundings.ts';
import type { Reason, Topic } from './messages.ts';
import { type Notice, noticesIn } from './notices.ts';
import { asksForPassword, isBare, isChallenge, isFramed, isShell } from './signs.ts';

/** What kind of page an answer is. */
export interface Verdict {
  /** `empty` and `error` can come although records were given, which are then suggestions or menus. */
  kind: 'results' | 'empty' | 'error' | 'other';
  /** Every `error` has one. An `other` has `scripts` or `frames` if its content lies there. */
  reason?: Reason;
  /** The site's own words. */
  message?: string;
}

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

function error(reason: Reason, notice?: Notice): Verdict {
  return { kind: 'error', reason, ...(notice && { message: notice.text }) };
}

function about(notices: Notice[], topic: Topic | Reason): Notice | undefined {
  return notices.find((notice) => notice.topic === topic);
}

function troubleIn(notices: Notice[]): Verdict | null {
  const reason = TROUBLES.find((topic) => about(notices, topic));
  return reason ? error(reason, about(notices, reason)) : null;
}

/** A refusal of the query. It outranks "nothing found", which sites print beside it. */
function refusalIn(notices: Notice[], hasBackground: boolean): Verdict | null {
  const tooMany = about(notices, 'too-many');
  if (tooMany) return error('too-many', tooMany);
  // Without the bare form to compare with, only its markup tells a complaint from help text.
  const complaints = notices.filter(
    ({ setting, topic }) => setting === 'alarm' || (hasBackground && topic === 'invalid'),
  );
  const isEmpty = about(notices, 'empty') !== undefined;
  const invalid = about(complaints, 'invalid') ?? (isEmpty ? undefined : about(complaints, 'request'));
  return invalid ? error('invalid', invalid) : null;
}

function judgeFailedStatus(status: number, surroundings: Surroundings, notices: Notice[]): Verdict {
  const empty = about(notices, 'empty');
  // Some sites answer a search without matches with 404.
  if (status === 404 && empty && !about(notices, 'not-found')) return { kind: 'empty', message: empty.text };
  const told = (['expired', 'too-many', 'blocked', 'login'] as const).find((topic) => about(notices, topic));
  if (told) return error(told, about(notices, told));
  if (isChallenge(surroundings)) return error('blocked');
  const reason = STATUS_REASONS.get(status) ?? 'server';
  return error(reason, about(notices, reason) ?? notices[0]);
}

/** A page with a list holds results, unless a message above the list says otherwise and nothing counts or pages it. */
function judgeList(surroundings: Surroundings, notices: Notice[], isCounted: () => boolean): Verdict {
  const above = notices.filter(({ start }) => start < (surroundings.list?.start ?? 0));
  const empty = about(above, 'empty');
  const trouble = troubleIn(above.filter(({ setting }) => setting === 'heading'));
  if ((!empty && !trouble) || isCounted()) return { kind: 'results' };
  const tooMany = about(above, 'too-many');
  return trouble ?? (tooMany ? error('too-many', tooMany) : { kind: 'empty', message: empty?.text });
}

function judgeWithoutList(
  surroundings: Surroundings,
  notices: Notice[],
  { total, cap }: Statement,
  hasBackground: boolean,
): Verdict {
  const refusal = refusalIn(notices, hasBackground);
  const empty = about(notices, 'empty');
  const isAllMessage = isBare(surroundings) || hasBackground;
  const trouble = troubleIn(notices.filter(({ setting }) => setting !== 'plain' || isAllMessage));
  const isVague = trouble?.reason === 'server' && (refusal !== null || empty?.setting === 'alarm');
  if (trouble && !isVague) return trouble;
  if (refusal) return refusal;
  const narrow = about(notices, 'narrow');
  if (narrow && (total?.precision === 'over' || (cap && !empty))) return error('too-many', narrow);
  if (empty) return { kind: 'empty', message: empty.text };
  if (total?.count === 0) return { kind: 'empty' };
  if (isChallenge(surroundings)) return error('blocked');
  if (asksForPassword(surroundings)) return error('login');
  if (isFramed(surroundings)) return { kind: 'other', reason: 'frames' };
  if (isShell(surroundings) || (isAllMessage && about(notices, 'scripts'))) return { kind: 'other', reason: 'scripts' };
  return { kind: 'other' };
}

/** Tells results from no results, refusals, errors sent with any status, block pages and login pages. */
export function judgePage(page: Page, { status = 200, sightings, terms = [], background = [] }: PageEvidence): Verdict {
  const surroundings = surroundingsOf(page, sightings);
  const notices = noticesIn(surroundings, terms, background);
  if (status >= 400) return judgeFailedStatus(status, surroundings, notices);
  if (sightings.length === 0)
    return judgeWithoutList(surroundings, notices, readStatement(page, sightings), background.length > 0);
  const isCounted = (): boolean => {
    const { total, range } = readStatement(page, sightings);
    return (total?.count ?? 0) > 0 || range !== undefined || readPager(page, { sightings }).next !== null;
  };
  return judgeList(surroundings, notices, isCounted);
}

import { DredgeError } from '../../core/errors.ts';
import { withAsciiDigits } from '../../core/folding.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { parseDate } from '../../core/values/index.ts';
import { VISIT_COUNT_NAMES, TIME_FROM_NOW } from '../../core/words/identity.ts';
import { anyOf, containing } from '../../core/words/match.ts';
import { applyTemplate } from '../../extract/index.ts';
import type { Scope } from '../../store/connection.ts';
import { readLinked } from '../../store/linked.ts';
import { readPage } from '../../store/pages.ts';
import type { StoredRecord } from '../../store/records.ts';
import { linkOfRecord } from '../links/detail-pages.ts';
import type { Workings } from '../run/loop.ts';
import { redactedResponse } from '../run/redaction.ts';
import { pageOf } from '../run/reread.ts';
import { templateOf } from '../run/template.ts';

// A value that differs in most records may be a clock, a counter or a random pick, or every permit may have been
// renewed. The site is asked for the same page again: what has changed once more is no news.

/** An age, such as "3 days ago", is a few words. */
const LONGEST_AGE = 30;
const FROM_NOW = containing(TIME_FROM_NOW);
/** A date with its weekday, time and zone has no more words than this, and a line that tells the time no more than twice that. */
const WORDS_IN_DATE = 8;
const MINUTE = 60_000;
/** The zones of the world are up to 14 hours from UTC, and a whole number of quarters. */
const [FURTHEST_ZONE, ZONE_STEP] = [14 * 60 * MINUTE, 15 * MINUTE];
/** How far a site's clock may be from ours, seconds that it leaves out included. */
const CLOCK_ERROR = 2 * MINUTE;

export const tellsAge = (text: string): boolean => text.length <= LONGEST_AGE && FROM_NOW.test(text);

/** The word must end the name: `post-views` and `viewCount` count visits, and `views-field-salary` does not. */
const COUNTER_NAME = containing({
  all: `(?:${anyOf(VISIT_COUNT_NAMES)}(?: ?(?:count|num|total))?|(?:view|hit|visit|read|download|click)s? ?(?:count|counter|num))$`,
});

export const namesCounter = (name: string): boolean =>
  COUNTER_NAME.test(name.replace(/(?<=\p{Ll})(?=\p{Lu})|[_.-]+/gu, ' '));

/** Whether two texts differ only in a whole number, which has grown. */
export function hasCountedUp(old: string, now: string): boolean {
  const [before, after] = [old, now].map((text) =>
    /^([^\d\p{Sc}]*)(\d+(?:[\s.,']\d{3})*)([^\d\p{Sc}]*)$/u.exec(withAsciiDigits(text)),
  );
  const countIn = ([, , digits = '']: RegExpExecArray): number => Number(digits.replace(/\D/g, ''));
  return before && after ? before[1] === after[1] && countIn(after) > countIn(before) : false;
}

/** Whether a text gives the day or the minute at which its page was fetched. Such a clock is too slow to be caught by asking twice. */
export function tellsTime(text: string, fetchedAt: string): boolean {
  const [fetched, words] = [Date.parse(fetchedAt), text.split(' ')];
  if (words.length > 2 * WORDS_IN_DATE) return false;
  const phrases = words.flatMap((_, from) =>
    words.slice(from, from + WORDS_IN_DATE).map((_word, length) => words.slice(from, from + length + 1).join(' ')),
  );
  const dates = phrases.flatMap((phrase) =>
    (['day-first', 'month-first'] as const).flatMap((order) => parseDate(phrase, order) ?? []),
  );
  const days = [-FURTHEST_ZONE, 0, FURTHEST_ZONE].map((zone) => new Date(fetched + zone).toISOString().slice(0, 10));
  if (dates.length > 0) return dates.some(({ iso }) => days.includes(iso));
  const minutes = /\b\d\d?:(\d\d)\b/.exec(text)?.[1];
  return minutes !== undefined && (fetched - Number(minutes) * MINUTE + CLOCK_ERROR) % ZONE_STEP <= 2 * CLOCK_ERROR;
}

/** Asks again for a record's result page or its own, and gives the texts that it had and has no longer. */
export type AskAgain = (scope: Scope, record: StoredRecord, page: 'list' | 'detail') => Promise<string[]>;

function textsLost(first: Row = {}, second: Row = {}): string[] {
  return Object.entries(first).flatMap(([column, value]) =>
    Object.hasOwn(second, column) ? textsOf(value).filter((text) => !textsOf(second[column]).includes(text)) : [],
  );
}

export function createSecondAsking({ site, session, state }: Workings): AskAgain {
  async function inList(scope: Scope, { page: id, place }: StoredRecord): Promise<string[]> {
    const { query, pageNumber: page, answer, sightings } = await readPage(scope, id);
    const again = await site.ask({ ask: 'page', query, cursor: page > 1 ? { page } : null }, answer.repeat + 1);
    const [first, second] = [sightings[place], again.page.sightings[place]];
    const lost = textsLost(first?.values, second?.values);
    // If most of the row differs, another record has taken its place.
    if (2 * lost.length > Object.keys(first?.values ?? {}).length) return [];
    return [...lost, ...textsLost(first?.taught, second?.taught)];
  }

  async function onOwnPage(scope: Scope, record: StoredRecord): Promise<string[]> {
    const url = linkOfRecord(record);
    const stored = url && (await readLinked(scope, url));
    if (!url || !stored) return [];
    const again = redactedResponse(session, await session.send({ method: 'GET', url }));
    if (again.status !== stored.response.status) return [];
    const [first, second] = [stored.response, again].map((response) => {
      const template = templateOf(state.recipe.detail);
      const { sightings, lists = {} } = applyTemplate(template, pageOf(response), { listed: record.values });
      return [...sightings.map(({ values, taught = values }) => taught), ...Object.values(lists).flat()];
    });
    return (first ?? []).flatMap((row, at) => textsLost(row, second?.[at]));
  }

  // A test that cannot be made shows no clock, so the differences are listed.
  return (scope, record, page) => {
    session.stopRevalidating();
    return (page === 'list' ? inList : onOwnPage)(scope, record).catch((error: unknown) => {
      if (error instanceof DredgeError) return [];
      throw error;
    });
  };
}

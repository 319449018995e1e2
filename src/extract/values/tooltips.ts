import { remember } from '../../core/collections.ts';
import { CALENDAR_LANGUAGES } from '../../core/words/calendar.ts';
import { TIME_FROM_NOW } from '../../core/words/identity.ts';
import { containing } from '../../core/words/match.ts';
import { collapse } from '../../html/text.ts';
import type { Element } from '../../html/tree.ts';
import { DATE_SHAPE } from '../outline/dates.ts';

/** The attributes in which browsers and the usual script libraries find a tooltip, or the moment that a text names. */
const TOOLTIP =
  /^(?:title|datetime|aria-label|data-(?:(?:bs-)?(?:original-title|content)|bs-title|tooltip|tip|tippy-content|full-?(?:text|title)))$/;
const ELLIPSIS = /\s*[[(]?(?:\.{2,}|…)[\])]?\s*/;
/** Neither a date with its time and zone nor an age is longer. */
const DATE_LENGTH = 60;
const AGE_LENGTH = 32;
const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;

const fromNow = containing(TIME_FROM_NOW);
const timeWords = new Map<string, Set<string>>();

export function isTooltip(attributeName: string): boolean {
  return TOOLTIP.test(attributeName);
}

export function tooltipsOf({ attrs }: Element): string[] {
  return attrs.flatMap(
    ({ name, value }) => (isTooltip(name) && collapse(value.replace(/<\/?[a-z][^<>]*>/g, ' '))) || [],
  );
}

export function endsInEllipsis(text: string): boolean {
  return /(?:\.\.\.|…)[\])]?$/.test(text);
}

export function withoutEllipsis(text: string): string {
  return text.split(ELLIPSIS).join(' ').trim();
}

/** Whether a text is another with its end, start or middle left out. */
export function abridges(shown: string, whole: string): boolean {
  const pieces = shown.toLowerCase().split(ELLIPSIS);
  const [first = '', last = '', text] = [pieces[0], pieces.at(-1), whole.toLowerCase()];
  if (pieces.length < 2 || pieces.join('') === '' || text.includes(shown.toLowerCase())) return false;
  return text.startsWith(first) && text.endsWith(last) && pieces.every((piece) => text.includes(piece));
}

/** Whether a text is the start of another, and breaks off within a word. */
export function breaksOff(shown: string, whole: string): boolean {
  return shown.includes(' ') && whole.startsWith(shown) && /^\p{L}{2}/u.test(whole.slice(shown.length - 1));
}

export function isMoment(text: string): boolean {
  return text.length <= DATE_LENGTH && DATE_SHAPE.test(text) && /\d{4}/.test(text);
}

export function isAge(text: string): boolean {
  return text.length <= AGE_LENGTH && fromNow.test(text);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{3,}|[\p{sc=Han}\p{sc=Hangul}]+/gu) ?? [];
}

/** The words in which a language tells a time from now: "yesterday", "weeks", "Friday". */
function timeWordsOf(language: string): Set<string> {
  const relative = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  const weekday = new Intl.DateTimeFormat(language, { weekday: 'long' });
  const ages = UNITS.flatMap((unit) => [-5, -3, -2, -1, 0, 1].map((count) => relative.format(count, unit)));
  const days = Array.from({ length: 7 }, (_day, day) => weekday.format(new Date(2001, 0, day + 1)));
  return new Set([...ages, ...days].flatMap(wordsOf));
}

/** Whether a text stands for a moment and does not spell it out: "3 days ago", "gestern", "5h", "4 Mar", "14:32". */
export function isVague(shown: string, moment: string): boolean {
  if (shown.length > AGE_LENGTH || DATE_SHAPE.test(shown)) return false;
  if (isAge(shown) || /^\d\d? ?\p{L}{1,3}\.?$/u.test(shown)) return true;
  const [numbers, exact] = [shown, moment].map((text) => text.match(/\d+/g)?.map(Number));
  const isPartOfIt = /\d\D+\d|\p{L}{3}\.? \d\d?$|^\d\d?\.? \p{L}+$/u.test(shown);
  if (isPartOfIt && numbers?.every((number) => exact?.includes(number))) return true;
  const words = wordsOf(shown);
  return [...CALENDAR_LANGUAGES, 'ja', 'zh', 'ko'].some((language) =>
    words.some((word) => remember(timeWords, language, timeWordsOf).has(word)),
  );
}

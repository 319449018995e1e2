import { CALENDAR_LANGUAGES } from '../words/calendar.ts';

interface Names {
  months: Map<string, number>;
  weekdays: Set<string>;
}

/** Loading a language costs milliseconds, so each is loaded only once the ones before it have failed. */
const namesByLanguage = new Map<string, Names>();

function spell(language: string, options: Intl.DateTimeFormatOptions, part: string, dates: Date[]): string[] {
  const format = new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC' });
  return dates.map((date) => {
    const name = format.formatToParts(date).find(({ type }) => type === part)?.value ?? '';
    return name.toLowerCase().replace(/\P{L}.*/u, '');
  });
}

function loadNames(language: string): Names {
  const eachMonth = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2001, month, 1)));
  const eachWeekday = Array.from({ length: 7 }, (_, day) => new Date(Date.UTC(2001, 0, day + 1)));
  const names: Names = { months: new Map(language === 'en' ? [['sept', 9]] : []), weekdays: new Set() };
  for (const length of ['long', 'short'] as const) {
    // With a day beside it, a month takes the case that dates use: "3 marca", not "marzec".
    const months = spell(language, { month: length, day: 'numeric' }, 'month', eachMonth);
    months.forEach((name, index) => names.months.set(name, index + 1));
    for (const name of spell(language, { weekday: length }, 'weekday', eachWeekday)) names.weekdays.add(name);
  }
  return names;
}

/** The month (1 to 12) that lower-case words name, where they are a month, or a weekday and then a month. */
export function monthNamed(words: string[]): number | null {
  const [month, weekday, ...others] = words.toReversed();
  if (month === undefined || others.length > 0) return null;
  for (const language of CALENDAR_LANGUAGES) {
    const names = namesByLanguage.get(language) ?? loadNames(language);
    namesByLanguage.set(language, names);
    const number = names.months.get(month);
    if (number && (weekday === undefined || names.weekdays.has(weekday))) return number;
  }
  return null;
}

/** Whether the calendar has such a day. */
export function isRealDay(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= new Date(Date.UTC(year, month, 0)).getUTCDate();
}

import { DAY } from '../../../core/values/calendar.ts';
import { parseDate } from '../../../core/values/index.ts';

// How dates and a map's edges are written inside a request. A pattern holds a mark where each goes.

export const DATE_MARK = '{date}';
export const EDGES = ['west', 'south', 'east', 'north'] as const;
export const WORLD_BOX = '-180,-90,180,90';

/** Half the equator: the edge of the world in Web Mercator, and beyond that of any national grid. */
const HALF_WORLD_METRES = 20_037_508;

const WRITTEN_DAY = String.raw`(?:19|20)\d\d[-/]\d\d[-/]\d\d|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|(?:19|20)\d\d[01]\d[0-3]\d`;
const DATE = new RegExp(
  String.raw`(?<![\w.])(?:(${WRITTEN_DAY})([T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?(?!\d)|([12]\d{9}(?:\d{3})?|\d{12})(?![\w.]))`,
  'g',
);

/** A date in a text. `format` is such as `DD.MM.YYYY`, or `seconds` or `milliseconds` since 1970. */
export interface WrittenDate {
  iso: string;
  format: string;
  /** The text with a mark in the date's place, and with any time of day moved to the start or the end of the day. */
  marked: (bound: 'from' | 'to' | null) => string;
}

function formatOf(day: string, isDayFirst: boolean): string {
  const sign = /\D/.exec(day)?.[0] ?? '';
  const parts = /^\d{4}/.test(day) ? ['YYYY', 'MM', 'DD'] : isDayFirst ? ['DD', 'MM', 'YYYY'] : ['MM', 'DD', 'YYYY'];
  return parts.join(sign);
}

/** The dates in a text. `order` says how to read one that can be read both ways. */
export function datesIn(text: string, order?: 'day-first' | 'month-first'): WrittenDate[] {
  return [...text.matchAll(DATE)].flatMap(({ 0: whole, 1: day, 2: time = '', 3: count = '', index }) => {
    const marked = (bound: 'from' | 'to' | null): string => {
      const digits = bound === 'to' ? [2, 3, 5, 9, 5, 9] : [];
      const clock = bound ? time.replace(/\d/g, () => String(digits.shift() ?? (bound === 'to' ? 9 : 0))) : time;
      return text.slice(0, index) + DATE_MARK + clock + text.slice(index + whole.length);
    };
    if (!day) {
      const format = count.length > 10 ? 'milliseconds' : 'seconds';
      const iso = new Date(Number(count) * (format === 'seconds' ? 1000 : 1)).toISOString().slice(0, 10);
      return { iso, format, marked };
    }
    const spelt = day.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
    const date = (/^\d{4}/.test(day) ? null : parseDate(spelt, order)) ?? parseDate(spelt);
    if (!date) return [];
    const isDayFirst = date.day === date.month && order ? order === 'day-first' : Number.parseInt(day) !== date.month;
    return { iso: date.iso, format: formatOf(day, isDayFirst || day.includes('.')), marked };
  });
}

function writeDate(setting: string, format: string, isEnd: boolean): string | null {
  const iso = parseDate(setting)?.iso;
  if (!iso) return null;
  const time = Date.parse(iso) + (isEnd ? DAY - 1 : 0);
  if (format.endsWith('seconds')) return String(Math.floor(time / (format === 'seconds' ? 1000 : 1)));
  return format.replace('YYYY', iso.slice(0, 4)).replace('MM', iso.slice(5, 7)).replace('DD', iso.slice(8));
}

/** The format of a box that is asked for as the circle round it: the radius's units in a degree, and the longest radius. */
export const circleFormat = (perDegree: number, longest: number): string => `circle ${perDegree} ${longest}`;

function circleRound([west = 0, south = 0, east = 0, north = 0]: number[], format: string): [string, string][] | null {
  const [perDegree = 0, longest = 0] = format.split(' ').slice(1).map(Number);
  const radius = Math.ceil((Math.hypot(east - west, north - south) / 2) * perDegree);
  if (radius > longest) return null;
  return [
    ['{x}', ((west + east) / 2).toFixed(6)],
    ['{y}', ((south + north) / 2).toFixed(6)],
    ['{radius}', String(radius)],
  ];
}

/** Any scale that keeps the order will do, since boxes need only cover the world between them. */
export const metresPerDegree = (edge: number): number => HALF_WORLD_METRES / (edge % 2 ? 90 : 180);

/** What each mark of a pattern stands for. `format` is a date's, a circle's, `degrees` or `metres`. Null for a bad setting. */
export function marksFor(setting: string, format: string, isEnd: boolean): [mark: string, text: string][] | null {
  if (!/^(?:degrees|metres|circle)/.test(format)) {
    const date = writeDate(setting, format, isEnd);
    return date === null ? null : [[DATE_MARK, date]];
  }
  const edges = setting.split(',').map(Number);
  if (edges.length !== EDGES.length || edges.some(Number.isNaN)) return null;
  if (format.startsWith('circle')) return circleRound(edges, format);
  const scaled = edges.map((edge, index) => (format === 'metres' ? Math.round(edge * metresPerDegree(index)) : edge));
  return EDGES.map((edge, index) => [`{${edge}}`, String(scaled[index])]);
}

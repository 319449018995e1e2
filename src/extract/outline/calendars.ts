import { periodIn } from './dates.ts';
import { type Cell, cellsOf, type Grid, HEADING_LENGTH } from './entries.ts';
import { isEmpty, type LeafRange, leavesIn, linesOf, type Outline, type Part, textIn, textLength } from './part.ts';

const WEEK = { shortest: 5, longest: 7 };
/** A month has at least so many working days. */
const FEWEST_DAYS = 20;

/** A cell's first line or, where an entry is on that line too, its first text. */
function headingIn(outline: Outline, cell: Part): LeafRange {
  const { from, to } = linesOf(cell)[0] ?? cell;
  const [first, ...rest] = leavesIn(outline, { from, to });
  const isAlone = textLength(outline, { from, to }) <= HEADING_LENGTH && rest.every(({ link }) => link === first?.link);
  return { from, to: isAlone ? to : from + 1 };
}

/** Whether a day's heading comes next after another's, or after a weekend that is not shown. */
function isNextDay(before: string, text: string, leap: number): boolean {
  const [earlier = [], later = []] = [before, text].map((some) => some.match(/\d+/g)?.map(Number) ?? []);
  return later.some((day, at) => {
    const last = earlier[at] ?? Number.NaN;
    return day <= 31 && ((day > last && day - last <= leap) || (day <= leap && last + leap > 28 && last <= 31));
  });
}

/** The days of a calendar: cells that are numbered on from row to row. Their entries are in them, or in the cells below. */
export function calendarIn(outline: Outline, all: Part[], width: number): Grid | null {
  if (width < WEEK.shortest || width > WEEK.longest + 1) return null;
  // An eighth column numbers the weeks.
  const daysOf = (row: Part): Part[] => row.children.slice(-WEEK.longest);
  const dayOf = (cell: Part): string => textIn(outline, headingIn(outline, cell));
  const isWeek = (row: Part): boolean => {
    const days = daysOf(row).filter((cell) => !isEmpty(cell));
    const isDay = (text: string, at: number, texts: string[]): boolean =>
      text.length <= HEADING_LENGTH &&
      (/^\d\d?\.?$/.test(text) ||
        periodIn(text)?.period === 'date' ||
        /^\D{0,10}\d\d?(?:[/.]\d\d?)?\D{0,5}$/.test(text)) &&
      (at === 0 || isNextDay(texts[at - 1] ?? '', text, 1));
    return days.length > 0 && days.map(dayOf).every(isDay);
  };
  // The last week may stop at the month's end.
  const rows = all.filter((row) => row.children.length === width || (row === all.at(-1) && isWeek(row)));
  const start = rows.slice(0, 3).findIndex(isWeek);
  const places: Parameters<typeof cellsOf>[1] = [];
  let before = '';
  for (let at = start; at >= 0 && at < rows.length; at++) {
    const [week, next] = [rows[at], rows[at + 1]];
    if (!week || !isWeek(week)) return null;
    const isBare = daysOf(week).every((cell) => isEmpty(cell) || headingIn(outline, cell).to === cell.to);
    const below = isBare && next && !isWeek(next) ? daysOf(next) : null;
    if (below) at++;
    for (const [column, cell] of daysOf(week).entries()) {
      if (isEmpty(cell)) continue;
      if (before && !isNextDay(before, dayOf(cell), 3)) return null;
      before = dayOf(cell);
      const heading = { ...headingIn(outline, cell), name: 'day' };
      places.push({ part: below?.[column] ?? cell, start: heading.to, headings: [heading] });
    }
  }
  const cells = cellsOf(outline, places);
  const filled = cells.filter(({ entries }) => entries.length > 0).length;
  const days = places.map(({ headings: [day] }) => (day ? textIn(outline, day) : ''));
  const isMonth = cells.length >= FEWEST_DAYS;
  // Where only the days are links, it is a way to the records. A line of numbered tiles has no free day.
  if (filled === 0 && (!isMonth || rows.some((row) => leavesIn(outline, row).some(({ link }) => link)))) return null;
  const isDated = days.every((day) => periodIn(day)?.period === 'date');
  if (cells.length < WEEK.shortest || (!isDated && (!isMonth || (filled === cells.length && width < WEEK.longest))))
    return null;
  // A bare number from the month before or after would pass for a day of the month that heads the page.
  const isForeign = (_cell: Cell, at: number): boolean => {
    const day = /^\d+\.?$/.test(days[at] ?? '') ? Number.parseInt(days[at] ?? '', 10) : Number.NaN;
    return isMonth && (at < WEEK.longest ? day > FEWEST_DAYS : at >= FEWEST_DAYS && day < 2 * WEEK.longest);
  };
  return { cells, rows, foreign: cells.filter(isForeign) };
}

import { expect, test } from 'vitest';
import { calendarsOfDates, DAY, formatDay, parseDay, readDay } from './calendar.ts';

const dayAt = (iso: string): number => Date.parse(iso) / DAY;

test.each([
  ['۱۴۰۲/۰۲/۳۱', 'persian', '2023-05-21'],
  ['۱ فروردین ۱۴۰۳', 'persian', '2024-03-20'],
  ['01/09/1445 هـ', 'islamic-umalqura', '2024-03-11'],
  ['29 ก.พ. 2567', 'buddhist', '2024-02-29'],
  ['民國113年2月29日', 'roc', '2024-02-29'],
  ['0991231', 'roc', '2010-12-31'],
  ['令和元年5月1日', 'japanese', '2019-05-01'],
  ['H31.04.30', 'japanese', '2019-04-30'],
] as const)('%s is a day of the %s calendar', (text, calendar, iso) => {
  expect(parseDay(text, calendar)).toBe(dayAt(iso));
  expect(calendarsOfDates([text])[0]).toBe(calendar);
  expect(parseDay(text)).toBeNull();
});

test.each([
  ['YYYY/MM/DD', 'persian', '1398/02/11'],
  ['YYYMMDD', 'roc', '1080501'],
  ['GGYY年MM月DD日', 'japanese', '令和01年05月01日'],
  ['GYY.MM.DD', 'japanese', 'R01.05.01'],
  ['DD-MON-YYYY', 'gregory', '01-May-2019'],
] as const)('%s of the %s calendar is written and read back', (format, calendar, text) => {
  expect(formatDay(dayAt('2019-05-01'), format, calendar)).toBe(text);
  expect(readDay(text, format, calendar)).toBe(dayAt('2019-05-01'));
  expect(readDay('2019-05-01', format, calendar)).toBeNull();
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDate, parseMoney, parseNumber } from './index.ts';

test.each([
  ['-5', -5],
  ['−5', -5],
  ['1,234', 1234],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
  ['1.234.567', 1234567],
  ['1\u202f234,5', 1234.5],
  ["1'234.50", 1234.5],
  ['12,34,567', 1234567],
  ['12,5', 12.5],
  ['0,125', 0.125],
  ['1,23,4', null],
  ['1,234 567', null],
  ['1.2.3', null],
  ['12 kg', null],
  ['1e5', null],
  ['', null],
])('the number %j is %j', (text, number) => {
  expect(parseNumber(text)).toBe(number);
});

test('a decimal mark settles a number that reads both ways', () => {
  expect([parseNumber('1.234', '.'), parseNumber('1.234', ',')]).toEqual([1.234, 1234]);
});

test.each([
  ['$1,200.50', 1200.5, '$'],
  ['12,50 €', 12.5, '€'],
  ['USD 5', 5, 'USD'],
  ['-£3', -3, '£'],
  ['R$ -3,10', -3.1, 'R$'],
  ['($30.00)', -30, '$'],
  ['1 200 zł', 1200, 'zł'],
  ['1,200円', 1200, '円'],
])('%j is money', (text, amount, currency) => {
  expect(parseMoney(text)).toEqual({ amount, currency });
});

test.each(['12', 'Room 12', 'ABC 12', '$5 to $7', '$5 million', 'USD'])('%j is not money', (text) => {
  expect(parseMoney(text)).toBeNull();
});

test.each([
  '2024-03-04',
  '2024/3/4',
  '3/4/2024',
  '04.03.2024',
  '4 March 2024',
  'Monday, March 4th, 2024',
  '04-MAR-24',
  '4. März 2024',
  '4 de marzo de 2024',
  '4 marca 2024 r.',
  '4 марта 2024 г.',
  '2024年3月4日',
  'Mon, 04 Mar 2024 10:00:00 GMT',
])('%j is the fourth of March', (text) => {
  expect(parseDate(text)?.iso).toBe('2024-03-04');
});

test.each(['12.50', '31/02/2024', 'March 2024', '2024-CV-01', '1.2.3', 'Filed 4 March 2024', '2024-03-04 25:00'])(
  '%j is not a date',
  (text) => {
    expect(parseDate(text)).toBeNull();
  },
);

test('an order settles a date that reads both ways, and rules out one that does not fit', () => {
  expect(parseDate('03/04/2024', 'day-first')?.iso).toBe('2024-04-03');
  expect(parseDate('13/04/2024', 'month-first')).toBeNull();
  expect(parseDate('13/04/2024')?.iso).toBe('2024-04-13');
});

test('the time of day and its zone are read', () => {
  expect(parseDate('3/4/2024 12:30 AM')).toMatchObject({ time: 30 * 60_000, zone: null });
  expect(parseDate('2024-03-04T13:00:01.5+02:00')).toMatchObject({ time: 13 * 3_600_000 + 1500, zone: '+02:00' });
});

test('any text gives a value or null', () => {
  const pieces = fc.constantFrom('1', '12', '2024', '0', '.', ',', '/', '-', ' ', ':', '$', 'May', '(', ')', 'T');
  const property = fc.property(fc.string({ unit: pieces }), (text) => {
    const values = [parseNumber(text), parseMoney(text)?.amount, Date.parse(parseDate(text)?.iso ?? '2000')];
    return !values.some(Number.isNaN);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

import { expect, test } from 'vitest';
import { nextOpening, parseHours } from './pacer.ts';

const at = (day, hour, minute = 0) => new Date(2024, 0, day, hour, minute);

test.each([
  ['22-6', at(1, 23), null],
  ['22-6', at(1, 5, 59), null],
  ['22-6', at(1, 6), at(1, 22)],
  ['09:30 – 17:00', at(1, 17), at(2, 9, 30)],
  ['0-24', at(1, 12), null],
])('%s at %s opens at %s', (text, now, opening) => {
  expect(nextOpening(parseHours(text), now)).toEqual(opening);
});

test.each(['night', '22', '25-6', '6-6', '1-2-3'])('%s is refused', (text) => {
  expect(() => parseHours(text)).toThrow(/such as 22-6/);
});

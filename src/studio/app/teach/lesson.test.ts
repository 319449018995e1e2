import { expect, test } from 'vitest';
import { EMPTY_LESSON, teachingOf, withCorrection, withFurtherPick, withPick, withRecord } from './lesson.ts';

const pick = (text, start, more = {}) => ({ text, within: { start, end: start + 5 }, page: 1, ...more });
const textsIn = (lesson) =>
  teachingOf(lesson).records.map(({ cells }) => cells.map((cell) => cell.map(({ text }) => text).join('+')));
const first = [pick('Ada', 10, { knownAs: 'name', link: 'https://site.example/1' }), pick('1815', 30)].reduce(
  withPick,
  EMPTY_LESSON,
);

test('the first record makes the columns, and later ones fill them in turn', () => {
  const picks = [pick('Bo', 50, { link: 'https://site.example/2' }), pick('1901', 70), pick('Cy', 90)];
  const lesson = picks.reduce(withPick, withRecord(first, 1));
  expect(lesson.columns).toEqual(['name', 'url', 'column_3']);
  expect(textsIn(lesson)).toEqual([
    ['Ada', 'https://site.example/1', '1815'],
    ['Bo', 'https://site.example/2', '1901'],
    ['Cy', '', ''],
  ]);
});

test('a further value joins the nearest cell', () => {
  expect(textsIn(withFurtherPick(first, pick('1852', 36)))[0][2]).toBe('1815+1852');
});

test('a correction keeps the rest of the row that was found', () => {
  const found = { values: { name: 'Bo', url: null, column_3: 'wrong' }, start: 40, end: 80 };
  const lesson = withPick(withCorrection(first, 2, found, 2), pick('1901', 70, { page: 2 }));
  expect(textsIn(lesson)[1]).toEqual(['Bo', '', '1901']);
  expect(withCorrection(lesson, 2, found, 0).records).toHaveLength(2);
});

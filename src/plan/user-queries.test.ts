import { expect, test } from 'vitest';
import { userQueries } from './user-queries.ts';

const listOf = ({ queries }) => Array.from({ length: queries.count }, (_, index) => queries.at(index));

test.each([
  ['CV-{008..011}', ['CV-008', 'CV-009', 'CV-010', 'CV-011']],
  ['{10..0..5}', ['10', '5', '0']],
  ['{а..в}', ['а', 'б', 'в']],
  ['{CV, CR}-{1..2}', ['CV-1', 'CV-2', 'CR-1', 'CR-2']],
])('%s stands for each of its values', (setting, values) => {
  expect(listOf(userQueries({ case: setting }))).toEqual(values.map((value) => ({ case: value })));
});

test('settings without a range are pinned, and ranges multiply the rows of a table', () => {
  const given = userQueries({ court: '{North}', year: '{2023..2024}' }, [{ name: 'Ade' }, { name: 'Bo' }]);
  expect(given.pinned).toEqual({ court: '{North}' });
  expect(listOf(given).map(({ name, year }) => `${name} ${year}`)).toEqual([
    'Ade 2023',
    'Ade 2024',
    'Bo 2023',
    'Bo 2024',
  ]);
});

test.each([
  ['{1..9..0}', 'step of 0'],
  ['{a..Z}', 'capital and small'],
  ['{1..x}', 'Cannot read the range'],
  ['{1..99999999}', 'Narrow them'],
])('%s is refused', (setting, message) => {
  expect(() => userQueries({ case: setting })).toThrow(message);
});

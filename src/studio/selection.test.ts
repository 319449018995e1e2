import { expect, test } from 'vitest';
import { indexRows } from './selection.ts';

const ALL = { search: '', sort: '', direction: 'ascending', hidden: [] } as const;

function select(cells, selection, types?) {
  const index = indexRows(
    cells.map((cell) => ({ values: { cell } })),
    types,
  );
  return index.select({ ...ALL, ...selection }).map(({ values }) => values.cell);
}

test.for([
  [['$9.50', '$80.00', '$1,200.00'], ['n/a']],
  [['-4', '0.5', '12'], []],
  [['12', '991', '1,003'], []],
  [['12', '991', '1.003'], ['–']],
  [['0,75', '9,5', '1.003,25'], ['offen']],
  [['9 May 2019', '1 April 2020', '2 March 2021'], ['pending']],
  [['03/04/2019', '01/02/2020', '02/01/2021'], []],
  [['case 2', 'Case 10', 'Émile', 'Zed'], []],
])('sorts %j by what they mean, then %j, then empty cells', ([ordered, others]) => {
  const given = [null, ...others, ...ordered.toReversed()];
  expect(select(given, { sort: 'cell' })).toEqual([...ordered, ...others, null]);
  expect(select(given, { sort: 'cell', direction: 'descending' })).toEqual([...ordered.toReversed(), ...others, null]);
});

test('sorts by the type that the user set', () => {
  expect(select(['991', '1,003'], { sort: 'cell' }, { cell: { kind: 'number', decimal: ',' } })).toEqual([
    '1,003',
    '991',
  ]);
});

test('finds every word, whatever its case and accents, and takes none as a pattern', () => {
  const cells = ['Port Ébène', ['Ebene', 'Quay'], 'a.c', 'abc', null];
  expect(select(cells, { search: 'EBENE' })).toEqual(['Port Ébène', ['Ebene', 'Quay']]);
  expect(select(cells, { search: ' quay  ébène' })).toEqual([['Ebene', 'Quay']]);
  expect(select(cells, { search: 'a.c' })).toEqual(['a.c']);
});

test.for([
  ['tromso', 'TROMSØ'],
  ['lodz', 'Łódź'],
  ["o'brien", 'O’Brien'],
  ['strasse', 'Straße'],
  ['2019-20', '2019–20'],
  ['ab12', 'ＡＢ１２'],
])('%s finds %s, and the other way round', ([typed, shown]) => {
  for (const search of [typed, shown]) expect(select([typed, 'other', shown], { search })).toEqual([typed, shown]);
});

import { expect, test } from 'vitest';
import { indexRows } from './selection.ts';

function select(cells, selection) {
  const index = indexRows(cells.map((cell) => ({ values: { cell } })));
  return index.select({ search: '', sort: '', direction: 'ascending', ...selection }).map(({ values }) => values.cell);
}

test.for([
  [['$9.50', '$80.00', '$1,200.00']],
  [['-4', '0.5', '12']],
  [['9 May 2019', '1 April 2020', '2 March 2021']],
  [['case 2', 'Case 10', 'Émile', 'Zed']],
])('sorts %j by what they mean, with empty cells last', ([ordered]) => {
  const given = [null, ...ordered.toReversed()];
  expect(select(given, { sort: 'cell' })).toEqual([...ordered, null]);
  expect(select(given, { sort: 'cell', direction: 'descending' })).toEqual([...ordered.toReversed(), null]);
});

test('finds every word, whatever its case and accents, and takes none as a pattern', () => {
  const cells = ['Port Ébène', ['Ebene', 'Quay'], 'a.c', 'abc', null];
  expect(select(cells, { search: 'EBENE' })).toEqual(['Port Ébène', ['Ebene', 'Quay']]);
  expect(select(cells, { search: ' quay  ébène' })).toEqual([['Ebene', 'Quay']]);
  expect(select(cells, { search: 'a.c' })).toEqual(['a.c']);
});

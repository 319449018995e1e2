import { expect, test } from 'vitest';
import { books, pageWith } from '../../../test/support/catalogue.ts';
import { createWrapperReader } from '../../harvest/pages/wrapper-reader.ts';
import {
  applyTemplate,
  EMPTY_TEMPLATE,
  learnWrapper,
  noticeOfUntaught,
  withTaughtValues,
  withWrapper,
} from '../index.ts';

const tableOf = (rows: string[][]) =>
  pageWith(
    `<table><tr><th>Title<th>Printed<th>Price${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`,
  );
const cellsOf = ({ title, year, price }, at) => [`<a href="/book/${at}">${title}</a>`, `${at + 1} May ${year}`, price];
const taught = ({ title, year, price }) => ({ name: title, year, cost: price });

const page = tableOf(books(0, 6).map(cellsOf));
const { wrapper } = learnWrapper([{ page, examples: books(0, 2).map((book) => ({ values: taught(book) })) }]);
const later = books(10, 6);
const read = (third: (cells: string[]) => string[]) =>
  createWrapperReader(wrapper)(
    tableOf(later.map((book, at) => (at === 2 ? third(cellsOf(book, at)) : cellsOf(book, at)))),
  );

test.each(['May YEAR', 'YEAR', '3 May YEAR (reprint)', 'YEAR-05-03', 'c.YEAR'])(
  'a taught year is found in "%s"',
  (form) => {
    const { sightings } = read(([title, , price]) => [title, form.replace('YEAR', later[2].year), price]);
    expect(sightings.map(({ values }) => values)).toEqual(later.map(taught));
  },
);

test('a record that is marked up unlike the examples is taken in', () => {
  const { sightings } = read(([, printed]) => ['<div><em>1984</em></div>', printed, '<ul><li><b>On request</b></ul>']);
  expect(sightings[2].values).toEqual({ name: '1984', year: later[2].year, cost: 'On request' });
  expect(sightings).toHaveLength(6);
});

test('a record on its own page has a taught part of a value, and a taught column that it lacks is told of', () => {
  const { template } = applyTemplate(withWrapper(EMPTY_TEMPLATE, wrapper), page);
  const lone = { values: { title: 'Tides', printed: '9 June 1999' }, url: null, text: '', start: 0, end: 0 };
  expect(withTaughtValues(template, lone).taught).toEqual({ name: 'Tides', year: '1999', cost: null });
  expect(noticeOfUntaught(template, lone)).toContain('finds no "cost"');
});

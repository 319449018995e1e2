import { expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { EMPTY_TEMPLATE, findRecords, learnTemplate } from '../index.ts';
import { isSameTitle } from '../lists/same-title.ts';

const FIRMS = ['Alder Mills', 'Birch Locks', 'Cedar Halls', 'Damson Works', 'Elder Boats', 'Fir Kilns', 'Gorse Farms'];
const rowOf = (at) => ({ dossier_no: `AR-${410 + at}`, société: FIRMS[at % 7], date: `1${at % 9}/03/2021` });
const tr = (cells, tag) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;

function table(titles, order, places) {
  const rows = places.map((at) => order.map((column) => Object.values(rowOf(at))[column]));
  return `<table>${titles ? tr(titles, 'th') : ''}${rows.map((cells) => tr(cells, 'td')).join('')}</table>`;
}

const FIRST = table(['Dossier No.', 'Société', 'Date'], [0, 1, 2], [0, 1, 2, 3, 4, 5]);
const pageWith = (second) => pageFromText(`<main><h1>Arrêtés</h1>${FIRST}${second}</main>`, 'http://site.test/');

test.each([
  ['Order No.', 'ORDER #:', true],
  ['Penalty', 'Penalties', true],
  ['Respondent(s)', 'Respondents', true],
  ['E-mail', 'Email', true],
  ['Licence', 'Licencee', false],
  ['Count', 'County', false],
  ['Fee ($)', 'Fee (€)', false],
])('"%s" and "%s" are one title: %s', (left, right, isSame) => {
  expect(isSameTitle(left, right)).toBe(isSame);
});

test.each([
  ['beside it', (markup) => markup],
  ['in a box of its own', (markup) => `<div class="scroll">${markup}</div>`],
])('a table %s, with the titles spelled and ordered otherwise, goes on with the list', (_name, wrap) => {
  const read = learnTemplate(
    EMPTY_TEMPLATE,
    pageWith(wrap(table(['DATES', 'SOCIETE :', 'Dossier n°'], [2, 1, 0], [6, 7]))),
  );
  expect(read.sightings.map(({ values }) => values)).toEqual([0, 1, 2, 3, 4, 5, 6, 7].map(rowOf));
  expect(read.listsLeft).toBeUndefined();
});

test('a table of like values under other titles is named', () => {
  const page = pageWith(`<h2>Anciens</h2>${table(['Entreprise', 'Jour', 'Référence'], [1, 2, 0], [6, 7, 8])}`);
  expect(learnTemplate(EMPTY_TEMPLATE, page).listsLeft).toEqual(['Anciens (a table on the page)']);
  expect(findRecords(page)?.notice).toContain('"Anciens"');
});

test('a table of other values is not', () => {
  const hours = ['Lundi', 'Mardi'].map((day) => tr([day, '9:00', '17:00'], 'td')).join('');
  const read = learnTemplate(EMPTY_TEMPLATE, pageWith(`<table>${tr(['Jour', 'De', 'À'], 'th')}${hours}</table>`));
  expect([read.sightings.length, read.listsLeft]).toEqual([6, undefined]);
});

import { describe, expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { listPage } from '../fixtures/pages.ts';
import { readStatement } from '../index.ts';
import { standingLinesOf } from '../standing.ts';
import { numbersAround } from './counter.ts';

const NEXT = '<a href="?q=oak&page=2">Next</a>';

function statementOf(above, options = {}, evidence = {}) {
  const { page, sightings } = listPage({ above: `<div>${above}</div>`, below: NEXT, ...options });
  return readStatement(page, sightings, evidence);
}

describe('totals', () => {
  test.each([
    'Results 1 – 10 of 1,234',
    'Showing 1 to 10 of 1,234 entries (filtered from 9,000 total entries)',
    '<b>1</b>-<b>10</b> of exactly <b>1234</b> matches',
    'Now showing items 1-10 of 1234',
    'Displaying records 1 through 10 out of a total of 1,234',
    '(1-10/1234)',
    'Showing 10 of 1,234 results',
    '1,234 results (0.25 seconds)',
    '1,234 matching court records',
    '1234 bugs found.',
    '1,234 datasets found for "oak 2020"',
    'Found 1234 trees',
    'Your search matched 1,234 of 50,000 documents.',
    '(11,040 files searched; 1,234 matches found)',
    'Search results (1,234)',
    'Total records: 1234',
    'Total Number of Sites Matching Your Search: 1234.',
    '<table><tr><td>Records found:</td><td>1,234</td></tr></table>',
    'Page 1 of 124 (1234 items)',
    '1234 items in 124 pages',
    'Showing rows 0 - 9 (1234 total, Query took 0.0004 seconds.)',
    'Showing 1234 results <b>1</b>-<b>10</b> of 1234',
    '1,234 results (<a href="?">9000 total</a>)',
    '<p class="paginator"><span>1</span> <a href="?p=2">2</a> … <a href="?p=124">124</a> 1234 oaks</p>',
    'Treffer 1 bis 10 von 1.234',
    "Ihre Suche ergab 1'234 Treffer",
    '1 bis 10 von insgesamt 1.234 Einträgen',
    'Résultats 1 à 10 sur 1\u202f234',
    '1&nbsp;234 résultats',
    'Mostrando registros del 1 al 10 de un total de 1.234 registros',
    'Se encontraron 1.234 expedientes',
    '1234 registro(s) encontrado(s), exibindo de 1 até 10',
    'Risultati da 1 a 10 di 1.234',
    '1.234 resultaten gevonden',
    'Visar 1-10 av 1 234 träffar',
    'Znaleziono 1 234 wyniki',
    'Найдено 1 234 документа',
    'Показаны записи с 1 по 10 из 1 234',
    '1.234 kayıttan 1 - 10 arasındaki kayıtlar gösteriliyor',
    'Menampilkan 1 sampai 10 dari 1.234 entri',
    'النتائج ١ - ١٠ من ١٬٢٣٤',
    '共 1234 条记录，第 1/124 页',
    '显示第 1 至 10 项结果，共 1,234 项',
    '全１，２３４件中 1～10件を表示',
    '検索結果：1,234件',
    '총 1,234건',
  ])('reads an exact 1234 in %s', (text) => {
    expect(statementOf(text).total).toEqual({ count: 1234, precision: 'exact' });
  });

  test.each([
    ['1–10 of about 1,200', 1200, 'about'],
    ['Ungefähr 75.100.000 Ergebnisse (0,26 Sekunden)', 75_100_000, 'about'],
    ['Environ 1 200 résultats', 1200, 'about'],
    ['1.2k results', 1200, 'about'],
    ['找到约 12万 条结果', 120_000, 'about'],
    ['1,200 results (estimated)', 1200, 'about'],
    ['About 12,34,567 results', 1_234_567, 'about'],
    ['Query returning more than 50 rows', 50, 'over'],
    ['1 - 10 of 500+', 500, 'over'],
    ['1-10 of at least 120 matches', 120, 'over'],
    ['Found: >300 Showing: 1 - 10', 300, 'over'],
    ['Mehr als 1.000 Treffer', 1000, 'over'],
    ['1000件以上', 1000, 'over'],
    ['1 - 10 of the first 500', 500, 'over'],
    ['<p>Over 1000 results were found.</p><p>1 - 10 of 1000</p>', 1000, 'over'],
    ['<p>Only the first 200 are shown.</p><p>1 - 10 of 200</p>', 200, 'over'],
    ['Results 1 - 10 of 10', 10, 'over'],
    ['<p>57 venues found</p><p>14 articles found</p>', 57, 'about'],
  ])('takes %s as rough', (text, count, precision) => {
    expect(statementOf(text).total).toEqual({ count, precision });
  });

  test.each([
    '25 results per page',
    'Results per page: 25',
    'Showing 10 results',
    '10 results',
    '0 of 100 selected',
    '12 items in your cart',
    'Search our 12,000 documents',
    'This index contains a total of 1,500 documents',
    'Results for "500 records"',
    'Search results for 2024',
    'Updated 03/04/2024 10:30',
    '<a href="?type=book">Books: 120 results</a>',
    '<label><input type="checkbox"> Books <span>120 results</span></label>',
    '<aside><p>120 results</p></aside>',
    '<div class="facet"><p>120 items</p></div>',
    '<p class="d-none">120 results</p>',
    'Page 1 of 50',
    '1 - 10 of many',
    '<span class="amount">29 990 Ft</span>',
  ])('finds no total in %s', (text) => {
    expect(statementOf(text).total).toBeUndefined();
  });

  test('never reads a record', () => {
    expect(statementOf('', { record: 'Results 1-10 of 99. Only the first 50 are shown.' })).toEqual({});
  });

  test('does not count the echo of a number', () => {
    expect(statementOf('Search results: 500', {}, { terms: ['500'] }).total).toBeUndefined();
  });

  test('leaves out a count that the bare form shows too', () => {
    const blurb = '<p>1,500 documents</p>';
    const standing = standingLinesOf(listPage({ above: blurb, rows: 0 }).page);
    expect(statementOf(`${blurb}<p>82 documents</p>`, {}, { standing }).total).toEqual({
      count: 82,
      precision: 'exact',
    });
    expect(statementOf(blurb, { below: '' }, { standing }).total).toBeUndefined();
  });

  test('keeps the total of a form that lists everything, though the template shows it', () => {
    const above = '<p>5000 results</p><p>12 books</p>';
    const standing = standingLinesOf(listPage({ above: '<p>5000 results</p>' }).page);
    expect(statementOf(above, {}, { standing }).total?.count).toBe(5000);
  });

  test('takes the range that fits the list, of several', () => {
    expect(statementOf('<p>Sites 1-10 of 3664</p><p>Categories 1-5 of 5</p>').total?.count).toBe(3664);
  });
});

test('leaves out a cap that the bare form names, on a page that stays below it', () => {
  const help = 'Searches are limited to 500 records.';
  const standing = standingLinesOf(listPage({ above: help, rows: 0 }).page);
  expect(statementOf(help, { below: '' }, { standing }).cap).toBeUndefined();
  expect(statementOf(help, { below: '', rows: 500 }, { standing }).cap).toEqual({ shown: 500 });
});

test.each([
  ['Results 11–20 of 87', 11, 20],
  ['Showing rows 0 - 9, Total: 87', 1, 10],
  ['Showing rows 30 - 39, Total: 87', 31, 40],
  ['Results 11 – 21 of 87', 11, 20],
  ['Now showing matches 1 to 10', 1, 10],
  ['87件中 11件～20件', 11, 20],
])('reads the ranks in %s', (text, first, last) => {
  expect(statementOf(text).range).toEqual({ first, last });
});

test.each([
  ['Page 1 of 50', 50],
  ['Seite 1 / 50', 50],
  ['Page <input name="at" value="1"> of 50', 50],
  ['第1页/共50页', 50],
  ['<div class="pager"><b>1</b> <a href="?page=2">2</a> … <a href="?page=50">50</a></div>', 50],
  ['<div class="pager"><b>1</b> <a href="?page=2">2</a> <a href="?page=3">3</a></div>', undefined],
  ['Page 1 of about 150,000 results', undefined],
])('reads the number of pages in %s', (text, pages) => {
  expect(statementOf(text).pages).toBe(pages);
});

test.each([
  ['Only the first 200 matches are shown. Please refine your search.', { shown: 200 }],
  ['9220 results found, top 500 sorted by relevance', { shown: 500 }],
  ['This list has been limited to 500 bugs. Results are limited to 500.', { shown: 500 }],
  ['Your search returned too many records. Only 250 will be displayed.', { shown: 250 }],
  ['The maximum number of results (100) was reached.', { shown: 100 }],
  ['Results were truncated.', { shown: null }],
  ['Es werden nur die ersten 1.000 Treffer angezeigt', { shown: 1000 }],
  ['Seuls les 200 premiers résultats sont affichés', { shown: 200 }],
  ['仅显示前1000条', { shown: 1000 }],
  ['Showing the first 10 of 345 results', undefined],
  ['<p>87 results</p><p>Searches are limited to 500 records.</p>', undefined],
])('reads the cap in %s', (text, cap) => {
  expect(statementOf(text).cap).toEqual(cap);
});

test.each([
  [28, 28],
  [18, undefined],
])('takes %i rows in a label for the total only if they fill the three pages shown', (count, total) => {
  const pager = '<div class="pager"><b>1</b> <a href="?page=2">2</a> <a href="?page=3">3</a></div>';
  const below = `<div class="footer">${pager}<p><label><input type="checkbox">${count} rows</label></p></div>`;
  expect(statementOf('', { below }).total?.count).toBe(total);
});

test('takes no number in a box for the total', () => {
  expect(statementOf('<input name="n" value="1000"> rows, from the first', { below: '' }).total).toBeUndefined();
});

test.each([
  ['Emaitzak: 11tik 20ra, guztira 875', 875],
  ['875 emaitzatik, 1 eta 10 artekoak', 875],
  ['1 eta 10 artekoak, 50 per page', undefined],
  ['Aretoak 2 eta 30, solairua 44', undefined],
])('reads a rough total by its arithmetic in %s', (text, count) => {
  expect(statementOf(text).total).toEqual(count && { count, precision: 'about' });
});

test('the last cell of a row is a part of its record, even if it is left unclosed', () => {
  const row = '<tr><td>Oak<td>Page 2 of 9';
  const source = `<table>${row}\n</table>`;
  const start = source.indexOf(row);
  const sighting = { values: {}, url: null, text: 'Oak Page 2 of 9', start, end: start + row.length };
  expect(readStatement(pageFromText(source, 'http://library.test/'), [sighting])).toEqual({});
});

test.each([
  ['<a class="tab active" href="#">Luettelo (87)</a> <a href="?old=1">Arkisto (83)</a>', 87],
  ['<button role="tab" aria-selected="true">Hajók <span>87</span></button>', 87],
  ['<a class="tab" href="?old=1">Arkisto (87)</a>', undefined],
  ['<a class="tab active" href="#">Luettelo (870)</a>', undefined],
])('takes the count of the open tab for the total if it fills the pages: %s', (tabs, count) => {
  const below = `<nav class="pagination"><b>1</b> <a href="?q=oak&page=2">2</a> ${NEXT} <a href="?q=oak&page=9">Last</a></nav>`;
  expect(statementOf(tabs, { below }).total?.count).toBe(count);
});

test.each([
  ['<h1>2025 layoff notices</h1>', '4 May 2025', undefined],
  ['<h1>2025 layoff notices</h1>', '4 May 2019', 2025],
  ['<h1>2,025 layoff notices</h1>', '4 May 2025', 2025],
  ['<p>2025 results</p>', '4 May 2025', 2025],
])('%s over records of %s gives the total %s', (above, text, count) => {
  const { page, sightings } = listPage({ above });
  const dated = sightings.map((sighting) => ({ ...sighting, text }));
  expect(readStatement(page, dated).total?.count).toBe(count);
});

test.each([
  ['<h2>2025</h2><table><tr><th>Notice<th>Employer</table>', undefined],
  ['<h2>2025</h2><table><tr><td><strong>NOTICE</strong><td><strong>CITY</strong></table>', undefined],
  ['<table><caption>2025</caption><tr><th>Treffer<th>Ort</table>', undefined],
  ['<table><tr><td>2025<td>results</table>', 2025],
  ['<h2>2025</h2><p>results</p>', 2025],
])('a number and the word after it in %s give the total %s', (above, count) => {
  expect(statementOf(above).total?.count).toBe(count);
});

test('a notice of a cap in unknown words does not take the place of the total', () => {
  const { page, sightings } = listPage({ above: '<p>Atrasti 120 ieraksti</p><p>Tikai pirmie 60 ieraksti</p>' });
  expect([...numbersAround(page, sightings).values()].map(({ count }) => count)).toEqual([120]);
});

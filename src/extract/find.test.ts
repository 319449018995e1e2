import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { pageFromText } from '../html/page.ts';
import { findCandidates, findRecords, findRecordsTogether } from './index.ts';

const ADDRESS = 'http://site.test/search';
const NAMES = ['Alder Mill', 'Birch Lock', 'Cedar Hall', 'Damson Bridge', 'Elder Chapel', 'Fir Kiln'];
const YEARS = ['1821', '1794', '1863', '1840', '1887', '1808'];

const fixture = (name) =>
  pageFromText(readFileSync(new URL(`fixtures/${name}.html`, import.meta.url), 'utf8'), ADDRESS);
const pageOf = (body) => pageFromText(`<p>6 results</p>${body}`, ADDRESS);
const rowsOf = (body, evidence?) => findRecords(pageOf(body), evidence).sightings.map(({ values }) => values);
const cards = (details) =>
  NAMES.map((name, at) => `<div class="result"><h3><a href="/p/${at}">${name}</a></h3>${details(at)}</div>`).join('');

test.each([
  ...'table list cards grid definitions line-breaks rules two-rows interrupted inputs aria-grid preformatted sections sheets indented'
    .split(' ')
    .map((shape) => [shape, 6]),
  ['two-records', 2],
  ['one-record', 1],
])('reads the shape "%s"', (shape, count) => {
  const { columns, sightings } = findRecords(fixture(shape));
  const table = columns.map((column) => sightings.map(({ values }) => values[column]));
  expect(table).toContainEqual(NAMES.slice(0, count));
  expect(table).toContainEqual(YEARS.slice(0, count));
  expect(columns.filter((column) => column !== 'url' && column !== 'group')).toHaveLength(3);
  expect(columns.includes('group')).toBe(shape === 'interrupted' || shape === 'sections');
});

test('a page with no list gives no rows', () => {
  expect(findRecords(fixture('no-records'))).toBeNull();
});

test.each([
  ['<p>6 results</p><ul>', (name) => `<li><a href="/${name}">${name}</a></li>`],
  ['<p>6 results</p>', (name) => `<p>${name}</p>`],
  ['<p>Showing 1-6 of 73</p><h2>Places</h2>', (name) => `<div>${name}</div>`],
  ['<h1>Places</h1>', (name) => `<details><summary>${name}</summary>Open on weekdays</details>`],
])('a plain list after %s gives rows', (above, item) => {
  const { sightings } = findRecords(pageFromText(above + NAMES.map(item).join(''), ADDRESS));
  expect(sightings.map(({ values }) => Object.values(values)[0])).toEqual(NAMES);
});

test.each(['', '<p>Open 1-6 May</p>', '<p>73 results</p>'])(
  'bare lines after "%s" are not taken for results',
  (above) => {
    const items = NAMES.map((name) => `<li>${name}</li>`).join('');
    expect(findRecords(pageFromText(`${above}<ul>${items}</ul>`, ADDRESS))).toBeNull();
  },
);

test('a record has its main link and its extent in the source', () => {
  const page = fixture('rules');
  const { url, start, end } = findRecords(page).sightings[1];
  expect(url).toBe('http://site.test/place/2');
  expect(page.source.slice(start, end)).toMatch(/^<b><a href="\/place\/2">.*<i>1794<\/i>$/);
});

test('another list is taken by its number, and a number with no list is refused', () => {
  const page = fixture('cards');
  const menu = findCandidates(page).find(({ sightings }) => sightings[0].text === 'Home');
  expect(findRecords(page, { list: menu.list }).sightings).toEqual(menu.sightings);
  expect(() => findRecords(page, { list: 99 })).toThrow(InputError);
});

test('a list that the no-result page has too is not the results', () => {
  const page = fixture('cards');
  expect(findRecords(page, { background: [{ ...page }] })).toBeNull();
});

test('pages given together share their columns', () => {
  const [one, many, none] = findRecordsTogether(['one-record', 'table', 'no-records'].map(fixture));
  expect([one.columns, one.sightings.length, many.sightings.length, none]).toEqual([many.columns, 1, 6, null]);
});

test('spanning cells keep their columns, constants stay, and buttons go', () => {
  const rows = NAMES.map((name, at) => {
    const ward = at % 2 === 0 ? `<td rowspan=2>Ward ${at}` : '';
    const years = at === 3 ? '<td colspan=2>unknown' : `<td>${YEARS[at]}<td>199${at}`;
    return `<tr><td><input type=checkbox>${ward}<td>${name}${years}<td>II<td><a href="?do=edit&id=${at}">Edit</a> <a href="?do=delete&id=${at}">Delete</a>`;
  });
  const header =
    '<tr><th rowspan=2><th rowspan=2>Ward<th rowspan=2>Name<th colspan=2>Year<th rowspan=2>Grade<th rowspan=2>Actions<tr><th>built<th>listed';
  expect(rowsOf(`<table>${header}${rows.join('')}</table>`)[3]).toEqual({
    ward: 'Ward 2',
    name: 'Damson Bridge',
    year_built: 'unknown',
    year_listed: null,
    grade: 'II',
  });
});

test('a no-result page among others gives no rows, though its message stands where records do', () => {
  const [full, empty] = findRecordsTogether(
    [cards(notes), '<div class="result"><h3>No results found</h3></div>'].map(pageOf),
  );
  expect([full.sightings.length, empty]).toEqual([6, null]);
});

const tableOf = (header, row) => `<table>${header}${NAMES.map(row).join('')}</table>`;

test.each([
  [
    'rows that head themselves, the first with an empty cell',
    tableOf('<tr><th>Name<th>Fee', (name, at) => `<tr><th>${name}<td>${at || ''}`),
    { name: 'Alder Mill', fee: null },
  ],
  [
    'a header of two rows over records of two',
    tableOf(
      '<tr><th>Name<th>Year<tr><th>Street<th>Ward',
      (name, at) =>
        `<tr class=a><td><a href="/p/${at}">${name}</a><td>${YEARS[at]}<tr class=b><td>Lane ${at}<td>W${at}`,
    ),
    { name: 'Alder Mill', year: '1821', street: 'Lane 0', ward: 'W0', url: 'http://site.test/p/0' },
  ],
  [
    'cells that carry their own titles',
    tableOf('', (name, at) => `<tr><td data-label="Name">${name}<td data-label="Built">${YEARS[at]}`),
    { name: 'Alder Mill', built: '1821' },
  ],
  [
    'titles repeated for narrow screens',
    tableOf('<tr><th>Name<th>Built', (name, at) => `<tr><td><b>Name</b> ${name}<td><b>Built:</b> ${YEARS[at]}`),
    { name: 'Alder Mill', built: '1821' },
  ],
  [
    'values that are icons',
    tableOf(
      '<tr><th>Name<th>Open<th>State',
      (name, at) => `<tr><td>${name}<td><i class="icon-${at % 2 ? 'times' : 'check'}"></i><td><i title="Sound"></i>`,
    ),
    { name: 'Alder Mill', open: 'yes', state: 'Sound' },
  ],
  [
    'what a class hides apart from the rest, and links that touch as two words',
    tableOf(
      '<tr><th>Name<th>Built',
      (name, at) =>
        `<tr><td><a href="/p/${at}">${name}</a><span><a href="/new">new</a></span><div class="hidden">id ${at}</div><td><span class="sr-only">in</span> <span class="hidden md:inline">${YEARS[at]}</span>`,
    ),
    { name: 'Alder Mill new', built: '1821', details: 'id 0', url: 'http://site.test/p/0' },
  ],
  [
    'a row of stars as one value',
    cards((at) => `<p>${'<img src="star.gif" alt="*">'.repeat(4 - (at % 3))}</p><p>Built: ${YEARS[at]}</p>`),
    { title: 'Alder Mill', icon: '****', built: '1821', url: 'http://site.test/p/0' },
  ],
  [
    'several labels on a line',
    cards((at) => `<p>Built: <b>${YEARS[at]}</b>, Floor area: <b>${at + 1}0 m</b></p>`),
    { title: 'Alder Mill', built: '1821', floor_area: '10 m', url: 'http://site.test/p/0' },
  ],
])('reads %s', (_name, body, first) => {
  const rows = rowsOf(body);
  expect([rows.length, rows[0]]).toEqual([6, first]);
});

test.each([
  [`<tr onclick="location.href='/p/#'"><td>`, 'http://site.test/p/0'],
  ['<tr data-href="/p/#"><td>', 'http://site.test/p/0'],
  ['<tr><td><a href="/p/#/edit"><i></i></a><a href="/p/#"><i></i></a>', 'http://site.test/p/0'],
  [`<tr><td><a href="javascript:window.open('/p/#')">View</a>`, 'http://site.test/p/0'],
  ['<tr><td><a href="/p/#/delete"><i></i></a>', null],
  [`<tr onclick="location.href='/p/' + #"><td>`, null],
])('the main link of %s is %s', (start, url) => {
  const row = (name, at) => `${start.replaceAll('#', at)}<td>${name}<td>${YEARS[at]}`;
  expect(findRecords(pageOf(tableOf('<tr><th><th>Name<th>Built', row))).sightings[0].url).toBe(url);
});

test('a highlighted query word does not split its snippet', () => {
  const snippets = [
    '<b>Stone</b> Walls of the mill',
    'A lock of <em>stone</em>',
    'Cut <span class="hl">stones</span>, then brick',
  ];
  const rows = rowsOf(
    cards((at) => `<p class="snippet">${snippets[at % 3]}</p>`),
    { terms: ['stone'] },
  );
  expect(Object.keys(rows[0])).toEqual(['title', 'snippet', 'url']);
  expect(rows.slice(0, 3).map(({ snippet }) => snippet)).toEqual([
    'Stone Walls of the mill',
    'A lock of stone',
    'Cut stones, then brick',
  ]);
});

test.each([
  ['use OR fly', '<b>Using</b> Stone in walls'],
  ['making', '<b>Make</b> (and mend) walls'],
  ['cafe', '<b>Café</b> Royal, by the lock'],
  ['s OR mill', 'Served by HTTP(<b>S</b>) alone'],
  ['w*', '<b>Walls</b> (and gates) of stone'],
  ['石垣工事', '古い<b class="x">石垣</b>の修理'],
  ['wall', 'Gate <strong class="keyword">or</strong> fence'],
  ['old OR older', 'An <b class="keyword"><b class="keyword">old</b>er</b> wall'],
  ['old wall', '<em class="kw"><em class="kw">Old</em></em> <em class="kw">wall</em>'],
])('a search for "%s" leaves the snippet %s whole', (query, snippet) => {
  const rows = rowsOf(
    cards((at) => `<p class="snippet">${at === 1 ? snippet : `Built of stone in ${YEARS[at]}`}</p>`),
    { terms: [query] },
  );
  expect(rows[1]).toEqual({ title: NAMES[1], snippet: snippet.replace(/<.*?>/g, ''), url: 'http://site.test/p/1' });
});

test('a stressed word that the query does not have stays in its snippet too', () => {
  const rows = rowsOf(cards((at) => `<p>Built in ${YEARS[at]} ${at === 1 ? '(<b>and</b> rebuilt)' : 'of stone'}</p>`));
  expect(Object.values(rows[1])).toEqual(['Birch Lock', 'Built in 1794 (and rebuilt)', 'http://site.test/p/1']);
});

test('a repeated part is one column with several values', () => {
  const tags = (at) => ['brick', 'iron', 'slate'].slice(0, 1 + (at % 3)).map((tag) => `<a href="/t/${tag}">${tag}</a>`);
  const rows = rowsOf(
    cards((at) => `<p>Built in the year ${YEARS[at]}.</p><div class="tags">${tags(at).join(', ')}</div>`),
  );
  expect(rows.slice(0, 2).map((row) => row.tags)).toEqual(['brick', ['brick', 'iron']]);
});

const jsonLd = (names) =>
  `<script type="application/ld+json">${JSON.stringify({
    itemListElement: names.map((name, at) => ({ item: { name, offers: { price: 10 + at } } })),
  })}</script>`;
const notes = (at) => `<p>Built in the year ${YEARS[at]}, and open to visitors in the summer.</p>`;

test.each([
  ['JSON-LD', cards(notes) + jsonLd(NAMES)],
  [
    'microdata',
    cards((at) => `${notes(at)}<meta itemprop="price" content="${10 + at}">`).replaceAll(
      '<h3>',
      '<h3 itemprop="name">',
    ),
  ],
  [
    'RDFa',
    cards((at) => `${notes(at)}<meta property="schema:price" content="${10 + at}">`)
      .replaceAll('<h3>', '<h3 property="name">')
      .replaceAll('<div', '<div typeof="Place"'),
  ],
])('uses the names and values published as %s', (_format, body) => {
  const row = rowsOf(body)[2];
  expect(row).toMatchObject({ name: 'Cedar Hall', price: '12', url: 'http://site.test/p/2' });
  expect(row).not.toHaveProperty('title');
});

test('ignores published data about other things', () => {
  expect(rowsOf(cards(notes) + jsonLd(['Tea', 'Cake']))[0]).not.toHaveProperty('price');
});

test('no damage to a page crashes it, and extents stay within the page', () => {
  const sources = ['table', 'grid', 'rules', 'inputs'].map((name) => fixture(name).source);
  const junk = fc.constantFrom('', '<pre>', '<td colspan=9999 rowspan=0>', '</table>', '<b>', '<th>__proto__');
  fc.assert(
    fc.property(fc.constantFrom(...sources), fc.nat(1400), fc.nat(200), junk, (source, at, length, inserted) => {
      const page = pageFromText(source.slice(0, at) + inserted + source.slice(at + length), ADDRESS);
      const sightings = findCandidates(page).flatMap((list) => list.sightings);
      return sightings.every(({ start, end }) => start <= end && end <= page.source.length);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test.each([
  ['<table><tr><th>Name<th>Ward<th>Note', (name, ward, at) => `<tr><td>${name}<td>${ward}<td>${at % 5 ? '' : 'late'}`],
  ['<table>', (name, ward) => `<tr><td>${name}<td>${ward}`],
  ['<div>', (name, ward) => `<div><div>${name}</div><div>${ward}</div></div>`],
])('a value that comes round every few rows of %s does not join them', (start, row) => {
  const rows = Array.from({ length: 50 }, (_row, at) => row(`${NAMES[at % 6]} ${at}`, `Ward ${at % 3}`, at));
  expect(findRecords(pageFromText(start + rows.join(''), ADDRESS)).sightings).toHaveLength(50);
});

test('a long table gives its rows, and its cells are not offered as a list', () => {
  const rows = Array.from({ length: 600 }, (_row, at) => `<tr><td>${NAMES[at % 6]} ${at}<td>Ward ${at % 7}`);
  const lists = findCandidates(pageFromText(`<table><tr><th>Name<th>Ward${rows.join('')}</table>`, ADDRESS));
  expect(lists[0].sightings.at(-1).values).toEqual({ name: 'Fir Kiln 599', ward: 'Ward 4' });
  expect(Math.max(...lists.map(({ sightings }) => sightings.length))).toBeLessThanOrEqual(601);
});

import { describe, expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { isDestructive } from './columns/actions.ts';
import { createLayoutReader } from './index.ts';

const NAMES = ['Alder Mill', 'Birch Lock', 'Cedar Hall', 'Damson Bridge', 'Elder Chapel', 'Fir Kiln'];

const pageOf = (body) => pageFromText(`<h1>Register</h1><p>Search results</p>${body}`, 'http://site.test/');
const cells = (tag, texts) => `<tr>${texts.map((text) => `<${tag}>${text}</${tag}>`).join('')}</tr>`;
const table = (header, rows) =>
  pageOf(`<table>${cells('th', header)}${rows.map((row) => cells('td', row)).join('')}</table>`);
const cards = (details) =>
  pageOf(
    `<div id="results">${details.map((text, at) => `<div class="result"><h3><a href="/p/${at}">${NAMES[at]}</a></h3>${text}</div>`).join('')}</div>`,
  );

const HEADER = ['Name', 'Case no.', 'Owner'];
const FULL_TABLE = table(
  HEADER,
  NAMES.map((name, at) => [name, `24-C${at}`, `Trust of ${name}`]),
);
const FULL_CARDS = cards(NAMES.map((name, at) => `<p>Owner: Trust of ${name}</p><p>Ward: North</p><p>Fee: ${at}0</p>`));

function readerOf(page) {
  const reader = createLayoutReader();
  reader.learn(page, []);
  return reader;
}

const valuesOf = (reader, page) => reader.learn(page, []).map(({ values }) => values);

describe('a site that leaves out empty fields or changes its headers', () => {
  test('a field that is left out is null, and the rest keep their columns', () => {
    expect(valuesOf(readerOf(FULL_CARDS), cards(['<p>Fee: 5</p>']))).toEqual([
      { title: 'Alder Mill', owner: null, ward: null, fee: '5', url: 'http://site.test/p/0' },
    ]);
  });

  test.each([
    ['reordered', ['Owner', 'Name', 'Case no.'], ['Ann', 'Yew Barn', '24-C9'], { owner: 'Ann' }],
    ['reworded', ['NAME ▲', 'Case number', 'Owner'], ['Yew Barn', '24-C9', 'Ann'], { owner: 'Ann' }],
    ['one fewer', ['Name', 'Case no.'], ['Yew Barn', '24-C9'], { owner: null }],
    ['one replaced', ['Name', 'Case no.', 'Ward'], ['Yew Barn', '24-C9', 'East'], { owner: null, ward: 'East' }],
  ])('headers %s', (_change, header, row, rest) => {
    expect(valuesOf(readerOf(FULL_TABLE), table(header, [row]))).toEqual([
      { name: 'Yew Barn', case_no: '24-C9', ...rest },
    ]);
  });
});

test('a column that turns up late raises the revision, but only once it is learned', () => {
  const reader = readerOf(FULL_CARDS);
  const later = cards(['<p>Owner: Ann</p><p>Grade: II</p>', '<p>Owner: Bo</p><p>Grade: I</p>']);
  expect(reader.read(later, []).sightings[0].values.grade).toBe('II');
  expect([reader.revision, reader.columns().includes('grade')]).toEqual([0, false]);
  reader.learn(later, []);
  expect([reader.revision, reader.columns().includes('grade')]).toEqual([1, true]);
});

test('a row of mostly empty cells is still a record', () => {
  expect(valuesOf(readerOf(FULL_TABLE), table(HEADER, [['Yew Barn', '', '']]))).toEqual([
    { name: 'Yew Barn', case_no: null, owner: null },
  ]);
});

test('tells an empty list from another list in its place', () => {
  const reader = readerOf(FULL_TABLE);
  expect(reader.read(table(HEADER, [['No records found']]), []).fit).toBe('none');
  expect(reader.read(FULL_CARDS, [])).toMatchObject({ fit: 'misfit', sightings: [] });
});

test('a restored reader reads as the saved one did', () => {
  const reader = readerOf(FULL_CARDS);
  const restored = createLayoutReader(JSON.parse(JSON.stringify(reader.save())));
  const page = cards(['<p>Owner: Ann</p>']);
  expect(restored.read(page, []).sightings).toEqual([
    expect.objectContaining({ values: reader.read(page, []).sightings[0].values }),
  ]);
});

test.each([
  ['/rows?action=row_delete&id=3', true],
  ['/items/3/delete', true],
  ['delete.php?id=3', true],
  ['/accounts/logout/', true],
  ['/wiki/Delete', false],
  ['/view?title=Drop', false],
])('the link %s destroys something: %s', (href, destroys) => {
  expect(isDestructive(href)).toBe(destroys);
});

test('a link that one record has keeps its value when the page is read again', () => {
  const page = cards(
    NAMES.map((name, at) => `<p>Trust of ${name}</p>${at === 2 ? '<a href="/deed.pdf">Deed</a>' : ''}`),
  );
  const reader = readerOf(page);
  const rows = reader.read(page, []).sightings.map(({ values }) => values);
  expect(Object.keys(rows[2])).toEqual(reader.columns());
  expect(Object.values(rows[2])).toContain('http://site.test/deed.pdf');
});

test('a record that has swallowed the rest of its page adds one column, and loses no text', () => {
  const entry = (name, at) => `<dt><a href="/p/${at}">${name}</a></dt><dd>Trust of ${name}</dd><dd>Fee: ${at}0</dd>`;
  const links = NAMES.map((_name, at) => `<p>Note ${at}</p><h4><a href="/help/${at}">Help ${at}</a></h4>`).join('');
  const list = `<dl>${NAMES.map(entry).join('')}`;
  const reader = readerOf(pageOf(`${list}</dl>${links}`));
  const before = reader.columns();
  const last = valuesOf(reader, pageOf(list.replace(/<\/dd>$/, '') + links)).at(-1);
  expect(reader.columns().filter((column) => !before.includes(column))).toEqual(['more']);
  expect(last).toMatchObject({ title: NAMES[5], fee: '50', more: expect.stringMatching(/^Note 0 .* Help 5$/) });
});

import { describe, expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { isDestructive } from './columns/actions.ts';
import { templateSchema } from '../recipe/template.ts';
import {
  applyTemplate,
  columnsOf,
  EMPTY_TEMPLATE,
  learnTemplate,
  learnWrapper,
  matchColumns,
  renameColumns,
  startDetailTemplate,
  withJsonList,
  withTaughtValues,
  withWrapper,
  wrapperFrom,
} from './index.ts';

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

const templateOf = (page) => learnTemplate(EMPTY_TEMPLATE, page).template;
const valuesOf = (template, page) => learnTemplate(template, page).sightings.map(({ values }) => values);

describe('a site that leaves out empty fields or changes its headers', () => {
  test('a field that is left out is null, and the rest keep their columns', () => {
    expect(valuesOf(templateOf(FULL_CARDS), cards(['<p>Fee: 5</p>']))).toEqual([
      { title: 'Alder Mill', owner: null, ward: null, fee: '5', url: 'http://site.test/p/0' },
    ]);
  });

  test.each([
    ['reordered', ['Owner', 'Name', 'Case no.'], ['Ann', 'Yew Barn', '24-C9'], { owner: 'Ann' }],
    ['reworded', ['NAME ▲', 'Case number', 'Owner'], ['Yew Barn', '24-C9', 'Ann'], { owner: 'Ann' }],
    ['one fewer', ['Name', 'Case no.'], ['Yew Barn', '24-C9'], { owner: null }],
    ['one replaced', ['Name', 'Case no.', 'Ward'], ['Yew Barn', '24-C9', 'East'], { owner: null, ward: 'East' }],
  ])('headers %s', (_change, header, row, rest) => {
    expect(valuesOf(templateOf(FULL_TABLE), table(header, [row]))).toEqual([
      { name: 'Yew Barn', case_no: '24-C9', ...rest },
    ]);
  });
});

test('a column that turns up late outdates earlier pages, and is only in the widened template', () => {
  const template = templateOf(FULL_CARDS);
  const asBefore = structuredClone(template);
  const later = applyTemplate(
    template,
    cards(['<p>Owner: Ann</p><p>Grade: II</p>', '<p>Owner: Bo</p><p>Grade: I</p>']),
  );
  expect([later.sightings[0].values.grade, later.outdates]).toEqual(['II', true]);
  expect(columnsOf(later.template)).toContain('grade');
  expect(template).toEqual(asBefore);
});

test('a template comes to rest, and still takes in a new column', () => {
  let template = EMPTY_TEMPLATE;
  for (let page = 0; page < 100; page++) ({ template } = learnTemplate(template, FULL_CARDS));
  expect(applyTemplate(template, FULL_CARDS).template).toBe(template);
  expect(applyTemplate(template, cards(['<p>Owner: Ann</p><p>Grade: II</p>', '<p>Grade: I</p>'])).outdates).toBe(true);
});

test('a row of mostly empty cells is still a record', () => {
  expect(valuesOf(templateOf(FULL_TABLE), table(HEADER, [['Yew Barn', '', '']]))).toEqual([
    { name: 'Yew Barn', case_no: null, owner: null },
  ]);
});

test('tells an empty list from another list in its place', () => {
  const template = templateOf(FULL_TABLE);
  expect(applyTemplate(template, table(HEADER, [['No records found']])).fit).toBe('none');
  expect(applyTemplate(template, FULL_CARDS)).toMatchObject({ fit: 'misfit', sightings: [] });
});

const json = (items) => pageFromText(JSON.stringify({ total: 9, data: items }), 'http://site.test/api');
const ITEMS = NAMES.map((name, at) => ({
  id: 70 + at,
  name,
  listed: `198${at}-04-1${at}`,
  struck: at % 2 ? null : `199${at}-04-12`,
}));

test.each([
  ['a list', EMPTY_TEMPLATE, FULL_CARDS],
  ['JSON', EMPTY_TEMPLATE, json(ITEMS)],
  ['detail pages', startDetailTemplate([FULL_TABLE, FULL_CARDS], []), FULL_TABLE],
])('a template of %s passes its schema, and reads as before it was stored', (_kind, start, page) => {
  const { taught: _none, ...learned } = learnTemplate(start, page).template;
  const restored = templateSchema.parse(JSON.parse(JSON.stringify({ learned }))).learned;
  expect(restored).toEqual(learned);
  const [before, after] = [learned, restored].map((each) => applyTemplate(withWrapper(each, null), page));
  expect([after.fit, after.sightings]).toEqual(['fits', before.sightings]);
});

describe('JSON', () => {
  test('keeps the name of a key that is renamed, but not for one that only looks alike', () => {
    const template = templateOf(json(ITEMS));
    const renamed = applyTemplate(template, json(ITEMS.map(({ name, ...rest }) => ({ ...rest, title: name }))));
    expect([renamed.fit, renamed.sightings[1].values.name]).toEqual(['repaired', NAMES[1]]);
    const other = applyTemplate(template, json([{ id: 3, keeper: 'Yew Barn', listed: '2001-01-01' }]));
    expect(other.sightings[0].values).toEqual({ id: '3', keeper: 'Yew Barn', listed: '2001-01-01' });
  });

  test('may hold the list as markup', () => {
    const list = { path: ['data'], kind: 'markup', headings: [], pageUrl: 'http://site.test/' };
    expect(valuesOf(withJsonList(EMPTY_TEMPLATE, list), json(FULL_TABLE.source))).toEqual(
      valuesOf(EMPTY_TEMPLATE, FULL_TABLE),
    );
  });

  test('is taught by example, and each value then comes from its key', () => {
    const examples = [0, 2].map((at) => ({ values: { year: `198${at}`, end: `199${at}-04-12` } }));
    const { wrapper } = learnWrapper([{ page: json(ITEMS), examples }]);
    const later = json([{ listed: '2001-02-03', id: 1 }, { id: 2, struck: '2002-02-02' }, { id: 3 }]);
    expect(applyTemplate(withWrapper(EMPTY_TEMPLATE, wrapper), later).sightings.map(({ taught }) => taught)).toEqual([
      { year: '2001', end: null },
      { year: null, end: '2002-02-02' },
      { year: null, end: null },
    ]);
  });

  test('gives a wrapper for what was discovered', () => {
    const wrapper = wrapperFrom(templateOf(json(ITEMS)), [{ page: json(ITEMS) }]);
    const { sightings } = applyTemplate(withWrapper(EMPTY_TEMPLATE, wrapper), json(ITEMS.toReversed()));
    expect(sightings.map(({ taught }) => taught)).toEqual(valuesOf(EMPTY_TEMPLATE, json(ITEMS.toReversed())));
  });
});

describe('a wrapper in a template', () => {
  const examples = [0, 1].map((at) => ({ values: { holder: `Trust of ${NAMES[at]}` } }));
  const { wrapper } = learnWrapper([{ page: FULL_TABLE, examples }]);
  const taught = withWrapper(templateOf(FULL_TABLE), wrapper);

  test.each([
    ['is the same in two', ['Trust of Ann', 'Trust of Ann', 'Trust of Bo']],
    ['is empty in one', ['Trust of Ann', null, 'Trust of Bo']],
    ['is empty in all', [null, null, null, null, null]],
  ])('leaves the records as they are where the taught column %s', (_case, owners) => {
    const page = table(
      HEADER,
      owners.map((owner, at) => [NAMES[at], `25-C${at}`, owner ?? '']),
    );
    const { sightings } = applyTemplate(taught, page);
    expect(sightings.map(({ values }) => values)).toEqual(valuesOf(templateOf(FULL_TABLE), page));
    expect(sightings.map((sighting) => sighting.taught.holder)).toEqual(owners);
  });

  test('gives its columns to a record that was read from no list', () => {
    expect(withTaughtValues(taught, { values: { name: 'Yew Barn', owner: 'Ann' } }).taught).toEqual({ holder: 'Ann' });
  });

  test('makes the records where it parts the page more finely than discovery', () => {
    const page = cards(NAMES.map((_name, at) => `<ul><li>Lot ${at}a</li><li>Lot ${at}b</li></ul>`));
    const lots = ['Lot 0a', 'Lot 0b', 'Lot 1a'].map((lot) => ({ values: { lot } }));
    const finer = withWrapper(templateOf(page), learnWrapper([{ page, examples: lots }]).wrapper);
    expect([applyTemplate(finer, page).sightings.length, columnsOf(finer)]).toEqual([12, ['lot']]);
  });
});

test('columns get back the names under which the same records had their values', () => {
  const template = templateOf(FULL_TABLE);
  const now = valuesOf(template, FULL_TABLE);
  const before = now.map(({ name, owner }) => ({ title: name, name: owner }));
  const renamed = renameColumns(template, matchColumns(before, now));
  expect(valuesOf(renamed, FULL_TABLE)[0]).toEqual({ ...before[0], case_no: '24-C0' });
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
  const template = templateOf(page);
  const rows = applyTemplate(template, page).sightings.map(({ values }) => values);
  expect(Object.keys(rows[2])).toEqual(columnsOf(template));
  expect(Object.values(rows[2])).toContain('http://site.test/deed.pdf');
});

test('a record that has swallowed the rest of its page adds one column, and loses no text', () => {
  const entry = (name, at) => `<dt><a href="/p/${at}">${name}</a></dt><dd>Trust of ${name}</dd><dd>Fee: ${at}0</dd>`;
  const links = NAMES.map((_name, at) => `<p>Note ${at}</p><h4><a href="/help/${at}">Help ${at}</a></h4>`).join('');
  const list = `<dl>${NAMES.map(entry).join('')}`;
  const template = templateOf(pageOf(`${list}</dl>${links}`));
  const before = columnsOf(template);
  const learned = learnTemplate(template, pageOf(list.replace(/<\/dd>$/, '') + links));
  const last = learned.sightings.at(-1).values;
  expect(columnsOf(learned.template).filter((column) => !before.includes(column))).toEqual(['more']);
  expect(last).toMatchObject({ title: NAMES[5], fee: '50', more: expect.stringMatching(/^Note 0 .* Help 5$/) });
});

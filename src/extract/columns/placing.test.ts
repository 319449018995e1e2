import { expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { applyTemplate, EMPTY_TEMPLATE, learnTemplate } from '../index.ts';
import { contentOf } from './content.ts';

const FIRMS = ['Avocet Marine', 'Bittern Timber', 'Curlew Dairies', 'Dunlin Freight', 'Egret Mills', 'Fulmar Works'];
const TOWNS = ['Alford', 'Brenby', 'Corwick', 'Dunmere', 'Elsby', 'Farholt'];
const ALL = [0, 1, 2, 3, 4, 5];
const fee = (at) => `£${at + 2}0.00`;
const teaser = (at) => `The board heard ${FIRMS[at]} and agreed to the works, with conditions on noise.`;
const odd = (at, text, otherwise = '') => (at % 2 ? text : otherwise);
const title = (at) => `<a href="/case/${at}">${FIRMS[at % 6]} ${at}</a>`;
const cards = (write, places = ALL) =>
  places.map((at) => `<div class="result"><h3>${title(at)}</h3>${write(at)}</div>`).join('');

/** The rows of some pages, read again once all have been learned from. */
function rowsOf(...bodies) {
  const pages = bodies.map((body) =>
    pageFromText(`<main><h1>Register</h1><div>${body}</div></main>`, 'http://a.test/'),
  );
  const template = pages.reduce((known, page) => learnTemplate(known, page).template, EMPTY_TEMPLATE);
  return [...new Set(bodies)]
    .flatMap((body) => applyTemplate(template, pages[bodies.indexOf(body)]).sightings)
    .map(({ values }) => values);
}
const column = (rows, name) => rows.map((row) => row[name]);
/** The column that holds a value. */
const columnWith = (rows, value) =>
  column(rows, rows.flatMap((row) => Object.keys(row).filter((name) => row[name] === value))[0]);

const PAIRS = {
  'bold words': (label, value) => `<p><b>${label}</b> ${value}</p>`,
  'one line': (label, value) => `<b>${label}</b>: ${value} `,
  'bold lines': (label, value) => `<div><strong>${label}</strong><br>${value}</div>`,
  'a grid': (label, value) =>
    `<div class="row"><div class="col-4">${label}:</div><div class="col-8">${value}</div></div>`,
  'a grid with no colons': (label, value) =>
    `<div class="row"><div class="col-4 fw-bold">${label}</div><div class="col-8">${value}</div></div>`,
};

test.each(Object.keys(PAIRS))('labels in %s name their values, the optional ones too', (name) => {
  const pair = PAIRS[name];
  const write = (at) => pair('Fee', fee(at)) + odd(at, pair('Agent', FIRMS[5 - at])) + pair('Town', TOWNS[at]);
  expect(rowsOf(cards(write))).toMatchObject(
    ALL.map((at) => ({ fee: fee(at), agent: odd(at, FIRMS[5 - at], null), town: TOWNS[at] })),
  );
});

test('two badges that have not varied yet are no labels', () => {
  const write = (at) =>
    `<p><span class="badge">Open</span> ${fee(at)}</p><p><span class="badge">Permit</span> ${TOWNS[at]}</p>`;
  expect(Object.values(rowsOf(cards(write), cards(write).replaceAll('Open', 'Shut'))[0])).toContain('Open');
});

test.each([
  ['nothing', (at) => `<p><b>Fee:</b> ${fee(at)}<br><b>Town:</b> ${odd(at, TOWNS[at])}</p>`],
  ['a dash', (at) => `<p><b>Fee:</b> ${fee(at)}<br><b>Town:</b> ${odd(at, TOWNS[at], '—')}</p>`],
  ['an empty element', (at) => `<dl><dt>Fee</dt><dd>${fee(at)}</dd><dt>Town</dt><dd>${odd(at, TOWNS[at])}</dd></dl>`],
])('a label with %s for a value does not take the text below', (_name, write) => {
  const rows = rowsOf(cards((at) => `${write(at)}<div>${teaser(at)}</div>`));
  expect(rows).toMatchObject(ALL.map((at) => ({ town: odd(at, TOWNS[at], null), description: teaser(at) })));
});

test('a label with no value does not take the next cell', () => {
  const row = (at) =>
    `<tr><td>${title(at)}<br><small><b>Fee</b>: ${odd(at, fee(at))}</small></td><td>${TOWNS[at]}</td><td>K${at}00</td></tr>`;
  const rows = rowsOf(`<table><tr><th>Name<th>Town<th>Number</tr>${ALL.map(row).join('')}</table>`);
  expect(column(rows, 'town')).toEqual(TOWNS);
});

test('a dated row under each row is its own, and a heading above the first is no title of it', () => {
  const row = (at) =>
    `<tr><td>${title(at)}<td>${TOWNS[at]}<td>K${at}00</tr><tr><td colspan="3"><b>受付日</b>： 2022年6月1${at}日</tr>`;
  const head = '<thead><tr><th>Name<th>Town<th>Number</thead>';
  const group = (name, places) => `<tr><th colspan="3">${name}</tr>${places.map(row).join('')}`;
  for (const body of [ALL.map(row).join(''), group('North', [0, 1, 2]) + group('South', [3, 4, 5])])
    expect(column(rowsOf(`<table>${head}<tbody>${body}</table>`), '受付日')).toEqual(
      ALL.map((at) => `2022年6月1${at}日`),
    );
});

test('the only record of a last page has the row under it, but not a line of the page', () => {
  const row = (at) => `<tr><td>${title(at)}<td>${TOWNS[at % 6]}<td>K${at}00</tr>`;
  const note = (at) => `<tr><td colspan="3"><b>Fee</b>: ${fee(at)}</tr>`;
  const table = (rows) => `<table><thead><tr><th>Name<th>Town<th>Number</thead><tbody>${rows}</table>`;
  const first = table(ALL.map((at) => row(at) + note(at)).join(''));
  expect(rowsOf(first, table(row(6) + note(6))).at(-1).fee).toBe(fee(6));
  const ended = rowsOf(first, table(`${row(6)}<tr><td colspan="3">The end</tr>`));
  expect(Object.values(ended.at(-1))).not.toContain('The end');
});

test('a label that follows a sentence on its line is no part of it', () => {
  const write = (at) => `<p><span class="k">Note:</span> ${teaser(at)} <span class="k">Fee:</span> ${fee(at)}</p>`;
  expect(rowsOf(cards(write))[0]).toMatchObject({ note: teaser(0), fee: fee(0) });
});

test('a long label has all the lines of its value', () => {
  const write = (at) =>
    `<dl><dt>Fee:</dt><dd>${fee(at)}</dd><dt>Street, and town of the works:</dt><dd>${at + 1} Mill Lane<br>${TOWNS[at]}</dd></dl>`;
  expect(rowsOf(cards(write))[0].street_and_town_of_the_works).toBe('1 Mill Lane Alford');
});

test('values with no label keep their columns, linked or not', () => {
  const linked = (at, kind, text) => odd(at, `<a href="/${kind}/${at}">${text}</a>`, text);
  const write = (at) =>
    `<div>${linked(at, 'firm', FIRMS[5 - at])}</div><div>${linked(at >> 1, 'town', TOWNS[at])}</div><div>${fee(at)}</div>`;
  const rows = rowsOf(cards(write));
  expect([columnWith(rows, FIRMS[5]), columnWith(rows, TOWNS[0])]).toEqual([FIRMS.toReversed(), TOWNS]);
});

test.each([
  ['one remark', () => 'text to follow'],
  ['remarks that differ', (at) => (at === 2 ? 'text to follow' : 'not published')],
])('long and short names keep one column where the unlinked have %s', (_name, remark) => {
  const names = ALL.map((at) => `Ms ${TOWNS[at]} v ${FIRMS[at]}${at % 3 ? ' Holdings Group' : ''}`);
  const name = (at) =>
    at % 3 === 2 ? `${names[at]} <em>(${remark(at)})</em>` : `<a href="/${at}.pdf">${names[at]}</a>`;
  const item = (at) => `<li>${name(at)}<div class="meta"><span>K${at}00</span> · <span>${fee(at)}</span></div></li>`;
  expect(columnWith(rowsOf(`<ol>${ALL.map(item).join('')}</ol>`), names[1])).toEqual(names);
});

test('a dash keeps the place of a value', () => {
  const rows = rowsOf(cards((at) => `<div>${odd(at, TOWNS[5 - at], '–')}</div><div>${TOWNS[at]}</div>`));
  expect(rows.map((row) => Object.values(row).slice(1, 3))).toEqual(
    ALL.map((at) => [odd(at, TOWNS[5 - at], null), TOWNS[at]]),
  );
});

test.each(['', 'field field-'])('a class "%s…" tells a field that comes late from one that is missing', (start) => {
  const field = (name, value) => `<div class="${start}${name}">${value}</div>`;
  const write = (name) => (at) => field('key', `K${at}00`) + field(name, TOWNS[at % 6]) + field('fee', fee(at));
  const rows = rowsOf(cards(write('town')), cards(write('ward'), [6, 7, 8, 9, 10, 11]).replace('ward', 'town'));
  expect(rows.at(-1)).toMatchObject({ town: null, ward: 'Farholt' });
});

test('a class for each value does not divide a column', () => {
  const states = ['open', 'shut', 'void', 'shut', 'open', 'void'];
  const write = (at) =>
    `<p class="fact town">${TOWNS[at]}</p><p class="fact fee">${fee(at)}</p><p class="fact ${states[at]}">${states[at]}</p>`;
  expect(columnWith(rowsOf(cards(write)), 'open')).toEqual(states);
});

test('a label that no record fills does not take the text after its list', () => {
  const write = (at) => `<ul><li><b>Fee:</b> ${fee(at)}<li><b>Town:</b></ul><p>${teaser(at)}</p>`;
  expect(column(rowsOf(cards(write)), 'description')).toEqual(ALL.map(teaser));
});

test('a value that only the last record has is kept when its page is read twice', () => {
  const write = (at) => `<p>${fee(at)}</p>${at === 11 ? '<em>Withdrawn</em>' : ''}`;
  const last = cards(write, [6, 7, 8, 9, 10, 11]);
  expect(Object.values(rowsOf(cards(write), last, last).at(-1))).toContain('Withdrawn');
});

test('dates are known in other scripts', () => {
  expect(['١٧/٠٣/٢٠٢٥', '2024年3月5日'].map(contentOf)).toEqual(['date', 'date']);
});

import { expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { applyTemplate, columnsOf, EMPTY_TEMPLATE, findRecords, learnTemplate, matchColumns } from '../index.ts';

const NAMES = ['Alder Mill', 'Birch Lock', 'Cedar Hall', 'Damson Bridge', 'Elder Chapel', 'Fir Kiln'];
const PEOPLE = ['Ana Ruiz', 'Bo Lind', 'Cy van Dam', 'Di Okoro', 'Ed Marsh', 'Fay Wong'];

const pageOf = (body) => pageFromText(`<p>6 results</p>${body}`, 'http://site.test/search');
const rowsOf = (body) => findRecords(pageOf(body)).sightings.map(({ values }) => values);
const each = (make) => NAMES.map((name, at) => make(at, name));
const link = (at) => `<a href="/p/${at}">${NAMES[at]}</a>`;
const table = (cell, row = (_at) => '') =>
  `<table><tr><th>Name<th>Ward<th>Value${each((at) => `<tr ${row(at)}><td>${link(at)}<td>Ward ${at}<td>${cell(at)}`).join('')}</table>`;
const cards = (details) =>
  `<div>${each((at) => `<div class="hit"><h3>${link(at)}</h3><p>Ward: ${at}</p>${details(at)}</div>`).join('')}</div>`;
/** The second record's values, but for those that all these pages have. */
function second(body) {
  const { name: _name, title: _title, ward: _ward, url: _url, ...rest } = rowsOf(body)[1];
  return rest;
}
const only = (markup, plain) => (at) => (at === 1 ? markup : plain(at));

test.each([
  ['a clipped end', '<span title="Repairs to the sluice">Repairs to t…</span>', { value: 'Repairs to the sluice' }],
  [
    'a clipped middle',
    '<b data-original-title="Plan of the weir.pdf">Plan o...pdf</b>',
    { value: 'Plan of the weir.pdf' },
  ],
  ['a hidden whole', '<span>Umbau des [...]</span><div hidden>Umbau des Wehrs</div>', { value: 'Umbau des Wehrs' }],
  ['a hidden rest', 'Repairs to… <span style="display:none">the sluice</span>', { value: 'Repairs to the sluice' }],
  ['an age', '<span title="2024-03-04 10:15">3 days ago</span>', { value: '2024-03-04 10:15' }],
  ['a day in a word', '<abbr title="04.03.2024">gestern</abbr>', { value: '04.03.2024' }],
  ['a time element', '<time datetime="2024-03-04">昨日</time>', { value: '2024-03-04' }],
  ['a whole date', '<time datetime="2024-03-04">4 March 2024</time>', { value: '4 March 2024' }],
  ['a raised number', '431<sup>1</sup>', { value: '431', value_note: 'Revised' }],
  ['a raised letter', '431<sup class="n">b</sup>', { value: '431', value_note: 'Estimated' }],
  ['a superscript character', '431¹', { value: '431', value_note: 'Revised' }],
  ['a linked mark', '431<sup><a href="#n7">[7]</a></sup>', { value: '431', value_note: 'Late return' }],
  ['a mark with no note', '431<sup>4</sup>', { value: '431', value_note: '4' }],
  ['a mark that is only a link', '431<a href="#n7">7</a>', { value: '431', value_note: 'Late return' }],
  ['a mark with a numbered note', '431<sup>7</sup>', { value: '431', value_note: 'Late return' }],
  ['raised cents', '$12<sup>25</sup>', { value: '$12²⁵' }],
  ['a broken word', '<span title="Repairs to the sluice">Repairs to t</span>', { value: 'Repairs to the sluice' }],
  ['a sign', '431 †', { value: '431', value_note: 'withdrawn' }],
  ['a sign alone', '●', { value: 'open' }],
  ['a code', 'C', { value: 'C', value_meaning: 'closed' }],
  ['a power', '12 m<sup>2</sup>', { value: '12 m²' }],
  ['an ordinal', '1<sup>er</sup>', { value: '1er' }],
  ['a struck figure', '<s>90</s> 75', { value: '75', old_value: '90' }],
  [
    'a figure struck by style',
    '75 <span style="text-decoration: line-through">90</span>',
    { value: '75', old_value: '90' },
  ],
  ['a struck value with no other', '<del>90</del>', { value: '90', status: 'struck through' }],
  ['a sort key', '<span style="display:none">000075</span>75', { value: '75' }],
])('a cell with %s', (_kind, markup, values) => {
  const notes = `<p><sup>1</sup> Revised</p><p><sup>b</sup> Estimated</p><p>Key: † withdrawn, ● open; C = closed</p>
    <p id="n7">7. Late return</p>`;
  expect(second(table(only(markup, (at) => `${at}0`)) + notes)).toEqual(values);
});

test('where some dates are ages, all come from their tooltips', () => {
  const date = (at) => `<time datetime="2024-03-0${at + 1}">${at < 2 ? `${at + 2}h` : `${at + 1} March 2024`}</time>`;
  expect(rowsOf(table(date)).map(({ value }) => value)).toEqual(each((at) => `2024-03-0${at + 1}`));
});

test.each([
  [
    '<del><span class="sum">90 €</span></del> <ins><span class="sum">75 €</span></ins>',
    (at) => `<span class="sum">${at}9 €</span>`,
  ],
  ['<span class="x">90 €</span> <strong class="y">75 €</strong>', (at) => `${at}9 €`],
  [
    '<span class="price-new">75 €</span><span class="price-old">90 €</span>',
    (at) => `<span class="price">${at}9 €</span>`,
  ],
])('the price to pay is in one column: %s', (reduced, plain) => {
  const rows = rowsOf(
    `<style>.x{text-decoration:line-through}</style>${cards((at) => `<p>${only(reduced, plain)(at)}</p>`)}`,
  );
  expect(rows.map(({ price }) => price)).toEqual(each(only('75 €', (at) => `${at}9 €`)));
  expect(rows[1].old_price).toBe('90 €');
});

test('a sum in a currency that is spelled out is a price', () => {
  const price = only('<del>90 zł</del> <b class="amount">75 zł</b>', (at) => `<b class="amount">${at}9 zł</b>`);
  expect(second(cards((at) => `<p class="price">${price(at)}</p>`))).toEqual({ price: '75 zł', old_price: '90 zł' });
});

test.each([
  ['class="c1"', '<p>Key: <span class="c1">Closed</span> <span class="c2">Moved</span></p>'],
  ['bgcolor="#FFCCCC"', '<table><tr><td bgcolor="#ffcccc">&nbsp;<td>Closed<td bgcolor="#ccc">&nbsp;<td>Moved</table>'],
  ['class="r"', '<style>tr.r td{background:pink}</style><p><span style="background-color: pink"></span> Closed</p>'],
  [
    'class="rot"',
    '<h4>Zeichenerklärung</h4><ul><li><i class="box rot"></i> Closed<li><i class="box gelb"></i> Moved</ul>',
  ],
  ['style="color:red"', '<div id="legend"><font color="red">Red</font> = Closed</div>'],
])('a row with %s has the status that the key gives', (look, key) => {
  const rows = rowsOf(
    key +
      table(
        String,
        only(look, () => ''),
      ),
  );
  expect(rows.map(({ status }) => status)).toEqual(each(only('Closed', () => null)));
});

test('a picture that the key explains is the value of its cell', () => {
  const key = '<p><img src="/1.gif"> = valid <img src="/0.gif"> = lapsed</p>';
  expect(second(table((at) => `<img src="/${at % 2}.gif">`) + key)).toEqual({ value: 'valid' });
});

test('icons with a word each explain a cell that has no text, and no other', () => {
  const key = '<p><i class="dot d0"></i> Valid <i class="dot d1"></i> Lapsed</p>';
  expect(second(table((at) => `<i class="dot d${at % 2}"></i>`) + key)).toEqual({ value: 'Lapsed' });
  expect(second(table((at) => `<i class="dot d${at % 2}"></i> ${at}`) + key)).toEqual({ value: '1' });
});

test('a class that a row shares with the rest of the page is no status', () => {
  const menu = '<div><span class="on">Places</span> <span class="off">People</span></div>';
  expect(
    second(
      menu +
        table(
          String,
          only('class="on"', () => ''),
        ),
    ),
  ).toEqual({ value: '1' });
});

test.each([
  [
    (at) => `Survey ${'abcdef'[at]} by ${PEOPLE[at]} @ 2024-03-0${at + 1}`,
    { text: 'Survey b', author: 'Bo Lind', date: '2024-03-02' },
  ],
  [
    (at) => `- von ${PEOPLE[at]}, 0${at + 1}.03.2024 [${at}%]`,
    { author: 'Bo Lind', date: '02.03.2024', percent: '1%' },
  ],
  [(at) => `Posted ${at + 1} May 2024`, { posted: '2 May 2024' }],
  [(at) => `${at + 1} May 2024 Topic=[${PEOPLE[at]}]`, { date: '2 May 2024', topic: 'Bo Lind' }],
  [(at) => `${PEOPLE[at]} – ${at}5 kB`, { text: 'Bo Lind', size: '15 kB' }],
])('a pattern that holds down the column is split (%#)', (line, values) => {
  expect(second(cards((at) => `<div class="x">${line(at)}</div>`))).toEqual(values);
});

test.each([
  (at) => `Minutes of the ${NAMES[at]} meeting of ${at + 1} May 2024`,
  (at) => `${at + 1} May 2024 - ${at + 3} May 2024`,
  (at) => `Monday, ${at + 1} May 2024`,
  (at) => `令和6年5月${at + 1}日`,
  (at) => `民國 112年5月${at + 1}日`,
  (at) => (at % 2 ? `Sale by ${PEOPLE[at]}` : `Auction in ${NAMES[at]}`),
])('a text that is one value stays whole (%#)', (line) => {
  expect(Object.values(second(cards((at) => `<div class="x">${line(at)}</div>`)))).toEqual([line(1)]);
});

test.each(['tag', 'q7'])('items of the class "%s" are one column, though the first page has one each', (name) => {
  const items = (...texts) => texts.map((text) => `<span class="${name}">${text}</span>`).join(' ');
  const first = learnTemplate(EMPTY_TEMPLATE, pageOf(cards((at) => items(['Parks', 'Roads'][at % 2]))));
  const later = applyTemplate(first.template, pageOf(cards(only(items('Roads', 'Parks'), () => items('Parks')))));
  expect(columnsOf(later.template)).toEqual(columnsOf(first.template));
  expect(Object.values(later.sightings[1].values)).toContainEqual(['Roads', 'Parks']);
});

test.each([
  ['a tooltip', table((at) => `<abbr title="${PEOPLE[at]}">P${at}</abbr>`), { value: 'P1', value_tooltip: 'Bo Lind' }],
  ['an icon', cards((at) => `<i class="dot" title="${at % 2 ? 'Lapsed' : 'Valid'}"></i>`), { status: 'Lapsed' }],
  ['a rare icon', cards(only('<i class="dot" title="Lapsed"></i>', () => '')), { status: 'Lapsed' }],
  [
    'a hidden box',
    table(
      (at) => `${at}<div style="display:none"><dl><dt>Owner<dd>${PEOPLE[at]}</dl><p>Sold to ${PEOPLE[5 - at]}</div>`,
    ),
    { value: '1', owner: 'Bo Lind', details: 'Sold to Ed Marsh' },
  ],
  [
    'no tooltip that only repeats',
    table((at) => `<span title="Show more on ${NAMES[at]}">${at}</span>`),
    { value: '1' },
  ],
  ['no hidden text that is always the same', cards(() => '<div hidden>Loading, please wait</div>'), {}],
])('the row has %s', (_kind, body, values) => {
  expect(second(body)).toEqual(values);
});

test('a link that ends the last record only is no column', () => {
  const lines = each(
    (at) => `<b>${link(at)}</b><br>Ward: ${at}<br>${at === 5 ? '<a href="/search">New search</a>' : '<br>'}`,
  );
  expect(Object.keys(rowsOf(`<div>${lines.join('')}</div>`)[5])).toEqual(['title', 'ward', 'url']);
});

test('a cell with several files gives the address of each', () => {
  const files = (at) => ['brief', 'order'].map((kind) => `<a href="/${kind}${at}.pdf">${kind}</a>`).join(', ');
  expect(second(table(files))).toMatchObject({
    value_url: 'http://site.test/brief1.pdf',
    other_urls: 'http://site.test/order1.pdf',
  });
});

test('text between the records that is in no row is named', () => {
  const body = each(
    (at) =>
      `<div class="hit"><h3>${link(at)}</h3><p>Ward: ${at}</p></div>${at < 5 ? `<hr>Sold to ${PEOPLE[at]}<hr>` : ''}`,
  );
  const { sightings, notice = '' } = findRecords(pageOf(body.join('')));
  expect(JSON.stringify(sightings.map(({ values }) => values)) + notice).toContain('Sold to Ana Ruiz');
});

test('columns that are split or made whole keep their earlier names', () => {
  const before = each((at) => ({
    oddline: `${NAMES[at]} estate by ${PEOPLE[at]}`,
    seen: `${at} days ago`,
    head: `Lot ${at} of…`,
  }));
  const now = each((at) => ({
    text: `${NAMES[at]} estate`,
    author: PEOPLE[at],
    seen: `2024-03-0${at + 1}`,
    title: `Lot ${at} of land`,
  }));
  expect(Object.fromEntries(matchColumns(before, now))).toEqual({ text: 'oddline', seen: 'seen', title: 'head' });
});

test.each([
  ['oddline', (at) => PEOPLE[at], 'text'],
  ['expander', (at) => `AB-${at}7`, 'reference'],
  ['heading', (at) => ['Parks', 'Roads'][at % 2], 'category'],
  ['author', (at) => `2024-03-0${at + 1}`, 'date'],
  ['hit__author-name', (at) => PEOPLE[at], 'author_name'],
])('a value of the class "%s" is named for what it is', (name, value, column) => {
  expect(second(cards((at) => `<div class="${name}">${value(at)}</div>`))).toEqual({ [column]: value(1) });
});

const GRADES = ['Good', 'Poor', 'Fair'];
const SYMBOLS = `<svg hidden>${GRADES.map((grade, at) => `<symbol id="g${at}"><title>${grade}</title></symbol>`).join('')}</svg>`;

test.each([
  ['its title', (at) => `<svg role="img"><title>${GRADES[at]}</title><circle r="7"/></svg>`],
  ['its label', (at) => `<svg aria-label="${GRADES[at]}"><title>Dot</title></svg>`],
  ['what labels it', (at) => `<span role="img" aria-labelledby="g${at}"></span>`],
  ['its symbol', (at) => `<svg><use xlink:href="#g${at}"/></svg>`],
  ['the text that it draws', (at) => `<svg><text>${GRADES[at]}</text></svg>`],
])('a picture is read by %s', (_kind, draw) => {
  expect(second(SYMBOLS + table((at) => draw(at % 3)))).toEqual({ value: 'Poor' });
  const icons = (at) =>
    `<p class="kind"><i title="${at % 2 ? 'Inn' : 'Shop'}"></i></p><p class="grade">${draw(at % 3)}</p>`;
  expect(Object.values(second(SYMBOLS + cards(icons)))).toEqual(['Inn', 'Poor']);
});

test.each([
  ['is an ornament', (at) => `<svg aria-hidden="true"><use href="#g${at % 3}"/></svg>`],
  ['is pressed', (at) => `<button><svg><use href="#g${at % 3}"/></svg></button>`],
  ['all records have', () => '<svg><title>Arrow</title></svg>'],
])('a drawing that %s is no value', (_kind, draw) => {
  expect(second(SYMBOLS + cards(draw))).toEqual({});
});

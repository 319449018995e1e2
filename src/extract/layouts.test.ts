import { describe, expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { EMPTY_TEMPLATE, findRecords, learnTemplate } from './index.ts';

const BOATS = ['Avocet', 'Bittern', 'Curlew', 'Dunlin', 'Egret', 'Fulmar'];
const DAYS = ['9. März 2021', '2. März 2021', '23. Februar 2021'];
const MENU = `<nav><ul>${['Hafen', 'Gebühren', 'Formulare', 'Kontakt', 'Anfahrt', 'Presse'].map((text) => `<li><a href="/${text}">${text}</a>`).join('')}</ul></nav>`;

const pageOf = (body) => pageFromText(`${MENU}<main><h1>Register</h1>${body}</main>`, 'http://site.test/');
const valuesOf = (found) => found?.sightings.map(({ values }) => values) ?? [];
const rowsOf = (body) => valuesOf(findRecords(pageOf(body)));
const each = (write, places = [0, 1, 2, 3, 4, 5]) => places.map((at) => write(at)).join('');
const number = (at) => `HB-${410 + at}`;
const link = (at, text = `${number(at)} ${BOATS[at]}`) => `<a href="/files/${410 + at}.pdf">${text}</a>`;
const tr = (cells, tag = 'td') => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const TITLES = ['Number', 'Boat', 'Length'];
const cellsOf = (at) => [number(at), BOATS[at], `${at + 7} m`];
const table = (rows, titles = TITLES) => `<table>${tr(titles, 'th')}${rows}</table>`;
const plain = (at) => tr(cellsOf(at));
const ALL = BOATS.map((boat, at) => ({ number: number(at), boat, length: `${at + 7} m` }));

/** The rows of the last page, read by the template that the earlier ones gave. */
function harvested(...bodies) {
  let read = { template: EMPTY_TEMPLATE };
  for (const body of bodies) read = learnTemplate(read.template, pageOf(body));
  return valuesOf(read);
}

describe('records in groups', () => {
  const GROUPS = [[0, 1, 2], [3], [4, 5]];
  const grouped = (write) => GROUPS.map((places, at) => write(DAYS[at], places, at)).join('');
  const items = (places) => `<ul>${each((at) => `<li>${link(at)}</li>`, places)}</ul>`;
  const linked = (at) => tr([link(at, number(at)), BOATS[at], `${at + 7} m`]);

  test.each([
    ['lists under bold lines', grouped((day, places) => `<p><b>${day}:</b></p>${items(places)}`)],
    [
      'paragraphs among headings',
      grouped((day, places) => `<h3>${day}</h3>${each((at) => `<p>${link(at)}</p>`, places)}`),
    ],
    [
      'lines under a first line',
      grouped((day, places) => `<p><b>${day}</b><br>${each((at) => `${link(at)}<br>`, places)}</p>`),
    ],
    [
      'tables with captions',
      grouped((day, places) => table(each(linked, places)).replace('<tr>', `<caption>${day}</caption><tr>`)),
    ],
    [
      'a cell beside them',
      table(
        grouped((day, places) => tr([day, items(places)])),
        ['Day', 'Orders'],
      ),
    ],
    [
      'blank cells under a date',
      table(
        grouped((day, places) => each((at) => tr([at === places[0] ? day : '', link(at), 'Granted']), places)),
        ['Date', 'Order', 'Result'],
      ),
    ],
    ['heading rows', table(grouped((day, places) => `<tr><td colspan=3>${day}${each(linked, places)}`))],
    [
      'closed panels',
      grouped((day, places) => `<button>${day} (${places.length})</button><div hidden>${items(places)}</div>`),
    ],
    [
      'tabs',
      grouped((day, _places, at) => `<a href="#t${at}">${day}</a> `) +
        grouped((_day, places, at) => `<div id="t${at}"${at ? ' hidden' : ''}>${items(places)}</div>`),
    ],
    ['boxes that are never closed', grouped((day, places) => `<div><h3>${day}</h3>${items(places)}`)],
  ])('%s give each row its date', (_shape, body) => {
    const expected = GROUPS.flatMap((places, group) =>
      places.map((at) => [`http://site.test/files/${410 + at}.pdf`, DAYS[group]]),
    );
    expect(rowsOf(body).map(({ url, date }) => [url, date])).toEqual(expected);
  });

  test('one document under its date is a list, however long the menus', () => {
    expect(rowsOf(`${MENU.repeat(4)}<h3>${DAYS[0]}</h3>${items([0])}`)).toEqual([
      { title: 'HB-410 Avocet', date: DAYS[0], url: 'http://site.test/files/410.pdf' },
    ]);
  });

  test('a new heading ends those under the last one', () => {
    const body = `<h2>2021</h2><h3>Sail</h3>${table(each(plain, [0, 1]))}<h3>Motor</h3>${table(each(plain, [2, 3]))}<h2>2020</h2>${table(each(plain, [4, 5]))}`;
    expect(rowsOf(body).map(({ year, group }) => `${year} ${group}`)).toEqual([
      '2021 Sail',
      '2021 Sail',
      '2021 Motor',
      '2021 Motor',
      '2020 null',
      '2020 null',
    ]);
  });

  test('a later page with one group still gives its heading', () => {
    const first = `<h2>Moored</h2>${table(each(plain, [0, 1, 2]))}<h2>Laid up</h2>${table(each(plain, [3, 4]))}`;
    expect(harvested(first, `<h2>Sunk</h2>${table(plain(5))}`)).toEqual([{ ...ALL[5], group: 'Sunk' }]);
  });

  test.each([
    ['<h2>Decided on 9 March 2021</h2>', { date: 'Decided on 9 March 2021' }],
    ['<h2>Boats as at 9 March 2021</h2>', {}],
    ['<h2>Boats</h2>', {}],
    ['<button>Ara</button>', {}],
  ])('of the one heading %s, rows get %o', (heading, added) => {
    expect(rowsOf(heading + table(each(plain)))[0]).toEqual({ ...ALL[0], ...added });
  });

  test.each([
    [
      'related pages',
      `${items([0, 1, 2, 3, 4, 5])}<h2>See also</h2><ul><li><a href="/tides">Tide tables</a><li><a href="/dues">Harbour dues</a></ul>`,
    ],
    [
      'a fixed table above the form',
      `<h2>Newest</h2>${table(each(plain, [5, 4]))}<h2>All</h2><form><input name=boat></form>${table(each(plain))}`,
    ],
  ])('%s: no group of the list', (_shape, body) => {
    expect(rowsOf(body).map((row) => row.group)).toEqual(Array(6).fill(undefined));
  });
});

describe('tables as people lay them out', () => {
  const onItsSide = (places) =>
    `<table>${TITLES.map((title, field) => `<tr><th>${title}${each((at) => `<td>${cellsOf(at)[field]}`, places)}`).join('')}</table>`;
  const typed = (cells) => `${cells[0].padEnd(7)}${cells[1].padEnd(9)}${cells[2].padStart(6)}\n`;
  const card = (at) => `<div class="small"><b>${BOATS[at]}</b><p>Number: ${number(at)}</p></div>`;
  const wide = (cells, name = 'wide') =>
    `<div class="${name}">${cells.map((cell) => `<div>${cell}</div>`).join('')}</div>`;

  test.each([
    ['records as columns', onItsSide()],
    [
      'sums between the rows',
      table(each((at) => plain(at) + (at % 3 === 2 ? tr(['<b>Subtotal</b>', '', '27 m']) : ''))),
    ],
    [
      'rows that a stray table has swallowed',
      table(each((at) => plain(at).replace('</td></tr>', at === 2 ? '<font><table></font>' : '$&'))),
    ],
    [
      'two records on a line',
      table(
        each((at) => tr([...cellsOf(at), '', ...cellsOf(at + 3)]), [0, 1, 2]),
        [...TITLES, '', ...TITLES],
      ),
    ],
    [
      'fixed-width text',
      `<pre>Harbour report\n\n${typed(TITLES)}------ -------- ------\n${each((at) => typed(cellsOf(at)))}</pre>`,
    ],
    [
      'a copy of each row for phones',
      `<div>${wide(TITLES, 'head')}${each((at) => wide(cellsOf(at)) + card(at))}</div>`,
    ],
    ['a table that a script will show', `<p>Loading</p><div style="display: none">${table(each(plain))}</div>`],
    [
      'rows that a script has paged away',
      table(each((at) => plain(at).replace('<tr>', at > 2 ? '<tr hidden>' : '<tr>'))),
    ],
    [
      'a table in a form, with a box on each row',
      `<form>${table(
        each((at) => tr(['<input type=checkbox>', ...cellsOf(at)])),
        ['', ...TITLES],
      )}</form>`,
    ],
    [
      'misnested font tags',
      `<font>${table(each((at) => plain(at).replace('<td>', at % 2 ? '<font size=1><td></font>' : '<td><font size=2>')))}`,
    ],
  ])('reads %s', (_shape, body) => {
    expect(rowsOf(body)).toEqual(ALL);
  });

  test('a table on its side may end with a page of one record', () => {
    expect(harvested(onItsSide([0, 1, 2, 3, 4]), onItsSide([5]))).toEqual([ALL[5]]);
  });

  const withBerth = (berths) =>
    rowsOf(
      table(
        each((at) => tr([berths[at], ...cellsOf(at)])),
        ['Berth', ...TITLES],
      ),
    ).map(({ berth }) => berth);

  test.each([
    [
      ['West', '〃', 'East', '"', 'idem', 'West'],
      ['West', 'West', 'East', 'East', 'East', 'West'],
    ],
    [
      ['Dock', '', 'Pier', '', '', 'Quay'],
      ['Dock', 'Dock', 'Pier', 'Pier', 'Pier', 'Quay'],
    ],
    [
      ['Pier', '', 'Dock', 'Pier', '', 'Pier'],
      ['Pier', null, 'Dock', 'Pier', null, 'Pier'],
    ],
  ])('the column %j reads %j', (written, read) => {
    expect(withBerth(written)).toEqual(read);
  });

  test.each([
    ['a further value', tr(['', '', '3 m']), { length: ['8 m', '3 m'] }],
    ['text that ran over', tr(['', 'of Rye', '']), { boat: 'Bittern of Rye' }],
    ['a note', '<tr><td colspan=3>Sold abroad</td></tr>', { text: 'Sold abroad' }],
  ])('a line with %s continues its record', (_kind, line, values) => {
    const rows = rowsOf(table(each((at) => plain(at) + (at === 1 ? line : ''))));
    expect([rows.length, rows[1]]).toEqual([6, { ...ALL[1], ...values }]);
  });

  const remark = (at) => `Refitted at the yard with ${at + 2} new berths and a taller mast`;
  describe.each([
    ['after a blank cell', (at) => `${plain(at)}<tr><td>&nbsp;<td colspan=2><em>${remark(at)}</em>`],
    ['in bold', (at) => `${plain(at)}<tr><td><td colspan=2><b>${remark(at)}</b>`],
    ['before a blank cell', (at) => `${plain(at)}<tr><td colspan=2>${remark(at)}<td>`],
    ['after its label', (at) => `${plain(at)}<tr><td>Umbau:<td colspan=2>${remark(at)}`],
    ['beside a tall key', (at) => `${plain(at).replace('<td', '<td rowspan=2')}<tr><td colspan=2>${remark(at)}`],
  ])('a second line %s', (_shape, twoLines) => {
    test.each([[[0, 1, 3, 4, 5]], [[5]]])('belongs to the records %j', (places) => {
      const rows = rowsOf(table(each((at) => (places.includes(at) ? twoLines : plain)(at))));
      expect(rows.map(Object.values)).toEqual(
        ALL.map((_row, at) => [...cellsOf(at), places.includes(at) ? remark(at) : null]),
      );
    });
  });

  test('an indented line that also stands above the first record is a heading', () => {
    const heading = (at) => (at % 4 ? '' : `<tr><td><td colspan=2><b>${at ? 'Motor' : 'Sail'}</b>`);
    expect(rowsOf(table(each((at) => heading(at) + plain(at))))).toEqual(
      ALL.map((row, at) => ({ ...row, group: at < 4 ? 'Sail' : 'Motor' })),
    );
  });

  describe.each([
    ['an indented cell', (text) => `<tr><td><td colspan=2><b>${text}</b>`],
    ['a cell between blanks', (text) => tr(['', `<b>${text}</b>`, ''])],
    ['a whole row', (text) => `<tr><td colspan=3>&nbsp;<b>${text}</b>`],
  ])('equal groups under %s', (_shape, heading) => {
    test.each([2, 3])('give a row for each of their %i records', (size) => {
      const places = [...Array(2 * size).keys()];
      const rows = each((at) => (at % size ? '' : heading(at ? 'Motor boats' : 'Sailing boats')) + plain(at), places);
      expect(rowsOf(table(rows))).toEqual(
        places.map((at) => ({ ...ALL[at], group: at < size ? 'Sailing boats' : 'Motor boats' })),
      );
    });
  });

  test.each([[[4, 5]], [[2]]])('the rows %j are records though each is one wide cell', (places) => {
    const featured = (at) => `<tr><td colspan=3><h4>${number(at)}</h4><i>${BOATS[at]}</i> · <u>${at + 7} m</u>`;
    expect(harvested(table(each(plain)), table(each((at) => (places.includes(at) ? featured : plain)(at))))).toEqual(
      ALL,
    );
  });

  test.each([
    [
      'Grebe (HB-416) is laid up at the yard',
      expect.stringContaining('"Grebe (HB-416) is laid up at the yard", is in no row'),
    ],
    ['Showing 1 to 6 of 48 entries', undefined],
    ['Further pages: <a href="?p=2">2</a> <a href="?p=3">3</a>', undefined],
  ])('a last row that reads %s is named unless it is explained', (text, notice) => {
    const found = findRecords(pageOf(table(`${each(plain)}<tr><td colspan=3>${text}`)));
    expect([valuesOf(found), found.notice]).toEqual([ALL, notice]);
  });

  test.each([
    ['a word', () => 'New'],
    ['a rank', (at) => `${at + 21}.`],
    ['a code', (at) => `#${(at * 37) % 11}/q`],
  ])('rows that gain %s in a first cell with no header keep their columns', (_kind, mark) => {
    expect(harvested(table(each(plain)), table(each((at) => tr([mark(at), ...cellsOf(at)]))))).toMatchObject(ALL);
  });

  test('a header in plain cells is known by its words, and is no record where it comes again', () => {
    const rows = each((at) => (at % 4 ? '' : tr(TITLES)) + plain(at));
    expect(rowsOf(`<table>${rows}</table>`)).toEqual(ALL);
  });

  test('marks under the header are left to the page before, and those under a value are not', () => {
    const rows = each((at) => tr([number(at), at % 3 === 2 ? BOATS[at] : '〃', `${at + 7} m`]));
    const { sightings } = findRecords(pageOf(`<table>${tr(TITLES.map((title) => `<b>${title}</b>`))}${rows}</table>`));
    expect(sightings.map(({ values, unheaded }) => unheaded ?? values.boat)).toEqual([
      ['boat'],
      ['boat'],
      'Curlew',
      'Curlew',
      'Curlew',
      'Fulmar',
    ]);
  });

  test('a first record that lacks one figure is no header', () => {
    const rows = each((at) => tr([BOATS[at], 'Rye', at ? `${at + 7} m` : 'unknown']));
    expect(rowsOf(`<p>6 results</p><table>${rows}</table>`)).toHaveLength(6);
  });

  describe('among cards', () => {
    const card = (title, text, href, caption) =>
      `<div class="card"><h4>${title}</h4><p>${text}</p><a href="${href}">${caption}</a></div>`;
    const boat = (at) => card(BOATS[at], `<b>Nummer</b> ${number(at)}`, `/boot/${at}`, 'Zum Eintrag');
    const appeal = card('Werden Sie Mitglied', 'Der Hafen lebt von Spenden.', '/verein/spenden', 'Mehr erfahren');
    const grid = (other, places?) => `<div>${each((at) => boat(at) + (at === 1 ? other : ''), places)}</div>`;

    test('an appeal is no record, also on a last page that is too short to show it', () => {
      expect(harvested(grid(appeal)).map(({ title }) => title)).toEqual(BOATS);
      expect(harvested(grid(appeal), grid(appeal, [1, 2])).map(({ title }) => title)).toEqual(BOATS.slice(1, 3));
    });

    test('a record without its number is one', () => {
      expect(harvested(grid(card('Gannet', 'Gestrichen', '/boot/x', 'Zum Eintrag')))).toHaveLength(7);
    });
  });

  test('a key beside a wide cell is a record', () => {
    const rows = rowsOf(table(each((at) => (at === 2 ? `<tr><td>${number(at)}<td colspan=2>Struck off` : plain(at)))));
    expect(rows.map((row) => row.number)).toEqual(ALL.map((row) => row.number));
  });

  const keyed = (write) => table(each((at) => tr([write(at), ...cellsOf(at).slice(1)])));

  test.each([
    ['#<span class="hinweis">Neu</span>', 'Neu'],
    ['#<font color=red>更新</font>', '更新'],
    ['<span class="badge">Nuevo</span>#', 'Nuevo'],
    ['<span class="badge">Nuevo</span> #', 'Nuevo'],
    ['# <font color=red>Geändert</font>', 'Geändert'],
    ['<a href="/boat">#</a><small class="x">(2 MB)</small>', '2 MB'],
  ])('the badge in %s is a note', (markup, note) => {
    const rows = rowsOf(keyed((at) => (at < 2 ? markup.replace('#', number(at)) : number(at))));
    expect(rows.map((row) => [row.number, row.number_note])).toEqual(
      ALL.map((row, at) => [row.number, at < 2 ? note : null]),
    );
  });

  test('a badge is still known on a page where every row has it', () => {
    const page = (count) => keyed((at) => number(at) + (at < count ? '<i>Neu</i>' : ''));
    expect(harvested(page(2), page(6))).toEqual(ALL.map((row) => ({ ...row, number_note: 'Neu' })));
  });

  test.each([
    ['a unit', (at) => `${at}<span class="unit">GRT</span>`, '1GRT'],
    ['the end of a name', (at) => (at === 1 ? 'Bittern <i>of Rye</i>' : BOATS[at]), 'Bittern of Rye'],
    ['a stressed syllable', (at) => (at === 1 ? '<b>Bitt</b>ern' : BOATS[at]), 'Bittern'],
    ['a letter of a number', (at) => (at === 1 ? '41<span class="part">B</span>' : `4${at}`), '41B'],
  ])('%s is no badge', (_kind, write, value) => {
    expect(rowsOf(keyed(write))[1]).toEqual({ ...ALL[1], number: value });
  });

  test.each([
    '<span class="name">@</span><span class="ort">#</span>',
    '<strong>@</strong><small class="d-block">#</small>',
    '@<span class="zeile">#</span>',
  ])('the texts of %s, which a style sheet sets one above the other, are two values', (markup) => {
    const cell = (at) => markup.replace('@', BOATS[at]).replace('#', `Pier ${at + 1}`);
    const rows = rowsOf(table(each((at) => tr([number(at), cell(at), `${at + 7} m`]))));
    expect(rows.map(Object.values)).toEqual(
      ALL.map(({ number, boat, length }, at) => [number, boat, `Pier ${at + 1}`, length]),
    );
  });

  test('the labelled lines of a cell are a column each', () => {
    const facts = (at) =>
      `<b>Name:</b> ${BOATS[at]}<br>${at % 3 ? '' : '<b>Liegeplatz:</b> West<br>'}<b>Länge:</b> ${at + 7} m`;
    expect(
      rowsOf(
        table(
          each((at) => tr([number(at), facts(at)])),
          ['Number', 'Angaben'],
        ),
      ),
    ).toEqual(
      ALL.map((row, at) => ({
        number: row.number,
        name: row.boat,
        liegeplatz: at % 3 ? null : 'West',
        länge: row.length,
      })),
    );
  });

  test('the caption that unfolds a text is no part of it', () => {
    const folded = (at) =>
      `${remark(at).slice(0, 12)}… <span hidden>${remark(at).slice(12)}</span> <a href="#">Lue lisää</a>`;
    const rows = rowsOf(
      table(
        each((at) => tr([number(at), folded(at)])),
        ['Number', 'Works'],
      ),
    );
    expect(rows.map(({ works }) => works)).toEqual(ALL.map((_row, at) => remark(at)));
  });

  test.each([2, 4])('tiles that stand %i on a line are a record each', (across) => {
    const tile = (at) => (at < 6 ? `<b>${BOATS[at]}</b><br>Number: ${number(at)}<br>Length: ${at + 7} m` : '&nbsp;');
    const line = (at) => (at % across ? '' : tr([...Array(across).keys()].map((step) => tile(at + step))));
    expect(rowsOf(`<table>${each(line)}</table>`).map(Object.values)).toEqual(
      ALL.map(({ boat, number, length }) => [boat, number, length]),
    );
  });

  test('the reading above a name has a column of its own', () => {
    const names = [
      ['海', 'うみ'],
      ['空', 'そら'],
      ['星', 'ほし'],
    ];
    const ruby = ([text, reading]) => `<ruby>${text}<rt>${reading}</rt></ruby>`;
    const rows = rowsOf(
      table(each((at) => tr([number(at), ruby(names[at % 3]) + ruby(['丸', 'まる']), `${at + 7} m`]))),
    );
    expect(rows[1]).toEqual({ ...ALL[1], boat: '空丸', boat_reading: 'そら まる' });
  });

  test('a table in a cell gives a column for each of its own', () => {
    const crew = (at) => table(tr([`Ada ${at}`, 'mate']) + tr([`Bo ${at}`, 'cook']), ['Name', 'Rank']);
    const rows = rowsOf(
      table(
        each((at) => tr([...cellsOf(at), crew(at)])),
        [...TITLES, 'Crew'],
      ),
    );
    expect(rows[5]).toEqual({ ...ALL[5], crew_name: ['Ada 5', 'Bo 5'], crew_rank: ['mate', 'cook'] });
  });

  test('a header of two lines in plain cells names its columns by both', () => {
    const header = '<tr><td rowspan=2><b>Number</b><td colspan=2><b>Hull</b><tr><td><b>Name</b><td><b>Length</b>';
    expect(rowsOf(`<table>${header}${each(plain)}</table>`)[0]).toEqual({
      number: 'HB-410',
      hull_name: 'Avocet',
      hull_length: '7 m',
    });
  });

  test('the closed body of an accordion belongs to its record, and a question in the same markup is none', () => {
    const panel = (at) =>
      `<div class="panel"><h3><button>${BOATS[at]}</button></h3><div hidden><p>Number: ${number(at)}</p><p>Length: ${at + 7} m</p></div></div>`;
    const question = '<div class="panel"><h3><button>Who may moor?</button></h3><div hidden><p>Anyone.</p></div></div>';
    expect(rowsOf(`<div>${each(panel)}</div><h2>Questions</h2><div>${question}</div>`)).toEqual(
      ALL.map(({ boat, ...rest }) => ({ title: boat, ...rest })),
    );
  });
});

describe('one line gives one row', () => {
  const folder = (places, up = '') =>
    `<pre><b>Datei         Stand       kB  Vermerk</b>\n${up}${each(
      (at) =>
        `<a href="b${1000 + at}.pdf">b${1000 + at}.pdf</a>     2021-03-09  ${10 + (at % 80)} ${at % 9 ? '' : '  Alte Akte'}\n`,
      places,
    )}</pre>`.replace('kB  Vermerk', 'kB    Vermerk');
  const places = Array.from({ length: 240 }, (_, at) => at);

  test('in whatever order the lines of fixed-width text come', () => {
    const byName = (rows) => rows.toSorted((one, other) => one.datei.localeCompare(other.datei));
    const rows = rowsOf(folder(places));
    expect(rows[0]).toMatchObject({ kb: '10', vermerk: 'Alte Akte' });
    expect(byName(rowsOf(folder(places.toSorted((one, other) => (other % 9) - (one % 9)))))).toEqual(rows);
  });

  test.each(['../', '/akten/'])('but not the link %s, which leads out of a folder', (href) => {
    const up = `<a href="${href}">Nach oben</a>                 -\n`;
    expect(rowsOf(folder(places.slice(0, 20), up))).toEqual(rowsOf(folder(places.slice(0, 20))));
  });

  test('when one of its values is what was searched for', () => {
    const item = (at) =>
      `<li><h3>${BOATS[at]}</h3><p>Liegeplatz <span class="nr">P${5200 + at * 10}</span> seit <span class="ab">201${at}-04-01</span></p></li>`;
    const page = pageOf(`<ul>${each(item)}</ul>`);
    const first = learnTemplate(EMPTY_TEMPLATE, page);
    const found = learnTemplate(first.template, pageOf(`<ul>${each(item)}</ul><p>P5210</p>`), { terms: ['P5210'] });
    expect(valuesOf(found)).toEqual(valuesOf(first));
    expect(Object.values(valuesOf(found)[1])).toEqual(['Bittern', 'P5210', '2011-04-01']);
  });
});

import { describe, expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { EMPTY_TEMPLATE, findRecords, learnTemplate } from './index.ts';

const NAMES = ['Aalto', 'Berg', 'Castrén', 'Donner', 'Ekman', 'Forsell', 'Grön', 'Holm'];
const TOWNS = ['Oulu', 'Pori', 'Kemi', 'Salo', 'Lahti', 'Kotka', 'Vaasa', 'Turku'];
const ALL = [...NAMES.keys()];

const pageOf = (body) => pageFromText(`<main><h1>Luvat</h1>${body}</main>`, 'http://site.test/');
const valuesOf = (found) => found?.sightings.map(({ values }) => values) ?? [];
const rowsOf = (body) => valuesOf(findRecords(pageOf(body)));
const each = (write, places = ALL) => places.map((at) => write(at)).join('');
const code = (at) => `L-${310 + at}`;
const day = (at) => `2024-03-1${at}`;
const tr = (cells, attributes = '', tag = 'td') =>
  `<tr${attributes}>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const th = (cells) => tr(cells, '', 'th');

/** The rows of the last page, read by the template that the earlier ones gave. */
function harvested(...bodies) {
  let read = { template: EMPTY_TEMPLATE };
  for (const body of bodies) read = learnTemplate(read.template, pageOf(body));
  return valuesOf(read);
}

describe('a text that all records share', () => {
  const firstRow = (write) =>
    rowsOf(`<ul>${each((at) => `<li><h3><a href="/l/${at}">${NAMES[at]}</a></h3>${write(at)}</li>`)}</ul>`)[0];

  test.each([
    ['in an element with a class', (at) => `<span class="tila">Voimassa</span> ${day(at)}`],
    ['in a plain element among others', (at) => `<span>Voimassa</span> <span>${day(at)}</span>`],
    ['on a line of its own', (at) => `<p>Voimassa</p><p>${day(at)}</p>`],
    ['between separators', (at) => `<p>${code(at)} · Voimassa · ${day(at)}</p>`],
    ['after a name', (at) => `<p><a href="/k/${at}">${TOWNS[at]}</a> Voimassa</p>`],
  ])('is a value %s', (_place, write) => {
    expect(Object.values(firstRow(write))).toContain('Voimassa');
  });

  test.each([
    ['in a phrase', (at) => `<p>Annettu <time>${day(at)}</time></p>`],
    [
      'beside others of its style',
      (at) => `<p class="k">Annettu</p><p>${day(at)}</p><p class="k">Kunta</p><p>${TOWNS[at]}</p>`,
    ],
  ])('is a label %s', (_place, write) => {
    const row = firstRow(write);
    expect(row.annettu).toBe(day(0));
    expect(Object.values(row)).not.toContain('Annettu');
  });
});

describe('a header of several rows', () => {
  const header = th(['Lupa', 'Haltija']) + th(['Kunta', 'Annettu']);
  const pair = (at) => tr([code(at), NAMES[at]]) + tr(at === 2 ? ['', ''] : [TOWNS[at], day(at)]);
  const row = (at) => ({
    lupa: code(at),
    haltija: NAMES[at],
    kunta: at === 2 ? null : TOWNS[at],
    annettu: at === 2 ? null : day(at),
  });
  const table = (places) => `<table><thead>${header}</thead>${each(pair, places)}</table>`;

  test('joins rows that come in turns, on a page with one record too', () => {
    expect(rowsOf(table(ALL))).toEqual(ALL.map(row));
    expect(harvested(table(ALL), table([2]))).toEqual([row(2)]);
  });

  test('joins rows of words alone that are striped together', () => {
    const lines = (at) =>
      [
        [NAMES[at], TOWNS[at]],
        [TOWNS[7 - at], NAMES[7 - at]],
        [`${NAMES[at]} Oy`, `${TOWNS[at]}ssa`],
      ].map((cells) => tr(cells, ` class="r${at % 2}"`));
    const titles = th(['Nom', 'Ville']) + th(['Port', 'Agent']) + th(['Société', 'Siège']);
    const rows = rowsOf(`<table>${titles}${each((at) => lines(at).join(''))}</table>`);
    expect(rows.map(({ nom, société }) => [nom, société])).toEqual(NAMES.map((name) => [name, `${name} Oy`]));
  });

  test('leaves like rows apart', () => {
    const rows = rowsOf(`<table>${header}${each((at) => tr([code(at), NAMES[at]], ` class="r${at % 2}"`))}</table>`);
    expect(rows.map(Object.values)).toEqual(ALL.map((at) => [code(at), NAMES[at]]));
  });
});

describe('a grid of boxes whose first line has the markup of the rest', () => {
  const line = (cells) => `<li>${cells.map((cell) => `<span>${cell}</span>`).join(' ')}</li>`;
  const grid = (titles, write, places = ALL) => `<ul>${line(titles)}${each((at) => line(write(at)), places)}</ul>`;

  test('is headed by words over figures, on a page with one record too', () => {
    const page = (places) => grid(['Lupa', 'Haltija', 'Annettu'], (at) => [code(at), NAMES[at], day(at)], places);
    const row = (at) => ({ lupa: code(at), haltija: NAMES[at], annettu: day(at) });
    expect(rowsOf(page(ALL))).toEqual(ALL.map(row));
    expect(harvested(page(ALL), page([3]))).toEqual([row(3)]);
  });

  test('is headed by bold words', () => {
    const titles = ['Nom', 'Ville', 'Port'].map((title) => `<b>${title}</b>`);
    expect(rowsOf(grid(titles, (at) => [NAMES[at], TOWNS[at], TOWNS[7 - at]]))).toEqual(
      ALL.map((at) => ({ nom: NAMES[at], ville: TOWNS[at], port: TOWNS[7 - at] })),
    );
  });

  test('keeps a first record that lacks one figure', () => {
    const write = (at) => [NAMES[at], TOWNS[at], day(at)];
    expect(rowsOf(`<p>Showing 1-9 of 40 results</p>${grid(['Ilves', 'Espoo', 'avoin'], write)}`)).toHaveLength(9);
  });
});

describe('hidden rows among shown ones', () => {
  const table = (mark, hidden = [2, 5]) =>
    `<table>${th(['Lupa', 'Haltija'])}${each((at) => tr([code(at), NAMES[at]], hidden.includes(at) ? mark : ''))}</table>`;
  const item = (at) =>
    `<li${at === 2 || at === 5 ? ' hidden' : ''}><a href="/${at}.pdf">${code(at)}</a> <span>${NAMES[at]}</span></li>`;

  test.each([
    ['by a style', table(' style="display:none"')],
    ['by a class, beside a script that has no word of them', `${table(' class="d-none"')}<script>count()</script>`],
    ['by the page’s own style', `<style>tr.pois{display:none}</style>${table(' class="pois"')}`],
    ['in a list of documents', `<ul>${each(item)}</ul>`],
  ])('are left out, and told of: %s', (_way, body) => {
    const found = findRecords(pageOf(body));
    expect(found.sightings.map(({ text }) => text.slice(0, 5))).toEqual([0, 1, 3, 4, 6, 7].map(code));
    expect(found.notice).toContain('L-315 Forsell');
  });

  test.each([
    ['they end the list', table(' hidden', [6, 7])],
    ['a count includes them', `<p>8 lupaa</p>${table(' hidden')}`],
    ['a script names them', `${table(' hidden class="vanha"')}<script>show('.vanha')</script>`],
    ['a control may show them', `<input type="checkbox"> Kaikki${table(' hidden')}<script src="/a.js"></script>`],
  ])('are records where %s', (_sign, body) => {
    const found = findRecords(pageOf(body));
    expect(valuesOf(found).map(({ lupa }) => lupa)).toEqual(ALL.map(code));
    expect(found.notice).toBeUndefined();
  });
});

test.each([
  ['<style>/* x */ td i.a, .b { color: red; DISPLAY: none !important }</style>', '5500'],
  ['<style>@import "a.css"; table .a{visibility:hidden}</style>', '5500'],
  ['<style>ul .a{display:none}</style>', '55900'],
  ['<style>@media print{.a{display:none}}</style>', '55900'],
  ['<style media="print">.a{display:none}</style>', '55900'],
  ['<style>.a{display:none} @media (min-width:40em){.a{display:inline}}</style>', '55900'],
])('a value is what %s shows of it', (style, shown) => {
  const rows = each((at) => tr([NAMES[at], `55<i class="a">9</i>0${at}`]));
  expect(rowsOf(`${style}<table>${th(['Nimi', 'Puhelin'])}${rows}</table>`)[0]).toEqual({
    nimi: 'Aalto',
    puhelin: shown,
  });
});

test('a block that the page’s style closes within a record stays in its row', () => {
  const card = (at) =>
    `<li><h3><a href="/l/${at}">${NAMES[at]}</a></h3><div>${code(at)}</div><div>${day(at)}</div><div class="x">Kotipaikka ${TOWNS[at]}</div></li>`;
  const [first] = rowsOf(`<style>.x{display:none}</style><ul>${each(card)}</ul>`);
  expect(Object.values(first)).toContain('Kotipaikka Oulu');
});

describe('icons before texts', () => {
  const cards = (write) =>
    `<div>${each((at) => `<article><h3><a href="/l/${at}">${NAMES[at]}</a></h3>${write(at)}</article>`)}</div>`;
  const phone = (at) => (at % 3 === 0 ? null : `09 555 10${at}`);
  const fax = (at) => (at % 4 === 1 ? null : `09 555 20${at}`);

  test.each([
    ['pictures with captions', (name, text) => `<p><img src="/${name.length}.gif" alt="${name}:"> ${text}</p>`],
    ['pictures without', (name, text) => `<div><img src="/i/${name}.png"><span>${text}</span></div>`],
    ['an icon font', (name, text) => `<p><i class="fa fa-${name} fa-fw"></i> ${text}</p>`],
  ])('are labels: %s', (_kind, line) => {
    const write = (at) => (phone(at) ? line('phone', phone(at)) : '') + (fax(at) ? line('fax', fax(at)) : '');
    expect(rowsOf(cards(write)).map(({ title: _title, url: _url, ...rest }) => rest)).toEqual(
      ALL.map((at) => ({ phone: phone(at), fax: fax(at) })),
    );
  });

  test('that tell a state split no column', () => {
    const state = (at) => (at % 2 ? 'auki' : 'kiinni');
    const write = (at) =>
      `<p><img src="/${state(at)}.png" alt="${state(at)}"> ${day(at)}</p><p><img src="/k.png" alt="Kunta"> ${TOWNS[at]}</p>`;
    expect(rowsOf(cards(write)).map(({ date, kunta }) => [date, kunta])).toEqual(ALL.map((at) => [day(at), TOWNS[at]]));
  });
});

describe('a page that leaves out the list around its one record', () => {
  const card = (at) => `<h3><a href="/l/${at}">${NAMES[at]}</a></h3><p>${code(at)}</p><p>${TOWNS[at]}</p>`;
  const list = `<ol>${each((at) => `<li>${card(at)}</li>`)}</ol>`;

  test.each([`<section>${card(4)}</section>`, `<div class="yksi"><div>${card(4)}</div></div>`])(
    'gives it (%#)',
    (body) => {
      expect(harvested(list, body)).toEqual([harvested(list)[4]]);
    },
  );

  test('is not mistaken for a message in like markup', () => {
    expect(
      harvested(list, '<div><h3>Ei tuloksia</h3><p>Yritä uudelleen.</p><p><a href="/">Takaisin</a></p></div>'),
    ).toEqual([]);
  });
});

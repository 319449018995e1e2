import { describe, expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { applyTemplate, EMPTY_TEMPLATE, findRecords, learnTemplate } from './index.ts';

const BOATS = 'Avocet Bittern Curlew Dunlin Egret Fulmar Gannet Heron Ibis Jay Knot Lark'.split(' ');
const PLACES = [...BOATS.keys()];

const pageOf = (body) => pageFromText(`<h1>Register</h1><p>12 results</p>${body}`, 'http://site.test/');
const valuesOf = ({ sightings }) => sightings.map(({ values }) => values);
const rowsOf = (body) => valuesOf(findRecords(pageOf(body)));
const each = (write, places = PLACES) => places.map((at) => write(at)).join('');

describe('a header in the markup of its rows', () => {
  const line = (cells) => `<div class="row">${cells.map((cell) => `<div>${cell}</div>`).join('')}</div>`;
  const cellsOf = (at) => [`Grey ${BOATS[at]}`, at % 2 ? 'Rye' : 'Deal', `L-${40 + at}`];
  const grid = (top) => `<div>${line(top)}${each((at) => line(cellsOf(at)))}</div>`;

  test.each([
    ['plain', ['Jina', 'Mji', 'Leseni']],
    ['linked', ['Jina', 'Mji', 'Leseni'].map((title) => `<a href="?sort=${title}">${title}</a>`)],
  ])('is known by %s titles that are unlike the values', (_kind, titles) => {
    expect(rowsOf(grid(titles))[0]).toEqual({ jina: 'Grey Avocet', mji: 'Deal', leseni: 'L-40' });
  });

  test.each([[['Petrel', 'Rye', 'unknown']], [['Grey Petrel', 'Rye', 'pending']]])('is not the record %j', (top) => {
    expect(rowsOf(grid(top))).toHaveLength(13);
  });

  test('names a last page of one row', () => {
    const row = (cells) => `<tr><td>${cells.join('<td>')}`;
    const table = (places) =>
      pageOf(`<table>${row(['Name', 'Town', 'Licence'])}${each((at) => row(cellsOf(at)), places)}</table>`);
    const { template } = learnTemplate(EMPTY_TEMPLATE, table(PLACES));
    expect(valuesOf(applyTemplate(template, table([1])))).toEqual([
      { name: 'Grey Bittern', town: 'Rye', licence: 'L-41' },
    ]);
  });

  test.each([
    ['one search', {}, { jina: 'Gannet', mji: 'Gannetby', kazi: 'Ganneter' }],
    ['two searches', { q: 'a' }, expect.objectContaining({ title: 'Jina' })],
  ])('is known by beginning two pages only if they are of one search: %s', (_kind, query, first) => {
    const words = (at) => line(['', 'by', 'er'].map((ending) => BOATS[at] + ending));
    const page = (places) => pageOf(`<div>${line(['Jina', 'Mji', 'Kazi'])}${each(words, places)}</div>`);
    const { template } = learnTemplate(EMPTY_TEMPLATE, page(PLACES.slice(0, 6)), { query: {}, page: 1 });
    expect(valuesOf(learnTemplate(template, page(PLACES.slice(6)), { query, page: 2 }))[0]).toEqual(first);
  });
});

describe('in running text', () => {
  const name = (at) => `<b>${BOATS[at]}</b>`;
  const berth = (at) => `Berth ${at + 20}, north quay`;
  const NOTE = 'She was sold to a new owner in May.';
  const list = (odd) => `<div>${each((at) => (at === 4 ? odd : `<p>${name(at)}<br>${berth(at)}</p>`))}</div>`;

  test.each([
    ['a box', `<p>${name(4)}</p><div>${berth(4)}</div>`, berth(4)],
    ['a paragraph after a blank one', `<p>${name(4)}</p><p>&nbsp;</p><p>${berth(4)}</p>`, berth(4)],
    ['a further paragraph', `<p>${name(4)}<br>${berth(4)}</p><p>${NOTE}</p>`, NOTE],
    ['a bullet', `<p>${name(4)}<br>${berth(4)}</p><ul><li>${NOTE}</ul>`, NOTE],
  ])('a line in %s stays with its record', (_kind, odd, text) => {
    const rows = rowsOf(list(odd));
    expect(rows).toHaveLength(12);
    expect(Object.values(rows[4])).toEqual(expect.arrayContaining(['Egret', text]));
  });

  test('a paragraph that fits no record is named', () => {
    const { notice } = findRecords(
      pageOf(list(`<p>${name(4)}<br>${berth(4)}</p><hr><blockquote>${NOTE.repeat(5)}</blockquote>`)),
    );
    expect(notice).toContain('She was sold');
  });
});

describe('what a row points to', () => {
  const facts = (at) => `<p>Owner: ${BOATS[11 - at]} Ltd</p><button>Close</button>`;
  const rows = (control, after) =>
    rowsOf(
      `<table><tr><th>Boat<th>Berth<th>${each((at) => `<tr><td>${BOATS[at]}<td>B-${at}<td>${control(at)}`)}</table>${after}`,
    );

  test.each([
    ['a dialog', (at) => `<button data-target="#p${at}">More</button>`, 'dialog'],
    ['a hidden box', (at) => `<a href="javascript:show(${at})">More</a>`, 'div hidden'],
    ['a template', (at) => `<button aria-controls="p${at}">More</button>`, 'template'],
  ])('is part of it: %s', (_kind, control, tag) => {
    const panels = each((at) => `<${tag} id="p${at}">${facts(at)}</${tag.split(' ')[0]}>`);
    expect(rows(control, panels)[1]).toEqual({ boat: 'Bittern', berth: 'B-1', owner: 'Knot Ltd' });
  });

  test('is the page’s own where all rows do', () => {
    const [row] = rows(() => '<button data-target="#p1">More</button>', `<dialog id="p1">${facts(1)}</dialog>`);
    expect(row).toEqual({ boat: 'Avocet', berth: 'B-0' });
  });
});

import { describe, expect, test } from 'vitest';
import { books, DESIGNS, pageWith } from '../../../test/support/catalogue.ts';
import { permit } from '../../../test/support/register.ts';
import { describeWrapper, learnWrapper } from '../index.ts';
import { formatWrapper } from '../../harvest/pages/wrapper-file.ts';
import { createWrapperReader } from '../../harvest/pages/wrapper-reader.ts';

function teach(content, rows, options = {}) {
  return learnWrapper(
    [{ page: pageWith(content), name: 'a.html', examples: rows.map((values) => ({ values })) }],
    options,
  );
}

function rowsBy({ wrapper }, content) {
  const { sightings, fit } = createWrapperReader(wrapper)(pageWith(content));
  expect(fit).toBe('fits');
  return sightings.map(({ values }) => values);
}

const list = (items) => `<ul class="hits">${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
const shelf = books(0, 8);
const table = DESIGNS.table(shelf);

describe('a list', () => {
  test.each([1, 2])('is learned whole from %i of its records', (count) => {
    expect(rowsBy(teach(table, shelf.slice(0, count)), DESIGNS.table(books(20, 5)))).toEqual(books(20, 5));
  });

  test('gives a column whose values the search form offers too', () => {
    const areas = ['North', 'East', 'South', 'West'];
    const form = `<form><label>District <select>${areas.map((area) => `<option>${area}</option>`).join('')}</select></label></form>`;
    const permits = (first) => Array.from({ length: 10 }, (_, index) => permit(first + index));
    const results = (rows) =>
      `${form}<p>40 results</p><table><tr><th>Permit</th><th>Holder</th><th>District</th><th>Fee</th></tr>${rows
        .map((row) => `<tr><td>${Object.values(row).join('</td><td>')}</td></tr>`)
        .join('')}</table>`;
    const learned = teach(results(permits(0)), [{ area: 'North' }, { area: 'East' }]);
    expect(rowsBy(learned, results(permits(10)))).toEqual(permits(10).map(({ district }) => ({ area: district })));
  });

  test('gives one column without its neighbours', () => {
    const grid = (rows) => `<table>${rows.map((row) => `<tr><td>${row.join('</td><td>')}</td></tr>`).join('')}</table>`;
    const rows = ['North', 'East', 'South', 'North'].map((area, index) => [shelf[index].title, area, 'Open']);
    const learned = teach(grid(rows), [{ area: 'North' }, { area: 'East' }]);
    expect(rowsBy(learned, grid(rows)).map(({ area }) => area)).toEqual(['North', 'East', 'South', 'North']);
  });

  test('keeps optional and many-valued fields with their records', () => {
    const item = ({ name, note, tags }) =>
      `<h3>${name}</h3>${note ? `<p class="note">${note}</p>` : ''}${tags.map((tag) => `<i class="tag">${tag}</i>`).join(' ')}`;
    const rows = [
      { name: 'Alder', note: 'Likes wet ground', tags: ['native', 'tall'] },
      { name: 'Box', note: null, tags: ['hedge'] },
      { name: 'Cedar', note: null, tags: ['evergreen', 'tall', 'scented'] },
      { name: 'Damson', note: 'Fruits in autumn', tags: ['edible'] },
    ];
    expect(rowsBy(teach(list(rows.map(item)), rows.slice(0, 2)), list(rows.map(item)))).toEqual(rows);
  });

  test('cuts several fields from one text', () => {
    const line = ({ title, year, price }) => `${title} (${year}) - ${price}`;
    const pick = ({ title, year, price }) => ({ title, year, price: price.slice(1) });
    const learned = teach(list(shelf.map(line)), shelf.slice(0, 2).map(pick));
    expect(rowsBy(learned, list(books(11, 4).map(line)))).toEqual(books(11, 4).map(pick));
  });

  test('takes a value whole where search terms are highlighted in it', () => {
    const item = ({ title, year }) => `<a href="/b/${year}">${title}</a> <span>${year}</span>`;
    const pick = ({ title, year }) => ({ title, year });
    const highlighted = list(shelf.map(item)).replace(/Tides|Losing the Lanterns/g, '<b>$&</b>');
    expect(rowsBy(teach(list(shelf.map(item)), shelf.slice(0, 2).map(pick)), highlighted)).toEqual(shelf.map(pick));
  });

  test.each(['/b?id=N&v=1', '/b?id=N&amp;v=1', 'https://library.example/b?id=N&v=1'])('spells links as %s', (link) => {
    const content = list(shelf.map(({ title }, index) => `<a href="/b?id=${index}&amp;v=1">${title}</a>`));
    const rows = shelf.map(({ title }, index) => ({ title, link: link.replace('N', index) }));
    expect(rowsBy(teach(content, rows.slice(0, 2)), content)).toEqual(rows);
  });

  test('gives a heading to the records under it', () => {
    const groups = { Poetry: books(0, 3), Travel: books(3, 1), History: books(4, 2) };
    const content = Object.entries(groups).map(
      ([name, rows]) => `<h2>${name}</h2>${list(rows.map(({ title }) => title))}`,
    );
    const rows = Object.entries(groups).flatMap(([kind, group]) => group.map(({ title }) => ({ kind, title })));
    expect(rowsBy(teach(content.join(''), rows.slice(0, 2)), content.join(''))).toEqual(rows);
  });

  test('finds values that a spreadsheet has respelled, and returns them as the page has them', () => {
    const content = list(
      ['007|4 March 2024', '012|9 May 2023', '340|1 June 2022'].map((row) => `<b>${row.replace('|', '</b> <i>')}</i>`),
    );
    const learned = teach(content, [
      { id: '7', day: '2024-03-04' },
      { id: '1.2E+01', day: '2023-05-09' },
    ]);
    expect(rowsBy(learned, content)[0]).toEqual({ id: '007', day: '4 March 2024' });
  });
});

describe('a page of one record', () => {
  const profile = (name, facts: Record<string, string>) =>
    `<p class="also">Also see <a href="/t">Leeds</a></p><h1>${name}</h1><dl>${Object.entries(facts)
      .map(([label, value]) => `<dt>${label}:</dt><dd>${value}</dd>`)
      .join('')}</dl>`;
  const taught = profile('Mill School', { Town: 'Leeds', Phone: '0113 496 0001', Head: 'R. Shaw' });
  const learned = teach(taught, [{ name: 'Mill School', town: 'Leeds', phone: '0113 496 0001' }]);

  test('takes a value that occurs twice from beside its label', () => {
    const rows = rowsBy(learned, profile('Dale College', { Founded: '1921', Town: 'York', Phone: '01904 496 002' }));
    expect(rows).toEqual([{ name: 'Dale College', town: 'York', phone: '01904 496 002' }]);
  });

  test('leaves a field empty where its label is missing, and says so', () => {
    const { sightings, notice } = createWrapperReader(learned.wrapper)(
      pageWith(profile('Dale College', { Town: 'York', Head: 'M. Ali' })),
    );
    expect(sightings[0].values).toEqual({ name: 'Dale College', town: 'York', phone: null });
    expect(notice).toContain('no "phone"');
  });

  test('refuses a list of such records', () => {
    const rows = '<tr><td>Dale College</td><td>York</td></tr><tr><td>Moor School</td><td>Hull</td></tr>';
    const page = pageWith(`<h1>Schools</h1><table><tr><th>Name</th><th>Town</th></tr>${rows}</table>`);
    expect(createWrapperReader(learned.wrapper)(page)).toMatchObject({ fit: 'misfit', sightings: [] });
  });

  test('takes the occurrence that was pointed at', () => {
    const page = pageWith(taught);
    const start = page.source.indexOf('Leeds');
    const examples = [{ values: { town: 'Leeds' }, extents: { town: [{ start, end: start + 5 }] } }];
    expect(rowsBy(learnWrapper([{ page, examples }]), profile('Dale College', { Town: 'York' }))).toEqual([
      { town: 'Leeds' },
    ]);
  });
});

describe('bad examples', () => {
  test('a value that is not on the page is named with its row, its column and the nearest text', () => {
    expect(() => teach(table, [shelf[0], { ...shelf[1], title: 'Counting the Orchids' }])).toThrow(
      /row 2, column "title": "Counting the Orchids" is not in a.html. The nearest text is "Counting the Orchards"/,
    );
  });

  test('columns that have changed places are named', () => {
    const swapped = { ...shelf[1], title: shelf[1].year, year: shelf[1].title };
    expect(() => teach(table, [shelf[0], swapped])).toThrow(/contradict.*row 2.*row 1/);
  });

  test('a row that mixes two records is named', () => {
    expect(() => teach(table, [shelf[0], { ...shelf[1], year: shelf[4].year }])).toThrow(/row 2 mixes.*"year"/);
  });

  test('two rows that give one record different values are named', () => {
    expect(() => teach(table, [shelf[0], { ...shelf[1], title: shelf[0].title }])).toThrow(
      /contradict.*row 2 and row 1/,
    );
  });
});

describe('delimiter wrappers', () => {
  const pairs = [
    ['Congo', '242'],
    ['Egypt', '20'],
    ['Belize', '501'],
    ['Spain', '34'],
  ];
  const plain = ([country, code]) => `<b>${country}</b> <i>${code}</i><br>`;
  const flagged = (pair) => `<li>${plain(pair)}<small><b>new</b></small></li>`;
  const rows = pairs.map(([country, code]) => ({ country, code }));
  const framing = (body) => `<p><b>Codes</b></p><hr><div>${body}</div><address><b>End</b></address>`;

  test.each([
    ['LR', pairs.map(plain).join('')],
    ['HLRT', framing(pairs.map(plain).join(''))],
  ])('the simplest class that fits is taken: %s', (name, content) => {
    const learned = teach(content, rows.slice(0, 2), { kind: 'delimiters' });
    expect(learned.wrapper.delimiters.class).toBe(name);
    expect(rowsBy(learned, content.replace('Spain', 'C&ocirc;te'))).toEqual([
      ...rows.slice(0, 3),
      { country: 'Côte', code: '34' },
    ]);
  });

  test.each([
    ['OCLR', (body) => `<ol>${body}</ol>`],
    [
      'HOCLRT',
      (body) =>
        `<ul>${flagged(['Country', 'Code']).replace('<li>', '<li>9: ')}</ul><hr><ol>${body}</ol><address><ul><li>8: <b>End</b></li></ul></address>`,
    ],
  ])('look-alikes between records take an open and a close: %s', (name, frame) => {
    const body = pairs.map((pair, index) =>
      flagged(pair).replace('<li>', `<li>${index}: `).replace('<small>', `<small>${index}: `),
    );
    const content = frame(body.join('')).replaceAll('<li><a', '<dd><a');
    const page = { url: 'https://a.example/', encoding: 'UTF-8', source: content };
    const { wrapper } = learnWrapper([{ page, examples: rows.map((values) => ({ values })) }], { kind: 'delimiters' });
    expect(wrapper.delimiters.class).toBe(name);
    expect(createWrapperReader(wrapper)(page).sightings.map(({ values }) => values)).toEqual(rows);
  });

  test('a changed page is refused', () => {
    const { wrapper } = teach(table, shelf.slice(0, 2), { kind: 'delimiters' });
    expect(createWrapperReader(wrapper)(pageWith(DESIGNS.reordered(books(9, 6))))).toMatchObject({
      fit: 'misfit',
      sightings: [],
    });
  });
});

test('the rules are told in words, and the same examples give the same file', () => {
  const [first, second] = [1, 2].map(() => teach(table, shelf.slice(0, 2)));
  expect(describeWrapper(first.wrapper).join('\n')).toMatch(/year: the text in the column "year".*a number/);
  expect(first.doubts.join()).toContain('second page');
  expect(formatWrapper(first.wrapper)).toBe(formatWrapper(second.wrapper));
});

test('new examples add a column to an old wrapper', () => {
  const { wrapper: from } = teach(
    table,
    shelf.slice(0, 2).map(({ title }) => ({ title })),
  );
  const pick = ({ title, year }) => ({ title, year });
  expect(rowsBy(teach(DESIGNS.table(books(10, 6)), books(10, 2).map(pick), { from }), table)).toEqual(shelf.map(pick));
});

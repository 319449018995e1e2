import { describe, expect, test } from 'vitest';
import { describeRequest, formIn } from '../../test/support/forms.ts';
import { ForbiddenError } from '../core/errors.ts';
import { fieldsOf, pageSizeOf, submit } from './index.ts';

const fieldsIn = (inner: string) => fieldsOf(formIn(`<form>${inner}</form>`));
const options = (...labels: (string | number)[]) => labels.map((label) => `<option>${label}`).join('');

describe('labels', () => {
  test.each([
    ['a label for it', '<input name=a id=x> <label for=x>Surname:</label>', ['Surname']],
    ['a label around it', `<label>Court * <select name=a>${options('North')}</select></label>`, ['Court']],
    [
      'ARIA',
      '<b id=t>Town</b><p>Note</p><input name=a aria-labelledby=t><input name=b aria-label=Road>',
      ['Town', 'Road'],
    ],
    ['the text before it', 'Last <b>name</b>: <input name=a> First name: <input name=b>', ['Last name', 'First name']],
    ['the text after a box', '<input type=checkbox name=a> Open <input type=checkbox name=b> Paid', ['Open', 'Paid']],
    [
      'the cell to its left',
      '<table><tr><td>Year<td><input name=a><td>(optional)<tr><th>Town<td><input name=b></table>',
      ['Year', 'Town'],
    ],
    [
      'the cell above it',
      '<table><tr><th>Year<th>Town<tr><td><input name=a><td><input name=b></table>',
      ['Year', 'Town'],
    ],
    [
      'a legend',
      '<fieldset><legend>Sex</legend><input type=radio name=a value=f>F <input type=radio name=a value=m>M</fieldset>',
      ['Sex'],
    ],
    [
      'its placeholder, prompt or name',
      '<input name=a placeholder=Town><select name=b><option value="">Year</select><input name=txtLastName>',
      ['Town', 'Year', 'txt Last Name'],
    ],
  ])('from %s', (_name, inner, labels) => {
    expect(fieldsIn(inner).map(({ label }) => label)).toEqual(labels);
  });
});

describe('boxes that take no words', () => {
  const rolesIn = (inner: string) => fieldsIn(inner).map(({ hint, bound }) => [hint, bound].filter(Boolean).join(' '));
  const date = (end: number, units: string) =>
    units
      .split('')
      .map((unit, part) => `<input name=p${end}${'abc'[part]}>${unit}`)
      .join(' ');

  test.each([
    ['a list of columns', 'Zeige <input name=z value="cn, sn, mail">', ['format']],
    [
      'a template',
      '<textarea name=Format>__id__ __Subject__</textarea> Order <input name=orderby>',
      ['format', 'format'],
    ],
    ['a name that is no list', 'Owner <input name=o value="Smith, Ann"> Format <input name=format>', ['', '']],
    ['a preset number', 'Säde <input name=r value=25>', ['number']],
    [
      'marks of a number',
      '<input name=a inputmode=decimal><input name=b pattern="[0-9]{1,6}"><input name=c pattern="[A-Z]\\d+">',
      ['number', 'number', ''],
    ],
    [
      'a unit',
      'Pinta-ala <input name=a> m² – <input name=b> m² Kunta <input name=c>',
      ['number from', 'number to', ''],
    ],
    [
      'units of a date',
      `期間：${date(1, '年月日')} 至 ${date(2, '年月日')}`,
      ['year from', 'month from', 'day from', 'year to', 'month to', 'day to'],
    ],
    [
      'units with an ending',
      `기간 ${date(1, '년월')}부터 ${date(2, '년월')}까지`,
      ['year from', 'month from', 'year to', 'month to'],
    ],
    [
      'the same signs as labels',
      '年 <input name=a> 月 <input name=b maxlength=2> 日期 <input name=c>',
      ['year', 'month', 'date'],
    ],
  ])('%s', (_name, inner, roles) => {
    expect(rolesIn(inner)).toEqual(roles);
  });

  test('a limit is raised, and a count of rooms is left', () => {
    const form = formIn(
      '<form><input name=q> Results <input name=size_limit value=50> Rooms <input name=count value=2>',
    );
    expect(pageSizeOf(form)).toEqual({ size_limit: '1000' });
  });

  test('a comparison is tied to its value', () => {
    const fields =
      fieldsIn(`<input name=title><select name="op[size]"><option value=gte>vähintään<option value=lte>enintään</select>
      <input name="v[size]"><input name=owner><select name=owner_how>${options('contains', 'starts with')}</select><input name=town>`);
    expect(fields.filter(({ choices }) => !choices).map(({ comparedBy, hint }) => [comparedBy, hint])).toEqual([
      [undefined, null],
      ['op[size]', 'number'],
      ['owner_how', null],
      [undefined, null],
    ]);
  });
});

describe('choices', () => {
  const neutralIn = (inner: string) =>
    fieldsIn(inner)[0]
      ?.choices?.filter(({ neutral }) => neutral)
      .map(({ setting }) => setting);

  test.each([
    'All courts',
    '-- Select --',
    'Alle',
    'Toutes les régions',
    'Seleccione',
    'Все',
    '全部',
    '指定なし',
    '전체',
  ])('"%s" sets no constraint', (label) => {
    expect(
      neutralIn(`<select name=a><option value=x>${label}${options('Allen', 'All Saints', 'Zed')}</select>`),
    ).toEqual(['x']);
  });

  test('a preselected status with no "All" has no neutral choice', () => {
    expect(
      fieldsIn('<select name=s><option>Closed<option selected>Open<option disabled>Gone</select>')[0],
    ).toMatchObject({
      initial: 'Open',
      choices: [
        { setting: 'Closed', neutral: false },
        { setting: 'Open', neutral: false },
      ],
    });
  });

  test('a box is neutral unticked, unless it includes more', () => {
    expect(neutralIn('<label><input type=checkbox name=a> Only open cases</label>')).toEqual([[]]);
    expect(neutralIn('<label><input type=checkbox name=a> Include closed cases</label>')).toEqual(['on']);
  });

  test('boxes of one name are one field', () => {
    const inner = 'Kind: <input type=checkbox name=k value=a checked> A <input type=checkbox name=k value=b> B';
    expect(fieldsIn(inner)).toMatchObject([{ label: 'Kind', multiple: true, initial: ['a'], choices: { length: 3 } }]);
  });

  test('a row of buttons is a field, and setting it presses one', () => {
    const form = formIn(
      `<form>${['A', 'B', 'Delete'].map((value) => `<input type=submit name=letter value=${value}>`).join('')}`,
    );
    expect(fieldsOf(form)[0]?.choices?.map(({ setting }) => setting)).toEqual(['A', 'B']);
    expect(describeRequest(submit(form, { settings: { letter: 'B' } }))).toBe('GET /app/start?letter=B');
    expect(() => submit(form, { settings: { letter: 'Delete' } })).toThrow(ForbiddenError);
  });

  test('boxes that repeat a name can each be set', () => {
    const form = formIn(
      '<form><input name=term><input name=term><input type=hidden name=all value=0><input type=checkbox name=all value=1>',
    );
    expect(fieldsOf(form).map(({ name }) => name)).toEqual(['term', 'term#2', 'all']);
    expect(describeRequest(submit(form, { settings: { 'term#2': 'b', all: '1', extra: 'x' } }))).toBe(
      'GET /app/start?term=&term=b&all=0&all=1&extra=x',
    );
  });
});

test.each([
  ['<input name=q>', 'keywords', null],
  ['Suchbegriff <input name=a>', 'keywords', null],
  ['Name starts with <input name=a>', null, null],
  [`Trier par <select name=a>${options('Nom', 'Date')}</select>`, 'sort', null],
  [`Resort <select name=resort>${options('Alta', 'Vail')}</select>`, null, null],
  [`Order <select name=order>${options('Carnivora', 'Primates')}</select>`, null, null],
  [`<select name=a>${options('contains', 'starts with', '=')}</select>`, 'operator', null],
  ['Match <select name=a><option value=and>All<option value=or>Any</select>', 'operator', null],
  [`Format <select name=a>${options('Long', 'Short')}</select>`, 'format', null],
  [`<select name=a>${options('Fancy View', 'Compact View', 'Detailed View')}</select>`, 'format', null],
  [`<select name=a>${options('Sea View', 'Garden View')}</select>`, null, null],
  [`Format <select name=format>${options('Book', 'DVD')}</select>`, null, null],
  ['<input name=dateFrom>', 'date', 'from'],
  ['Fecha hasta <input name=a>', 'date', 'to'],
  ['<input name=a placeholder=dd/mm/yyyy>', 'date', null],
  ['<input name=a placeholder=pp.kk.vvvv>', 'date', null],
  ['<input name=a placeholder=éééé.hh.nn.>', 'date', null],
  ['<input name=a placeholder=Zhvrek value=31.12.2025>', 'date', null],
  ['<input name=a placeholder=XX-XX-XXXX>', null, null],
  ['Search: <input type=search name=a class=dt-box>', 'keywords', null],
  [`<select name=a>${options(2001, 2002)}</select>`, 'year', null],
  ['<input name=min_price>', 'number', 'from'],
])('the hint of %s is %s, %s', (inner, hint, bound) => {
  expect(fieldsIn(inner)[0]).toMatchObject({ hint, bound });
});

test('two boxes with a dash between them are a range', () => {
  expect(fieldsIn('Date <input name=a> - <input name=b>')).toMatchObject([
    { hint: 'date', bound: 'from' },
    { hint: 'date', bound: 'to' },
  ]);
});

test('listed records, traps and "save this search" are no fields', () => {
  const rows = [1, 2, 3].map(
    (row) => `<tr><td><input type=checkbox name=pick${row}><td>Ann<td>Leeds<td><input name=note${row} value=x>`,
  );
  const inner = `<input name=q><input name=url style="display:none"> Save this search as <input name=s><table>${rows.join('')}</table>`;
  expect(fieldsIn(inner).map(({ name }) => name)).toEqual(['q']);
});

describe('the page size', () => {
  test.each([
    [`<select name=a>${options(10, 100, 50)}</select> per page`, '100'],
    [`Show <select name=a>${options(10, 25)}<option value=-1>All</select> entries`, '-1'],
    ['<select name=a><option value=s>20 Treffer pro Seite<option value=l>1.000 Treffer pro Seite</select>', 'l'],
    [`表示件数 <select name=a>${options(20, 50)}</select>`, '50'],
    ['Results per page <input type=radio name=a value=10 checked>10 <input type=radio name=a value=40>40', '40'],
    ['Limit <input name=a value=50>', '1000'],
    ['Rows per page <input name=a value=30 maxlength=2>', '99'],
  ])('of %s is %s, and is no field', (inner, size) => {
    const form = formIn(`<form>${inner}</form>`);
    expect(pageSizeOf(form)).toEqual({ a: size });
    expect(fieldsOf(form)).toEqual([]);
  });

  test.each([
    `Size <select name=size>${options(8, 10, 12)}</select>`,
    `Cable length <select name=a>${options(5, 10, 20)}</select>`,
    `Price limit <select name=a>${options(10, 50, 100)}</select>`,
    `Speed limit <select name=a>${options(30, 50, 70)}</select>`,
    'Floor <input name=a value=3> Results per page: <input type=submit>',
  ])('is not %s', (inner) => {
    expect(pageSizeOf(formIn(`<form>${inner}</form>`))).toEqual({});
  });
});

test('a box that takes a piece of SQL is no field, and a list of comparisons picks no records', () => {
  const fields =
    fieldsIn(`<select name="filter_column">${options('town', 'road')}</select><select name="columnOperators[0]">${options('LIKE', 'IS NULL', 'IS NOT NULL', 'IN (...)')}</select>
    <input name="values[0]"><input name="ownWhereClause">`);
  expect(fields.map(({ name, hint }) => [name, hint])).toEqual([
    ['filter_column', 'operator'],
    ['columnOperators[0]', 'operator'],
    ['values[0]', null],
  ]);
});

test('a form around its records offers neither their boxes, nor what to do to them, nor the number of the page', () => {
  const row = (
    id,
  ) => `<tr><th><label for="c${id}">Select deed ${id}</label><input type="checkbox" id="c${id}" name="deed[]" value="${id}">
    <td>Deed ${id}<td>North<td>2019`;
  const fields = fieldsIn(`<input name="s"><button>Search</button><input name="page" value="1">
    <select name="action"><option value="-1">Mit Auswahl<option value="edit">Ändern<option value="trash">Weg damit</select>
    <table>${[1, 2, 3].map(row).join('')}</table>`);
  expect(fields.map(({ name }) => name)).toEqual(['s']);
});

test('a date’s format that stands after its box serves as its placeholder', () => {
  const [field] = fieldsOf(formIn('<form><p>Lodged <input name=d> (DD-MON-YYYY)</p><button>Search</button></form>'));
  expect(field.accepts.placeholder).toBe('DD-MON-YYYY');
});

test('"between" one box "and" the next is a range', () => {
  const fields = fieldsIn('<label>Between <input name=x></label> <label>and <input name=y></label>');
  expect(fields.map(({ bound }) => bound)).toEqual(['from', 'to']);
});

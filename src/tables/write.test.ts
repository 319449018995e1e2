import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/node';
import { describe, expect, test } from 'vitest';
import { parseLines, scratchFolder } from '../../test/support/command.ts';
import { LimitError } from '../core/errors.ts';
import { formatOf, parseColumnType, writeTable } from './index.ts';
import { writeXlsx } from './xlsx/write.ts';

const FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'xlsx', 'parquet', 'sqlite'];

const tableOf = (rows, columns = Object.keys(rows[0])) => ({
  columns,
  rows: () => [rows.slice(0, 1), [], rows.slice(1)],
});

async function write(format, table) {
  const path = join(scratchFolder(), `rows.${format}`);
  return { path, ...(await writeTable(path, table)) };
}

function select(path, query = 'SELECT * FROM records') {
  const database = new DatabaseSync(path, { readOnly: true });
  const statement = database.prepare(query);
  statement.setReturnArrays(true);
  const grid = [statement.columns().map(({ name }) => name), ...statement.all()];
  database.close();
  return grid;
}

const gridOf = (objects) => [Object.keys(objects[0] ?? {}), ...objects.map(Object.values)];
const delimited = (delimiter) => (path) => Papa.parse(readFileSync(path, 'utf8').slice(0, -2), { delimiter }).data;

/** Each gives the header and the rows, and shares no code with the writer. */
const READERS = {
  csv: delimited(','),
  tsv: delimited('\t'),
  json: (path) => gridOf(JSON.parse(readFileSync(path, 'utf8'))),
  jsonl: (path) => gridOf(parseLines(readFileSync(path, 'utf8'))),
  xlsx: async (path) => (await readWorkbook(path, { trim: false }))[0].data,
  parquet: async (path) => gridOf(await parquetReadObjects({ file: await asyncBufferFromFile(path) })),
  sqlite: select,
};

async function roundTrip(format, table) {
  const { path, notices } = await write(format, table);
  return { grid: await READERS[format](path), notices };
}

describe('awkward text', () => {
  const HARMLESS = ['-5', '007', 'a "b", c;\td', 'x\ny\r\nz', ' é👩‍🔧 ', '<&>\u0001\ufffd', '_x0041_', 'constructor'];
  const table = tableOf(['=1+1', '@x', 'a\0b\0', ...HARMLESS].map((text) => ({ text })));

  test.each([
    { formats: ['json', 'jsonl', 'parquet'], first: ['=1+1', '@x', 'a\0b\0'], notices: [] },
    { formats: ['csv', 'tsv'], first: ["'=1+1", "'@x", 'a\0b\0'], notices: [expect.stringContaining('2 cells')] },
    { formats: ['xlsx', 'sqlite'], first: ['=1+1', '@x', 'a␀b␀'], notices: [expect.stringMatching(/^2 NUL/)] },
  ])('survives as data in $formats', async ({ formats, first, notices }) => {
    const grid = ['text', ...first, ...HARMLESS].map((text) => [text]);
    for (const format of formats) expect(await roundTrip(format, table), format).toEqual({ grid, notices });
  });

  test.each(FORMATS)('and repeats survive as column names in %s', async (format) => {
    const row = { 'a "b"); --': 'p', name: 'q', Name: 'r', 'x.y': 's' };
    const { grid } = await roundTrip(format, tableOf([row], [...Object.keys(row), 'name', 'toString']));
    const names = format === 'sqlite' ? ['name', 'Name_2', 'x.y', 'name_3'] : ['name', 'Name', 'x.y', 'name_2'];
    expect(grid).toEqual([
      ['a "b"); --', ...names, 'toString'],
      ['p', 'q', 'r', 's', 'q', format.endsWith('sv') ? '' : null],
    ]);
  });

  test('keeps its column order in JSON, also under keys that JavaScript treats specially', async () => {
    const row = JSON.parse('{"b":"x","2024":"y","__proto__":"z"}');
    const { path } = await write('jsonl', tableOf([row], ['b', '2024', '__proto__']));
    expect(readFileSync(path, 'utf8')).toBe('{"b":"x","2024":"y","__proto__":"z"}\n');
  });

  test('is marked as UTF-8 in CSV, where a row of one empty cell is not a blank line', async () => {
    const { path } = await write('csv', tableOf([{ é: null }]));
    expect(readFileSync(path, 'utf8')).toBe('\ufeffé\r\n""\r\n');
  });
});

describe('a column is converted only if it reads one way', () => {
  const table = {
    ...tableOf([
      {
        id: '007',
        doubtful: '03/04/2024',
        day: '03/04/2024',
        count: '1,200',
        fee: '$1,200.50',
        at: '2024-03-04 12:00',
      },
      { id: '120', doubtful: '05/06/2024', day: '25/12/1969', count: '-3,000,000', fee: null, at: '2024-03-05 06:00' },
    ]),
    notes: [['Source', 'https://example.org/?a&b']],
  };
  const day = (iso) => new Date(iso);
  const withDates = (count) => [
    ['007', '03/04/2024', day('2024-04-03'), count(1200), 1200.5, day('2024-03-04T12:00Z')],
    ['120', '05/06/2024', day('1969-12-25'), count(-3_000_000), null, day('2024-03-05T06:00Z')],
  ];
  const inSqlite = [
    ['007', '03/04/2024', '2024-04-03', 1200, 1200.5, '2024-03-04 12:00:00'],
    ['120', '05/06/2024', '1969-12-25', -3_000_000, null, '2024-03-05 06:00:00'],
  ];

  test.each([
    ['xlsx', withDates(Number)],
    ['parquet', withDates(BigInt)],
    ['sqlite', inSqlite],
  ])('in %s', async (format, rows) => {
    expect(await roundTrip(format, table)).toEqual({
      grid: [table.columns, ...rows],
      notices: [
        expect.stringMatching(/^Column "id" stays text.*"007"/),
        'Column "doubtful" stays text, because values such as 03/04/2024 can be read in two ways.',
      ],
    });
  });

  test('and the notes and the currency go with it', async () => {
    const notes = [...table.notes, ['Currency of fee', '$']];
    expect(select((await write('sqlite', table)).path, 'SELECT * FROM records_notes').slice(1)).toEqual(notes);
    const metadata = await parquetMetadataAsync(await asyncBufferFromFile((await write('parquet', table)).path));
    expect(JSON.parse(metadata.key_value_metadata[0].value)).toEqual(notes);
    const [, methods] = await readWorkbook((await write('xlsx', table)).path);
    expect(methods).toEqual({ sheet: 'Methods', data: [['Item', 'Detail'], ...table.notes] });
  });

  test('but not to dates that a spreadsheet cannot hold', async () => {
    const { grid, notices } = await roundTrip('xlsx', tableOf([{ born: '1850-01-02' }, { born: '1950-01-02' }]));
    expect(grid.flat()).toEqual(['born', '1850-01-02', '1950-01-02']);
    expect(notices).toEqual([expect.stringContaining('before 1901')]);
  });
});

const columnOf = (texts) => tableOf(texts.map((value) => ({ value })));

test('amounts, percentages and dashes are no formulas, and what only starts like one is', async () => {
  const figures = ['-$1,200.00', '-1.200,00 €', '-R$ 5,00', '+£3', '-3.5%', '-3,5 %', '-1 200', '-.5', '-', '--'];
  const formulas = ['-$1+A1', '-A$1', '-USD5', '-5%+1', '-1-1', '- x', "-2+cmd|' /C calc'!A0", '+44 20 7946 0958'];
  expect(await roundTrip('csv', columnOf([...figures, ...formulas]))).toEqual({
    grid: ['value', ...figures, ...formulas.map((text) => `'${text}`)].map((text) => [text]),
    notices: [expect.stringContaining('8 cells')],
  });
});

test.each([
  [['$5', 'N/A', '$7.50', 'None', 'N/A'], [5, null, 7.5, null, null], /left empty in 3 cells with "N\/A", "None"/],
  [['5', 'exempt', '7'], ['5', 'exempt', '7'], /stays text, because 1 value is not a number.*"exempt"/],
  [['2019.1', '2019.10'], ['2019.1', '2019.10'], /2019.1 and 2019.10 would become one number/],
  [['20-FEB-16', '03-MAR-15'], ['2016-02-20', '2015-03-03'], /two-digit years.*2015 to 2016/],
])('%j is typed as %j, with a notice', async (texts, values, notice) => {
  const { grid, notices } = await roundTrip('sqlite', columnOf(texts));
  expect([grid.slice(1).flat(), notices]).toEqual([values, [expect.stringMatching(notice)]]);
});

test.each([
  ['csv', '1234', '2024-04-03', ''],
  ['jsonl', 1234, '2024-04-03', null],
  ['sqlite', 1234, '2024-04-03', null],
  ['xlsx', 1234, new Date('2024-04-03'), null],
  ['parquet', 1234n, new Date('2024-04-03'), null],
])('%s honours set types, and keeps what does not fit them', async (format, fee, day, empty) => {
  const rows = [
    { fee: '1.234', day: '03/04/2024', code: '12' },
    { fee: 'exempt', day: '-', code: '13' },
  ];
  const types = { fee: parseColumnType('number:,'), day: parseColumnType('date:DMY'), code: parseColumnType('text') };
  expect(await roundTrip(format, { ...tableOf(rows), types })).toEqual({
    grid: [
      ['fee', 'fee_text', 'day', 'code'],
      [fee, empty, day, '12'],
      [empty, 'exempt', empty, '13'],
    ],
    notices: [expect.stringMatching(/"exempt".*"fee_text"/), expect.stringMatching(/"day" is left empty/)],
  });
});

describe('child tables', () => {
  const child = tableOf([
    { _id: '1', fine: '$5' },
    { _id: '1', fine: '$7' },
  ]);
  const names = ['fines', 'Records', 'a/b & "c" of a name too long for a sheet'];
  const table = { ...tableOf([{ _id: '1' }, { _id: '2' }]), children: new Map(names.map((name) => [name, child])) };

  test('are sheets of the workbook', async () => {
    const sheets = await readWorkbook((await write('xlsx', table)).path);
    expect(sheets.map(({ sheet }) => sheet)).toEqual(['Records', 'fines', 'Records_2', 'a_b & "c" of a name too ']);
    expect(sheets[1].data).toEqual([
      ['_id', 'fine'],
      ['1', 5],
      ['1', 7],
    ]);
  });

  test('are tables with a foreign key, which the next export replaces unless the user has added one', async () => {
    const { path } = await write('sqlite', table);
    await writeTable(path, table);
    expect(select(path, 'SELECT sum(fine) FROM records JOIN fines USING (_id)')[1]).toEqual([12]);
    expect(select(path, `SELECT "table", "to" FROM pragma_foreign_key_list('Records_2')`)[1]).toEqual([
      'records',
      '_id',
    ]);
    expect(select(path, 'PRAGMA foreign_key_check').slice(1)).toEqual([]);
    const database = new DatabaseSync(path);
    database.exec('CREATE TABLE mine AS SELECT * FROM fines');
    database.close();
    await expect(writeTable(path, table)).rejects.toThrow(/other tables, such as "mine"/);
  });

  test('are not dropped by a format that holds one table', async () => {
    await expect(write('csv', table)).rejects.toThrow(/only one table/);
  });
});

test.each([
  ['jsonl', [['a', 'b'], 'c', null]],
  ['parquet', [['a', 'b'], ['c'], undefined]],
  ['sqlite', ['["a","b"]', '["c"]', null]],
  ['xlsx', ['["a","b"]', 'c', null]],
  ['csv', ['["a","b"]', 'c', '']],
])('several values in a cell stay apart in %s', async (format, cells) => {
  const { grid } = await roundTrip(format, tableOf([['a', 'b'], 'c', null].map((tags) => ({ tags, other: 'x' }))));
  expect(grid.slice(1).map(([tags]) => tags ?? null)).toEqual(cells.map((cell) => cell ?? null));
});

test.each(FORMATS)('a table with nothing in it is a valid %s file', async (format) => {
  const { grid } = await roundTrip(format, { columns: [], rows: () => [] });
  expect(grid.slice(1)).toEqual([]);
});

describe('too much for the format', () => {
  test('rows go on in further sheets', async () => {
    const path = join(scratchFolder(), 'rows.xlsx');
    const table = { ...tableOf(['a', 'b', 'c', 'd', 'e'].map((name) => ({ name }))), notes: [['Rows', '5']] };
    const { rows, notices } = await writeXlsx(path, table, 2);
    expect((await readWorkbook(path)).map(({ sheet, data }) => `${sheet}: ${data.join(' ')}`)).toEqual([
      'Records: name a b',
      'Records 2: name c d',
      'Records 3: name e',
      'Methods: Item,Detail Rows,5',
    ]);
    expect({ rows, notices }).toEqual({ rows: 5, notices: [expect.stringContaining('3 sheets')] });
  });

  test('a long text goes on in further columns, with no emoji split', async () => {
    const text = `x${'😀'.repeat(20_000)}`;
    const { grid, notices } = await roundTrip('xlsx', tableOf([{ text }]));
    expect(grid[0]).toEqual(['text', 'text (2)']);
    expect(grid[1].join('')).toBe(text);
    expect(grid[1].every((part) => part.length <= 32_767)).toBe(true);
    expect(notices).toHaveLength(1);
  });

  test.each([
    ['xlsx', 16_385],
    ['sqlite', 2001],
  ])('%s refuses %i columns', async (format, length) => {
    const columns = Array.from({ length }, (_, index) => `c${index}`);
    await expect(write(format, { columns, rows: () => [] })).rejects.toThrow(LimitError);
  });

  test('Parquet goes on in further row groups', async () => {
    const rows = ['a', 'b', 'c', 'd', 'e'].map((letter) => ({ text: letter.repeat(4_000_000) }));
    const { path } = await write('parquet', tableOf(rows));
    const file = await asyncBufferFromFile(path);
    expect((await parquetMetadataAsync(file)).row_groups).toHaveLength(3);
    expect((await parquetReadObjects({ file })).every(({ text }, index) => text === rows[index].text)).toBe(true);
    expect((await parquetMetadataAsync(file)).num_rows).toBe(5n);
  });
});

test('the name of a file picks its format', () => {
  expect(['a.CSV', 'a.b.ndjson', 'a.warc.gz', 'a.db'].map(formatOf)).toEqual(['csv', 'jsonl', 'warc', 'sqlite']);
  expect(() => formatOf('rows.xls')).toThrow(/End it in one of .csv/);
});

test.skipIf(spawnSync('python3', ['-V']).status !== 0)(
  "Python's own library reads CSV and the parts of XLSX",
  async () => {
    const table = tableOf([{ 'é "x"': 'a\r\nb, 😀', other: '=1\u0001' }]);
    const script = `
import csv, json, sys, zipfile, xml.dom.minidom
archive = zipfile.ZipFile(sys.argv[2])
for name in archive.namelist(): xml.dom.minidom.parseString(archive.read(name))
print(json.dumps(list(csv.reader(open(sys.argv[1], encoding='utf-8-sig', newline='')))))`;
    const paths = [(await write('csv', table)).path, (await write('xlsx', table)).path];
    expect(JSON.parse(execFileSync('python3', ['-c', script, ...paths], { encoding: 'utf8' }))).toEqual([
      table.columns,
      ['a\r\nb, 😀', "'=1\u0001"],
    ]);
  },
);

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
import { formatOf, writeTable } from './index.ts';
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
    { formats: ['csv', 'tsv'], first: ["'=1+1", "'@x", 'a\0b\0'], notices: [] },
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
      notices: ['Column "doubtful" stays text, because values such as 03/04/2024 can be read in two ways.'],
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
    expect((await parquetMetadataAsync(file)).row_groups).toHaveLength(2);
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

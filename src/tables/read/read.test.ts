import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { scratchFolder } from '../../../test/support/command.ts';
import { InputError, LimitError } from '../../core/errors.ts';
import { readTable, writeTable } from '../index.ts';

function read(content, { name = 'table.csv', expectedColumns = [] } = {}) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return readTable(path, { expectedColumns });
}

const valuesOf = (table) => table.rows.map((row) => row.values);

const CLEAN = 'name,port,fee\nZoë,"Oslo, Nord",007\nTern,,"1,5"\n';
const ROWS = [
  { name: 'Zoë', port: 'Oslo, Nord', fee: '007' },
  { name: 'Tern', port: null, fee: '1,5' },
];

test.each([
  ['nothing odd', CLEAN],
  ['semicolons', 'name;port;fee\nZoë;Oslo, Nord;007\nTern;;1,5'],
  ['tabs', 'name\tport\tfee\nZoë\tOslo, Nord\t007\nTern\t\t1,5'],
  ['a sep= line', 'sep=|\r\nname|port|fee\r\nZoë|Oslo, Nord|007\r\nTern||1,5'],
  ['spaces after separators', 'name, port, fee\nZoë, "Oslo, Nord", 007\nTern, , "1,5"'],
  ['mixed line ends', CLEAN.replace('\n', '\r\n').replace('007\n', '007\r')],
  ['a title', `Vessels\n\n${CLEAN}`],
  ['a title with no gap', `Vessels of the north\n${CLEAN}`],
  ['a title padded by a spreadsheet', `Vessels,,\n${CLEAN}`],
  ['export details', `Source,register\nExported,2024-01-01\n\n${CLEAN}`],
  ['a comment', `# vessels, north\n${CLEAN}`],
  ['empty rows', `\n${CLEAN.replace('007\n', '007\n\n  \n')},,\n,,\n`],
  ['a separator at the end of each row', CLEAN.replaceAll('\n', ',\n')],
  ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ['accents as separate characters', CLEAN.normalize('NFD')],
  ['windows-1252', Buffer.from(CLEAN, 'latin1')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['JSON Lines inside', ROWS.map((row) => JSON.stringify(row)).join('\n\n')],
])('a CSV file with %s gives the same rows', async (_, content) => {
  expect(valuesOf(await read(content))).toEqual(ROWS);
});

test('rows know their lines, also after a value with a line break', async () => {
  const table = await read('sep=,\na,b\n"x\ny",1\n\nz,2\n');
  expect(table.rows.map((row) => row.line)).toEqual([3, 6]);
});

test('expected names settle the header and its spelling', async () => {
  const table = await read('Cases\nCASE NO\n12\n', { expectedColumns: ['case_no'] });
  expect(valuesOf(table)).toEqual([{ case_no: '12' }]);
});

test('a table of one column keeps the other separators in its values', async () => {
  expect(valuesOf(await read('title\nA; B\nC; D\n'))).toEqual([{ title: 'A; B' }, { title: 'C; D' }]);
  expect(valuesOf(await read('name\nTern, The\n', { name: 'list.txt' }))).toEqual([{ name: 'Tern, The' }]);
});

test.each([
  ['name\nTern, The\nGull, The\n', 'table.csv', /line 2: "The" is in column 2/],
  ['name,port\nTern,Oslo,Nord\n', 'table.csv', /line 2: "Nord" is in column 3/],
  ['name,port\nTern,Oslo\n"Gull,Rome\n', 'table.csv', /line 3: a value starts with a quote/],
  ['name,name\na,b\n', 'table.csv', /two columns are named "name"/],
  ['\n,,\n', 'table.csv', /is empty/],
  ['{"a":1}\n{"a":\n', 'table.jsonl', /line 2 is not valid JSON/],
  ['{"a":{"b":1}}', 'table.jsonl', /line 1: "a" holds nested data/],
  ['PK\u0003\u0004broken', 'table.xlsx', /not an XLSX workbook/],
  ['anything', 'table.ods', /Save it as CSV/],
])('%j in %s is refused with its cause', async (content, name, message) => {
  await expect(read(content, { name })).rejects.toThrow(message);
});

test('a missing file and an oversized one are refused', async () => {
  await expect(readTable(join(scratchFolder(), 'none.csv'))).rejects.toThrow(/no such file/);
  await expect(read(Buffer.alloc(21 * 2 ** 20, 'a'))).rejects.toThrow(LimitError);
});

test('JSON numbers keep their digits, and missing keys are null', async () => {
  const table = await read('{"fee":12.50,"id":12345678901234567890}\n{"__proto__":["a 1",2]}', { name: 'a.jsonl' });
  expect(table.rows.map((row) => Object.values(row.values))).toEqual([
    ['12.50', '12345678901234567890', null],
    [null, null, ['a 1', '2']],
  ]);
});

test('a workbook gives numbers and dates as text, from the sheet that holds the table', async () => {
  const when = (iso) => ({ value: new Date(iso), format: 'dd/mm/yyyy hh:mm' });
  const data = [
    ['Vessels'],
    [],
    ['fee', 'day', 'time', 'code'],
    [0.1 + 0.2, when('2024-03-04'), when('2024-03-04T10:10Z'), '007'],
  ];
  const bytes = await writeWorkbook([{ data: [['Made by the registry'], ['Keep it safe']] }, { data }]).toBuffer();
  expect((await read(bytes, { name: 'a.xlsx' })).rows).toEqual([
    { line: 4, values: { fee: '0.3', day: '2024-03-04', time: '2024-03-04 10:10', code: '007' } },
  ]);
});

test('a number in a workbook has the zeros and percent sign of its format', async () => {
  const cells = [
    [7, '000', '007'],
    [-12.5, '#,##0.00 [$€-407];[Red]-#,##0.00', '-12.50'],
    [0.07, '0%', '7%'],
    [1.256, '0.0', '1.256'],
  ];
  const data = [['shown'], ...cells.map(([value, format]) => [{ value, format }])];
  const table = await read(await writeWorkbook(data).toBuffer(), { name: 'a.xlsx' });
  expect(valuesOf(table)).toEqual(cells.map(([, , shown]) => ({ shown })));
});

test.each(['csv', 'tsv', 'json', 'jsonl'])('our own %s reads back as it was', async (format) => {
  const rows = ['=1+1', "'=x", '-5', '@x', "'tis", 'a, "b";\tc\nd', ['x, y', '=z']].map((text) => ({
    '=name': text,
    other: null,
  }));
  const path = join(scratchFolder(), `rows.${format}`);
  await writeTable(path, { columns: ['=name', 'other'], rows: () => [rows] });
  expect(valuesOf(await readTable(path))).toEqual(rows);
});

test('any text gives a table or a clear error', async () => {
  const path = join(scratchFolder(), 'table.csv');
  const unit = fc.constantFrom(
    'a',
    'b c',
    '1',
    ',',
    ';',
    '\t',
    '"',
    '\n',
    '\r',
    ' ',
    '{"',
    '}',
    ':',
    '["',
    ']',
    'sep=',
  );
  const property = fc.asyncProperty(fc.string({ unit, maxLength: 30 }), async (text) => {
    writeFileSync(path, text);
    return readTable(path).then(
      (table) => table.rows.every((row) => Object.keys(row.values).length === table.columns.length),
      (error) => error instanceof InputError,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

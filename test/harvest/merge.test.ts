import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportHarvest, harvest, merge, readTable } from '../../src/index.ts';
import { dredge, parseLines, scratchFolder } from '../support/command.ts';
import { serveRegister } from '../support/register.ts';

const FILES = {
  'kent.csv':
    'Licence No.,Granted,Fee,source\n0071,25/12/2023,"£1,200.50",web\n0072,03/04/2024,waived,post\n0073,04/04/2024,£8.00,\n',
  'ulm.csv': 'Gebühr;Aktenzeichen;Erteilt am\n1.300,00 €;32-1/24;4. März 2024\n',
  'ohio.jsonl': '{"Credential ID":"C-9001","Date of issue":"03/04/2024"}\n',
};

function folderWith(files) {
  const folder = scratchFolder();
  const at = (name) => join(folder, name);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), String(text));
  }
  async function run(options = {}) {
    const notices = [];
    const result = await merge(Object.keys(files).map(at), {
      output: at('all.jsonl'),
      onNotice: (text) => notices.push(text),
      ...options,
    });
    return { ...result, notices, rows: parseLines(readFileSync(result.output, 'utf8')) };
  }
  return { at, run };
}

test('dates and amounts are read by each source’s format, and what reads in two ways stays as shown', async () => {
  const { rows, report, notices } = await folderWith(FILES).run();
  expect([report.columns, ...rows.map(Object.values)]).toEqual([
    ['source', 'Licence No.', 'Granted', 'Fee', 'Fee_currency', 'source_2'],
    ['kent', '0071', '2023-12-25', '1200.50', '£', 'web'],
    ['kent', '0072', '2024-04-03', 'waived', null, 'post'],
    ['kent', '0073', '2024-04-04', '8.00', '£', null],
    ['ulm', '32-1/24', '2024-03-04', '1300.00', '€', null],
    ['ohio', 'C-9001', '03/04/2024', null, null, null],
  ]);
  expect(notices).toEqual([
    expect.stringMatching(/"Date of issue" of ohio stays as shown.*two ways/),
    expect.stringContaining('"waived"'),
  ]);
  expect(report).toMatchObject({ status: 0, verdict: 'unknown', complete: false, records: 5 });
});

test('a typed format does not read one source’s dates in the order of another’s', async () => {
  const { at } = folderWith({
    'a.csv': 'Date\n03/04/2024\n',
    'b.csv': 'Date\n25/12/2024\n12/25/2024\n',
    'c.csv': 'Date\n25/12/2024\n',
  });
  await merge([at('a.csv'), at('b.csv'), at('c.csv')], { output: at('all.xlsx') });
  const { rows } = await readTable(at('all.xlsx'));
  expect(rows.map(({ values }) => values.Date)).toEqual(['03/04/2024', '25/12/2024', '12/25/2024', '2024-12-25']);
});

test.each(['map.csv', 'map.xlsx', 'map.json', 'map'])('%s, as it was saved, gives the same table', async (name) => {
  const { at, run } = folderWith(FILES);
  const { rows } = await run({ saveMap: at(name) });
  expect((await run({ map: at(name) })).rows).toEqual(rows);
});

test('a map renames, parts and types columns, and those that it leaves out are matched to it', async () => {
  const { at, run } = folderWith(FILES);
  writeFileSync(
    at('map.csv'),
    'Source;Column;Merged;Type\nOhio;date of issue;issued;date:MM/DD/YYYY\nkent;Fee;;\nulm;Gebühr;;text\n',
  );
  const { rows } = await run({ map: at('map.csv') });
  expect(rows.map(({ issued }) => issued)).toEqual([
    '2023-12-25',
    '2024-04-03',
    '2024-04-04',
    '2024-03-04',
    '2024-03-04',
  ]);
  expect(rows[3]).toMatchObject({ Fee: null, Gebühr: '1.300,00 €' });
});

test.each([
  ['kent,Fee,x,\nkent,Granted,X,', /line 3: "Fee" and "Granted" of kent cannot both go/],
  ['kent,Fees,x,', /line 2: kent has no column "Fees". It has: Licence No./],
  ['kent,Fee,x,\nkent,Fee,y,', /line 3: "Fee" of kent is there twice/],
  ['kent,Fee,Source,', /line 2: "source" is the merged table's own/],
  ['kent,Fee,x,money', /line 2: "money" is no type/],
  ['essex,Fee,x,', /not in this merge: essex/],
])('the map %j is refused', async (lines, message) => {
  const { at, run } = folderWith(FILES);
  writeFileSync(at('map.csv'), `source,column,merged,type\n${lines}\n`);
  await expect(run({ map: at('map.csv') })).rejects.toThrow(message);
});

test('files of one name are told apart, and none is read twice or overwritten', async () => {
  const { at, run } = folderWith({ 'north/rows.csv': 'a\nx\n', 'south/rows.csv': 'a\ny\n' });
  expect((await run()).rows.map(({ source }) => source)).toEqual(['north/rows', 'south/rows']);
  const file = at('north/rows.csv');
  await expect(merge([file, file], { output: at('all.csv') })).rejects.toThrow(/named twice/);
  await expect(run({ output: file })).rejects.toThrow(/two purposes/);
  await expect(run({ saveMap: file })).rejects.toThrow(/two purposes/);
  await expect(merge([file, at('typo.csv')], { output: at('all.csv') })).rejects.toThrow(/no such file/);
});

test('a row of totals is pointed out', async () => {
  const { notices } = await folderWith({ 'a.csv': 'name,fee\nAda,5\nTotal:,5\n' }).run();
  expect(notices).toEqual([expect.stringContaining('line 3 looks like a row of totals')]);
});

test('no row or value is lost, whatever the columns are called', async () => {
  const name = fc.constantFrom(
    'title',
    'Title',
    'source',
    'source_2',
    'ID',
    'date',
    'field_1',
    '__proto__',
    'constructor',
    '_id',
  );
  const value = fc.constantFrom('A-100', 'B-200', 'Some words', 'Other words', '007', 'x@example.org', null);
  const table = fc
    .uniqueArray(name, { minLength: 1 })
    .chain((names) =>
      fc.array(fc.tuple(...names.map((each) => fc.tuple(fc.constant(each), value))), { minLength: 1, maxLength: 3 }),
    );
  const filled = (values) => values.filter(Boolean).sort();
  const property = fc.asyncProperty(fc.array(table, { minLength: 2, maxLength: 4 }), async (tables) => {
    const files = tables.map((rows, index) => [`t${index}.json`, JSON.stringify(rows.map(Object.fromEntries))]);
    const { rows } = await folderWith(Object.fromEntries(files)).run();
    expect(rows.map((row) => filled(Object.values(row).slice(1)))).toEqual(
      tables.flat().map((row) => filled(row.map(([, text]) => text))),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('stores give their verdicts, and the whole is complete only if every part is', async () => {
  const site = await serveRegister(95);
  const at = (name) => join(site.folder, name);
  const other = { ...site.options, output: undefined, store: at('others.dredge') };
  await harvest(site.options);
  await harvest({ ...other, harvest: 'north', set: { district: 'North' } });
  const { report } = await merge([site.store, other.store], { output: at('all.csv') });
  expect(report).toMatchObject({
    status: 0,
    complete: true,
    sources: [{ name: 'rows', records: 95 }, { name: 'north' }],
  });
  expect(report.columns).toEqual(['source', ...Object.keys(site.written()[0])]);

  await harvest({ ...other, harvest: 'cut', maxRequests: 3 });
  const { status, stderr } = await dredge([
    'merge',
    site.store,
    other.store,
    at('lost.dredge'),
    '-o',
    at('all.csv'),
    '--note',
    at('note.html'),
  ]);
  expect(status).toBe(4);
  expect(stderr).toMatch(/all\.partial\.csv, beside/);
  expect(stderr).toMatch(/4 sources \(2 complete, 1 incomplete, 1 failed\)[^]*cut: Incomplete[^]*lost: Failed/);
  expect(readFileSync(at('note.html'), 'utf8')).toMatch(/rows.*Complete: all 95[^]*lost.*Failed/);
});

test('exports keep one partial table, and say when they replace the table of another harvest', async () => {
  const site = await serveRegister(95);
  const notices = [];
  const output = join(site.folder, 'x.csv');
  const options = { ...site.options, output: undefined, store: site.store };
  const exportOf = (name, store = site.store) =>
    exportHarvest(store, { harvest: name, output, onNotice: (text) => notices.push(text) });
  const tables = () => readdirSync(site.folder).filter((name) => name.startsWith('x.'));
  await harvest({ ...options, harvest: 'north', set: { district: 'North' } });
  await exportOf('north');
  await exportOf('north');
  for (let attempt = 0; attempt < 3; attempt++) {
    await harvest({ ...options, harvest: 'all', maxRequests: 2 });
    await exportOf('all');
  }
  expect([tables(), notices]).toEqual([['x.csv', 'x.partial.csv'], []]);

  await harvest({ ...options, harvest: 'all' });
  await exportOf('all');
  expect([tables(), notices]).toEqual([
    ['x.csv'],
    [expect.stringContaining(`dredge export ${site.store} --harvest north`)],
  ]);
  const { store } = await harvest({
    ...options,
    store: join(site.folder, 'other.dredge'),
    harvest: 'apart',
    set: { district: 'North' },
  });
  await exportOf('apart', store);
  expect(notices[1]).toMatch(/another harvest's table/);
});

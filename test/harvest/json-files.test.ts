import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { extract, learn } from '../../src/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'dredge-json-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(folder, name);
}

const MILLS = [
  { id: '007', name: 'Åsa <Mill>', opened: '2011-01-27' },
  { id: '008', name: 'Birch Lock', opened: '2012-02-03' },
  { id: '009', name: 'Cedar Hall', opened: '2013-05-05' },
];
const facets = [{ value: 'north' }, { value: 'south' }];
const [full, empty] = [saved('full.json', { facets, hits: MILLS }), saved('empty.json', { facets, hits: [] })];

test('saved answers give the rows of their list, and not their facets', async () => {
  expect((await extract([empty, full])).rows).toEqual(MILLS);
});

test('a wrapper is taught on an answer, and says when a key has a new name', async () => {
  const [examples, wrapper] = [
    saved('rows.csv', 'mill,year\nÅsa <Mill>,2011\nBirch Lock,2012\n'),
    join(folder, 'w.json'),
  ];
  await learn([full], { examples, output: wrapper });
  const renamed = saved('renamed.json', { hits: MILLS.map(({ name, ...rest }) => ({ ...rest, title: name })) });
  const { rows, pages } = await extract([full, empty, renamed], { wrapper });
  const wanted = MILLS.map(({ name, opened }) => ({ mill: name, year: opened.slice(0, 4) }));
  expect(rows).toEqual([...wanted, ...wanted]);
  expect(pages.map(({ fit }) => fit)).toEqual(['fits', 'none', 'repaired']);
});

test.each([
  [[saved('cut.json', '{"hits": [{"id": 1}, {"id"')], 'cut short'],
  [[full, saved('page.html', '<p>Mills</p>')], 'each kind by itself'],
])('files that cannot be read together are refused with the cause', async (paths, cause) => {
  await expect(extract(paths)).rejects.toThrow(cause);
});

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/command.ts';
import { exportHarvest } from '../library.ts';

test('a child table goes into the workbook, and beside a format that holds one table', async () => {
  const folder = scratchFolder();
  const store = join(folder, 'rows.dredge');
  writeFileSync(store, gunzipSync(readFileSync(new URL('../../../test/fixtures/format-1.dredge.gz', import.meta.url))));
  for (const name of ['rows.csv', 'rows.xlsx']) await exportHarvest(store, { output: join(folder, name) });
  expect(readdirSync(folder).sort()).toEqual(['rows.csv', 'rows.dredge', 'rows.visits.csv', 'rows.xlsx']);
  const sheets = await readWorkbook(join(folder, 'rows.xlsx'));
  expect(sheets.map(({ sheet }) => sheet)).toEqual(['Records', 'visits', 'Methods']);
  expect(sheets[1].data[0]).toEqual(['_id', 'day', 'inspector']);
});

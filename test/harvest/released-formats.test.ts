import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { dredge, parseLines, scratchFolder } from '../support/command.ts';

// Each fixture was written by the release that brought its format in, and is never written again.
test('a store of format 1 opens whole: rows, detail pages, earlier run, changes and pages', async () => {
  const cwd = scratchFolder();
  const fixture = readFileSync(new URL('../fixtures/format-1.dredge.gz', import.meta.url));
  writeFileSync(join(cwd, 'old.dredge'), gunzipSync(fixture));
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const [, , , changes] = await Promise.all([
    dredge(['export', 'old.dredge', '-o', 'rows.jsonl', '--meta', '--report', 'report.json'], { cwd }),
    dredge(['export', 'old.dredge', '-o', 'first.jsonl', '--run', '1'], { cwd }),
    dredge(['export', 'old.dredge', '-o', 'pages.warc'], { cwd }),
    dredge(['changes', 'old.dredge', '--format', 'jsonl'], { cwd }),
  ]);

  const rows = parseLines(read('rows.jsonl'));
  expect(rows).toHaveLength(12);
  expect(rows[0]).toMatchObject({ permit: 'P-003', holder: 'Bakery No 12', fee: '20', street: '20 Quay Road' });
  expect(parseLines(read('rows.visits.jsonl'))).toContainEqual({
    _id: rows[0]._id,
    day: '21 May 2024',
    inspector: 'No 2',
  });
  expect(parseLines(read('first.jsonl'))[0].holder).toBe('Bakery No 11');
  expect(JSON.parse(read('report.json'))).toMatchObject({ run: 2, records: 12, coverage: { complete: true } });
  expect(read('pages.warc')).toContain('<td>Tannery No 5');
  expect(parseLines(changes.stdout).map(({ _change, permit }) => `${_change} ${permit}`)).toEqual([
    'changed P-003',
    'added P-900',
    'removed P-010',
  ]);
});

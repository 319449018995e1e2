import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/command.ts';
import { readTableInBlocks } from './blocks.ts';
import { readTable } from './read.ts';

const lines = (make: (index: number) => string) => Array.from({ length: 60 }, (_, index) => make(index)).join('\r\n');
const CSV = `Our list of people\r\n\r\nid;name;note\r\n${lines((at) => `${at};Zoë 5" ${at};"one;\r\n""two""\r\n${'é'.repeat(at * 4)}"`)}`;

async function rowsInBlocks(name: string, contents: string | Buffer, size: number) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  const rows = [];
  for await (const block of readTableInBlocks(path, size)) rows.push(...block.rows);
  return { path, rows };
}

test.each([
  ['a.csv', 'UTF-8', Buffer.from(`\ufeff${CSV}`)],
  ['a.csv', 'UTF-16', Buffer.from(`\ufeff${CSV}\r\n`, 'utf16le')],
  ['a.csv', 'windows-1252', Buffer.from(`sep=;\r\n${CSV}`, 'latin1')],
  [
    'a.csv',
    'windows-1252 that only its last byte shows',
    Buffer.from(`id,name\n${lines((at) => `${at},Ren`)}é`, 'latin1'),
  ],
  ['a.jsonl', 'UTF-8', Buffer.from(lines((at) => `{"id": ${at}.0, "name": "Zoë"}`))],
])('%s in %s reads the same in blocks as whole', async (name, _encoding, bytes) => {
  for (const size of [301, 512]) {
    const { path, rows } = await rowsInBlocks(name, bytes, size);
    expect(rows).toHaveLength(60);
    expect(rows).toEqual((await readTable(path)).rows);
  }
});

test('a quote that is never closed is refused with its line', async () => {
  const text = `id,name\n${lines((at) => (at === 40 ? '40,"Ada' : `${at},Ada`))}`;
  await expect(rowsInBlocks('a.csv', text, 64)).rejects.toThrow('line 42: a value starts with a quote');
});

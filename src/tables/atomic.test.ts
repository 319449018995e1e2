import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { InputError } from '../core/errors.ts';
import { checkWritable, writeAtomically, writeTable } from './index.ts';

const FORMATS = ['csv', 'jsonl', 'xlsx', 'parquet', 'sqlite'];

describe('the old file', () => {
  function oldFile(name) {
    const path = join(scratchFolder(), name);
    writeFileSync(path, 'old');
    return path;
  }

  function expectUntouched(path) {
    expect(readFileSync(path, 'utf8')).toBe('old');
    expect(readdirSync(dirname(path))).toHaveLength(1);
  }

  test.each(FORMATS)('stays whole when the rows fail half-way through %s', async (format) => {
    const path = oldFile(`rows.${format}`);
    let passesLeft = ['xlsx', 'parquet', 'sqlite'].includes(format) ? 2 : 1;
    function* rows() {
      yield [{ name: 'a' }];
      if (--passesLeft === 0) throw new Error('the store broke');
    }
    await expect(writeTable(path, { columns: ['name'], rows })).rejects.toThrow('the store broke');
    expectUntouched(path);
  });

  test.skipIf(process.platform === 'win32')('stays whole when the disk has no room, with one clear message', () => {
    const paths = FORMATS.map((format) => oldFile(`rows.${format}`));
    const script = `
      import { writeTable } from ${JSON.stringify(new URL('../../dist/tables/index.js', import.meta.url))};
      const rows = Array.from({ length: 5000 }, (_, index) => ({ name: 'x' + Math.sin(index) }));
      for (const path of process.argv.slice(1)) {
        await writeTable(path, { columns: ['name'], rows: () => [rows] }).catch((error) => console.log(error.name, error.message));
      }`;
    // A limit on the size of files fails a write part-way, as a full disk does.
    const limited = ['-c', 'ulimit -f 16 && exec "$@"', 'sh', process.execPath, '--input-type=module', '-e', script];
    const messages = execFileSync('sh', [...limited, ...paths], { encoding: 'utf8' })
      .trim()
      .split('\n');
    expect(messages).toEqual(paths.map(() => expect.stringMatching(/^DredgeError Cannot write .*another place\.$/)));
    paths.forEach(expectUntouched);
  });

  test('is not replaced while SQLite has a journal for it', async () => {
    const path = oldFile('rows.sqlite');
    writeFileSync(`${path}-wal`, 'pages');
    await expect(writeTable(path, { columns: ['name'], rows: () => [] })).rejects.toThrow(/in use/);
    expect(readFileSync(path, 'utf8')).toBe('old');
  });

  test.skipIf(process.platform === 'win32')('keeps its permissions, and a link to it stays a link', async () => {
    const path = oldFile('rows.csv');
    chmodSync(path, 0o600);
    symlinkSync(path, `${path}.link`);
    await writeAtomically(`${path}.link`, 'new');
    expect(readFileSync(path, 'utf8')).toBe('new');
    expect([statSync(path).mode & 0o777, lstatSync(`${path}.link`).isSymbolicLink()]).toEqual([0o600, true]);
  });

  test('is not changed by a check, which names what is wrong with other places', async () => {
    const path = oldFile('rows.csv');
    await checkWritable(path);
    expectUntouched(path);
    await expect(checkWritable(dirname(path))).rejects.toThrow(/is a folder/);
    await expect(checkWritable(join(dirname(path), 'none', 'rows.csv'))).rejects.toThrow(/folder does not exist/);
    await expect(checkWritable(join(path, 'rows.csv'))).rejects.toThrow(InputError);
  });
});

import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { InputError } from '../core/errors.ts';
import { checkWritable, writeAtomically, writeTable } from './index.ts';

vi.mock('node:fs/promises', { spy: true });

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

  test.runIf(process.platform === 'linux')(
    'and the new one are closed in SQLite, whether the writing ends well or not',
    async () => {
      const path = oldFile('rows.sqlite');
      let passes = 0;
      function* rows() {
        yield [{ name: 'a' }];
        if (++passes === 6) throw new Error('the store broke');
      }
      await writeTable(path, { columns: ['name'], rows });
      await writeTable(path, { columns: ['name'], rows });
      await expect(writeTable(path, { columns: ['name'], rows })).rejects.toThrow('the store broke');
      const handles = readdirSync('/proc/self/fd').map((handle) => `/proc/self/fd/${handle}`);
      const opened = handles.filter((handle) => existsSync(handle)).map((handle) => readlinkSync(handle));
      expect(opened.filter((file) => file.startsWith(dirname(path)))).toEqual([]);
    },
  );

  test.each([
    ['open', 'EBUSY', open],
    ['rename', 'EPERM', rename],
  ])('is said to be open in Excel when Windows answers %s with %s', async (syscall, code, call) => {
    const path = oldFile('rows.csv');
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => platform.mockRestore());
    vi.mocked(call).mockRejectedValueOnce(Object.assign(new Error(code), { code, syscall }));
    await expect(writeAtomically(path, 'new')).rejects.toThrow(/such as Excel, has it open/);
    expectUntouched(path);
  });

  test('is replaced with a notice where a spreadsheet has only marked it as open', async () => {
    const path = oldFile('rows.csv');
    writeFileSync(join(dirname(path), '~$rows.csv'), '');
    const { notices } = await writeTable(path, { columns: ['name'], rows: () => [] });
    expect(notices).toEqual([expect.stringContaining('open in Excel')]);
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

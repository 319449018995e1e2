import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { dredge, scratchFolder } from '../support/command.ts';
import { serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';

/** The address of a port that was ours a moment ago, and on which nothing listens now. */
async function closedAddress() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return `http://127.0.0.1:${port}/`;
}

const FORM = '<form><input name="q"><button>Search</button></form>';

test.each([
  ['an unreachable host', closedAddress, [], 1, /Cannot reach/],
  [
    'a page with no search form',
    async () => (await serve(() => '<p>Welcome to our town.</p>')).url,
    [],
    2,
    /search form/,
  ],
  [
    'a robots.txt refusal',
    async () => (await serve(() => FORM, { robots: 'User-agent: *\nDisallow: /' })).url,
    [],
    1,
    /robots\.txt/,
  ],
  [
    'an unwritable output',
    async () => (await serve(() => FORM)).url,
    ['-o', 'missing/rows.csv'],
    2,
    /folder does not exist/,
  ],
  [
    'an output that is the store',
    async () => (await serve(() => FORM)).url,
    ['-o', 'a.db', '--store', 'a.db'],
    2,
    /two purposes/,
  ],
  ['something that is no address', () => 'ftp://site.test/', [], 2, /not a web address/],
])('%s gets one clear message, and leaves nothing behind', async (_name, address, args, status, message) => {
  const cwd = scratchFolder();
  const result = await dredge(['harvest', await address(), '--delay', '0', '-o', 'rows.csv', ...args], { cwd });
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(cwd)).toEqual([]);
});

test('with no -o, a pipe gets the table, and the log ends with the verdict', async () => {
  const site = await serveRegister(25);
  const { stdout, stderr, status } = await dredge(['harvest', site.url, '--delay', '0'], { cwd: site.folder });
  expect(status).toBe(0);
  expect(stdout.trim().split(/\r?\n/)).toHaveLength(26);
  expect(stderr).toMatch(/^\w+: \d+ records[^]*^Complete: all 25 records\.\n.+\n$/m);
  expect(stderr).not.toMatch(/[^\P{Cc}\n]/u);
});

test('`npm start` harvests every record of the demo site', () => {
  const cwd = scratchFolder();
  const start = new URL('../../dist/cli/start.js', import.meta.url);
  const { stderr, status } = spawnSync(process.execPath, [fileURLToPath(start)], {
    env: { ...process.env, INIT_CWD: cwd },
    encoding: 'utf8',
  });
  const records = Number(/^Complete: all ([\d,]+) records/m.exec(stderr)?.[1].replace(',', ''));
  expect(status).toBe(0);
  expect(records).toBeGreaterThan(2000);
  expect(readFileSync(join(cwd, 'demo.csv'), 'utf8').trim().split('\n')).toHaveLength(records + 1);
});

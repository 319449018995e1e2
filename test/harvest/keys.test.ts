import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportHarvest, harvest, nameHarvest } from '../../src/index.ts';
import { parseLines, scratchFolder } from '../support/command.ts';
import { permit } from '../support/register.ts';
import { serve } from '../support/server.ts';

const KEY = 'k7Qm2Zp9Lw4T';
const TOKEN = 'tok-91f3c7e2d5b8';
const COUNT = 25;

/** A register that wants its key with every request, and repeats it in its form, links, pager and footer. */
function keyedRegister({ url, params }) {
  if (params.get('api_key') !== KEY) return { status: 403, body: 'Wrong key' };
  const form = `<h1>Permits</h1><form action="/search"><input type="hidden" name="api_key" value="${KEY}">
    <label>Holder <input name="holder"></label><button>Search</button></form>`;
  const reply = (main) => ({ headers: { 'x-auth-token': TOKEN }, body: `${main}<footer>Your key is ${KEY}</footer>` });
  if (url.pathname === '/') return reply(form);
  const records = Array.from({ length: COUNT }, (_, index) => permit(index));
  const shown = records.find((record) => url.pathname === `/permit/${record.permit}`);
  if (shown) return reply(`<h1>${shown.permit}</h1><dl><dt>Fee<dd>${shown.fee}<dt>District<dd>${shown.district}</dl>`);
  const [holder, page] = [params.get('holder') ?? '', Number(params.get('page') ?? 1)];
  const found = records.filter((record) => record.holder.includes(holder));
  const rows = found
    .slice(page * 10 - 10, page * 10)
    .map((one) => `<tr><td><a href="/permit/${one.permit}?api_key=${KEY}">${one.permit}</a><td>${one.holder}`);
  const next =
    page * 10 < found.length ? `<a href="/search?api_key=${KEY}&holder=${holder}&page=${page + 1}">Next</a>` : '';
  return reply(`${form}<p>${found.length} results</p><table><tr><th>Permit<th>Holder${rows.join('')}</table>${next}`);
}

function unpacked(path) {
  const bytes = readFileSync(path);
  if (path.endsWith('.gz')) return gunzipSync(bytes).toString('latin1');
  return (path.endsWith('.xlsx') ? Buffer.concat(Object.values(unzipSync(bytes))) : bytes).toString('latin1');
}

function expectNoSecretIn(folder) {
  const secret = new RegExp(`.{0,120}(?:${KEY}|${TOKEN})`, 'g');
  for (const name of readdirSync(folder)) expect(unpacked(join(folder, name)).match(secret), name).toBeNull();
}

test('a key in the address and a token in a header reach no file, and the same options resume', async () => {
  const site = await serve(keyedRegister);
  const folder = scratchFolder();
  const at = (name) => join(folder, name);
  const files = {
    output: at('rows.jsonl'),
    report: at('report.json'),
    note: at('note.html'),
    saveWrapper: at('wrapper.json'),
  };
  const options = { url: `${site.url}?api_key=${KEY}`, ...files, meta: true, details: true, delay: 0 };
  expect((await harvest({ ...options, maxRequests: 4 })).report.stopped.reason).toBe('budget');
  const { report, store } = await harvest(options);
  expect(report).toMatchObject({ status: 0, records: COUNT, run: 1, url: `${site.url}?api_key=xxxxxxxxxxxx` });
  expect(parseLines(readFileSync(files.output, 'utf8')).at(-1)).toMatchObject(permit(COUNT - 1));

  for (const ending of ['xlsx', 'sqlite', 'parquet', 'warc.gz'])
    await exportHarvest(store, { output: at(`rows.${ending}`), meta: true });
  expect(unpacked(at('rows.warc.gz'))).toContain('Your key is xxxxxxxxxxxx');
  expectNoSecretIn(folder);
  await expect(harvest({ ...options, url: report.url })).rejects.toThrow(/"api_key" in this address is blanked/);
});

// The first release wrote the fixture, and stopped among the detail pages. The proxy stands in for its site.
test('a store of format 1 gives up no key, is rid of it when migrated, and resumes', async () => {
  const site = await serve(keyedRegister);
  for (const [name, value] of Object.entries({ http_proxy: site.url, no_proxy: '', NO_PROXY: '' }))
    vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const [folder, exports] = [scratchFolder(), scratchFolder()];
  const store = join(folder, 'rows.dredge');
  writeFileSync(store, gunzipSync(readFileSync(new URL('../fixtures/format-1-key.dredge.gz', import.meta.url))));
  expect(unpacked(store)).toContain(KEY);
  for (const name of ['rows.csv', 'rows.warc.gz'])
    await exportHarvest(store, { output: join(exports, name), report: join(exports, 'report.json'), meta: true });
  expectNoSecretIn(exports);

  const options = { url: `http://127.0.0.1:9/?api_key=${KEY}`, output: join(folder, 'rows.jsonl'), delay: 0 };
  expect((await harvest(options)).report).toMatchObject({ status: 0, records: COUNT, run: 1 });
  expect(site.visits.filter(({ url }) => url.pathname.startsWith('/permit/'))).toHaveLength(COUNT - 4);
  await exportHarvest(store, { output: join(folder, 'rows.warc.gz') });
  expectNoSecretIn(folder);
});

test('addresses that differ only in what looks like a key are two harvests', async () => {
  const [one, other] = ['0f3a9c77d1e04b6a', '1b2c3d4e5f6a7b8c'].map((key) => ({ url: `http://site.test/?key=${key}` }));
  expect(await nameHarvest(one)).toBe('site.test-92119352');
  expect(await nameHarvest(other)).not.toBe(await nameHarvest(one));
});

test.each([200, 404])('the failure of a start page with status %i does not quote the key', async (status) => {
  const site = await serve(() => ({ status, body: '<p>Welcome</p>' }));
  const options = { url: `${site.url}?api_key=${KEY}`, output: join(scratchFolder(), 'rows.csv'), delay: 0 };
  await expect(harvest(options)).rejects.toThrow(`${site.url}?api_key=*** `);
});

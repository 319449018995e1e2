import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, unzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { exportHarvest, harvest, harvestRows, IncompleteError, InputError } from '../../src/index.ts';
import { dredge } from '../support/command.ts';
import { asLines, serveRegister } from '../support/register.ts';

function runSql(path, sql) {
  const database = new DatabaseSync(path);
  database.exec(sql);
  database.close();
}

const SPOILERS = [
  ['a text file', /not a Dredge store/, (path) => writeFileSync(path, 'name,fee\nDairy,20\n')],
  ['another program’s database', /not a Dredge store/, (path) => runSql(path, 'pragma application_id = 0')],
  ['a newer store', /newer Dredge/, (path) => runSql(path, 'update format set version = 999')],
  ['a store that was cut off', /damaged/, (path) => writeFileSync(path, readFileSync(path).subarray(0, 9000))],
  ['a store with a hole', /damaged/, (path) => writeFileSync(path, readFileSync(path).fill(0xff, 5 * 4096))],
];

test.each(SPOILERS)('%s gets a clear message and is left as it was', async (_name, message, spoil) => {
  const site = await serveRegister(30);
  await harvest(site.options);
  spoil(site.store);
  const [before, visits] = [readFileSync(site.store), site.visits.length];

  await expect(harvest(site.options)).rejects.toThrow(message);
  await expect(exportHarvest(site.store, site.options)).rejects.toThrow(InputError);
  expect(readFileSync(site.store).equals(before)).toBe(true);
  expect(site.visits).toHaveLength(visits);
  expect(site.written()).toHaveLength(30);
  expect(readdirSync(site.folder).sort()).toEqual(['rows.dredge', 'rows.jsonl']);
});

test('a second harvest on a store in use is refused, while an export reads what is there', async () => {
  const others = [];
  const site = await serveRegister(45, {
    intercept: async () => {
      if (site.searches() !== 3) return;
      others.push(
        await dredge(site.args),
        await dredge(['export', site.store, '-o', join(site.folder, 'so-far.jsonl')]),
      );
    },
  });
  await harvest(site.options);
  expect(others[0]).toMatchObject({ status: 1, stderr: expect.stringMatching(/^Another Dredge is using the store/) });
  expect(others[1].status).toBe(4);
  expect(site.written(join(site.folder, 'so-far.jsonl')).length).toBeGreaterThan(0);
  expect(asLines(site.written())).toEqual(asLines(site.records));
});

test('no cookie or credential is in the store, report, note, log or archive', async () => {
  const secrets = ['c00kie-9f8e7d6c5b4a', 'h3ader-1a2b3c4d5e6f', 'pa55word-77aa88bb', 's3t-by-site-5566778899'];
  const site = await serveRegister(5, {
    intercept: ({ headers }) => ({
      headers: { 'set-cookie': `visit=${secrets[3]}`, 'content-encoding': 'gzip' },
      body: gzipSync(`<p>Signed in: ${headers.cookie} ${String(headers['x-key'])}</p><p>3 results</p><table><tr><th>Permit<th>Holder</tr>
        ${['A', 'B', 'C'].map((id) => `<tr><td><a href="/p?id=${id}&s=${secrets[3]}">Permit ${id}</a><td>Holder ${id}</tr>`).join('')}</table>`),
    }),
  });
  const at = (name) => join(site.folder, name);
  const url = site.url.replace('//', `//reader:${secrets[2]}@`);
  const access = ['--cookie', `login=${secrets[0]}`, '--header', `X-Key: ${secrets[1]}`];
  const files = ['-o', at('rows.jsonl'), '--meta', '--report', at('report.json'), '--note', at('note.html')];
  const { stderr } = await dredge(['harvest', url, '--delay', '0', ...access, ...files]);
  await exportHarvest(site.store, { output: at('pages.warc') });
  expect(site.written()).toHaveLength(3);

  const database = new DatabaseSync(site.store);
  const blobs = database.prepare('select data as body from blobs union all select sightings from pages').all();
  database.close();
  const everything = [
    stderr,
    ...blobs.map(({ body }) => unzipSync(body)),
    ...readdirSync(site.folder).map((name) => readFileSync(at(name))),
  ].join();
  expect(everything).toContain('Signed in: login=');
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
});

test('export says for each row which query and page gave it, and the note gives the method', async () => {
  const site = await serveRegister(25);
  await harvest(site.options);
  const [visits, note] = [site.visits.length, join(site.folder, 'note.html')];
  await exportHarvest(site.store, { output: site.options.output, meta: true, note });
  expect(site.visits).toHaveLength(visits);
  expect(site.written()[2]).toMatchObject({
    _id: expect.stringMatching(/^p\d+r3$/),
    _query: 'the default search',
    _page: `${site.url}search?district=`,
    _fetched: expect.stringMatching(/^\d{4}-\d\d-\d\dT/),
    _text: Object.values(site.records[2]).join(' '),
  });
  expect(readFileSync(note, 'utf8')).toMatch(
    /Source.*127\.0\.0\.1[^]*Complete: all 25 records[^]*the default search: \d+ rows on/,
  );
});

test('the iterator gives every row, and does not end quietly on an incomplete table', async () => {
  const site = await serveRegister(45);
  const collect = async (options, rows = []) => {
    for await (const row of harvestRows({ url: site.url, delay: 0, ...options })) rows.push(row);
    return rows;
  };
  expect(asLines(await collect({}))).toEqual(asLines(site.records));
  const some = [];
  await expect(collect({ maxRequests: 4 }, some)).rejects.toThrow(IncompleteError);
  expect(some.length).toBeGreaterThan(0);
});

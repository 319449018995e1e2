import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { harvest, readTable } from '../../src/index.ts';
import { startStudio } from '../../src/studio/index.ts';
import { parseLines } from '../support/command.ts';
import { asLines, serveRegister } from '../support/register.ts';
import { serveStudio } from '../support/studio.ts';

/** `fetch` would not let a test choose the Host header. */
function statusOf(url: string, headers = {}, method = 'GET') {
  return new Promise((resolve, reject) => {
    request(url, { method, headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

async function harvested(count = 35) {
  const register = await serveRegister(count);
  const { report } = await harvest(register.options);
  return { register, studio: await serveStudio(register.folder), path: `harvests/rows.dredge/${report.harvest}` };
}

describe('access', () => {
  test('needs the token, for the app and for the API', async () => {
    const { url } = await serveStudio();
    const { origin, hostname } = new URL(url);
    expect(hostname).toBe('127.0.0.1');
    expect(await statusOf(url)).toBe(200);
    for (const path of ['/', '/app.js', '/api/harvests', `/${'0'.repeat(32)}/api/harvests`]) {
      expect(await statusOf(origin + path), path).toBe(403);
    }
  });

  test.for([
    { host: 'studio.example' },
    { host: '127.0.0.1.studio.example' },
    { origin: 'https://studio.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ])('refuses %o, even with the token', async (headers) => {
    const { url } = await serveStudio();
    expect(await statusOf(`${url}api/harvests`, headers)).toBe(403);
    expect(await statusOf(`${url}api/demo`, headers, 'POST')).toBe(403);
  });

  test('opens no file outside its folder, and takes no path for an address', async () => {
    const { register, path } = await harvested();
    const studio = await serveStudio();
    const outside = path.replace('rows.dredge', encodeURIComponent(join('..', register.store)));
    expect((await studio.call(outside)).message).toMatch('not the name of a store');
    expect((await studio.call('forms', { url: register.options.output })).message).toMatch('not a web address');
  });

  test('says so when the folder is none, or the port is taken', async () => {
    const { url, folder } = await serveStudio();
    await expect(startStudio({ folder: join(folder, 'absent') })).rejects.toThrow('is not a folder');
    await expect(startStudio({ port: Number(new URL(url).port) })).rejects.toThrow('another program is using it');
  });
});

describe('harvests', () => {
  test('lists one from the command line, and names a file that is no store', async () => {
    const { register, studio, path } = await harvested();
    writeFileSync(join(register.folder, 'notes.dredge'), 'Not a store at all, only a text.');
    const { harvests, unreadable } = await studio.call('harvests');
    expect(harvests).toMatchObject([{ file: 'rows.dredge', report: { records: 35 } }]);
    expect(unreadable).toMatchObject([{ file: 'notes.dredge' }]);
    const { curve, slices } = await studio.call(`${path}/history`);
    expect(curve.at(-1)[1]).toBe(35);
    expect(slices[0].state).toBe('done');
  });

  test('stops after a sample, which can be dropped; a whole harvest cannot', async () => {
    const register = await serveRegister(190);
    const studio = await serveStudio();
    const path = await studio.start({ url: register.url });
    const { report } = await studio.ended(path);
    expect(report).toMatchObject({ stopped: { reason: 'approval' }, remaining: { records: 190 } });
    await studio.call(`${path}/discard`, {});
    expect(readdirSync(studio.folder)).toEqual([]);

    await studio.ended(await studio.start({ url: register.url, approved: true }));
    await studio.call(`${path}/discard`, {});
    expect((await studio.call(path)).report.records).toBe(190);
  });

  test('goes on after a restart, and has saved no cookie', async () => {
    const register = await serveRegister(120);
    const first = await serveStudio();
    const path = await first.start({ url: register.url, approved: true, maxRequests: 8, cookie: 'login=s3cr3t-t0k3n' });
    expect((await first.ended(path)).report.stopped.reason).toBe('budget');
    expect(register.visits.at(-1)?.headers.cookie).toBe('login=s3cr3t-t0k3n');
    expect((await first.send(`${path}/download?format=csv`)).headers.get('dredge-download')).toMatch('.partial.csv');
    await first.close();
    for (const file of readdirSync(first.folder))
      expect(readFileSync(join(first.folder, file), 'latin1')).not.toMatch('s3cr3t');

    const second = await serveStudio(first.folder);
    expect((await second.call(path)).manners).toEqual({ delay: 0, maxRequests: 8 });
    await second.call(`${path}/run`, { delay: 0, approved: true });
    expect((await second.ended(path)).report).toMatchObject({ records: 120, coverage: { complete: true } });
  });

  test('runs one harvest of a site at a time', async () => {
    const register = await serveRegister(35);
    const studio = await serveStudio();
    await studio.start({ url: register.url, delay: 30 });
    const second = await studio.call('harvests', { url: register.url, set: { district: 'North' } });
    expect(second.message).toMatch('running already');
  });

  test('tells of a failure, and leaves no file behind', async () => {
    const register = await serveRegister(35);
    const studio = await serveStudio();
    const { failure } = await studio.ended(await studio.start({ url: register.url, set: { colour: 'red' } }));
    expect(failure).toMatch('no field "colour"');
    expect(readdirSync(studio.folder)).toEqual([]);
  });
});

describe('downloads', () => {
  test('hold every record in each format', async () => {
    const { register, studio, path } = await harvested();
    for (const format of ['csv', 'tsv', 'json', 'jsonl', 'xlsx']) {
      const file = join(register.folder, `download.${format}`);
      writeFileSync(file, Buffer.from(await (await studio.send(`${path}/download?format=${format}`)).arrayBuffer()));
      expect(asLines((await readTable(file)).rows.map(({ values }) => values)), format).toEqual(
        asLines(register.records),
      );
    }
    const starts = {
      parquet: 'PAR1',
      sqlite: 'SQLite',
      'methods.html': '<!doctype',
      'report.json': '{',
      'warc.gz': '\x1f',
    };
    for (const [format, start] of Object.entries(starts)) {
      expect((await (await studio.send(`${path}/download?format=${format}`)).text()).slice(0, start.length)).toBe(
        start,
      );
    }
  });

  test('follow the names, the hidden columns, the search and the order that the user chose', async () => {
    const { register, studio, path } = await harvested();
    const [permit, holder, district, fee] = (await studio.call(path)).columns;
    const renamed = [
      { ...permit, title: 'No.' },
      { ...holder, title: 'Holder' },
      { ...district, hidden: true },
      { ...fee, title: 'Fee' },
    ];
    await studio.call(`${path}/columns`, renamed);
    const response = await studio.send(
      `${path}/download?format=jsonl&search=bakery&sort=${fee.column}&direction=descending`,
    );
    const bakeries = register.records
      .filter((record) => record.holder.startsWith('Bakery'))
      .sort((a, b) => Number(b.fee) - Number(a.fee));
    expect(parseLines(await response.text())).toEqual(
      bakeries.map((record) => ({ 'No.': record.permit, Holder: record.holder, Fee: record.fee })),
    );
    expect(response.headers.get('dredge-download')).toMatch('rows.filtered.jsonl');

    const clash = await studio.call(`${path}/columns`, [permit, { ...fee, title: permit.title }]);
    expect(clash.message).toMatch('Two columns');
  });
});

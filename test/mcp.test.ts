import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { generateVessels } from '../src/demo/vessels.ts';
import { readTable, startDemo } from '../src/index.ts';
import { CLI, scratchFolder } from './support/command.ts';
import { serveLicences } from './support/licences.ts';
import { permit, serveRegister } from './support/register.ts';
import { serve } from './support/server.ts';

async function connect(...flags: string[]) {
  const folder = scratchFolder();
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', folder, ...flags] }));
  onTestFinished(() => client.close());
  /** A tool's structured answer, or its refusal as `{ error }`. */
  const call = async (name: string, given: Record<string, unknown>, options = {}) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: given }, options);
    return JSON.parse(JSON.stringify(isError ? { error: JSON.stringify(content) } : structuredContent));
  };
  return { client, call, folder };
}

function listPage(from: number) {
  const rows = [0, 1, 2, 3].map((index) => `<tr><td>${Object.values(permit(from + index)).join('<td>')}`);
  return `<table><tr><th>Permit<th>Holder<th>District<th>Fee${rows.join('')}</table>`;
}

test('lists its tools, and harvests the demo within a budget, with progress and paged rows', async () => {
  const demo = await startDemo();
  onTestFinished(() => demo.close());
  const { client, call, folder } = await connect('--delay', '0');
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    'changes',
    'explain',
    'extract',
    'harvest',
    'inspect',
    'learn',
    'merge',
    'rows',
  ]);
  expect((await call('inspect', { page: demo.url })).forms).toMatchObject([{ kind: 'search', chosen: true }]);

  const wanted = { url: demo.url, output: 'vessels.csv' };
  const part = await call('harvest', { ...wanted, maxRequests: 6 });
  expect(part).toMatchObject({ verdict: expect.stringMatching(/^Incomplete/), report: { requests: 6 } });
  expect(part.next).toMatch('Call `harvest` again');
  expect(existsSync(join(folder, 'vessels.csv'))).toBe(false);

  const steps: number[] = [];
  const onprogress = ({ progress }: { progress: number }) => void steps.push(progress);
  const whole = await call('harvest', { ...wanted, maxSeconds: 100 }, { onprogress, timeout: 110_000 });
  expect(whole.report).toMatchObject({ records: demo.records, coverage: { complete: true } });
  expect(steps.length).toBeGreaterThan(10);
  expect(steps).toEqual([...new Set(steps)].sort((left, right) => left - right));

  const links = whole.rows.map(({ url }: { url: string }) => url);
  for (let offset = whole.nextOffset; offset !== null; ) {
    const { rows, nextOffset } = await call('rows', { harvest: whole.harvest, offset, limit: 1000 });
    links.push(...rows.map(({ url }: { url: string }) => url));
    offset = nextOffset;
  }
  expect(links.sort()).toEqual(
    generateVessels()
      .map(({ number }) => `${demo.url}vessels/${number}`)
      .sort(),
  );
  expect((await readTable(whole.output)).rows).toHaveLength(demo.records);
});

test('extracts and learns from pages in its folder, and neither reads nor replaces other files', async () => {
  const { call, folder } = await connect('--delay', '60');
  const outside = join(scratchFolder(), 'private.html');
  mkdirSync(join(folder, '.hidden'));
  for (const path of [outside, join(folder, 'one.html'), join(folder, '.hidden/one.html'), join(folder, 'notes.csv')]) {
    writeFileSync(path, listPage(0));
  }
  writeFileSync(join(folder, 'two.html'), listPage(4));
  symlinkSync(outside, join(folder, 'link.html'));

  expect(await call('extract', { pages: ['one.html'], limit: 3 })).toMatchObject({ total: 4, nextOffset: 3 });
  const lesson = { pages: ['one.html'], examples: [{ who: permit(0).holder }, { who: permit(1).holder }] };
  const { wrapper } = await call('learn', { ...lesson, output: 'permits.wrapper.json' });
  const { rows } = await call('extract', { pages: ['two.html'], wrapper });
  expect(rows).toEqual([4, 5, 6, 7].map((index) => ({ who: permit(index).holder })));

  for (const page of [outside, join('..', outside), 'link.html', '.hidden/one.html', 'notes.csv']) {
    expect((await call('extract', { pages: [page] })).error, page).toMatch(/Only that folder|ends in \.html/);
    expect((await call('inspect', { page })).error, page).toMatch(/Only that folder|ends in \.html/);
  }
  expect((await call('learn', { ...lesson, output: wrapper })).error).toMatch('is not overwritten');
  expect((await call('learn', { ...lesson, output: '../new.wrapper.json' })).error).toMatch('not a plain name');
  expect((await call('rows', { harvest: '../rows' })).error).toMatch('not a plain name');
  const { url, visits } = await serveRegister(5);
  expect((await call('harvest', { url, output: 'notes.csv' })).error).toMatch('is not overwritten');
  expect([readFileSync(join(folder, 'notes.csv'), 'utf8'), visits]).toEqual([listPage(0), []]);

  // At this pace, the time is up before the second request.
  expect((await call('harvest', { url, maxSeconds: 0.2 })).next).toMatch('The time is up');
});

test('reads details, queries and recipes, explains, lists changes, and caps its results', async () => {
  const [site, { call, folder }] = [await serveLicences(12), await connect('--delay', '0')];
  const wanted = { url: site.url, details: true, queries: [{ holder: 'Brewery' }], drop: ['date_of_birth'] };
  const { harvest, rows } = await call('harvest', { ...wanted, saveRecipe: 'r.yaml' });
  expect(rows.map(({ fee, date_of_birth }) => [fee, date_of_birth])).toEqual([
    ['1.201', undefined],
    ['1.208', undefined],
  ]);
  expect((await call('rows', { harvest, table: 'inspections' })).total).toBe(4);
  expect((await call('explain', { harvest })).decisions.map(({ about }) => about)).toContain('key');
  const merged = await call('merge', { harvests: [{ harvest, name: 'Kent' }], output: 'all.csv' });
  expect((await readTable(merged.output)).rows.map(({ values }) => values.source)).toEqual(['Kent', 'Kent']);
  site.records[1].fee = '9.999';
  expect((await call('harvest', { recipe: 'r.yaml', refresh: true })).harvest).toBe(harvest);
  expect((await call('changes', { harvest })).rows).toMatchObject([{ fee: '9.999', _old_fee: '1.201' }]);
  expect((await call('harvest', { ...wanted, drop: ['phone'] })).error).toMatch('Nothing was changed');
  expect((await call('harvest', { url: join(folder, 'r.yaml') })).error).toMatch('is not a web address');

  const options = Array.from({ length: 4000 }, (_, index) => `<option>Parish number ${index}`).join('');
  writeFileSync(
    join(folder, 'long.html'),
    `<form><select name="parish">${options}</select><button>Search</button></form>`,
  );
  const inspected = await call('inspect', { page: 'long.html' });
  expect([JSON.stringify(inspected).length <= 60_000, inspected.forms.length]).toEqual([true, 1]);
  expect(inspected.truncated).toMatch('too long');
});

test('a harvest whose every call is shorter than its way to the first page still comes to its end', async () => {
  const [site, { call }] = [
    await serveLicences(25, { robots: 'User-agent: *\nCrawl-delay: 0.2' }),
    await connect('--delay', '0'),
  ];
  let result;
  for (let calls = 0; calls < 300 && result?.report?.stopped !== null; calls++)
    result = await call('harvest', { url: site.url, maxSeconds: 0.1 });
  expect(result.report).toMatchObject({ records: 25, stopped: null });
});

test('leaves the pace, the allowance and terms of use to the user', async () => {
  const terms =
    '<h1>Terms of use</h1><p>You must accept these terms before you search.</p><form method="post"><button>I accept</button></form>';
  const site = await serve(() => terms);
  const { call } = await connect('--delay', '0', '--max-requests', '8');
  for (const extra of [{ delay: 0 }, { acceptTerms: true }, { cookies: ['a=b'] }, { store: 'other.dredge' }]) {
    expect((await call('harvest', { url: site.url, ...extra })).error).toMatch('Unrecognized key');
  }
  const asked = await call('harvest', { url: site.url });
  expect([asked.report.stopped.reason, asked.next]).toEqual(['consent', expect.stringMatching('Only they can accept')]);
  expect(site.visits.map(({ method }) => method)).toEqual(['GET', 'GET']);

  const register = await serveRegister(200);
  expect((await call('harvest', { url: register.url, maxRequests: 100 })).report.stopped.reason).toBe('budget');
  expect((await call('harvest', { url: register.url })).error).toMatch('higher --max-requests');
  expect(site.visits.length + register.visits.length).toBe(8);

  const consenting = await connect('--delay', '0', '--max-requests', '4', '--accept-terms', '127.0.0.1');
  await consenting.call('harvest', { url: site.url });
  expect(site.visits.map(({ method }) => method)).toContain('POST');
});

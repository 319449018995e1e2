import { execFile } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { atomOf, markdownOf } from '../../src/cli/news.ts';
import { outcomeOf } from '../../src/fleet/sites.ts';
import { listRuns, pruneHarvest, verifyHarvest } from '../../src/index.ts';
import { byContent, mooring, serveMoorings } from '../support/weekly.ts';
import { THRIFTY_NODE } from '../support/node.ts';

test('a register of 120 records with detail pages is cheap to watch, and a halved one is held', async () => {
  const site = await serveMoorings(120, { etagOf: byContent });
  await site.run({ details: true });
  const [sent, size] = [site.sent, statSync(site.store).size];
  expect(await site.run()).toMatchObject({ status: 0, coverage: { complete: true }, changes: { changed: 0 } });
  expect(site.sent - sent).toBeLessThan(sent / 10);

  for (const week of [1, 2]) {
    site.records[week * 20].fee++;
    site.records[week * 30].expires = '2031-01-01';
    site.records.splice(week * 45, 1);
    site.records.unshift(mooring(120 + week));
    expect((await site.run()).changes).toMatchObject({ added: 1, changed: 2, removed: 1 });
  }
  expect(statSync(site.store).size).toBeLessThan(1.6 * size);

  const known = site.written();
  site.records.unshift(mooring(132), mooring(131), mooring(130));
  const added = await site.run({ newOnly: true });
  expect(added).toMatchObject({ status: 0, records: 123, changes: { added: 3, changed: 0, removed: 0 } });
  expect(added.requests).toBeLessThanOrEqual(15);
  expect(added.coverage).toMatchObject({ complete: false, basis: expect.stringContaining('the top of the list') });
  expect(site.written()).toEqual([
    ...known,
    ...site.records.slice(0, 3).map(({ number, expires }) => expect.objectContaining({ number, expires })),
  ]);

  const table = readFileSync(site.output);
  site.records.length = 61;
  expect(await site.run()).toMatchObject({ status: 5, held: 'It would remove 62 of the 123 rows.' });
  expect(readFileSync(site.output)).toEqual(table);
});

test('a held run is replaced by the next refresh, or accepted with no request', async () => {
  const site = await serveMoorings(24);
  await site.run();
  const all = site.records;
  site.records = all.slice(0, 12);
  expect(outcomeOf(await site.run())).toMatchObject({
    state: 'held',
    message: expect.stringContaining('12 of the 24'),
  });
  expect(await site.run({ refresh: false })).toMatchObject({ status: 5, requests: 0 });
  site.records = all;
  expect(await site.run()).toMatchObject({ run: 2, status: 0, changes: { added: 0, removed: 0 } });

  for (const it of all) it.state = '';
  expect((await site.run()).held).toContain('empty the column state');
  expect(site.written()[0].state).toBe('Active');
  expect(await site.run({ acceptChanges: true })).toMatchObject({ run: 3, status: 0, requests: 0 });
  expect(site.written()[0].state).toBeNull();
  expect((await site.run({ refresh: false })).changes).toBeNull();
});

test('a recipe sets checks of its own, which hold a first run too', async () => {
  const site = await serveMoorings(12);
  const recipe = join(site.folder, 'moorings.yaml');
  const run = (checks: string, refresh = true) => {
    writeFileSync(recipe, `url: ${site.url}\n${checks}`);
    return site.run({ url: recipe, allowPrivate: true, refresh });
  };
  const { held } = await run('least-rows: 13\nunique: number, state\nrequired: tonnage');
  for (const seen of ['at least 13', 'state repeats in 10 rows', 'column tonnage']) expect(held).toContain(seen);
  expect(() => site.written()).toThrow();
  expect(await run('required: holder\nunique: number', false)).toMatchObject({ run: 1, status: 0, requests: 0 });
  site.records.length = 10;
  site.records[6].state = '';
  expect((await run('most-removed: 10%\nrequired: state')).held).toMatch(/recipe allows 10%.*state is empty in 1 row/);
  expect((await run('most-removed: 2')).status).toBe(0);
});

test('a document is not sent again while its date stands and its file is there', async () => {
  const site = await serveMoorings(6, { more: ({ id }) => `<dt>Plan<dd><a href="/plan-${id}.pdf">Plan</a>` });
  const options = { details: true, files: join(site.folder, 'plans') };
  await site.run(options);
  const [first, visits] = [site.written(), site.visits.length];
  rmSync(join(options.files, first[0].files[0]));
  expect((await site.run(options)).changes).toMatchObject({ changed: 0 });
  expect(site.written()).toEqual(first);
  const documents = site.visits.slice(visits).filter(({ url }) => url.pathname.endsWith('.pdf'));
  expect(documents.map(({ headers }) => 'if-modified-since' in headers)).toEqual([false, true, true, true, true, true]);
});

test('a validator that stays the same for a changed page is found out', async () => {
  const site = await serveMoorings(12, { etagOf: () => '"1"' });
  await site.run({ details: true });
  for (const it of site.records) it.expires = it.expires.replace('2022', '2023');
  await site.run();
  expect(site.notices.join()).toContain('marks it as unchanged');
  await site.run();
  expect(await site.changes({ since: 1 })).toHaveLength(12);
});

const byHolder = (records) => records.toSorted((one, other) => one.holder.localeCompare(other.holder));

test.each([
  ['the end of the list', { search: (records) => records.toReversed() }],
  [
    'sorted with the latest date first',
    {
      controls: '<label>Sort by <select name="sort"><option value="a">Holder<option value="z">Newest</select></label>',
      search: (records, params) => (params.get('sort') === 'z' ? records : byHolder(records)),
    },
  ],
  [
    '"Issued from" set to',
    {
      controls:
        '<label>Issued from <input type="date" name="from"></label><label>Issued to <input type="date" name="to"></label>',
      search: (records, params) =>
        byHolder(records).filter(
          (it) => it.issued >= (params.get('from') ?? '') && it.issued <= (params.get('to') || '9'),
        ),
    },
  ],
])('new rows are found in %s', async (looked, given) => {
  const site = await serveMoorings(120, given);
  const first = await site.run();
  for (const index of [120, 122]) {
    site.records.unshift(mooring(index + 1), mooring(index));
    const report = await site.run({ newOnly: true });
    expect(report).toMatchObject({ status: 0, records: index + 2, changes: { added: 2, changed: 0, removed: 0 } });
    expect(report.coverage.basis).toContain(looked);
    expect(report.requests).toBeLessThan(first.requests - 3);
  }
  expect((await site.run()).changes).toMatchObject({ added: 0, changed: 0, removed: 0, unconfirmed: 0 });
});

test('where new rows cannot be found cheaply, that is said before any request, or else as a gap', async () => {
  const sorted = await serveMoorings(40, { search: byHolder });
  const { requests } = await sorted.run();
  await expect(sorted.run({ newOnly: true })).rejects.toThrow(/no cheap way.*ordered by holder/);
  expect(sorted.visits).toHaveLength(requests);

  const site = await serveMoorings(40);
  await site.run();
  site.records.splice(35, 0, { ...mooring(50), issued: site.records[35].issued });
  for (const _week of [1, 2])
    expect(await site.run({ newOnly: true })).toMatchObject({ status: 4, coverage: { gaps: [{ size: 1 }] } });
  expect(await verifyHarvest(site.store)).toMatchObject({ status: 4, reason: expect.stringContaining('only for new') });
  expect(await site.run()).toMatchObject({ status: 0, changes: { added: 1 } });
});

test('history adds up, keeps the table’s order, and outlasts pruning', async () => {
  const site = await serveMoorings(12);
  await site.run({ details: true, meta: true });
  const [first, [undone, twice, back, checked]] = [site.written(), site.records];
  const { fee } = twice;
  [undone.state, twice.fee, checked.checks[0].by] = ['Revoked', 1, 'Warden Lowe'];
  site.records = [mooring(20), ...site.records.filter((it) => it !== back).reverse()];
  await site.run();
  expect(site.written().map(({ number }) => number)).toEqual(
    [...first, mooring(20)].map(({ number }) => number).filter((number) => number !== back.number),
  );
  [undone.state, twice.fee, site.records[0]] = ['Active', 2, back];
  checked.checks.push({ day: '2025-01-01', by: 'Warden Moss' });
  await site.run({ meta: true });

  const net = await site.changes({ since: 1 });
  expect(net).toHaveLength(2);
  expect(Object.fromEntries(net.map(({ number, _changed }) => [number, _changed]))).toEqual({
    [twice.number]: ['fee'],
    [checked.number]: ['checks'],
  });
  expect(net.find(({ _old_fee }) => _old_fee)).toMatchObject({ fee: '2.00', _old_fee: fee.toFixed(2) });
  expect(await site.changes({ since: 1, table: 'checks' })).toMatchObject([
    { _change: 'changed', by: 'Warden Lowe', _changed: ['by'] },
    { _change: 'added', by: 'Warden Moss' },
  ]);
  const runs = await listRuns(site.store);
  expect(await site.changes({ since: runs[1].startedAt })).toEqual(net);
  await expect(site.changes({ since: '3/4/2024' })).rejects.toThrow('Write a date as');
  expect(site.written()[0]._first_seen).toBe(first[0]._last_seen);
  expect(site.written()[0]._last_seen > runs[2].startedAt).toBe(true);

  const ids = site.written().map(({ _id }) => _id);
  expect(await pruneHarvest(site.store, { keep: 1 })).toEqual({ deleted: [1, 2], kept: [3] });
  await expect(site.changes({ since: 1 })).rejects.toThrow('--since 2');
  await site.run({ refresh: false, details: false, meta: true });
  expect(site.written().map(({ _id }) => _id)).toEqual(ids);
});

test('a site’s text stays text in Markdown and Atom', () => {
  const report = { url: 'https://example.org/', harvest: 'a', endedAt: '2024-01-01T00:00:00Z', childTables: [] };
  const rows = [{ _change: 'added', _id: 'p1r1', name: '<b>![x](y)\u0007', url: 'javascript:alert(1)' }];
  expect(markdownOf({ report, rows }, null)).toContain('\n- \\<b\\>!\\[x\\](y)\ufffd\n');
  const feed = atomOf(report, [{ report, rows }]);
  expect(feed).toContain('<title>Added: &#60;b&#62;![x](y)\ufffd</title>');
  expect(feed).not.toContain('javascript');
});

test('the manual’s cron line prints only news, and its workflow’s commands run', async () => {
  const manual = readFileSync('docs/watching.md', 'utf8');
  const site = await serveMoorings(12);
  writeFileSync(
    join(site.folder, 'dredge'),
    `#!/bin/sh\nexec "${process.execPath}" ${THRIFTY_NODE.join(' ')} "${resolve('dist/cli.js')}" "$@"\n`,
  );
  chmodSync(join(site.folder, 'dredge'), 0o755);
  const run = (line: string) =>
    promisify(execFile)('sh', ['-ec', line.replace('https://example.org/search', `${site.url} --delay 0`)], {
      cwd: site.folder,
      env: { ...process.env, PATH: `${site.folder}:${process.env.PATH}`, GITHUB_STEP_SUMMARY: 'summary.md' },
    });
  const line = /^0 6 \* \* 1 cd \S+ && (.*)$/m.exec(manual)[1];
  expect(await run(line)).toEqual({ stdout: '', stderr: '' });
  site.records[0].state = 'Revoked';
  expect((await run(line)).stdout).toContain('state: Active → Revoked');

  site.records.unshift(mooring(30));
  const { steps } = parse(/```yaml\n(name:[^`]*)```/.exec(manual)[1]).jobs.refresh;
  await run(steps.find(({ name }) => name === 'Refresh').run);
  expect(readFileSync(join(site.folder, 'summary.md'), 'utf8')).toContain(mooring(30).number);
}, 120_000);

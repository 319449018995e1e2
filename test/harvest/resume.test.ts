import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { harvest, listHarvests } from '../../src/index.ts';
import { CLI, dredge, startDredge } from '../support/command.ts';
import { asLines, serveRegister } from '../support/register.ts';

test('a finished harvest is complete, and the same command then asks the site nothing', async () => {
  const site = await serveRegister(95);
  const { report } = await harvest(site.options);
  expect(report).toMatchObject({ status: 0, records: 95, requests: site.visits.length, coverage: { complete: true } });
  expect(asLines(site.written())).toEqual(asLines(site.records));

  const again = await harvest(site.options);
  expect(again.report).toMatchObject({ records: 95, requests: 0, totalRequests: report.requests });
  expect(site.visits).toHaveLength(report.requests);
  expect(readdirSync(site.folder).sort()).toEqual(['rows.dredge', 'rows.jsonl']);
});

test('a budget is kept to, and further budgets go on from where it stopped', async () => {
  const site = await serveRegister(200, { cap: 60 });
  const first = await harvest({ ...site.options, maxRequests: 6 });
  expect(site.visits).toHaveLength(6);
  expect(first.report).toMatchObject({ status: 4, stopped: { reason: 'budget' }, coverage: { verdict: 'incomplete' } });
  expect(site.written()).toHaveLength(first.report.records);

  let [{ report }, rounds] = [first, 0];
  for (; rounds < 20 && report.stopped; rounds++) ({ report } = await harvest({ ...site.options, maxRequests: 8 }));
  expect(asLines(site.written())).toEqual(asLines(site.records));

  const clean = await serveRegister(200, { cap: 60 });
  await harvest(clean.options);
  // A list is joined each time that it is taken up again: once a command, and once for each of the four that were sampled.
  expect(site.searches()).toBeLessThanOrEqual(clean.searches() + 2 + rounds + 4);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s writes the rows so far and the report', async (signal) => {
  const site = await serveRegister(95, {
    intercept: async () => {
      if (site.searches() !== 4) return;
      running.child.kill(signal);
      await running.ended;
    },
  });
  const reportFile = join(site.folder, 'report.json');
  const running = startDredge([...site.args, '--report', reportFile]);
  const { status, stderr } = await running.ended;
  const report = JSON.parse(readFileSync(reportFile, 'utf8'));
  expect(status).toBe(4);
  expect(stderr).toMatch(/^Incomplete: /m);
  expect(report).toMatchObject({ records: site.written().length, stopped: { reason: 'signal' } });
  expect(report.records).toBeGreaterThan(0);

  await harvest(site.options);
  expect(asLines(site.written())).toEqual(asLines(site.records));
});

test('after a full disk, the same command loses and doubles nothing', async () => {
  const site = await serveRegister(400);
  // A limit on the size of files makes writes fail as a full disk does.
  const child = spawn('sh', ['-c', 'ulimit -f 1000; exec "$@"', 'sh', process.execPath, CLI, ...site.args]);
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/Cannot write to the store .* Free some disk space/);
  expect(site.visits.some(({ params }) => params.has('page'))).toBe(true);

  await harvest(site.options);
  expect(asLines(site.written())).toEqual(asLines(site.records));
  const asked = site.visits.filter(({ params }) => params.has('page')).map(({ url }) => url.search);
  // The page that could not be stored, and the one before it for the join.
  expect(asked.length - new Set(asked).size).toBeLessThanOrEqual(2);
});

test('over the threshold with nobody to ask, the sample and the estimate are written; yes goes on', async () => {
  const site = await serveRegister(300);
  const { report } = await harvest({ ...site.options, askOver: 0 });
  expect(report).toMatchObject({ status: 4, stopped: { reason: 'approval' }, remaining: { records: 300 } });
  expect(site.written().length).toBeLessThan(300);

  const asked = [];
  await harvest({ ...site.options, askOver: 0, approve: (estimate) => asked.push(estimate) < 0 });
  expect(asked).toHaveLength(1);

  await harvest({ ...site.options, askOver: 0, yes: true });
  expect(site.written()).toHaveLength(300);
});

test('a page that stays lost is a gap, and the next command mends it', async () => {
  let broken = true;
  const site = await serveRegister(45, {
    intercept: ({ params }, response) => {
      if (broken && params.get('page') === '2') response.destroy();
    },
  });
  const { report } = await harvest(site.options);
  expect(report).toMatchObject({ status: 4, coverage: { complete: false } });

  broken = false;
  expect((await harvest(site.options)).report).toMatchObject({ status: 0, records: 45, coverage: { complete: true } });
});

test('two harvests in one store do not mix, and a partial table replaces only its own kind', async () => {
  const site = await serveRegister(95);
  await harvest({ ...site.options, set: { district: 'North' } });
  const north = site.written();
  expect(asLines(north)).toEqual(asLines(site.records.filter(({ district }) => district === 'North')));

  const beside = join(site.folder, 'rows.partial.jsonl');
  expect((await harvest({ ...site.options, maxRequests: 4 })).output).toBe(beside);
  expect((await harvest({ ...site.options, maxRequests: 4 })).output).toBe(beside);
  expect(site.written()).toEqual(north);

  writeFileSync(beside, 'edited by its owner');
  const second = await harvest({ ...site.options, maxRequests: 3 });
  expect(second.output).toBe(join(site.folder, 'rows.partial-2.jsonl'));

  await harvest(site.options);
  expect(site.written()).toHaveLength(95);
  expect([existsSync(beside), existsSync(second.output)]).toEqual([true, false]);
  expect((await listHarvests(site.store)).map(({ report }) => report.records)).toEqual([north.length, 95]);
  expect((await dredge(['export', site.store, '-o', join(site.folder, 'x.csv')])).stderr).toMatch(/holds 2 harvests/);
});

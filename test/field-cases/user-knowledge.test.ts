import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/command.ts';
import { expectComplete, harvestSite } from './support/harvesting.ts';
import { box } from './support/markup.ts';
import { makeCases } from './support/records.ts';
import { serveSearch } from './support/sites.ts';

test('a register that allows only exact look-ups is walked by a range', async () => {
  const cases = makeCases(12);
  const site = await serveSearch(cases, {
    form: (params) => box('case', 'Case number', params.get('case')),
    find: (params) => cases.filter(({ number }) => number === params.get('case')),
  });
  const [first, last] = [cases[0], cases.at(-1)].map(({ number }) => /\d+$/.exec(number)[0]);
  const result = await harvestSite(site, { set: { case: cases[0].number.replace(/\d+$/, `{${first}..${last}}`) } });
  expectComplete(result, cases);
  expect(result.report.coverage.scope).toContain('queries given');
});

test('a table of queries is asked row by row', async () => {
  const cases = makeCases(60);
  const queries = join(scratchFolder(), 'queries.csv');
  writeFileSync(queries, 'court\nNorth\nSouth\n');
  const result = await harvestSite(await serveSearch(cases), { queries });
  expectComplete(
    result,
    cases.filter(({ court }) => ['North', 'South'].includes(court)),
  );
});

test('bounds on a date limit the table', async () => {
  const cases = makeCases(140);
  const site = await serveSearch(cases, { fields: ['from', 'to'], size: 20, cap: 20 });
  const [min, max] = [30, 100].map((place) => cases.map(({ filed }) => filed).toSorted()[place]);
  const result = await harvestSite(site, { bounds: [{ field: 'from', min, max }] });
  expectComplete(
    result,
    cases.filter(({ filed }) => filed >= min && filed <= max),
  );
});

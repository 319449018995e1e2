import { expect, onTestFinished, test } from 'vitest';
import { learnerOf } from '../../src/harvest/run/reader.ts';
import { readStoredPage } from '../../src/harvest/run/reread.ts';
import { findRun } from '../../src/harvest/stored/stored.ts';
import { openStore } from '../../src/store/open.ts';
import { readPage, readPageHeads, readResponse } from '../../src/store/pages.ts';
import { serve } from '../support/server.ts';
import { harvestSite } from './support/harvesting.ts';
import { controls, page, table } from './support/markup.ts';
import { makeCases } from './support/records.ts';
import { addressWith, serveSearch } from './support/sites.ts';

const cases = makeCases(40);

const SITES = {
  'a form that says nothing where nothing matches': () =>
    serveSearch(
      cases.filter(({ court }) => court !== 'East'),
      {
        nothing: '',
        count: () => '',
        form: (params) => controls(['court'], params).replace('<option value="">All</option>', ''),
      },
    ),
  'a list that grows': () =>
    serve((visit) => {
      const count = Number(visit.params.get('upto') ?? 10);
      const more = count < cases.length ? `<a href="${addressWith(visit, { upto: 2 * count })}">More results</a>` : '';
      return page(table(cases.slice(0, count)) + more);
    }),
  'an endpoint whose end only a try shows': () =>
    serve(({ params }) => ({
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ rows: cases.slice(Number(params.get('offset'))).slice(0, 10) }),
    })).then((site) => ({ url: `${site.url}?offset=0` })),
};

test.each(Object.entries(SITES))('the stored pages of %s read as they did when they came', async (_name, serveSite) => {
  const store = await openStore((await harvestSite(await serveSite())).store, 'read');
  onTestFinished(() => store.close());
  const { scope, run } = await findRun(store);
  const known = learnerOf(run.state);
  const gist = ({ kind, total, range, next }, sightings) => ({ kind, total, range, next: next?.page, sightings });
  let compared = 0;
  for await (const head of readPageHeads(scope)) {
    const response = await readResponse(scope, head.id);
    if (!response) continue;
    const { answer } = readStoredPage(head, response, known);
    expect(gist(answer, answer.sightings)).toEqual(gist(head.answer, (await readPage(scope, head.id)).sightings));
    compared++;
  }
  expect(compared).toBeGreaterThan(2);
});

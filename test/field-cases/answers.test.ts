import { expect, test } from 'vitest';
import { serve } from '../support/server.ts';
import { expectAll, harvestSite } from './support/harvesting.ts';
import { controls, linkTo, page, table } from './support/markup.ts';
import { makeCases, matching } from './support/records.ts';
import { addressWith, serveSearch } from './support/sites.ts';

const cases = makeCases(93);

test('a list whose "more" gives it again at twice the length is read once, and to its end', async () => {
  const site = await serve((visit) => {
    const count = Number(visit.params.get('upto') ?? 10);
    const link = (item) => linkTo(item) + (visit.params.has('upto') ? `?upto=${count}` : '');
    const more = `<a href="${addressWith(visit, { upto: 2 * count })}">More results</a>`;
    return page(table(cases.slice(0, count), { link }) + more);
  });
  const result = await harvestSite(site);
  expectAll(result, cases);
  expect(result.report.status).toBe(0);
  expect(site.visits.length).toBeLessThan(20);
});

test('a site that answers no match with a bare 404 and its form has no gap there', async () => {
  const intercept = ({ url, params }, { framed }) =>
    url.pathname === '/search' && matching(found, params).length === 0 ? { status: 404, body: framed('') } : undefined;
  const found = cases.filter(({ court }) => court !== 'East');
  const form = (params) => controls(['court'], params).replace('<option value="">All</option>', '');
  const result = await harvestSite(await serveSearch(found, { form, intercept }));
  expectAll(result, found);
  expect(result.report.coverage).toMatchObject({ complete: true, gaps: [] });
});

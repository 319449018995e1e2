import { expect, test } from 'vitest';
import { serve } from '../support/server.ts';
import { expectAll, expectComplete, harvestSite } from './support/harvesting.ts';
import { box, page, table } from './support/markup.ts';
import { makeCases } from './support/records.ts';

const cases = makeCases(13);
const [published, unpublished] = [cases.slice(0, 6), cases.slice(6)];

/** The buttons `a` and `b` each list a part of the cases, and any other gives the bare form. */
function serveButtons(method: string, buttons: Record<string, string>) {
  const drawn = Object.entries(buttons).map(([name, text]) => `<input type="submit" name="${name}" value="${text}">`);
  const form = `<form action="/search" method="${method}">${box('party', 'Party name')}${drawn.join('')}</form>`;
  return serve(({ params }) => {
    const part = params.has('a') ? published : params.has('b') ? unpublished : null;
    const found = part?.filter(({ party }) => party.includes(params.get('party')));
    return page(form + (found ? `<p>${found.length} results</p>${table(found)}` : ''));
  });
}

test('each button that searches records of its own is pressed, in any language, and a reset is no search', async () => {
  const site = await serveButtons('get', { c: 'Glan', a: 'Foilsithe', b: 'Neamhfhoilsithe', d: 'Delete' });
  expectComplete(await harvestSite(site), cases);
  expect(site.visits.filter(({ params }) => params.has('d'))).toEqual([]);
});

test('a button that posts in unknown words is named, and never pressed', async () => {
  const result = await harvestSite(await serveButtons('post', { a: 'Search published', b: 'Unpublished' }));
  expectAll(result, published);
  expect(result.report.coverage).toMatchObject({ complete: false, basis: expect.stringContaining('"Unpublished"') });
});

test('a button that mentions the search and may keep it is named, and never pressed', async () => {
  const site = await serveButtons('post', {
    a: 'Suche',
    c: 'Suche speichern',
    d: 'Email results',
    searchSave: 'Zhvrek',
  });
  const result = await harvestSite(site);
  expect(site.visits.filter(({ params }) => ['c', 'd', 'searchSave'].some((name) => params.has(name)))).toEqual([]);
  expect(result.report.coverage).toMatchObject({ complete: true, basis: expect.stringContaining('"Suche speichern"') });
});

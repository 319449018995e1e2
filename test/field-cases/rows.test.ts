import { expect, test } from 'vitest';
import { expectAll, expectComplete, harvestSite } from './support/harvesting.ts';
import { controls, each, linkTo, table } from './support/markup.ts';
import { makeCases } from './support/records.ts';
import { serveSearch } from './support/sites.ts';

test('a rank, score, snippet and session token do not make one record many', async () => {
  const cases = makeCases(36);
  let served = 0;
  const list = (shown, { first }, { params }) => {
    const word = params.get('q');
    const token = (++served * 2654435761).toString(16);
    const hit = (item, index) => `<li><span class="rank">${first + index}.</span>
      <a href="${linkTo(item)}?sid=${token}&amp;pos=${first + index}">${item.number}</a> <span class="party">${item.party}</span>
      <span class="score">Score: ${((served * 7 + index * 13) % 90) + 10}%</span>
      <p class="snippet">… ${item.matter
        .split(' ')
        .slice(served % 2)
        .join(' ')
        .replace(word, `<b>${word}</b>`)} …</p></li>`;
    return `<ul class="results">${each(shown, hit)}</ul>`;
  };
  const intercept = ({ url, params }, { framed }) =>
    url.pathname === '/search' && !params.get('q') ? framed('<p>Please enter a search term.</p>') : undefined;
  const form = (params) => `${controls(['q'], params)}<p>Search the matters, such as wool</p>`;
  const site = await serveSearch(cases, { form, size: 30, list, intercept });
  const result = await harvestSite(site, { dryUp: { requests: 12 } });
  expectAll(result, cases);
  expect(Object.keys(result.rows[0])).toEqual(['title', 'party', 'snippet', 'url']);
});

test('records that look alike but link to different pages are both kept', async () => {
  const cases = makeCases(70, (index) => ({ id: 500 + index }));
  cases[41] = { ...cases[12], id: 541 };
  expectComplete(await harvestSite(await serveSearch(cases, { cap: 30 })), cases);
});

test('records without links that share a case number, or everything, are all kept', async () => {
  const cases = makeCases(70);
  cases[55] = { ...cases[55], number: cases[3].number };
  cases[14] = { ...cases[13] };
  const site = await serveSearch(cases, { size: 30, cap: 30, list: (shown) => table(shown, { link: null }) });
  expectComplete(await harvestSite(site), cases);
});

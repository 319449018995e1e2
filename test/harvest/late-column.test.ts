import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { harvestRows } from '../../src/index.ts';
import { serve } from '../support/server.ts';

const [RECORDS, PAGE_SIZE] = [300, 5];
const FORM = '<form action="/search"><input name="q"><button>Search</button></form>';

/** The site shows a fee only from late in its list on. */
const recordAt = (id) => ({ permit: `P-${1000 + id}`, holder: `Holder ${id}`, fee: id > 270 ? `$${id}` : null });

function resultsPage(page) {
  const first = (page - 1) * PAGE_SIZE + 1;
  const items = Array.from({ length: PAGE_SIZE }, (_, index) => {
    const { permit, holder, fee } = recordAt(first + index);
    return `<li><b class="permit">${permit}</b><p class="holder">${holder}</p>${fee ? `<p class="fee">${fee}</p>` : ''}</li>`;
  });
  const next = page < RECORDS / PAGE_SIZE ? `<a href="/search?q=&page=${page + 1}">Next</a>` : '';
  return `<p>Results ${first} to ${first + PAGE_SIZE - 1} of ${RECORDS}</p><ul>${items.join('')}</ul>${next}`;
}

test('a long list of compressed pages is read exactly, with a column that turns up late', async () => {
  const { url } = await serve(({ url: { pathname }, params }) => {
    const results = params.get('q') ? '<p>No results found.</p>' : resultsPage(Number(params.get('page') ?? 1));
    return { headers: { 'content-encoding': 'gzip' }, body: gzipSync(FORM + (pathname === '/' ? '' : results)) };
  });
  const rows = [];
  for await (const row of harvestRows({ url, delay: 0, yes: true })) rows.push(row);
  expect(rows.map(Object.values)).toEqual(
    Array.from({ length: RECORDS }, (_, index) => Object.values(recordAt(index + 1))),
  );
});

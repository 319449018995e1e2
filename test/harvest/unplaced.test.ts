import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harvest } from '../../src/index.ts';
import { scratchFolder } from '../support/command.ts';
import { permit } from '../support/register.ts';
import { serve } from '../support/server.ts';

const FORM =
  '<h1>Permits</h1><form action="/search"><label>Holder <input name="holder"></label><button>Search</button></form>';
const PERMITS = Array.from({ length: 6 }, (_, index) => permit(index));
const LATE = 'A permit for the fish market is being entered';

function register({ url, params }) {
  if (url.pathname !== '/search') return { body: FORM };
  const found = PERMITS.filter(({ holder }) => holder.includes(params.get('holder') ?? ''));
  if (found.length === 0) return { body: `${FORM}<p>No results</p>` };
  const rows = found.map((one) => `<tr><td>${one.permit}<td>${one.holder}<td>${one.district}`).join('');
  const table = `<table><tr><th>Permit<th>Holder<th>District${rows}<tr><td colspan=3>${LATE}</table>`;
  return { body: `${FORM}<p>${found.length} results</p>${table}` };
}

test('the report names text of the list that is in no row, also when the harvest is run again', async () => {
  const site = await serve(register);
  const options = { url: site.url, output: join(scratchFolder(), 'permits.csv'), delay: 0 };
  for (const _run of ['first', 'again']) {
    const { report } = await harvest(options);
    expect(report).toMatchObject({ records: PERMITS.length, unplacedText: expect.stringContaining(LATE) });
  }
});

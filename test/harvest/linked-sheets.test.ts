import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harvest } from '../../src/index.ts';
import { parseLines, scratchFolder } from '../support/command.ts';
import { serve } from '../support/server.ts';

const BERTHS = Array.from({ length: 12 }, (_, at) => ({ platz: `L-${300 + at}`, miete: `${410 + at * 7}` }));
const SHEET = '.x{display:none} .closed .fee{text-decoration:line-through} @media print{.fee{display:none}}';

async function harvested(cell, query = '') {
  const sheets: string[] = [];
  const site = await serve(({ url, params }) => {
    if (url.pathname === '/site.css')
      return { body: sheets[sheets.push(SHEET) - 1], headers: { 'content-type': 'text/css' } };
    const isLast = params.has('page');
    // The late column has the first page read again from the store.
    const rows = BERTHS.slice(isLast ? 6 : 0, isLast ? 12 : 6).map(
      ({ platz, miete }) => `<tr class=row><td>${platz}<td>${cell(miete)}${isLast ? '<td>frei' : ''}`,
    );
    return {
      body: `<link rel=stylesheet href="/site.css?v=170000${Number(isLast)}${query}"><h1>Liegeplätze</h1><p>12 Treffer</p>
        <table><tr><th>Platz<th>Miete${isLast ? '<th>Stand' : ''}${rows.join('')}</table>
        ${isLast ? '' : '<a href="/?page=2" rel=next>Weiter</a>'}`,
    };
  });
  const output = join(scratchFolder(), 'berths.jsonl');
  await harvest({ url: site.url, output, delay: 0 });
  const rows = parseLines(readFileSync(output, 'utf8')).map(({ stand: _stand, ...row }) => row);
  return { rows, fetches: sheets.length };
}

test('a linked style sheet is fetched once, and what it hides is in no value', async () => {
  const decoyed = (fee) => `<span class=fee>${fee[0]}<span class=x>9</span>${fee.slice(1)}</span>`;
  expect(await harvested(decoyed)).toEqual({ rows: BERTHS, fetches: 1 });
});

test('it is not fetched for rows whose classes set nothing off', async () => {
  expect(await harvested(String)).toEqual({ rows: BERTHS, fetches: 0 });
});

test('nor is one whose address gives a command', async () => {
  expect(await harvested((fee) => `<span class=fee>${fee}</span> €`, '&action=delete')).toMatchObject({ fetches: 0 });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harvest } from '../../src/index.ts';
import { parseLines, scratchFolder } from '../support/command.ts';
import { serve } from '../support/server.ts';

const PAGE_SIZE = 6;
/** The second district fills the second page, which thus has no heading, and runs on into the third. */
const BERTHS = Object.entries({ Nordkai: 3, Altstadt: 11, Werft: 2, Südmole: 5 })
  .flatMap(([group, count]) => Array<string>(count).fill(group))
  .map((group, at) => ({ platz: `L-${300 + at}`, länge: `${7 + ((at * 5) % 9)} m`, tiefe: `${20 + at} dm`, group }));

/** The ways to leave a district unsaid: its header cell, and how a row begins. */
const WAYS = {
  'a heading': ['', (group) => `${group && `<tr><th colspan=3>${group}`}<tr>`],
  'the value that ditto marks stand for': ['<th>Group', (group) => `<tr><td>${group || '〃'}`],
  'the value that blanks stand for': ['<th>Group', (group) => `<tr><td>${group}`],
} as const;

function harbour({ params }, [title, begin]) {
  const page = Number(params.get('page') ?? 1);
  const rows = BERTHS.map(
    ({ group, ...cells }, at) =>
      `${begin(BERTHS[at - 1]?.group === group ? '' : group)}<td>${Object.values(cells).join('<td>')}`,
  ).slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const next = page * PAGE_SIZE < BERTHS.length ? `<a href="/?page=${page + 1}" rel="next">Weiter</a>` : '';
  return {
    body: `<h1>Liegeplätze</h1><p>${BERTHS.length} Treffer</p><table><tr>${title}<th>Platz<th>Länge<th>Tiefe${rows.join('')}</table>${next}`,
  };
}

test.each(Object.entries(WAYS))('%s holds on the next pages, also where the harvest is resumed', async (_name, way) => {
  const site = await serve((request) => harbour(request, way));
  const options = { url: site.url, output: join(scratchFolder(), 'berths.jsonl'), delay: 0 };
  const stopped = await harvest({ ...options, maxRequests: 3 });
  expect(stopped.report.records).toBeLessThan(BERTHS.length);
  await harvest(options);
  expect(parseLines(readFileSync(options.output, 'utf8'))).toEqual(BERTHS);
});

import { basename } from 'node:path';
import { parse } from 'parse5';
import { least } from '../../src/core/statistics.ts';
import { learnerOf } from '../../src/harvest/run/reader.ts';
import { readStoredPage } from '../../src/harvest/run/reread.ts';
import { type ResultPage, readDocument, type SiteKnowledge } from '../../src/harvest/site/read.ts';
import { findRun } from '../../src/harvest/stored/stored.ts';
import type { Page } from '../../src/html/page.ts';
import { openStore } from '../../src/store/open.ts';
import { readPageHeads, readResponse } from '../../src/store/pages.ts';

const ROUNDS = 5;

/** A harvest's pages, and the recipe that they are read by. */
interface Stored {
  pages: (Pick<ResultPage, 'kind' | 'response' | 'page' | 'context'> & { rows: number })[];
  known: SiteKnowledge;
}

/** The same page without what has been worked out about it. */
function pageFrom({ url, source, encoding }: Page): Page {
  return { url, source, encoding };
}

async function load(location: string): Promise<Stored> {
  const store = await openStore(location, 'read');
  try {
    const { run, scope } = await findRun(store);
    const known = learnerOf(run.state);
    const pages: Stored['pages'] = [];
    for await (const head of readPageHeads(scope)) {
      const response = await readResponse(scope, head.id);
      if (!response) continue;
      const { kind, page, context } = readStoredPage(head, response, known);
      pages.push({ kind, response, context, page: pageFrom(page), rows: head.numbers.length });
    }
    return { pages, known };
  } finally {
    await store.close();
  }
}

/** All that a harvest makes of each page: its kind, rows, totals, and the request for the next. */
function readAll({ pages, known }: Stored): void {
  for (const { kind, response, page, context, rows } of pages) {
    const { sightings } = readDocument({ kind, response, page: pageFrom(page) }, known, context).answer;
    if (sightings.length < rows) throw new Error(`${page.url} gives ${sightings.length} rows of ${rows}.`);
  }
}

/** The least CPU time of a few rounds, in milliseconds, of all threads together. */
function timeOf(work: () => void): number {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return Math.round((user + system) / 1000);
  });
  return least(rounds);
}

/** Prints what reading the pages of some stores costs, beside parsing them and doing nothing else. */
export async function compareStored(stores: string[]): Promise<void> {
  const all = { pages: 0, parse5: 0, 'parse5 with offsets': 0, dredge: 0 };
  const harvests: Stored[] = [];
  for (const store of stores) harvests.push(await load(store));
  const parsing = (sourceCodeLocationInfo: boolean): number[] =>
    harvests.map(({ pages }) =>
      timeOf(() => pages.forEach(({ page }) => parse(page.source, { sourceCodeLocationInfo }))),
    );
  // parse5 is timed first: once Dredge has run its code on other objects, it is slower than it is alone.
  const [plain, withOffsets] = [parsing(false), parsing(true)];
  const table: Record<string, typeof all> = {};
  for (const [index, stored] of harvests.entries()) {
    const row = {
      pages: stored.pages.length,
      parse5: plain[index] ?? 0,
      'parse5 with offsets': withOffsets[index] ?? 0,
      dredge: timeOf(() => readAll(stored)),
    };
    table[`${index + 1}. ${basename(stores[index] ?? '')}`] = row;
    for (const column of Object.keys(all) as (keyof typeof all)[]) all[column] += row[column];
  }
  const ratio = (time: number, floor: number): number => Number((time / floor).toFixed(1));
  const rows = Object.entries({ ...table, all }).map(([name, row]) => [
    name,
    {
      ...row,
      'times parse5': ratio(row.dredge, row.parse5),
      'times with offsets': ratio(row.dredge, row['parse5 with offsets']),
    },
  ]);
  console.log('Stored pages, in milliseconds of CPU time');
  console.table(Object.fromEntries(rows));
}

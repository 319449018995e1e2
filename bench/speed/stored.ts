import { basename } from 'node:path';
import { parse } from 'parse5';
import { least } from '../../src/core/statistics.ts';
import { applyTemplate, EMPTY_TEMPLATE } from '../../src/extract/index.ts';
import { openStoredHarvest } from '../../src/harvest/stored/stored.ts';
import { decodePage, type Page } from '../../src/html/page.ts';
import { judgePage, readPager, readStatement } from '../../src/results/index.ts';

const ROUNDS = 5;

interface StoredAnswer {
  page: Page;
  status: number;
  terms: string[];
  pageNumber: number;
  /** The rows that the harvest found on it. */
  rows: number;
}

async function answersIn(store: string): Promise<StoredAnswer[]> {
  const harvest = await openStoredHarvest(store);
  const answers: StoredAnswer[] = [];
  try {
    for await (const { id, answer, pageNumber, numbers } of harvest.pages()) {
      const { response } = await harvest.page(id);
      if (!response) continue;
      const page = decodePage(response.body, response.url, response.headers['content-type']);
      answers.push({ page, status: response.status, terms: answer.terms ?? [], pageNumber, rows: numbers.length });
    }
  } finally {
    await harvest.close();
  }
  return answers;
}

/** All that a harvest makes of its pages, starting with no template: their kind, rows, totals and pager. */
function readAll(answers: StoredAnswer[]): void {
  let template = EMPTY_TEMPLATE;
  for (const { status, terms, pageNumber, rows, ...answer } of answers) {
    // A page keeps what is worked out about it, so each round needs its own.
    const page = { ...answer.page };
    const { sightings, template: widened } = applyTemplate(template, page, { terms });
    if (sightings.length < rows) throw new Error(`${page.url} gives ${sightings.length} rows of ${rows}.`);
    if (judgePage(page, { status, sightings, terms }).kind !== 'results') continue;
    template = widened;
    readStatement(page, sightings, { terms });
    readPager(page, { sightings, page: pageNumber });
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
  const table: Record<string, typeof all> = {};
  for (const store of stores) {
    const answers = await answersIn(store);
    const parsing = (sourceCodeLocationInfo: boolean): number =>
      timeOf(() => answers.forEach(({ page }) => parse(page.source, { sourceCodeLocationInfo })));
    // Plain parse5 comes first, before the compiler has seen it work in any other way.
    const row = {
      pages: answers.length,
      parse5: parsing(false),
      'parse5 with offsets': parsing(true),
      dredge: timeOf(() => readAll(answers)),
    };
    table[basename(store) in table ? store : basename(store)] = row;
    for (const column of Object.keys(all) as (keyof typeof all)[]) all[column] += row[column];
  }
  const rows = Object.entries({ ...table, all }).map(([name, row]) => [
    name,
    { ...row, 'times parse5': Number((row.dredge / row.parse5).toFixed(2)) },
  ]);
  console.log('Stored pages, in milliseconds of CPU time');
  console.table(Object.fromEntries(rows));
}

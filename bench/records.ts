// Measures what finding records costs, in CPU time: node build/bench/records.js CORPUS
import { parse } from 'parse5';
import { least } from '../src/core/statistics.ts';
import { type Page, pageFromText } from '../src/html/page.ts';
import { applyTemplate, EMPTY_TEMPLATE, findRecords, learnTemplate } from '../src/extract/index.ts';
import { readCorpus } from '../training/records/corpus.ts';

const ROUNDS = 3;

/** The least CPU time of a few rounds, in milliseconds. Each round gets new pages, since a page keeps its tree. */
function timeOf(pages: Page[], work: (page: Page, index: number) => unknown): number {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    for (const [index, page] of pages.entries()) work({ ...page }, index);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return least(rounds);
}

function compare(name: string, pages: Page[]): void {
  const templates = pages.map((page) => learnTemplate(EMPTY_TEMPLATE, { ...page }).template);
  const parsing = timeOf(pages, ({ source }) => parse(source, { sourceCodeLocationInfo: true }));
  const discovery = timeOf(pages, (page) => findRecords(page));
  const reading = timeOf(pages, (page, index) => applyTemplate(templates[index] ?? EMPTY_TEMPLATE, page));
  const describe = (time: number): string => `${time.toFixed(0)} ms (${(time / parsing).toFixed(1)} x)`;
  console.log(
    `${name}: parse5 ${parsing.toFixed(0)} ms, discovery ${describe(discovery)}, known layout ${describe(reading)}`,
  );
}

function longPage(count: number, [open, close]: [string, string], record: (index: number) => string): Page {
  const records = Array.from({ length: count }, (_record, index) => record(index)).join('\n');
  return pageFromText(`<h1>Permits</h1><p>${count} results</p>${open}${records}${close}`, 'http://site.test/');
}

const link = (index: number): string => `<a href="/permit/${index}">Permit ${index} for a stall</a>`;
const row = (index: number): string =>
  `<tr><td>${link(index)}</td><td>Ward ${index % 7}</td><td>${index * 3}</td></tr>`;
const card = (index: number): string =>
  `<div class="result"><h3>${link(index)}</h3><p>Granted on market day ${index % 31}.</p><p><b>Fee:</b> ${index * 3}</p></div>`;

const [corpus] = process.argv.slice(2);
if (corpus) {
  const pages = [...readCorpus(corpus)].map(({ page }) => page);
  compare(`${pages.length} pages of the corpus`, pages);
}
// Ten short pages against one long one: the times are equal where the cost is linear, and the compiler is as warm.
for (const [copies, count] of [
  [10, 1000],
  [1, 10_000],
] as const) {
  const pages = (page: Page): Page[] => Array<Page>(copies).fill(page);
  compare(
    `${copies} x ${count} rows`,
    pages(longPage(count, ['<table><tr><th>Permit<th>Ward<th>Fee', '</table>'], row)),
  );
  compare(`${copies} x ${count} cards`, pages(longPage(count, ['<div>', '</div>'], card)));
}

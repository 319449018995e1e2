// Measures the CPU time of learning a wrapper, and of applying one against that of parsing the page alone.
// Usage: node build/bench/wrappers.js CORPUS
// CORPUS holds SET/SITE/N.html, each with its records in N.tuples.json. A site is learned from its first three pages.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Row } from '../src/core/row.ts';
import { documentOf } from '../src/html/document.ts';
import { decodePage, type Page } from '../src/html/page.ts';
import { learnWrapper } from '../src/extract/index.ts';
import { createWrapperReader } from '../src/harvest/pages/wrapper-reader.ts';

const TAUGHT = 3;
const APPLIED = 7;
/** The quickest of several rounds counts, since the first pays for compilation and any may pay for another's garbage. */
const ROUNDS = 7;

function cpuSeconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function median(numbers: number[]): number {
  return numbers.toSorted((one, other) => one - other)[Math.floor(numbers.length / 2)] ?? NaN;
}

function readPage(site: string, number: number): Page {
  return decodePage(readFileSync(join(site, `${number}.html`)), `https://example.org/${number}`);
}

function readExamples(site: string, number: number): { values: Row }[] {
  const rows = JSON.parse(readFileSync(join(site, `${number}.tuples.json`), 'utf8')) as Row[];
  return rows.map((values) => ({ values }));
}

function measure(site: string): { learning: number; parsing: number; applying: number } {
  const numbers = Array.from({ length: TAUGHT + APPLIED }, (_, index) => index + 1);
  const taught = numbers
    .slice(0, TAUGHT)
    .map((number) => ({ page: readPage(site, number), examples: readExamples(site, number) }));
  let read = (_page: Page): unknown => undefined;
  const learning = cpuSeconds(() => (read = createWrapperReader(learnWrapper(taught).wrapper)));
  const pages = numbers.slice(TAUGHT).map((number) => readPage(site, number));
  // Trees are kept for each page object, so every round works on copies.
  const over = (work: (page: Page) => unknown): number => cpuSeconds(() => pages.map((page) => work({ ...page })));
  const rounds = Array.from({ length: ROUNDS }, () => ({ parsing: over(documentOf), applying: over(read) }));
  const parsing = Math.min(...rounds.map((round) => round.parsing));
  return { learning, parsing, applying: Math.min(...rounds.map((round) => round.applying)) };
}

const [corpus] = process.argv.slice(2);
if (!corpus) throw new Error('Usage: node build/bench/wrappers.js CORPUS');
const sets = readdirSync(corpus, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const sites = sets
  .flatMap((set) => readdirSync(join(corpus, set.name)).map((name) => join(set.name, name)))
  .filter((site) => existsSync(join(corpus, site, `${TAUGHT + APPLIED}.html`)));

const results = sites.map((site) => {
  const result = measure(join(corpus, site));
  const ratio = result.applying / result.parsing;
  console.log(`${site.padEnd(32)} learning ${result.learning.toFixed(2)} s   applying ${ratio.toFixed(2)} x parsing`);
  return { ...result, ratio };
});
const learning = results.map((result) => result.learning);
const total = (key: 'parsing' | 'applying'): number => results.reduce((seconds, result) => seconds + result[key], 0);
console.log(`Learning: median ${median(learning).toFixed(2)} s, slowest ${Math.max(...learning).toFixed(2)} s`);
console.log(
  `Applying with parsing, on the median site: ${median(results.map(({ ratio }) => ratio)).toFixed(2)} x parsing`,
);
console.log(`Applying with parsing, over all pages: ${(total('applying') / total('parsing')).toFixed(2)} x parsing`);

import type { ServerResponse } from 'node:http';
import { gzipSync } from 'node:zlib';

const MEGABYTE = 1024 * 1024;
const PAGE_SIZE = 10;
const PAGES = 3;
export const FORM = '<form action="/search"><label>Holder <input name="holder"></label><button>Search</button></form>';

/** A page of a plain register. */
export function resultsPage(
  page: number,
  { next = page < PAGES ? page + 1 : 0, total = PAGES * PAGE_SIZE, size = PAGE_SIZE } = {},
): string {
  const rows = Array.from({ length: size }, (_, place) => {
    const number = page * size + place;
    return `<tr><td>P-${number * 7}</td><td>Bakery No ${number * 3}</td><td>${(number * 37) % 400}</td></tr>`;
  });
  const pager = next ? `<a href="/search?holder=&page=${next}">Next</a>` : '';
  const count = total ? `<p>${total} results</p>` : '';
  return `${FORM}${count}<table><tr><th>Permit<th>Holder<th>Fee</tr>${rows.join('')}</table>${pager}`;
}

/** A site that is past one limit, and otherwise a plain register. */
export interface Case {
  name: string;
  flags?: string[];
  robots?: string;
  start?: () => string;
  /** Answers in place of the second page of results. */
  second?: (response: ServerResponse, path: string) => void;
  /** Answers in place of every page of results. */
  every?: (page: number) => string;
}

function drip(response: ServerResponse): void {
  const timer = setInterval(() => response.write('<p>'), 500);
  response.on('close', () => clearInterval(timer));
}

export const CASES: Case[] = [
  { name: 'response of 40 MB', second: (response) => response.end(' '.repeat(40 * MEGABYTE)) },
  {
    name: '1 GB after decompression',
    second(response) {
      const member = gzipSync(Buffer.alloc(16 * MEGABYTE, ' '));
      response.setHeader('content-encoding', 'gzip').end(Buffer.concat(Array.from({ length: 64 }, () => member)));
    },
  },
  { name: 'headers of 1 MB', second: (response) => response.setHeader('x-filler', 'x'.repeat(MEGABYTE)).end() },
  { name: 'endless redirects', second: (response, path) => response.writeHead(302, { location: `${path}&n` }).end() },
  { name: 'a body that drips', second: drip },
  { name: 'nesting 1,000,000 deep', second: (response) => response.end('<div>'.repeat(1_000_000)) },
  { name: '30 MB of tiny elements', second: (response) => response.end('<b>a</b>'.repeat((30 * MEGABYTE) / 8)) },
  { name: '30 MB of words', second: (response) => response.end(`<p>${'ab '.repeat(10 * MEGABYTE)}`) },
  {
    name: '20,000 rows on a page, within the limits',
    every: () => resultsPage(1, { next: 0, total: 0, size: 20_000 }),
  },
  {
    name: '200,000 options',
    start: () => FORM.replace('<button>', `<select name="town">${'<option>A'.repeat(200_000)}</select><button>`),
  },
  { name: 'robots.txt of 20 MB', robots: `User-agent: *\n${'Disallow: /private/a\n'.repeat(MEGABYTE)}` },
  {
    name: 'a pager that loops',
    every: (page) => resultsPage(((page - 1) % PAGES) + 1, { next: (page % PAGES) + 1, total: 0 }),
  },
  {
    name: 'a pager that repeats its last page',
    every: (page) => resultsPage(Math.min(page, PAGES), { next: page + 1, total: 0 }),
  },
  {
    name: 'a pager that runs on through empty pages',
    every: (page) =>
      resultsPage(page, { next: page + 1, total: 0 }).replace(page > PAGES ? /<tr><td>.*<\/tr>/ : '', ''),
  },
  {
    name: 'a pager that makes up rows for ever',
    every: (page) => resultsPage(page, { next: page + 1, total: 0 }),
    // Three seconds stand in for the default ten minutes.
    flags: ['--ask-over', '0.05'],
  },
];

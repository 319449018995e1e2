import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const PAGE_SIZE = 20;
const TRADES = ['Bakery', 'Brewery', 'Cannery', 'Dairy', 'Foundry', 'Joinery', 'Tannery'];
const TOWNS = ['Aldwick', 'Brindle', 'Corfield', 'Dunmere', 'Eastholm'];
const FORM = '<form action="/search"><label>Holder <input name="holder"></label><button>Search</button></form>';

export interface SiteShape {
  records: number;
  /** How long the site takes over each answer, so that two streams of requests would overlap. */
  answerMs: number;
  /** The links in each page's menu, which give it the weight of a real page. */
  menuLinks: number;
}

/** A register on a loopback port of its own, which notes how it is treated. */
export interface WatchedSite {
  url: string;
  /** Each record's values, joined by `|`. */
  lines: string[];
  /** The pages that its records fill. */
  pages: number;
  /** When each request came, on the clock of `performance.now()`. */
  arrivals: number[];
  /** The pages of the whole list that were asked for. */
  pagesAsked: number[];
  /** The size of a page of results. */
  pageBytes: number;
  /** Requests that came while another was being answered. */
  overlaps: number;
  /** The shortest time from the end of an answer to the next request. */
  shortestRestMs: number;
  close(): void;
}

/** Text that does not compress, so that a page packs about as well as a real one. */
function tokenOf(index: number): string {
  return createHash('sha256').update(`${index}`).digest('hex').slice(0, 20);
}

function recordAt(site: number, index: number): string[] {
  return [
    `L${site}-${String(index * 7 + 3).padStart(5, '0')}`,
    `${TRADES[(index + site) % TRADES.length]} No ${index * 3 + 11}`,
    TOWNS[index % TOWNS.length] ?? '',
    `${20 + ((index * 37 + site) % 400)}`,
  ];
}

function resultsPage(records: string[][], wanted: string, page: number): string {
  const shown = records.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const rows = shown.map((values) => `<tr>${values.map((value) => `<td>${value}</td>`).join('')}</tr>`);
  const query = new URLSearchParams({ holder: wanted, page: `${page + 1}` });
  const next = page * PAGE_SIZE < records.length ? `<a href="/search?${query.toString()}">Next</a>` : '';
  return `<p>${records.length} results</p>
    <table><tr><th>Licence</th><th>Holder</th><th>Town</th><th>Fee</th></tr>${rows.join('\n')}</table>${next}`;
}

export async function serveWatchedSite(number: number, shape: SiteShape): Promise<WatchedSite> {
  const records = Array.from({ length: shape.records }, (_, index) => recordAt(number, index));
  const links = Array.from(
    { length: shape.menuLinks },
    (_, index) =>
      `<li class="menu-item"><a class="menu-link" href="/services/${tokenOf(index)}">Council service ${index}</a></li>`,
  );
  const head = `<!doctype html><title>Licences</title><nav><ul>${links.join('')}</ul></nav><h1>Licences</h1>${FORM}`;

  function bodyOf({ pathname, searchParams }: URL): string | null {
    if (pathname !== '/search') return pathname === '/' ? head : null;
    const wanted = searchParams.get('holder')?.toLowerCase() ?? '';
    const page = Number(searchParams.get('page') ?? 1);
    const matches = records.filter(([, holder]) => holder?.toLowerCase().includes(wanted));
    if (wanted === '') site.pagesAsked.push(page);
    return head + (matches.length > 0 ? resultsPage(matches, wanted, page) : '<p>No licences found.</p>');
  }

  let [answering, lastEnd] = [0, -Infinity];
  const server = createServer((request, response) => {
    site.arrivals.push(performance.now());
    site.shortestRestMs = Math.min(site.shortestRestMs, performance.now() - lastEnd);
    if (++answering > 1) site.overlaps++;
    const body = bodyOf(new URL(request.url ?? '/', site.url));
    // Like most servers, it goes on with a request whose sender has gone.
    setTimeout(() => {
      [answering, lastEnd] = [answering - 1, performance.now()];
      response.writeHead(body ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(body);
    }, shape.answerMs);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site: WatchedSite = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    lines: records.map((values) => values.join('|')),
    pages: Math.ceil(records.length / PAGE_SIZE),
    arrivals: [],
    pagesAsked: [],
    pageBytes: (head + resultsPage(records, '', 1)).length,
    overlaps: 0,
    shortestRestMs: Infinity,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}

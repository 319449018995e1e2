import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { titleAt } from './notices.ts';
import { DESIGNS, type Design, type Listing } from './pages.ts';

/** The benchmark's site, while it is served. */
export interface TenderSite {
  /** The search form. */
  url: string;
  /** The first page of all records, where a hand-written scraper starts. */
  listUrl: string;
  /** The pages that it takes to list all records. */
  pages: number;
  /** The requests so far, and the smallest and largest page of results in bytes. */
  served: { requests: number; smallest: number; largest: number };
  close(): void;
}

function listingOf(records: number, pageSize: number, parameters: URLSearchParams): Listing {
  const keywords = parameters.get('q') ?? '';
  const page = Math.max(1, Number(parameters.get('page')) || 1);
  const skipped = (page - 1) * pageSize;
  if (keywords === '') {
    const length = Math.max(0, Math.min(pageSize, records - skipped));
    return { keywords, page, total: records, ids: Array.from({ length }, (_, index) => skipped + index + 1) };
  }
  const found: number[] = [];
  for (let id = 1; id <= records; id++) if (titleAt(id).toLowerCase().includes(keywords.toLowerCase())) found.push(id);
  return { keywords, page, total: found.length, ids: found.slice(skipped, skipped + pageSize) };
}

/** Serves an uncapped register of tenders on loopback, with a session cookie and gzip as most sites have. */
export async function serveTenders(records: number, design: Design = 'cards'): Promise<TenderSite> {
  const { pageSize, draw } = DESIGNS[design];
  const served = { requests: 0, smallest: Infinity, largest: 0 };
  const server = createServer((request, response) => {
    served.requests++;
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
    if (pathname !== '/' && pathname !== '/search') return void response.writeHead(404).end();
    const listing = pathname === '/search' ? listingOf(records, pageSize, searchParams) : null;
    const body = Buffer.from(draw(listing, served.requests));
    if (listing?.keywords === '') {
      served.smallest = Math.min(served.smallest, body.length);
      served.largest = Math.max(served.largest, body.length);
    }
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (!request.headers.cookie) response.setHeader('set-cookie', `session=${randomBytes(16).toString('hex')}; Path=/`);
    if (!request.headers['accept-encoding']?.includes('gzip')) return void response.end(body);
    response.setHeader('content-encoding', 'gzip').end(gzipSync(body, { level: 1 }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const close = (): void => server.close().closeAllConnections();
  return { url, listUrl: `${url}search?q=`, pages: Math.ceil(records / pageSize), served, close };
}

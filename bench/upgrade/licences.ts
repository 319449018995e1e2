import { hash } from 'node:crypto';
import { type LoopbackServer, serveOnLoopback } from '../../src/demo/loopback.ts';

const TRADES = ['Bakery', 'Brewery', 'Cannery', 'Dairy', 'Foundry', 'Joinery', 'Tannery'];
const WARDS = ['Harbour', 'Market', 'Mill', 'Orchard', 'Station'];
const PAGE_SIZE = 10;

export interface Licence {
  number: string;
  holder: string;
  ward: string;
  fee: string;
  street: string;
  visits: [day: string, inspector: string][];
}

export function licence(index: number): Licence {
  return {
    number: `L-${1000 + index * 7}`,
    holder: `${TRADES[index % TRADES.length]} No ${index * 3 + 11}`,
    ward: WARDS[index % WARDS.length] ?? '',
    fee: `${20 + ((index * 37) % 400)}`,
    street: `${1 + ((index * 13) % 90)} ${WARDS[(index * 3) % WARDS.length]} Road`,
    visits: Array.from({ length: 2 + (index % 2) }, (_, at) => [
      `${1 + ((index + at * 9) % 28)} May 2024`,
      `No ${at + 1}`,
    ]),
  };
}

/** A register that lists its newest licences first, and has a page for each. */
export interface LicenceSite extends LoopbackServer {
  /** They may be changed between runs. */
  records: Licence[];
  /** The requests that it has had, as `METHOD path status`. */
  seen: string[];
}

const FORM = `<h1>Trade licences</h1><form action="/search"><label>Ward <select name="ward"><option value="">All</option>
  ${WARDS.map((ward) => `<option>${ward}</option>`).join('')}</select></label><button>Search</button></form>`;

function listPage(matches: Licence[], ward: string, page: number, cap: number): string {
  if (matches.length === 0) return `${FORM}<p>No licences found.</p>`;
  const reachable = matches.slice(0, cap);
  const rows = reachable
    .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
    .map(
      (it) =>
        `<tr><td><a href="/licence?no=${it.number}">${it.number}</a><td>${it.holder}<td>${it.ward}<td>${it.fee}</tr>`,
    );
  const next = page * PAGE_SIZE < reachable.length ? `<a href="/search?ward=${ward}&page=${page + 1}">Next</a>` : '';
  return `${FORM}<p>${matches.length} results</p>
    <table><tr><th>Number<th>Holder<th>Ward<th>Fee</tr>${rows.join('\n')}</table>${next}`;
}

function detailPage({ number, holder, street, visits }: Licence): string {
  return `<h1>${holder}</h1><dl><dt>Number<dd>${number}<dt>Street<dd>${street}</dl><h2>Visits</h2>
    <table><tr><th>Day<th>Inspector</tr>${visits.map(([day, who]) => `<tr><td>${day}<td>${who}</tr>`).join('')}</table>`;
}

/** Serves the register on loopback, with ETags. A search shows no more than `cap` licences. */
export async function serveLicences(count: number, cap = Infinity): Promise<LicenceSite> {
  const records = Array.from({ length: count }, (_, index) => licence(count - 1 - index));
  const seen: string[] = [];
  function bodyAt({ pathname, searchParams }: URL): string | undefined {
    const [ward, page] = [searchParams.get('ward') ?? '', Number(searchParams.get('page') ?? 1)];
    if (pathname === '/') return FORM;
    if (pathname === '/search')
      return listPage(
        records.filter((it) => !ward || it.ward === ward),
        ward,
        page,
        cap,
      );
    const record = records.find(({ number }) => number === searchParams.get('no'));
    return record && detailPage(record);
  }
  const answer = (request: Request): Response => {
    const url = new URL(request.url);
    const body = bodyAt(url);
    const status = body ? 200 : 404;
    seen.push(`${request.method} ${url.pathname}${url.search} ${status}`);
    const headers = { 'content-type': 'text/html; charset=utf-8', etag: `"${hash('md5', body ?? '')}"` };
    return new Response(body ?? '<h1>Not found</h1>', { status, headers });
  };
  return { ...(await serveOnLoopback(answer, 0, 'the licences')), records, seen };
}

/** A week's news: one licence is new, one is gone, one has another fee, and one another street on its own page. */
export function editLicences(records: Licence[], week = 1): void {
  const at = (share: number): number => (Math.floor(records.length * share) + week) % records.length;
  Object.assign(records[at(0.2)] ?? {}, { fee: `${900 + week}` });
  Object.assign(records[at(0.5)] ?? {}, { street: `${week} New Street` });
  records.splice(at(0.8), 1);
  records.unshift(licence(100_000 + week));
}

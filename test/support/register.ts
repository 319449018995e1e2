import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseLines, scratchFolder } from './command.ts';
import { type Handler, serve } from './server.ts';

const DISTRICTS = ['North', 'East', 'South', 'West'];
const TRADES = ['Bakery', 'Brewery', 'Cannery', 'Dairy', 'Foundry', 'Joinery', 'Tannery'];
const PAGE_SIZE = 10;

export function permit(index: number) {
  return {
    permit: `P-${String(index * 7 + 3).padStart(4, '0')}`,
    holder: `${TRADES[index % TRADES.length]} No ${index * 3 + 11}`,
    district: DISTRICTS[index % DISTRICTS.length],
    fee: `${20 + ((index * 37) % 400)}`,
  };
}

/**
 * Serves a plain register of permits, whose records a test may change between runs.
 * `intercept` sees each search first, and may answer in the site's place.
 */
export async function serveRegister(
  count: number,
  { cap = Infinity, intercept }: { cap?: number; intercept?: Handler } = {},
) {
  const records = Array.from({ length: count }, (_, index) => permit(index));
  const form = `<h1>Permits</h1><form action="/search"><label>District <select name="district"><option value="">All</option>
    ${DISTRICTS.map((district) => `<option>${district}</option>`).join('')}</select></label><button>Search</button></form>`;
  let isDown = false;
  const site = await serve(async (visit, response) => {
    if (isDown) return { status: 404, body: 'Closed for the night.' };
    if (visit.url.pathname !== '/search') return form;
    const intercepted = await intercept?.(visit, response);
    if (intercepted !== undefined || response.destroyed || response.headersSent) return intercepted;
    const district = visit.params.get('district') ?? '';
    const page = Number(visit.params.get('page') ?? 1);
    const matches = records.filter((record) => !district || record.district === district);
    if (matches.length === 0) return `${form}<p>No permits found.</p>`;
    const reachable = matches.slice(0, cap);
    const rows = reachable.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(
      (record) =>
        `<tr>${Object.values(record)
          .map((value) => `<td>${value}</td>`)
          .join('')}</tr>`,
    );
    const next =
      page * PAGE_SIZE < reachable.length ? `<a href="/search?district=${district}&page=${page + 1}">Next</a>` : '';
    return `${form}<p>${matches.length} results</p>
      <table><tr><th>Permit</th><th>Holder</th><th>District</th><th>Fee</th>${'filed' in matches[0] ? '<th>Filed</th>' : ''}</tr>${rows.join('\n')}</table>${next}`;
  });
  const folder = scratchFolder();
  const output = join(folder, 'rows.jsonl');
  return {
    ...site,
    records,
    setDown: (down: boolean) => void (isDown = down),
    folder,
    store: join(folder, 'rows.dredge'),
    options: { url: site.url, output, delay: 0 },
    args: ['harvest', site.url, '-o', output, '--delay', '0'],
    searches: () => site.visits.filter(({ url }) => url.pathname === '/search').length,
    written: (path = output) => parseLines(readFileSync(path, 'utf8')),
  };
}

/** Rows as sorted lines, to compare tables whatever their order and column names. */
export function asLines(rows: object[]) {
  return rows.map((row) => Object.values(row).join('|')).sort();
}

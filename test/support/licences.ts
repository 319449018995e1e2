import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { parseLines, scratchFolder } from './command.ts';
import { serve } from './server.ts';

const TRADES = ['Bakery', 'Brewery', 'Cannery', 'Dairy', 'Foundry', 'Joinery', 'Tannery'];
const STREETS = ['Quince Wynd', 'Mallow Rise', 'Écluse & Weir Lane', 'Tansy Close', 'Vetch Row'];
const PAGE_SIZE = 10;
const two = (number: number) => String(number).padStart(2, '0');
const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('É', '&Eacute;');

export function licence(index: number) {
  return {
    number: `L-${1000 + index * 7}`,
    holder: `${TRADES[index % TRADES.length]} No ${index * 3 + 11}`,
    phone: `0131 ${496 + index} ${7000 + index * 13}`,
    issued: `${two((index % 12) + 1)}/${two(((index * 5) % 12) + 1)}/2019`,
    born: `${1941 + index}-${two((index % 12) + 1)}-${two((index % 27) + 1)}`,
    home: `${index + 101} ${STREETS[index % STREETS.length]}`,
    fee: `1.${200 + index}`,
    visits: [1, 2].map((visit) => ({
      day: `2023-0${visit}-${two((index % 27) + 1)}`,
      officer: `Officer Kestrel${index}v${visit}`,
    })),
  };
}

type Licence = ReturnType<typeof licence>;

function ownPage({ number, holder, born, home, fee, visits }: Licence) {
  const [year, month, day] = born.split('-');
  const [house, ...street] = home.split(' ');
  return `<title>${holder}</title><meta name="description" content="Lives at ${escaped(home)}"><h1>${holder}</h1>
    <dl><dt>Number</dt><dd>${number}</dd><dt>Date of birth</dt><dd><time datetime="${year}${month}${day}">${born}</time></dd>
    <dt>Home address</dt><dd><a href="https://maps.example/?q=${encodeURIComponent(home)}"><b>${house}</b> ${escaped(street.join(' '))}</a></dd>
    <dt>Fee</dt><dd>${fee}</dd></dl>
    <h2>Inspections</h2><table><tr><th>Day</th><th>Officer</th></tr>
    ${visits.map((visit) => `<tr><td>${visit.day}</td><td>${visit.officer}</td></tr>`).join('')}</table>
    <input type="hidden" name="state" value="${Buffer.from(`${born}|${home}|${holder}|${number}`).toString('base64')}">
    <script>show({ born: "${day}.${month}.${year}" })</script>`;
}

/** Serves a register of licences with a page for each, and a list of recent notices beside the results. */
export async function serveLicences(count: number, { robots }: { robots?: string } = {}) {
  const records = Array.from({ length: count }, (_, index) => licence(index));
  const form = `<h1>Licences</h1><form action="/search"><label>Holder <input name="holder"></label><button>Search</button></form>`;
  const site = await serve(
    ({ url, params }) => {
      const own = records.find(({ number }) => url.pathname === `/licence/${number}`);
      if (own) return ownPage(own);
      if (url.pathname !== '/search') return form;
      const [holder, page] = [params.get('holder') ?? '', Number(params.get('page') ?? 1)];
      const matches = records.filter((record) => record.holder.toLowerCase().includes(holder.toLowerCase()));
      if (matches.length === 0) return `${form}<p>No licences found.</p>`;
      const rows = matches
        .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
        .map(
          ({ number, holder, phone, issued }) =>
            `<tr><td><a href="/licence/${number}">${number}</a></td><td>${holder}</td><td data-sort="${phone.replaceAll(' ', '')}">${phone}</td><td>${issued}</td></tr>`,
        );
      const next =
        page * PAGE_SIZE < matches.length ? `<a href="/search?holder=${holder}&page=${page + 1}">Next</a>` : '';
      return `${form}<p>${matches.length} results</p>
        <table><tr><th>Number</th><th>Holder</th><th>Phone</th><th>Issued</th></tr>${rows.join('\n')}</table>${next}`;
    },
    { robots },
  );
  const folder = scratchFolder();
  const output = join(folder, 'rows.jsonl');
  return {
    ...site,
    records,
    folder,
    store: join(folder, 'rows.dredge'),
    options: { url: site.url, output, delay: 0 },
    written: (name = 'rows.jsonl') => parseLines(readFileSync(join(folder, name), 'utf8')),
  };
}

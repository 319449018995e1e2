import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { harvest, openHarvest } from '../../src/index.ts';
import { parseLines, scratchFolder } from './command.ts';
import { serve } from './server.ts';

const TRADES = ['Bakery', 'Brewery', 'Cannery', 'Dairy', 'Foundry', 'Joinery', 'Tannery'];
const FAMILIES = ['Arden', 'Brook', 'Cole', 'Dunn', 'Ely', 'Frost', 'Gale', 'Hurst', 'Innes', 'Joyce', 'Kemp'];

export const dayAfter = (days: number) => new Date(Date.UTC(2019, 0, 1 + days)).toISOString().slice(0, 10);

export function mooring(index: number) {
  return {
    id: 5000 + index,
    number: `M-${(index * 7919 + 1234) % 90_000}`,
    holder: `${FAMILIES[index % 11]} & ${FAMILIES[Math.floor(index / 11) % 11]} ${TRADES[index % 7]}`,
    issued: dayAfter(index * 3),
    fee: 1000 + ((index * 370) % 4000) + 0.5,
    state: index % 5 ? 'Active' : 'Lapsed',
    begins: dayAfter(900 + index * 2),
    expires: dayAfter(1265 + index * 2),
    checks: Array.from({ length: 2 + (index % 3) }, (_, at) => ({
      day: dayAfter(400 + index + at * 31),
      by: `Warden ${FAMILIES[(index + at) % 11]}`,
    })),
  };
}

export type Mooring = ReturnType<typeof mooring>;

const inLocale = (locale: string, options = {}) => {
  const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
  return (iso: string) => format.format(new Date(iso));
};

/** Ways to spell dates and amounts. */
export const STYLES = [
  { date: (iso: string) => iso, money: (fee: number) => fee.toFixed(2) },
  { date: inLocale('en-US'), money: (fee: number) => `€${fee.toLocaleString('en', { minimumFractionDigits: 2 })}` },
  { date: inLocale('en-GB'), money: (fee: number) => `EUR ${fee}` },
  {
    date: inLocale('de', { dateStyle: 'long' }),
    money: (fee: number) => `${fee.toLocaleString('de', { minimumFractionDigits: 2 })} €`,
  },
];

type Shown = Record<'link' | 'number' | 'holder' | 'issued' | 'fee' | 'state', string>;

/** Designs of the results, with the labels of a record's own page and the address of that. */
export const DESIGNS = [
  {
    list: (rows: Shown[]) =>
      `<table><tr><th>Number<th>Holder<th>Issued<th>Fee<th>State</tr>${rows
        .map(
          (it) =>
            `<tr><td><a href="${it.link}">${it.number}</a><td>${it.holder}<td>${it.issued}<td>${it.fee}<td>${it.state}</tr>`,
        )
        .join('\n')}</table>`,
    labels: ['Number', 'Begins', 'Expires', 'Checks', 'Day', 'By'],
    path: ({ id }: Mooring) => `/mooring?id=${id}`,
  },
  {
    list: (rows: Shown[]) =>
      `<div class="hits">${rows
        .map(
          (it) =>
            `<article><h3><a href="${it.link}">${it.holder}</a></h3><dl><dt>Stand<dd>${it.state}<dt>Gebühr<dd>${it.fee}<dt>Aktenzeichen<dd>${it.number}<dt>Erteilt<dd>${it.issued}</dl></article>`,
        )
        .join('\n')}</div>`,
    labels: ['Aktenzeichen', 'Beginn', 'Ende', 'Kontrollen', 'Tag', 'Prüfer'],
    path: ({ number }: Mooring) => `/liegeplatz/${number}`,
  },
  {
    list: (rows: Shown[]) =>
      `<ol>${rows
        .map(
          (it) =>
            `<li><div class="a">${it.issued}</div><a href="${it.link}">${it.holder}</a><div class="b">${it.number}</div><p>${it.state}</p><div class="c">${it.fee}</div></li>`,
        )
        .join('\n')}</ol>`,
    labels: ['Référence', 'Début', 'Fin', 'Contrôles', 'Jour', 'Agent'],
    // The first design's addresses, which now lead to other records.
    path: ({ id }: Mooring) => `/mooring?id=${id + 3}`,
  },
];

const PAGE_SIZE = 10;

/** Serves a register that lists its newest records first. Its records, design and spelling may be changed between runs. */
export async function serveMoorings(count: number, given = {}) {
  const site = {
    records: Array.from({ length: count }, (_, index) => mooring(count - 1 - index)),
    design: DESIGNS[0],
    style: STYLES[0],
    etagOf: (_body: string): string | undefined => undefined,
    /** Further entries for a record's own page. */
    more: (_record: Mooring) => '',
    /** Further controls, and the records that a search gives. */
    controls: '',
    search: (records: Mooring[], _params: URLSearchParams) => records,
    /** The bytes of bodies that it has sent. */
    sent: 0,
    ...given,
  };
  const form = () =>
    `<h1>Moorings</h1><form action="/search"><label>Holder <input name="holder"></label>${site.controls}<button>Search</button></form>`;

  function results(params: URLSearchParams) {
    const { design, style } = site;
    const holder = params.get('holder')?.toLowerCase() ?? '';
    const matches = site.search(site.records, params).filter((it) => it.holder.toLowerCase().includes(holder));
    if (matches.length === 0) return `${form()}<p>No moorings found.</p>`;
    const page = Number(params.get('page') ?? 1);
    const rows = matches
      .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
      .map((it) => ({ ...it, link: design.path(it), issued: style.date(it.issued), fee: style.money(it.fee) }));
    params.set('page', String(page + 1));
    const next = page * PAGE_SIZE < matches.length ? `<a href="/search?${params}">Next</a>` : '';
    return `${form()}<p>${matches.length} results</p>${design.list(rows)}${next}`;
  }

  function ownPage(record: Mooring) {
    const [[number, begins, expires, checks, day, by], { date }] = [site.design.labels, site.style];
    return `<h1>${record.holder}</h1><dl><dt>${number}<dd>${record.number}<dt>${begins}<dd>${date(record.begins)}
      <dt>${expires}<dd>${date(record.expires)}${site.more(record)}</dl><h2>${checks}</h2>
      <table><tr><th>${day}<th>${by}</tr>${record.checks.map((it) => `<tr><td>${date(it.day)}<td>${it.by}</tr>`).join('')}</table>`;
  }

  const { url, visits } = await serve(({ url: { pathname, search }, params, headers }) => {
    if (pathname.endsWith('.pdf')) {
      const dated = { 'content-type': 'application/pdf', 'last-modified': 'Tue, 01 Jan 2019 00:00:00 GMT' };
      return headers['if-modified-since'] ? { status: 304 } : { headers: dated, body: `%PDF ${pathname}` };
    }
    const record = site.records.find((it) => site.design.path(it) === pathname + search);
    const body = pathname === '/' ? form() : pathname === '/search' ? results(params) : record && ownPage(record);
    if (!body) return { status: 404, body: '<h1>Not found</h1>' };
    const etag = site.etagOf(body);
    if (etag && headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
    site.sent += body.length;
    return { body, headers: etag ? { etag } : {} };
  });
  const folder = scratchFolder();
  const [output, store] = [join(folder, 'rows.jsonl'), join(folder, 'rows.dredge')];
  const notices: string[] = [];
  const onNotice = (text: string) => void notices.push(text);
  return Object.assign(site, {
    url,
    visits,
    folder,
    output,
    store,
    notices,
    run: async (options = {}) =>
      (await harvest({ url, output, delay: 0, yes: true, refresh: true, onNotice, ...options })).report,
    written: () => parseLines(readFileSync(output, 'utf8')),
    async changes(options = {}) {
      const stored = await openHarvest(store);
      const rows = [];
      try {
        for await (const batch of (await stored.changes(options)).rows()) rows.push(...batch);
      } finally {
        await stored.close();
      }
      return rows;
    },
  });
}

export const byContent = (body: string) => `"${hash('md5', body)}"`;

import { expect, test } from 'vitest';
import { serve } from '../support/server.ts';
import { changesIn, harvestSite } from './support/harvesting.ts';

const NAMES = ['Alba', 'Bruno', 'Conti', 'Dario', 'Elia', 'Fabbri', 'Greco', 'Lupo', 'Moro', 'Neri', 'Orsi', 'Pace'];
const ALL = NAMES.map((name, at) => ({ code: `P-${4100 + 37 * at}`, name, day: `2024-03-${10 + at}` }));
const link = ({ code }) => `<a href="/pratica?n=${code}">${code}</a>`;
const table = (records) =>
  `<table><tr><th>Numero<th>Ditta<th>Data${records.map((it) => `<tr><td>${link(it)}<td>${it.name}<td>${it.day}`).join('')}</table>`;

test('a box that repeats records on the first page alone adds no rows, and is no overlap', async () => {
  const site = await serve(({ params }) => {
    const page = Number(params.get('page') ?? 1);
    const [box, next] =
      page === 1 ? [`<h2>Nuove</h2>${table([ALL[2], ALL[9]])}`, '<a href="/?page=2">Next</a>'] : ['', ''];
    const shown = ALL.slice(page * 6 - 6, page * 6);
    return `<h1>Pratiche</h1>${shown.length > 0 ? `${box}<h2>Tutte</h2>${table(shown)}${next}` : '<p>No results.</p>'}`;
  });
  const { rows, report } = await harvestSite(site);
  expect(rows.map(({ numero }) => String(numero)).toSorted()).toEqual(ALL.map(({ code }) => code));
  expect(report.status, report.coverage.basis).toBe(0);
});

test('lone matches that come before any list take its columns', async () => {
  const groups = { Asti: ALL.slice(0, 1), Bra: ALL.slice(1, 11), Cuneo: ALL.slice(11) };
  const options = Object.keys(groups).map((town) => `<option>${town}`);
  const site = await serve(({ params }) => {
    const [own, found] = [ALL.find(({ code }) => code === params.get('n')), groups[params.get('comune')]];
    if (own) return `<h1>${own.code}</h1><dl><dt>Ditta<dd>${own.name}<dt>Data<dd>${own.day}</dl>`;
    if (found?.length === 1) return { status: 302, headers: { location: `/pratica?n=${found[0].code}` } };
    return found
      ? `<h1>Risultati</h1>${table(found)}`
      : `<form action="/cerca"><label>Comune <select name="comune"><option value="">Scegli${options.join('')}</select></label><button>Cerca</button></form>`;
  });
  const { rows } = await harvestSite(site);
  expect(rows.map(({ numero, ditta }) => `${String(numero)} ${String(ditta)}`).toSorted()).toEqual(
    ALL.map(({ code, name }) => `${code} ${name}`),
  );
});

test('a refresh lists a change in a word that was taken for a label', async () => {
  const states = ALL.map(() => 'Confermata');
  const item = (it, at) => `<li><h3>${link(it)}</h3><p>${it.name}</p><p>${states[at]} <time>${it.day}</time></p>`;
  const site = await serve(() => `<h1>Udienze</h1><p>12 results</p><ul>${ALL.map(item).join('')}</ul>`);
  const { store } = await harvestSite(site);
  states[7] = 'Rinviata';
  await harvestSite(site, { store, refresh: true });
  const changes = await changesIn(store);
  expect(changes.map(({ _change }) => _change)).toEqual(['changed']);
  expect(Object.values(changes[0])).toContain('Rinviata');
});

test('a last page that shows something new in an unknown form is a gap, not the end', async () => {
  const site = await serve(({ params }) => {
    const page = Number(params.get('page') ?? 1);
    const [{ code, name, day }] = ALL.slice(10);
    return page < 3
      ? `<h1>Pratiche</h1>${table(ALL.slice(page * 5 - 5, page * 5))}<a href="/?page=${page + 1}">Next</a>`
      : `<h1>Pratiche</h1><p>Pratica ${code}</p><div>Ditta ${name}</div><address>Del ${day}</address>`;
  });
  expect((await harvestSite(site)).report.status).toBe(4);
});

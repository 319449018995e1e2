import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openerOf } from '../../src/forms/index.ts';
import { elementsByTag } from '../../src/html/document.ts';
import { harvest, pageFromText } from '../../src/index.ts';
import { parseLines, scratchFolder } from '../support/command.ts';
import { type Handler, serve } from '../support/server.ts';

const wells = () =>
  Array.from({ length: 10 }, (_, n) => ({
    id: n + 1,
    nummer: `BR-${700 + 7 * n}`,
    ort: `Oberdorf ${'ABCDEFGHIJ'[n]}`,
    tiefe: `${40 + 3 * n} m`,
    firma: `Bohrwerk ${'KLMNOPQRST'[n]}`,
  }));
type Well = ReturnType<typeof wells>[number];

const facts = (pairs: Record<string, string>) =>
  `<dl>${Object.entries(pairs)
    .map(([label, text]) => `<dt>${label}<dd>${text}`)
    .join('')}</dl>`;
const table = (all: Well[], last: (well: Well, at: number) => string) =>
  `<table><tr><th>Nummer<th>Ort<th></tr>${all.map((well, at) => `<tr><td>${well.nummer}<td>${well.ort}<td>${last(well, at)}</tr>`).join('')}</table>`;
const pageOfWell = ({ nummer, tiefe, firma }: Well) => `<h1>${nummer}</h1>${facts({ Tiefe: tiefe, Firma: firma })}`;
const valuesOf = (all: Well[]) => all.map(({ id: _id, ...values }) => values);

async function serveWells(handler: Handler) {
  const [site, folder, notices] = [await serve(handler), scratchFolder(), [] as string[]];
  const options = { url: site.url, output: join(folder, 'rows.jsonl'), delay: 0, details: true };
  return {
    notices,
    run: async (more = {}) => (await harvest({ ...options, onNotice: (text) => notices.push(text), ...more })).report,
    visitsTo: (path: RegExp) => site.visits.filter(({ url }) => path.test(url.pathname)).length,
    read: (name = 'rows.jsonl') => parseLines(readFileSync(join(folder, name), 'utf8')),
  };
}

async function serveTabs() {
  const [all, broken] = [wells(), new Set<string>()];
  const site = await serveWells(({ url: { pathname } }) => {
    const [, , id, tab = ''] = pathname.split('/');
    const well = all.find((each) => String(each.id) === id);
    if (broken.has(pathname)) return { status: 404 };
    if (!well) return `<h1>Brunnen</h1>${table(all, (each) => `<a href="/brunnen/${each.id}">Anzeigen</a>`)}`;
    if (tab === 'druck') return `<p>${well.nummer}, ${well.tiefe}, ${well.firma}, ${well.id}:15 Uhr</p>`;
    const to = (path: string, caption: string) => `<a href="/brunnen/${id}/${path}">${caption}</a> `;
    const samples = [1, 2].map((n) => `<tr><td>${2000 + n}<td>${n * well.id} mg</tr>`).join('');
    const content = {
      '': facts({ Tiefe: well.tiefe, Name: `Quelle ${well.ort}` }),
      bau: facts({ Firma: well.firma, Name: `Meister ${well.id}` }),
      proben: well.id > 6 ? `<table><tr><th>Jahr<th>Nitrat</tr>${samples}</table>` : '<p>Nichts vorhanden</p>',
    }[tab];
    return `<h1>${well.nummer}</h1><div class="nav-tabs">${to('bau', 'Bau')}${to('proben', 'Proben')}</div>${content}
      <p>${to('druck', 'Druckansicht')}${to('delete', 'Weg damit')}${to('merken', 'Merken')}${to('en?lang=en', 'English')}</p>`;
  });
  return { ...site, all, broken };
}

test('a record’s tabs add their values and lists, and a view for printing is only tried', async () => {
  const site = await serveTabs();
  expect((await site.run({ maxRequests: 12 })).status).toBe(4);
  expect((await site.run()).status).toBe(0);
  expect(site.read()).toMatchObject(valuesOf(site.all));
  expect(site.read()[2]).toMatchObject({ name: 'Quelle Oberdorf C', bau_name: 'Meister 3' });
  expect(Object.keys(site.read()[2]).filter((column) => /(?:bau|proben).*_url/.test(column))).toEqual([]);
  expect(site.read('rows.proben.jsonl').map(({ nitrat }) => nitrat)).toEqual(
    [7, 8, 9, 10].flatMap((id) => [`${id} mg`, `${2 * id} mg`]),
  );
  expect([/bau/, /druck/, /delete|merken|\/en$/].map(site.visitsTo)).toEqual([10, 4, 0]);
  expect(site.notices).toContainEqual(expect.stringContaining('"Druckansicht"'));

  site.broken.add('/brunnen/6/bau');
  site.all[1].firma = 'Tiefbau Z';
  expect(await site.run({ refresh: true })).toMatchObject({ status: 4, changes: { changed: 1 } });
});

test('tabs count in the estimate', async () => {
  const site = await serveTabs();
  const estimates: number[] = [];
  const approve = ({ requests }: { requests: number }) => estimates.push(requests) < 2;
  expect((await site.run({ askOver: 0, approve })).status).toBe(4);
  expect(estimates[1]).toBe(3 * 6);
  expect(site.visitsTo(/bau/)).toBe(4);
});

test('a window whose address a script builds is read', async () => {
  const all = wells();
  const script = `<script>function zeige(n) { var w = window.open('karte.php?b=' + n, 'k'); w.focus(); }</script>`;
  const site = await serveWells(({ params }) => {
    const well = all.find(({ id }) => String(id) === params.get('b'));
    return well
      ? pageOfWell(well)
      : script + table(all, ({ id }) => `<a href="#" onclick="zeige(${id})">Stammblatt</a>`);
  });
  expect((await site.run()).status).toBe(0);
  expect(site.read()).toMatchObject(valuesOf(all));
});

test('a postback that names a row by its place is made from the list as it is now, in a resume and a refresh', async () => {
  const all = wells();
  let [state, shown] = [0, [] as Well[]];
  const site = await serveWells(({ method, params }) => {
    if (method === 'POST') {
      const well = params.get('__VIEWSTATE') === `s${state}` && shown[Number(params.get('__EVENTARGUMENT')?.slice(7))];
      return well ? pageOfWell(well) : { status: 400 };
    }
    const page = Number(params.get('seite') ?? 1);
    shown = all.slice(5 * page - 5, 5 * page);
    const rows = table(shown, (_, at) => `<a href="javascript:__doPostBack('gv','Select$${at}')">Auswählen</a>`);
    return `<form method="post"><input type="hidden" name="__VIEWSTATE" value="s${++state}"><p>10 Treffer</p>${rows}
      ${page === 1 ? '<a rel="next" href="/?seite=2">Weiter</a>' : ''}</form>`;
  });
  await site.run({ details: false });
  expect((await site.run({ maxRequests: 6 })).status).toBe(4);
  expect((await site.run()).status).toBe(0);
  expect(site.read()).toMatchObject(valuesOf(all));
  all.reverse()[3].tiefe = '9 m';
  expect((await site.run({ refresh: true })).changes).toMatchObject({ added: 0, changed: 1, removed: 0 });
});

test('a record that opens beneath the list brings no copy of the list', async () => {
  const all = wells();
  const button = ({ id }: Well) =>
    `<form method="post"><input type="hidden" name="b" value="${id}"><button>Details anzeigen</button></form>`;
  const site = await serveWells(({ params }) => {
    const well = all.find(({ id }) => String(id) === params.get('b'));
    return `<h1>Brunnen</h1>${table(all, button)}${well ? facts({ Tiefe: well.tiefe, Firma: well.firma }) : ''}`;
  });
  expect(await site.run()).toMatchObject({ status: 0, childTables: [] });
  expect(site.read()).toMatchObject(valuesOf(all));
});

test.each([
  ['nothing to click', () => '', 0],
  ['only a button that deletes', () => '<button>Löschen</button>', 0],
  [
    'a button that is not understood',
    ({ id }) => `<form method="post" action="/x"><button name="b" value="${id}">Tarkastele</button></form>`,
    4,
  ],
])('rows with %s', async (_name, last, status) => {
  const site = await serveWells(() => table(wells(), last));
  expect((await site.run()).status).toBe(status);
  expect(site.notices.some((text) => text.includes('--details adds nothing'))).toBe(status === 0);
  expect(site.visitsTo(/^\/x/)).toBe(0);
});

const form = (action: string, inside: string) =>
  `<form method="post" action="${action}"><input type="hidden" name="id" value="7">${inside}</form>`;

test.each([
  [form('/fiche', '<button>Voir la fiche</button>'), 'POST /fiche'],
  ['<form action="/ficha"><button name="id" value="7">Seleccionar</button></form>', 'GET /ficha?id=7'],
  [`<a href="javascript:abrirPopup('ficha.asp?n=7')">Pozo 7</a>`, 'GET /ficha.asp?n=7'],
  [`<a href="javascript:enviar('ficha.asp?n=7')">Pozo 7</a>`, null],
  [`<a href="#" onclick="window.open('/x?action=delete&id=7')">View</a>`, null],
  [form('/x', '<button>View and pay</button>'), null],
  [form('/x', '<button>Open</button>'), null],
  [form('/x', '<button>Select</button>'), null],
  [form('/x', '<button name="btnApprove">View</button>'), null],
  [form('/x', '<input name="amount"><button>View</button>'), null],
  [form('/x', '<input type="hidden" name="op" value="renew"><button>Details</button>'), null],
  [form('/basket/add', '<button>Details</button>'), null],
  [
    form('/x', `<input type="hidden" name="__VIEWSTATE"><a href="javascript:__doPostBack('g','Delete$1')">View</a>`),
    null,
  ],
])('what %s sends', (markup, sent) => {
  const page = pageFromText(markup, 'http://site.test/');
  const [element] = [...elementsByTag(page, 'button'), ...elementsByTag(page, 'a')];
  const request = openerOf(page, element)?.request;
  expect(request ? `${request.method} ${request.url.replace('http://site.test', '')}` : null).toBe(sent);
});

test('a count of visits that its class names is no change, and a fee that rises everywhere is one', async () => {
  const all = wells();
  let week = 0;
  const card = ({ id, nummer }: Well) => `<article><h2><a href="/k/${id}">Kaivo ${nummer}</a></h2>
    <p class="views-field views-field-fee">Maksu: ${100 + 9 * id + week}</p>
    <p class="hitCount">Katsottu: ${17 * id * (1 + week)}</p></article>`;
  const site = await serveWells(() => all.map(card).join(''));
  await site.run({ details: false });
  week++;
  const { changes } = await site.run({ details: false, refresh: true });
  expect(changes).toMatchObject({ changed: 10, columns: { restless: ['katsottu'] } });
});

test('a label is one column, however it is typed', async () => {
  const all = wells();
  const typed = (label: string, id: number) =>
    ({ 2: `${label.toUpperCase()} : `, 5: `<b>${label}</b> `, 7: `<i>${label.toLowerCase()}:</i>` })[id] ??
    `<b>${label}:</b> `;
  const site = await serveWells(({ params }) => {
    const well = all.find(({ id }) => String(id) === params.get('b'));
    if (!well) return table(all, ({ id }) => `<a href="/?b=${id}">Anzeigen</a>`);
    const lines = [typed('Tiefe', well.id) + well.tiefe, typed('Firma', well.id) + well.firma];
    return `<h1>${well.nummer}</h1><p>${(well.id % 2 ? lines : lines.toReversed()).join('<p>')}`;
  });
  expect((await site.run()).columns).toEqual(['nummer', 'ort', 'url', 'tiefe', 'firma']);
  expect(site.read()).toMatchObject(valuesOf(all));
});

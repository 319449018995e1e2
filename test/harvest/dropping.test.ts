import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import {
  exportHarvest,
  harvest,
  learnWrapper,
  openHarvest,
  pageFromText,
  readLog,
  verifyHarvest,
} from '../../src/index.ts';
import { dredge, parseLines, scratchFolder } from '../support/command.ts';
import { licence, serveLicences } from '../support/licences.ts';
import { serve } from '../support/server.ts';

function unpacked(cell) {
  try {
    return unzipSync(cell).toString();
  } catch {
    return '';
  }
}

/** All the text in a folder's files, with whatever is compressed in its stores and wrappers unpacked. */
function contentsOf(folder) {
  const texts = readdirSync(folder).flatMap((name) => {
    const raw = readFileSync(join(folder, name));
    // Free pages hold compressed bodies too, which start with one of these.
    const streams = [...raw.toString('latin1').matchAll(/x[\p{Cc}Ú]/gu)].map(({ index }) =>
      unpacked(raw.subarray(index)),
    );
    if (!name.endsWith('.dredge')) return raw.toString();
    const database = new DatabaseSync(join(folder, name), { readOnly: true });
    const tables = database.prepare("select name from sqlite_master where type = 'table'").all();
    const cells = tables.flatMap((table) =>
      database.prepare(`select * from ${table.name}`).all().flatMap(Object.values),
    );
    database.close();
    return [
      raw.toString(),
      ...streams,
      ...cells.map((cell) => (cell instanceof Uint8Array ? unpacked(cell) : String(cell))),
    ];
  });
  const all = texts.join('\n');
  const lessons = [...all.matchAll(/"snapshot": ?"([\w+/=]+)"/g)].map(([, text]) =>
    unpacked(Buffer.from(text, 'base64')),
  );
  return [all, ...lessons].join('\n');
}

const leaksIn = (folder, secrets) => {
  const contents = contentsOf(folder);
  return secrets.filter((secret) => contents.includes(secret));
};

/** Each way in which the register's pages give a birth date or a home. */
const personal = (records) => [
  ...'Quince Mallow cluse Tansy Vetch'.split(' '),
  ...records.flatMap(({ born }) => [born, born.replaceAll('-', ''), born.split('-').reverse().join('.')]),
  ...records.map(({ born }) => Buffer.from(born).toString('base64').slice(0, 12)),
];
const phones = (records) => records.flatMap(({ phone }) => [phone, phone.replaceAll(' ', '')]);

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list.flat();
}

test('dropped columns are in no file, the recipe gives the same table elsewhere, and the log has every request', async () => {
  const site = await serveLicences(25);
  const flags =
    '--details --drop date_of_birth --drop home_address --drop phone --rename holder=firm --key number --save-recipe r.yaml';
  const { status, stderr } = await dredge(
    ['harvest', site.url, '-o', 'rows.jsonl', '--delay', '0', ...flags.split(' ')],
    { cwd: site.folder },
  );
  expect(status, stderr).toBe(0);
  expect(site.written()).toMatchObject(site.records.map(({ number, holder, fee }) => ({ number, firm: holder, fee })));
  expect(Object.keys(site.written()[0])).toEqual(['number', 'firm', 'issued', 'url', 'fee', '_id']);
  expect((await all(readLog(site.store))).length).toBe(site.visits.length);
  expect((await verifyHarvest(site.store)).proof).toBe('holds');
  await exportHarvest(site.store, { output: join(site.folder, 'pages.warc') });
  await exportHarvest(site.store, {
    output: join(site.folder, 'meta.csv'),
    meta: true,
    saveWrapper: join(site.folder, 'w.json'),
  });
  expect(readFileSync(join(site.folder, 'pages.warc'), 'utf8')).toMatch(/WARC-Dredge-Blanked: [^]*<dt>Date of birth/i);
  expect(leaksIn(site.folder, [...personal(site.records), ...phones(site.records), 'Kestrel3v1'])).toEqual([
    'Kestrel3v1',
  ]);

  const elsewhere = scratchFolder();
  copyFileSync(join(site.folder, 'r.yaml'), join(elsewhere, 'r.yaml'));
  const { output } = await harvest({ url: join(elsewhere, 'r.yaml'), delay: 0 });
  const withoutIds = (rows) => rows.map(({ _id, ...row }) => row);
  expect(withoutIds(parseLines(readFileSync(output, 'utf8')))).toEqual(withoutIds(site.written()));

  Object.assign(site.records[2], { phone: '0131 111 2222', home: '9 Sorrel Brae', fee: '7.777' });
  Object.assign(site.records[3], { phone: '0131 333 4444', born: '1900-01-01' });
  const { report } = await harvest({ ...site.options, refresh: true });
  expect(report.changes).toMatchObject({ added: 0, changed: 1, removed: 0 });
  expect(leaksIn(site.folder, ['Sorrel', ...personal(site.records), ...phones(site.records)])).toEqual([]);
});

test('dropping from a store asks first, then erases every run, and leaves the rows and the proof', async () => {
  const site = await serveLicences(15);
  const earlier = structuredClone(site.records);
  await harvest({ ...site.options, details: true });
  Object.assign(site.records[2], { phone: '0131 111 2222', fee: '7.777' });
  Object.assign(site.records[3], { home: '9 Sorrel Brae' });
  site.records[4].visits.push({ day: '2024-01-01', officer: 'Officer Kestrel Junior' });
  site.records.splice(5, 1, licence(40));
  await harvest({ ...site.options, refresh: true });
  const secrets = [
    'Sorrel',
    'Kestrel',
    ...personal([...earlier, ...site.records]),
    ...phones([...earlier, ...site.records]),
  ];
  const [rows, requests, drop] = [
    site.written(),
    site.visits.length,
    ['Date of birth', 'home_address', 'phone', 'officer'],
  ];
  // A few are only in differences from a later page, which do not unpack to text.
  expect(leaksIn(site.folder, secrets).length).toBeGreaterThan(0.95 * secrets.length);

  await expect(harvest({ ...site.options, drop, yes: true })).rejects.toThrow(/Nothing was changed.*--purge/);
  await expect(harvest({ ...site.options, drop: ['fone'], purge: true })).rejects.toThrow(/no column.*phone/);
  const { report } = await harvest({ ...site.options, drop, approvePurge: () => true });
  expect([leaksIn(site.folder, secrets), site.visits.length]).toEqual([[], requests]);
  expect(site.written()).toEqual(
    rows.map(({ phone: _p, date_of_birth: _b, home_address: _h, home_address_url: _u, ...row }) => row),
  );
  expect(report.changes).toMatchObject({ added: 1, changed: 2, removed: 1 });
  for (const run of [1, 2]) expect((await verifyHarvest(site.store, { run })).proof).toBe('holds');
  const first = await openHarvest(site.store, undefined, 1);
  expect((await all(first.table().rows())).map(({ fee }) => fee)).toEqual(earlier.map(({ fee }) => fee));
  await first.close();
  expect((await harvest({ ...site.options, refresh: true })).report.changes).toMatchObject({
    added: 0,
    changed: 0,
    removed: 0,
  });
});

test('a mistyped name stops the harvest before it stores the values', async () => {
  const site = await serveLicences(12);
  await expect(harvest({ ...site.options, drop: ['telephone_number'] })).rejects.toThrow(
    /The columns are: number, holder, phone/,
  );
  await expect(harvest({ ...site.options, details: true, drop: ['phone', 'date_of_brith'] })).rejects.toThrow(
    /Did you mean "date_of_birth"/,
  );
  expect([
    leaksIn(site.folder, [...personal(site.records), ...phones(site.records)]),
    existsSync(site.options.output),
  ]).toEqual([[], false]);
  expect((await harvest({ ...site.options, drop: ['date_of_birth'] })).report.records).toBe(12);
});

const TABLE_ROW = (label, value) => `<tr><td>${label}</td><td>${value}</td></tr>`;

test.each([
  [
    'plain cells, with the name as the heading too',
    ['registrant', 'born', 'home'],
    ({ holder, born, home, fee }) =>
      `<h1>${holder}</h1><table>${TABLE_ROW('Registrant', holder)}${TABLE_ROW('Born', born)}${TABLE_ROW('Home', home)}${TABLE_ROW('Fee', fee)}</table>`,
  ],
  [
    'one paragraph',
    ['born', 'home'],
    ({ born, home, fee }) => `<p>Born: ${born}<br><b>Home:</b> ${home}<br>Fee: ${fee}</p>`,
  ],
  [
    'places with no label',
    ['date', 'home'],
    ({ born, home, fee }) => `<div><p>${born}</p></div><dl><dt>Home<dd>${home}<dt>Fee<dd>${fee}</dl>`,
  ],
])('values are dropped from detail pages with %s', async (_markup, drop, own) => {
  const records = Array.from({ length: 15 }, (_, index) => licence(index));
  const rows = records.map(({ number, issued }) => `<tr><td><a href="/${number}">${number}</a><td>${issued}`).join('');
  const folder = scratchFolder();
  let leaksMidway;
  const site = await serve(({ url }) => {
    const record = records.find(({ number }) => url.pathname === `/${number}`);
    if (record === records.at(-1)) leaksMidway = leaksIn(folder, personal(records));
    return record ? own(record) : `<p>15 results</p><table><tr><th>Number<th>Issued${rows}</table>`;
  });
  const { output } = await harvest({
    url: site.url,
    output: join(folder, 'rows.jsonl'),
    delay: 0,
    details: true,
    drop,
  });
  expect(parseLines(readFileSync(output, 'utf8')).map((row) => [Object.keys(row).length, row.fee])).toEqual(
    records.map(({ fee }) => [4, fee]),
  );
  expect([leaksMidway, leaksIn(folder, ['Bakery', ...personal(records)])]).toEqual([[], []]);
});

test('a refresh does not store a dropped value that detail pages give a new label', async () => {
  const records = Array.from({ length: 5 }, (_, index) => licence(index));
  const rows = records.map(({ number, issued }) => `<tr><td><a href="/${number}">${number}</a><td>${issued}`).join('');
  let label = 'Home';
  const site = await serve(({ url }) => {
    const record = records.find(({ number }) => url.pathname === `/${number}`);
    return record
      ? `<h1>${record.number}</h1><dl><dt>${label}<dd>${record.home}<dt>Fee<dd>${record.fee}</dl>`
      : `<p>5 results</p><table><tr><th>Number<th>Issued${rows}</table>`;
  });
  const folder = scratchFolder();
  const options = { url: site.url, output: join(folder, 'rows.jsonl'), delay: 0 };
  await harvest({ ...options, details: true, drop: ['home'] });
  label = 'Residence';
  await expect(harvest({ ...options, refresh: true })).rejects.toThrow(/dropped home, and has gained residence/);
  expect(leaksIn(folder, personal(records))).toEqual([]);
  await harvest({ ...options, refresh: true, drop: ['residence'] });
  expect(parseLines(readFileSync(options.output, 'utf8')).map(({ fee }) => fee)).toEqual(records.map(({ fee }) => fee));
  expect(leaksIn(folder, personal(records))).toEqual([]);
});

test('a wrapper keeps no dropped value in its lessons', async () => {
  const site = await serveLicences(15);
  const url = `${site.url}search`;
  const page = pageFromText(await (await fetch(url)).text(), url);
  const examples = site.records.slice(0, 2).map(({ holder, phone }) => ({ values: { firm: holder, tel: phone } }));
  const { wrapper } = learnWrapper([{ name: 'page.html', page, examples }], { columns: ['firm', 'tel'], list: true });
  await harvest({ ...site.options, wrapper, drop: ['tel'], saveRecipe: join(site.folder, 'r.yaml') });
  await harvest({ ...site.options, refresh: true });
  expect(site.written()).toEqual(site.records.map(({ holder }) => ({ firm: holder })));
  expect([leaksIn(site.folder, phones(site.records)), (await verifyHarvest(site.store)).proof]).toEqual([[], 'holds']);
});

const TOWNS = ['Växjö', 'Umeå', 'Gävle'];
/** Each name is there three times, with nothing but a birth year and a birthplace to tell them apart. */
const PEOPLE = Array.from({ length: 18 }, (_, index) => ({
  namn: `${['Astrid Lind', 'Göran Ek', 'Sigrid Holm', 'Nils Berg', 'Ebba Sand', 'Olof Ström'][index % 6]}`,
  ort: TOWNS[index % 3],
  hemort: index % 2 ? TOWNS[index % 3] : `Kvarnby${index}`,
  pnr: 7310000 + index * 1117,
}));
const cells = (tag, texts) => `<tr>${texts.map((text) => `<${tag}>${text}</${tag}>`).join('')}</tr>`;
const paged = (params, list) => {
  const page = Number(params.get('sida') ?? 1);
  return `<h1>Sökresultat</h1><p>18 träffar</p>${list(PEOPLE.slice(page * 6 - 6, page * 6))}${page < 3 ? `<a rel="next" href="?sida=${page + 1}">Nästa</a>` : ''}`;
};

test('a refresh does not store a dropped column under its new label', async () => {
  let header = ['Namn', 'Ort', 'Hemort', 'Pnr'];
  const table = (people) =>
    `<table>${cells('th', header)}${people.map((each) => cells('td', Object.values(each))).join('')}</table>`;
  const [site, folder] = [await serve(({ params }) => paged(params, table)), scratchFolder()];
  const options = { url: site.url, output: join(folder, 'rows.jsonl'), delay: 0 };
  await harvest({ ...options, drop: ['pnr'] });
  header = ['Namn', 'Ort', 'Hemort', 'Personnummer'];
  const stop = await harvest({ ...options, refresh: true }).catch(({ message }) => message);
  if (typeof stop === 'string') await harvest({ ...options, refresh: true, drop: [/has gained (\w+)/.exec(stop)[1]] });
  expect(Object.keys(parseLines(readFileSync(options.output, 'utf8'))[0])).toEqual(['namn', 'ort', 'hemort']);
  expect(
    leaksIn(
      folder,
      PEOPLE.map(({ pnr }) => String(pnr)),
    ),
  ).toEqual([]);
});

describe.each([
  [
    'a table in windows-1252',
    ({ params }) => ({
      headers: { 'content-type': 'text/html; charset=windows-1252' },
      body: Buffer.from(
        paged(
          params,
          (people) =>
            `<table>${cells('th', Object.keys(PEOPLE[0]))}${people.map((each) => cells('td', Object.values(each))).join('')}</table>`,
        ),
        'latin1',
      ),
    }),
  ],
  [
    'cards with labels',
    ({ params }) =>
      paged(params, (people) =>
        people
          .map(
            (each) =>
              `<div class="person"><h3 class="namn">${each.namn}</h3><p>Ort: ${each.ort}<br>Hemort: ${each.hemort}<br>Pnr: ${each.pnr}</p></div>`,
          )
          .join(''),
      ),
  ],
  [
    'JSON',
    () => ({
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ total: 18, items: PEOPLE }).replaceAll('ä', '\\u00e4'),
    }),
  ],
])('in %s', (_kind, handler) => {
  test.each(['from the start', 'afterwards'])(
    'rows that differ only in columns dropped %s stay apart',
    async (when) => {
      const [site, folder] = [await serve(handler), scratchFolder()];
      const options = { url: site.url, output: join(folder, 'rows.jsonl'), delay: 0, expect: 18 };
      if (when === 'afterwards') await harvest(options);
      const { store } = await harvest({ ...options, drop: ['pnr', 'hemort'], purge: true });
      expect(parseLines(readFileSync(options.output, 'utf8')).map(Object.values)).toEqual(
        PEOPLE.map(({ namn, ort }) => [namn, ort]),
      );
      expect(leaksIn(folder, ['Kvarnby', ...PEOPLE.map(({ pnr }) => String(pnr))])).toEqual([]);
      expect((await verifyHarvest(store)).proof).toBe('holds');
      expect((await harvest({ ...options, refresh: true })).report.changes).toMatchObject({
        added: 0,
        changed: 0,
        removed: 0,
      });
    },
  );
});

import dns from 'node:dns';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { certify } from '../support/certificates.ts';
import { scratchFolder } from '../support/command.ts';
import { listen, serve } from '../support/server.ts';
import { expectAccessible, useStudio } from '../support/studio.ts';

const { open } = useStudio();
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const COURTS = { 17: 'North District', 23: 'South District' };
const JUDGES = { 17: { a1: 'Abara', a2: 'Berg' }, 23: { b1: 'Costa', b2: 'Dahl' } };
const CASES = Array.from({ length: 48 }, (_, index) => {
  const court = index % 2 ? '17' : '23';
  return {
    number: `CV-${index * 13 + 101}`,
    court,
    judge: Object.keys(JUDGES[court])[(index >> 1) % 2] ?? '',
    kind: (index >> 2) % 2 ? 'c' : 'f',
    open: (index >> 3) % 2 ? '1' : '',
    filed: `${2000 + (index % 24) + (index >> 4)}-03-0${1 + (index % 9)}`,
  };
});

const optionsOf = (labels: object, chosen?: string | null) =>
  `<option value="">All</option>${Object.entries(labels)
    .map(([value, label]) => `<option value="${value}"${value === chosen ? ' selected' : ''}>${label}</option>`)
    .join('')}`;

const matching = (asked: URLSearchParams) =>
  CASES.filter(
    (each) =>
      Object.entries({ ctl00_ddlCrt: each.court, jdg: each.judge, k: each.kind, op: each.open }).every(
        ([name, value]) => !asked.get(name) || asked.get(name) === value,
      ) && each.filed >= (asked.get('from') ?? ''),
  );

const tableOf = (cases: typeof CASES) =>
  cases.length === 0
    ? '<p>No cases found.</p>'
    : `<p>${cases.length} results</p><table><tr><th>Number<th>Court<th>Filed${cases.map(({ number, court, filed }) => `<tr><td>${number}<td>${COURTS[court]}<td>${filed}`).join('')}</table>`;

/** Opens the set-up of a site, which is visited with no pause. */
async function setUp(url: string, opened?: Awaited<ReturnType<typeof open>>) {
  const tab = opened ?? (await open());
  const { page, button, studio } = tab;
  await page.goto(
    `${studio.url}#/setup?${new URLSearchParams({ draft: JSON.stringify({ url, manners: { delay: 0 } }) })}`,
  );
  /** Fetches the sample, and gives the first cells of the harvest's rows. */
  const sample = async () => {
    await button('Fetch a sample').click();
    await page
      .getByRole('grid', { name: /^Records/ })
      .getByText(/^CV-/)
      .first()
      .waitFor();
    const [{ file, name }] = (await studio.call('harvests')).harvests;
    const { rows } = await studio.call(`harvests/${file}/${name}/rows?offset=0&count=99`);
    return rows.map(({ values }) => values.number).sort();
  };
  return { ...tab, sample };
}

const numbersOf = (asked: Record<string, string>) =>
  matching(new URLSearchParams(asked))
    .map(({ number }) => number)
    .sort();

test('pins a box, a radio button, a date and a chain of selects, keeps them, and tells them in the form’s words', async () => {
  const site = await serve(({ params }) => {
    const court = params.get('ctl00_ddlCrt');
    const form = `<h1>Cases</h1><form method="post" action="/" id="f"><input type="hidden" name="__EVENTTARGET">
      <label>Court: <select name="ctl00_ddlCrt" onchange="__doPostBack('ctl00_ddlCrt','')">${optionsOf(COURTS, court)}</select></label>
      <label>Judge <select name="jdg">${optionsOf(JUDGES[court ?? ''] ?? {})}</select></label>
      <fieldset><legend>Kind</legend><label><input type="radio" name="k" value="" checked> All</label>
        <label><input type="radio" name="k" value="c"> Civil</label><label><input type="radio" name="k" value="f"> Family</label></fieldset>
      <label><input type="checkbox" name="op" value="1"> Open cases only</label>
      <label>Filed from <input type="date" name="from"></label><button name="go" value="1">Search</button></form>`;
    return params.has('go') ? form + tableOf(matching(params)) : form;
  });
  const { page, sample } = await setUp(site.url);
  const field = (name: RegExp) => page.locator('.field').filter({ hasText: name }).locator('select, input');
  await field(/^Court/).selectOption('South District');
  await field(/^Judge/).selectOption('Costa');
  await field(/^Court/).selectOption('North District');
  await field(/^Judge/).selectOption('Berg');
  await field(/^Kind/).selectOption('Civil');
  await field(/^Open/).selectOption('Open cases only');
  await field(/^Filed/).fill('2003-01-01');
  await page.getByLabel('Login cookie').fill('login=s3cr3t');
  await expectAccessible(page, 'dark');
  await page.reload();
  await page.locator('.field.pinned').nth(4).waitFor();
  await expect.poll(() => page.getByLabel('Login cookie').inputValue()).toBe('login=s3cr3t');
  expect(await page.evaluate('location.href + JSON.stringify([sessionStorage, localStorage])')).not.toMatch('s3cr3t');

  const wanted = numbersOf({ ctl00_ddlCrt: '17', jdg: 'a2', k: 'c', op: '1', from: '2003-01-01' });
  expect([await sample(), wanted.length]).toEqual([wanted, 3]);
  expect(site.visits.at(-1)?.headers.cookie).toBe('login=s3cr3t');
  const shown = await page.locator('main').textContent();
  for (const pin of ['Court: North District', 'Judge: Berg', 'Kind: Civil', 'Filed from: 2003-01-01'])
    expect(shown).toMatch(pin);
  expect(shown).not.toMatch(/ctl00|=/);
  await page.goBack();
  await page.locator('.field.pinned').nth(4).waitFor();
});

test('leaves terms of use to the user, and still has the form behind them when the search is changed', async () => {
  const site = await serve(({ url, headers, params }) => {
    if (url.pathname === '/agree') return { status: 302, headers: { location: '/', 'set-cookie': 'agreed=yes' } };
    if (!headers.cookie) {
      return `<h1>Terms of use</h1><p>You must accept these terms before you search. The data is given as it is.</p>
        <form method="post" action="/agree"><button>I accept</button></form>`;
    }
    const form = `<form action="/search"><label>Court <select name="ctl00_ddlCrt">${optionsOf(COURTS)}</select></label><button>Search</button></form>`;
    const page = Number(params.get('page') ?? 1);
    const rows = tableOf(CASES.slice(page * 5 - 5, page * 5)).replace(/\d+ results/, '48 results');
    return url.pathname === '/' ? form : `${form}${rows}<a href="/search?page=${page + 1}">Next</a>`;
  });
  const { page, button, studio, show } = await setUp(site.url);
  await page.getByText('The data is given as it is').waitFor();
  expect(site.visits.filter(({ method }) => method === 'POST')).toEqual([]);
  await button(/^I accept them/).click();
  await page.getByLabel('Court').waitFor();

  // A harvest may also meet the terms only once it runs.
  const path = await studio.start({ url: site.url });
  await studio.ended(path);
  await show(path);
  await button(/^I accept them/).click();
  await button('Change the search').click();
  await page.getByRole('heading', { name: 'The form, as Dredge reads it' }).waitFor();
  await page.getByLabel('Court').waitFor();
});

test('a name that does not resolve can be put right in place, here to a site with HTTPS', async () => {
  const identity = certify('Courts');
  const trusted = join(scratchFolder(), 'trusted.pem');
  writeFileSync(trusted, identity.cert);
  vi.stubEnv('NODE_EXTRA_CA_CERTS', trusted);
  const secure = createServer(identity, ({ url }, response) =>
    response.writeHead(url === '/' ? 200 : 404, { 'content-type': 'text/html' }).end(tableOf(CASES.slice(0, 7))),
  );
  const host = await listen(secure);
  const tab = await open();
  const missing = Object.assign(new Error('not found'), { code: 'ENOTFOUND' });
  const lookup = vi.spyOn(dns, 'lookup').mockImplementation((_host, _options, callback) => callback(missing));
  // A proxy would be asked to look the name up.
  for (const name of ['https_proxy', 'HTTPS_PROXY', 'all_proxy', 'ALL_PROXY']) vi.stubEnv(name, '');
  const { page, sample } = await setUp('https://courts.invalid/', tab);
  await page.getByRole('alert').getByText('there is no host of that name').waitFor();
  expect(new Set(lookup.mock.calls.map(([name]) => name))).toEqual(new Set(['courts.invalid']));
  await expectAccessible(page);
  const address = page.getByLabel('Address of the search form');
  expect(await address.inputValue()).toBe('https://courts.invalid/');
  await address.fill(`https://${host}/`);
  await address.press('Enter');
  await page.getByText('No search form was found').waitFor();
  expect(await sample()).toEqual(
    CASES.slice(0, 7)
      .map(({ number }) => number)
      .sort(),
  );
});

test('a form that scripts draw is shown, pinned and harvested', async () => {
  const site = await serve(({ url, params }) => {
    if (url.pathname === '/api')
      return {
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ total: matching(params).length, cases: matching(params) }),
      };
    return `<title>Cases</title><div id="app"></div><script>
      app.innerHTML = \`<form><label>Court <select name="ctl00_ddlCrt">${optionsOf(COURTS)}</select></label><button>Search</button></form><div id="out"></div>\`;
      document.forms[0].onsubmit = async (event) => {
        event.preventDefault();
        const { total, cases } = await (await fetch('/api?' + new URLSearchParams(new FormData(event.target)))).json();
        out.innerHTML = '<p>' + total + ' results</p><table><tr><th>Number<th>Filed' + cases.map((each) => '<tr><td>' + each.number + '<td>' + each.filed).join('') + '</table>';
      };
    </script>`;
  });
  const { page, button, sample } = await setUp(site.url);
  await button('Open it with its scripts').click();
  await page.getByLabel('Court').selectOption('South District');
  expect(await sample()).toEqual(numbersOf({ ctl00_ddlCrt: '23' }));
});

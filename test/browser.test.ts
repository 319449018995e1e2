import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createSession } from '../src/net/index.ts';
import { openSite, startLearning } from '../src/harvest/site/index.ts';
import { readDocument } from '../src/harvest/site/read.ts';
import { documentIn } from '../src/sources/document.ts';
import { login } from '../src/sources/login.ts';
import { requireBrowser } from './support/browser.ts';
import { scratchFolder, startDredge } from './support/command.ts';
import { permit } from './support/register.ts';
import { serve } from './support/server.ts';

const PERMITS = Array.from({ length: 25 }, (_, index) => permit(index));
const ARCHIVED = Array.from({ length: 7 }, (_, index) => permit(40 + index));
const numbersOf = (permits) => permits.map((record) => record.permit);
const json = (value) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) });

/** A page with an empty table, and a script that can draw permits in it. */
const shell = (controls, script, after = '') => `<!doctype html><title>Permits</title><h1>Permits</h1>${controls}
  <table><thead><tr><th>Permit<th>Holder<th>District</thead><tbody id="rows"></tbody></table><p id="note"></p>${after}
  <script>
    const markup = (list) => list.map((p) => '<tr><td>' + p.permit + '<td>' + p.holder + '<td>' + p.district).join('');
    const draw = (list) => { rows.innerHTML = markup(list); note.textContent = list.length ? '' : 'No results found.'; };
    ${script}
  </script>`;

async function open(url, { acceptTerms = false, ...options } = {}) {
  const session = await createSession({ url, delay: 0, ...options });
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  const known = startLearning();
  const source = await openSite({ session, url, known, pinned: {}, acceptTerms, onNotice });
  onTestFinished(() => source.close().then(() => session.close()));
  return { source, session, known, notices };
}

async function readAll(source, query = {}) {
  const answers = [];
  for (let cursor = null; answers.length === 0 || cursor; cursor = answers.at(-1).next) {
    answers.push((await source.read(query, cursor)).answer);
  }
  const sightings = answers.flatMap((answer) => answer.sightings);
  return { last: answers.at(-1), sightings, numbers: sightings.map(({ text }) => /P-\d+/.exec(text)?.[0]) };
}

afterEach(() => void vi.unstubAllEnvs());

test('a script-drawn shell is not taken for "no results", and with no browser the message says how to get one', async () => {
  vi.stubEnv('DREDGE_BROWSER', join(scratchFolder(), 'none'));
  const site = await serve(() => '<div id="app"></div><script src="/app.js"></script>');
  await expect(open(site.url)).rejects.toThrow(/needs scripts, and no browser was found.*apt-get install chromium/);
});

test('with no browser, a select that may be filled for the one before it is named as still in force', async () => {
  vi.stubEnv('DREDGE_BROWSER', join(scratchFolder(), 'none'));
  const form = `<h1>Permits</h1><form action="/find">County <select name="county"><option>East<option>West</select>
    Town <select name="town"><option>Ash<option>Elm</select><button>Search</button></form><script src="/towns.js"></script>`;
  const rows = PERMITS.map(({ permit: number, holder }) => `<tr><td>${number}<td>${holder}`).join('');
  const list = `<p>25 results</p><table><tr><th>Permit<th>Holder${rows}</table>`;
  const site = await serve(({ params }) => form + (params.get('county') === 'East' ? list : ''));
  const { last } = await readAll((await open(site.url)).source);
  expect(last.inForce).toEqual(['the choices of Town that the page comes with']);
});

describe('in a browser', () => {
  beforeEach(requireBrowser);

  test('a shell is followed to its JSON, within the safety rules', async () => {
    const other = await serve(() => 'elsewhere');
    const script = `let [page, shelf] = [1, ''];
      old.onclick = () => { [page, shelf] = [1, '&shelf=old']; load(); };
      const load = () => fetch('/api?size=10&page=' + page + '&q=' + box.value + shelf, { headers: { 'x-token': document.cookie } })
        .then((answer) => answer.json()).then(({ items }) => draw(items));
      box.oninput = () => { page = 1; load(); };
      next.onclick = () => { page++; load(); };
      load();
      for (const path of ['/private/a', '/to-private', '/to-door']) fetch(path).catch(() => {});
      fetch('/api/1', { method: 'DELETE' }).catch(() => {});
      fetch('/api/delete', { method: 'POST' }).catch(() => {});
      fetch('/write?action=delete').catch(() => {});
      const post = (body) => fetch('/write', { method: 'POST', body }).then((answer) => answer.json());
      const fields = new FormData();
      fields.set('aktion', 'löschen');
      post(fields).catch(() => {});
      post(new Blob(['{"action":"delete"}'])).catch(() => {});
      post('{"extensions":{"persistedQuery":{}}}').then(() => post('{"query":"mutation { star }"}')).catch(() => {});
      new Worker(URL.createObjectURL(new Blob(['fetch("' + location.origin + '/private/b")'])));
      navigator.serviceWorker.register('/private/worker.js');
      new WebSocket('${other.url.replace('http', 'ws')}');`;
    const site = await serve(
      ({ url: { pathname }, params, headers }) => {
        if (pathname.startsWith('/to-'))
          return { status: 302, headers: { location: pathname.replace('to-door', 'logout').replace('to-', '') } };
        const body = shell(
          '<input id="box" type="search"><p><button id="old">Arkisto</button></p>',
          script,
          `<button id="next">Next</button><img src="/logo.png"><iframe src="${other.url}"></iframe>`,
        );
        if (pathname !== '/api') return { headers: { 'set-cookie': 'token=t1' }, body };
        if (headers['x-token'] !== 'token=t1') return { status: 403 };
        const shelf = params.has('shelf') ? ARCHIVED : PERMITS;
        const matches = shelf.filter(({ holder }) => holder.includes(params.get('q')));
        const size = Math.min(20, Number(params.get('size')));
        return json({ total: matches.length, items: matches.slice((params.get('page') - 1) * size).slice(0, size) });
      },
      { robots: 'User-agent: *\nDisallow: /private' },
    );
    const { source, session, notices } = await open(site.url);
    const { sightings, last } = await readAll(source);
    expect(sightings.map(({ values }) => values)).toEqual(PERMITS);
    expect(last.total).toEqual({ count: 25, precision: 'exact' });
    expect((await readAll(source, { box: 'Dairy' })).numbers).toEqual(['P-0024', 'P-0073', 'P-0122', 'P-0171']);
    const archive = { [source.outline.fields.at(-1).name]: 'Arkisto' };
    expect((await readAll(source, archive)).numbers).toEqual(numbersOf(ARCHIVED));
    expect(notices.join(' ')).toMatch(/in a browser.*without the browser/);
    const asked = new Set(site.visits.map(({ method, url }) => `${method} ${url.pathname}`));
    expect([...asked].sort()).toEqual(['GET /', 'GET /api', 'GET /robots.txt', 'GET /to-door', 'GET /to-private']);
    expect(other.visits).toEqual([]);
    expect(session.requests).toBe(site.visits.length);
  });

  test('a button in unknown words is found to lead on, and one that would post elsewhere sends nothing', async () => {
    const script = `const all = ${JSON.stringify(PERMITS)};
      let from = 0;
      draw(all.slice(0, 10));
      vote.onclick = () => fetch('/aanesta', { method: 'POST', body: 'x=1' });
      on.onclick = () => from < 20 && draw(all.slice((from += 10), from + 10));`;
    const site = await serve(() =>
      shell('', script, '<button id="vote">Peukku</button> <button id="on">Eteenpäin tästä</button>'),
    );
    const { source } = await open(site.url);
    expect((await readAll(source)).numbers).toEqual(numbersOf(PERMITS));
    expect(site.visits.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('a search may ask first, cookies may hold any text, and a missing sandbox is told of', async () => {
    vi.spyOn(process, 'getuid').mockReturnValue(0);
    onTestFinished(() => void vi.restoreAllMocks());
    const script = `document.cookie = 'town=東京';
      if (confirm('Delete your earlier searches?')) fetch('/tidy');
      if (confirm('Do you accept the terms of use?')) fetch('/agreed');
      go.onclick = () => confirm('This may take a while. Go on?') && document.cookie.includes('ville=Montréal') &&
        fetch('/api?q=' + box.value).then((answer) => answer.json()).then(draw);`;
    const site = await serve(({ url, params, headers }) => {
      const body = Buffer.from(shell('<input id="box" type="search"><button id="go">Search</button>', script));
      const cookie = Buffer.from('ville=Montréal').toString('latin1');
      if (url.pathname !== '/api') return { headers: { 'set-cookie': cookie }, body };
      const isKnown = Buffer.from(headers.cookie, 'latin1').toString() === 'ville=Montréal; town=東京';
      return json(PERMITS.filter(({ holder }) => isKnown && holder.includes(params.get('q'))));
    });
    const { source, notices } = await open(site.url);
    expect((await readAll(source)).numbers).toEqual(numbersOf(PERMITS));
    expect(new Set(site.visits.map(({ url }) => url.pathname))).toEqual(new Set(['/robots.txt', '/', '/api']));
    expect(notices.filter((notice) => notice.includes('without its sandbox'))).toHaveLength(1);
  });

  test('nameless boxes with counts are one field, and a search that the page refuses is no answer', async () => {
    const script = `const all = ${JSON.stringify(PERMITS)};
      const districts = [...new Set(all.map((p) => p.district))];
      const list = (n) => (boxes.innerHTML = districts.slice(0, n).map((d) =>
        '<li><label><input type="checkbox"><b>' + d + '</b><i>' + all.filter((p) => p.district === d).length + '</i></label>').join(''));
      more.onclick = () => { list(99); more.remove(); };
      boxes.onchange = (event) => draw(all.filter((p) => p.district === event.target.nextSibling.textContent));
      since.oninput = () => since.setAttribute('aria-invalid', since.value === '');
      list(2);
      draw(all.slice(0, 9));`;
    const controls = `<input id="since" aria-label="Filter" value="x">
      <div><h3>Bezirk</h3><ul id="boxes"></ul><button id="more">Mehr anzeigen</button></div>`;
    const { source } = await open((await serve(() => shell(controls, script))).url);
    const { setting, count } = source.outline.fields.find(({ name }) => name === 'Bezirk').choices.at(-1);
    const expected = PERMITS.filter(({ district }) => district === [...new Set(PERMITS.map((p) => p.district))].at(-1));
    expect([count, (await readAll(source, { Bezirk: setting })).numbers]).toEqual([
      expected.length,
      numbersOf(expected),
    ]);
    expect((await source.read({ since: '' }, null)).answer.kind).toBe('invalid');
  });

  test("a plain form's type-ahead box gets its choices, and sends the hidden id of each", async () => {
    const districts = ['North', 'East', 'South', 'West'].map((name, index) => ({ key: `d${index}`, name }));
    const form = `<form action="/search"><label>District <input name="d" id="box" required></label>
      <input type="hidden" name="ref" id="ref"><button>Search</button></form><ul id="menu"></ul>
      <script>box.oninput = async () => {
        const list = await (await fetch('/suggest?t=' + box.value)).json();
        menu.innerHTML = list.map((d) => '<li id="' + d.key + '">' + d.name).join('');
        menu.onclick = ({ target }) => ([box.value, ref.value] = [target.textContent, target.id]);
      };</script>`;
    const site = await serve(({ url, params }) => {
      if (url.pathname === '/suggest') return json(districts.filter(({ name }) => name.includes(params.get('t'))));
      const chosen = districts.find(({ key, name }) => key === params.get('ref') && name === params.get('d'));
      if (!chosen) return form + (url.search ? '<p class="error">Please choose a district.</p>' : '');
      const rows = PERMITS.filter(({ district }) => district === chosen.name);
      return `${form}<p>${rows.length} results</p><table>${rows.map((p) => `<tr><td>${p.permit}<td>${p.holder}`).join('')}</table>`;
    });
    const { source } = await open(site.url);
    const { choices } = source.outline.fields[0];
    expect(choices.slice(1).map(({ label }) => label)).toEqual(districts.map(({ name }) => name));
    const { numbers } = await readAll(source, { d: choices[4].setting });
    expect(numbers).toEqual(numbersOf(PERMITS.filter(({ district }) => district === 'West')));
  });

  test('rows may come from a public service on another site, which gets no cookie', async () => {
    const service = await serve(() => ({
      headers: { 'access-control-allow-origin': '*' },
      body: JSON.stringify(PERMITS),
    }));
    const script = `fetch('${service.url}all', { headers: { 'x-client': 'web' } }).then((answer) => answer.json()).then(draw);`;
    const site = await serve(() => shell('', script));
    const { source } = await open(site.url, { cookies: ['sid=abc123def456'] });
    expect((await readAll(source)).numbers).toEqual(numbersOf(PERMITS));
    expect(service.visits.map(({ method, url, headers }) => [method, url.pathname, headers.cookie])).toEqual([
      ['GET', '/robots.txt', undefined],
      ['GET', '/all', undefined],
    ]);
  });

  test('terms, tabs, a box with no form, late results and a Next button are worked on the page', async () => {
    const controls = `<div role="dialog" id="terms">These are the terms of use. <button onclick="terms.remove()">I agree</button></div>
      <div role="tablist"><b role="tab" aria-selected="true">All</b> <b role="tab">North</b></div>
      <input id="box" placeholder="Holder"><button id="go">Search</button>`;
    const script = `const all = ${JSON.stringify(PERMITS)};
      let [found, start, district] = [[], 0, 'All'];
      const show = () => { draw(found.slice(start, start + 10)); next.disabled = start + 10 >= found.length; };
      const search = () => {
        found = all.filter((p) => p.holder.includes(box.value) && [p.district, 'All'].includes(district));
        start = 0;
        show();
      };
      for (const tab of document.querySelectorAll('[role=tab]')) tab.onclick = () => { district = tab.textContent; };
      go.onclick = search;
      next.onclick = () => { start += 10; setTimeout(show, start === 20 ? 1200 : 0); };
      search();`;
    const site = await serve(() => shell(controls, script, '<div class="pager"><button id="next">›</button></div>'));
    await expect(open(site.url)).rejects.toMatchObject({ reason: 'consent' });
    const { source } = await open(site.url, { acceptTerms: true });
    expect(source.outline.fields.map(({ name }) => name)).toEqual(['box', 'tabs_1']);
    expect((await readAll(source)).numbers).toEqual(numbersOf(PERMITS));
    expect((await readAll(source, { tabs_1: 'North', box: 'Dairy' })).numbers).toEqual(['P-0171']);
    expect((await readAll(source, { tabs_1: 'North', box: 'Mint' })).last.kind).toBe('empty');
  });

  test('"load more" and endless scrolling give each row once, and a failed load is no end', async () => {
    let isDown = true;
    const script = `let [shown, isLoading] = [0, false];
      const load = async () => {
        if (isLoading) return;
        isLoading = true;
        const answer = await fetch('/rows?from=' + shown);
        if (answer.ok) rows.insertAdjacentHTML('beforeend', markup(JSON.parse(atob(await answer.text()))));
        [shown, isLoading] = [rows.children.length, false];
        more.hidden = shown > 7;
      };
      more.onclick = load;
      onscroll = () => more.hidden && scrollY > 2000 && load();
      load();`;
    const site = await serve(({ url, params }) => {
      if (url.pathname === '/')
        return shell('', script, '<button id="more">Load more</button><div style="height: 4000px"></div>');
      const from = Number(params.get('from'));
      return from === 21 && isDown ? { status: 500 } : btoa(JSON.stringify(PERMITS.slice(from, from + 7)));
    });
    const { source, known } = await open(site.url);
    const { numbers, last } = await readAll(source);
    expect(numbers).toEqual(numbersOf(PERMITS.slice(0, 21)));
    expect(last.kind).toBe('lost');
    isDown = false;
    const { answer, response, readAs } = await source.read({}, { page: 4, link: '21' });
    expect(answer.sightings).toHaveLength(4);
    expect(readDocument(documentIn(response, readAs.kind), known, readAs.context).answer).toEqual(answer);
  });

  test('no browser process outlives a run that is killed', async () => {
    const site = await serve(({ url }) => (url.pathname === '/' ? shell('', 'fetch("/never")') : undefined));
    const folder = scratchFolder();
    // The browser's profile lies in this folder, so each of its processes names the folder in its arguments.
    const { child } = startDredge(['harvest', site.url, '-o', 'rows.csv', '--delay', '0'], {
      cwd: folder,
      env: { TMPDIR: folder },
    });
    const isBrowserRunning = () => execFileSync('ps', ['axww', '-o', 'args']).includes(folder);
    await vi.waitUntil(() => site.visits.some(({ url }) => url.pathname === '/never'), 60_000);
    expect(isBrowserRunning()).toBe(true);
    child.kill('SIGKILL');
    await vi.waitUntil(() => !isBrowserRunning(), { timeout: 60_000, interval: 200 });
  });

  test('a login is saved where only the user can read it, and a session then sends it', async () => {
    const site = await serve(() => ({ headers: { 'set-cookie': 'sid=s3cret; HttpOnly' }, body: 'Welcome' }));
    const output = join(scratchFolder(), 'cookies.txt');
    await login(site.url, { output, headless: true, signal: AbortSignal.abort() });
    expect(statSync(output).mode & 0o777).toBe(0o600);
    expect(readFileSync(output, 'utf8')).toContain('#HttpOnly_127.0.0.1');
    const session = await createSession({ url: site.url, delay: 0, cookieFile: output });
    await session.send({ method: 'GET', url: site.url });
    await session.close();
    expect(site.visits.find(({ url }) => url.pathname === '/robots.txt').headers.cookie).toBe('sid=s3cret');
  });
});

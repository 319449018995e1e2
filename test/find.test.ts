import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { exportLinksOf, find, HomePageError, harvestRows, InputError, isHomePage, pageFromText } from '../src/index.ts';
import { dredge } from './support/command.ts';
import { serve } from './support/server.ts';
import { REGISTER_SIZE, TOWNS, townSite } from './support/town-sites.ts';

const table = (title: string, count: number, last = (_index: number) => '') =>
  `<h1>${title}</h1><table><tr><th>Number<th>Holder<th>Ward${Array.from(
    { length: count },
    (_, index) =>
      `<tr><td>N-${700 + index}<td>Holder ${'ABCDEFG'[index % 7]}<td>Ward ${'XYZ'[index % 3]}${last(index)}`,
  ).join('')}</table>`;
const MENU = '<header><a href=/a>Kennels</a> <a href=/b>Boats</a> <a href=/c>About</a></header>';
const servePages = (pages: Record<string, string>, robots?: string) =>
  serve(({ url }) => pages[url.pathname] ?? { status: 404 }, { robots });
const pathsOf = ({ databases }: { databases: { url: string }[] }) => databases.map(({ url }) => new URL(url).pathname);

describe('find', () => {
  const KINDS = { list: 'list', form: 'search', cards: 'search', script: 'script' };

  test.each(TOWNS)('ranks first the register of $name, three clicks in, and changes nothing', async (town) => {
    const { handler, registerPath } = townSite(town, 2);
    const site = await serve(handler, { robots: 'User-agent: *\nDisallow: /private' });
    const { databases, requests } = await find(site.url, { delay: 0, maxRequests: 36 });
    expect(databases[0]).toMatchObject({
      url: new URL(registerPath, site.url).href,
      title: town.trail.at(-1),
      kind: KINDS[town.register],
    });
    expect(databases[0]?.size?.count).toBe(
      { list: REGISTER_SIZE, form: REGISTER_SIZE, cards: 20, script: undefined }[town.register],
    );
    expect(databases[0]?.fields).toEqual(town.register === 'list' ? [] : town.columns.slice(1, 3));
    expect(databases.slice(-2).map(({ kind }) => kind)).toEqual(['news', 'site-search']);
    expect(site.visits.filter(({ url }) => /^\/(?:w|private|item)\//.test(url.pathname))).toEqual([]);
    expect([requests, site.visits.length]).toEqual([36, 36]);
  });

  test('a subject comes before size, and another site is named and not visited', async () => {
    const other = await serve(() => 'elsewhere');
    const home = `${MENU}<p><a href="${other.url}x">Planning register</a> <a href="${other.url}y">Weather</a>`;
    const site = await servePages({ '/': home, '/a': table('Dog kennels', 8), '/b': table('Boats', 90) });
    expect(pathsOf(await find(site.url, { delay: 0 }))).toEqual(['/b', '/a', '/x']);
    expect(pathsOf(await find(site.url, { delay: 0, about: 'kennel for dogs' }))).toEqual(['/a', '/b', '/x']);
    expect(other.visits).toEqual([]);
  });

  test('a page that only a sitemap names is found, and a deed that it names is not done', async () => {
    const site = await serve(({ url: { pathname, origin } }) => {
      const listed = ['/hidden?a=1&amp;b=2', '/rows/4/delete'].map((path) => `<url><loc>${origin}${path}</loc></url>`);
      if (pathname === '/sitemap.xml')
        return `<sitemapindex><sitemap><loc>${origin}/pages.xml.gz</loc></sitemap></sitemapindex>`;
      if (pathname === '/pages.xml.gz') return { body: gzipSync(`<urlset>${listed.join('')}</urlset>`) };
      return pathname === '/hidden' ? table('Boats', 9) : '<p>Welcome';
    });
    const { databases, unvisited, stopped } = await find(site.url, { delay: 0 });
    expect([databases.map(({ url }) => url), unvisited, stopped]).toEqual([[`${site.url}hidden?a=1&b=2`], 0, null]);
    expect(site.visits.map(({ url }) => url.pathname)).not.toContain('/rows/4/delete');
  });

  test("an application's plain list comes before its many views, and its search page is the site's", async () => {
    const box = '<form action=/search><input name=q><button>Search</button></form>';
    const views = (team: string) =>
      ['search', 'chart', 'chart?v=1', 'chart?v=2'].map((view) => `<a href="/${team}/${view}">${view}</a>`);
    const links = [...'abcdefgh'.split('').flatMap(views), '<a href=/search>Search</a> <a href=/tickets>Tickets</a>'];
    const bodies: Record<string, string> = {
      '/tickets': table('Tickets', 9),
      '/search': `<h1>Search</h1>${box.replace('<button', '<input type=checkbox name=t> Titles <input type=checkbox name=w> Wiki <button')}`,
    };
    const site = await serve(({ url }) => `<header>${box}${links.join(' ')}</header>${bodies[url.pathname] ?? ''}`);
    const { databases } = await find(site.url, { delay: 0, maxRequests: 10 });
    expect(databases.map(({ kind }) => kind)).toEqual(['list', 'site-search']);
  });

  test('a site that refuses page after page is left alone', async () => {
    const links = Array.from({ length: 20 }, (_, index) => `<a href=/p${index}>Page</a>`).join(' ');
    const site = await serve(({ url }) => (url.pathname === '/' ? links : { status: 403 }));
    expect(await find(site.url, { delay: 0 })).toMatchObject({ stopped: 'blocked', requests: 6 });
  });

  test('a bad address or option is refused with its cause', async () => {
    const site = await servePages({});
    await expect(find(site.url, { delay: 0 })).rejects.toThrow(/answers with status 404/);
    await expect(find('no address')).rejects.toThrow(InputError);
    await expect(find(site.url, { budget: 5 } as object)).rejects.toThrow(/budget/);
  });

  test('the command prints a row for each, with its address', async () => {
    const site = await servePages({ '/': MENU, '/b': `${table('Boats', 9)}<a href="/b.csv">CSV</a>` });
    const { stdout, stderr, status } = await dredge(['find', site.url, '--delay', '0', '--format', 'jsonl']);
    expect(JSON.parse(stdout)).toMatchObject({ url: `${site.url}b`, title: 'Boats', exports: [{ format: 'csv' }] });
    expect([status, stderr]).toEqual([0, expect.stringContaining('Found 1 candidate on 2 pages')]);
  });
});

test("a list's exports are neither its rows' files nor the site's", () => {
  const html = `<header><a href=/prices.xlsx>Prices</a></header>${table('Boats', 9, (index) => `<td><a href=/files/${index}.csv>Data</a>`)}
    <a href="/boats?q=a&format=csv">⬇</a> <a href="/get?id=4">Excel</a> <a href="/boats/all">Télécharger</a> <a href="/boats/feed.xml">RSS</a>
    <a href="/boats.pdf">Download</a> <a href="/help">How to open a CSV file in a spreadsheet</a> <a href="/apps">Download</a>`;
  const exports = exportLinksOf(pageFromText(html, 'https://town.example/boats'));
  expect(exports.map(({ url, format }) => [url.replace('https://town.example', ''), format])).toEqual([
    ['/boats?q=a&format=csv', 'csv'],
    ['/get?id=4', 'xlsx'],
    ['/boats/all', null],
  ]);
});

test.each([
  ...TOWNS.map((town) => [
    town.name,
    true,
    townSite(town).handler({ url: new URL('https://town.example/') } as never, null as never),
    '/',
  ]),
  ['the front page of a language', true, `${MENU}<h1>Tervetuloa</h1>`, '/fi/index.html'],
  [
    'the page that the logo leads to',
    true,
    `<header><a class=logo href=/portal/main>T</a></header>${MENU}`,
    '/portal/main',
  ],
  ['an article', false, `${MENU}<h1>About</h1>`, '/c'],
  ['a register at the root', false, MENU + table('Boats', 9), '/'],
  [
    'a search at the root',
    false,
    `${MENU}<form>Name <input name=n> Ward <input name=w><button>Search</button></form>`,
    '/',
  ],
  [
    'a list that a script draws at the root',
    false,
    `${MENU}<input type=search><div id=out></div><script src=a.js></script>`,
    '/',
  ],
] as [string, boolean, string, string][])('%s: home page is %s', (_name, isHome, html, path) => {
  expect(isHomePage(pageFromText(html, `https://town.example${path}`))).toBe(isHome);
});

describe('harvest', () => {
  test.each(TOWNS.slice(0, 2))('on the home page of $name names the register, and takes no news', async (town) => {
    const { handler, registerPath } = townSite(town, 1);
    const site = await serve(handler);
    const error = await harvestRows({ url: site.url, delay: 0, maxRequests: 45 })
      .next()
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(HomePageError);
    expect(error.message.split('\n')[1]).toContain(`${new URL(registerPath, site.url).href}  ${town.trail.at(-1)}`);
    expect(site.visits.filter(({ url }) => url.pathname.startsWith('/w/'))).toEqual([]);
  });

  test('takes a register that is the home page, and tells of its export before any row', async () => {
    const site = await servePages({
      '/': `${MENU}${table('Boats', 9)}<a href="/all.csv">Download</a>`,
      '/a': table('Dogs', 30),
    });
    const notices: string[] = [];
    const first = await harvestRows({ url: site.url, delay: 0, onNotice: (text) => notices.push(text) }).next();
    expect(first.value).toMatchObject({ number: 'N-700' });
    expect(notices.join('\n')).toMatch(/offers its own export.*\/all\.csv/);
  });
});

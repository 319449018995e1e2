import { describe, expect, test } from 'vitest';
import { serve } from '../support/server.ts';
import { expectAll, expectComplete, expectIncomplete, harvestSite } from './support/harvesting.ts';
import { box, cards, each, linkTo, nextLink, page, select, table } from './support/markup.ts';
import { COURTS, makeCases, matching } from './support/records.ts';
import { addressWith, redirect, serveSearch, slice } from './support/sites.ts';

const cases = makeCases(43);
const SITE_BOX = '<form action="/haku"><input name="q" placeholder="Hae"><button>Search</button></form>';
const NEWS = `<p>6 results</p><ul>${each([1, 2, 3, 4, 5, 6], (day) => `<li><a href="/news/${day}">Story ${day}</a><p>The hall opens on day ${day}.</p></li>`)}</ul>`;

describe('the subject', () => {
  test.each([
    ['in a side bar', (list) => page(list).replace('</main>', `</main><aside>${SITE_BOX}</aside>`)],
    ['right above it', (list) => page(SITE_BOX + list)],
  ])("is the page's list, and not a search of the site %s", async (_name, draw) => {
    const site = await serve(({ url }) => draw(url.pathname === '/haku' ? NEWS : cards(cases)));
    const result = await harvestSite({ url: `${site.url}register` });
    expectAll(result, cases);
    expect(result.notices.join()).toMatch(/Taking the list with 43 rows.* give --form 0\./);
  });

  test('is not complete under the preset of a form that is not sent', async () => {
    const form =
      '<form method="post"><label><input type="checkbox" name="x1" checked>Voimassa</label><button>OK</button></form>';
    const site = await serve(() => page(`${form}<p>${cases.length} results</p>${table(cases)}`));
    const { report, notices } = await harvestSite(site);
    expect(report.coverage).toMatchObject({
      complete: false,
      basis: expect.stringContaining('Still in force: "Voimassa"'),
    });
    expect(notices.join()).toContain('add --form 0');
  });

  test.each([
    ['nothing else', ''],
    ['only a selection', `<h2>Recently added</h2>${table(cases.slice(0, 8))}`],
  ])('is a posted select in an unknown language, where the page has %s', async (_name, rest) => {
    const choices = each(COURTS, (court) => `<option>${court}`);
    const form = `<form method="post"><select name="court">${choices}</select><button>Zhvrek</button></form>`;
    const site = await serve(({ method, params }) =>
      page(form + (method === 'POST' ? table(matching(cases, params)) : rest)),
    );
    expectAll(await harvestSite(site), cases);
  });

  test.each([
    ['under a login', 'court', { cookies: ['sid=k3Jq9ZpX71mWb4Tn'] }],
    ['where it is named as a setting', 'language', {}],
  ])('is no posted select in an unknown language %s', async (_name, name, options) => {
    const choices = each(COURTS, (court) => `<option>${court}`);
    const form = `<form method="post"><select name="${name}">${choices}</select><button>Zhvrek</button></form>`;
    const site = await serve(() => `<title>Courts</title><h1>Courts</h1>${form}`);
    await expect(harvestSite(site, options)).rejects.toThrow(/add --form 0/);
    expect(site.visits.filter(({ method }) => method === 'POST')).toEqual([]);
  });

  test('is complete beside a menu of things to do to the rows', async () => {
    const deeds = '<select name="what"><option>Edit<option>Delete</select><button>Go</button>';
    const site = await serve(() =>
      page(`<p>${cases.length} results</p><form method="post">${table(cases)}${deeds}</form>`),
    );
    expectComplete(await harvestSite(site), cases);
  });

  test('is a form that only sorts, where the list is cut off', async () => {
    const form =
      '<form><label>Sort by <select name="order"><option value="a">Oldest first<option value="z">Newest first</select></label><button>Go</button></form>';
    const site = await serve(({ params }) => {
      const shown = (params.get('order') === 'z' ? cases.toReversed() : cases).slice(0, 25);
      return page(`${form}<p>${cases.length} results</p>${table(shown)}`);
    });
    expectComplete(await harvestSite(site), cases);
  });

  test('is what a box in the header finds, where the page shows a selection from that', async () => {
    const site = await serve(({ url, params }) => {
      const found = matching(cases, params);
      const body = url.pathname === '/' ? table(cases.slice(0, 8)) : `<p>${found.length} results</p>${table(found)}`;
      return page(body).replace('<header>', `<header>${SITE_BOX}`);
    });
    const result = await harvestSite(site);
    expectComplete(result, cases);
    expect(result.notices.join()).toContain('give --form none');
  });

  test("is what a box finds, where it leads straight to one of the list's records", async () => {
    const site = await serve(({ url, params }) => {
      if (url.pathname.startsWith('/case/')) return page('<p>Heard in open court.</p>');
      const isFirst = site.visits.filter((visit) => visit.params.get('q')).length === 1;
      if (params.get('q') && isFirst) return redirect(linkTo(cases[21]));
      return page(
        `<form action="/find">Party <input name="q"><button>Search</button></form><p>43 results</p>${table(cases)}`,
      );
    });
    expect((await harvestSite(site)).notices.join()).toContain('give --form none');
  });

  test('is an uncounted list alone, where its own box gives the same records other links', async () => {
    const site = await serve((visit) => {
      const view = slice(cases, Number(visit.params.get('page') ?? 1), { size: 20 });
      const list = visit.params.get('q')
        ? table(matching(cases, visit.params), { link: ({ number }) => `/hit/${number}` })
        : table(view.shown) + nextLink({ ...view, address: (page) => addressWith(visit, { page }) });
      return page(`<form>${box('q', 'Keywords')}<button>Search</button></form>${list}`);
    });
    const result = await harvestSite(site);
    expectAll(result, cases);
    expect(result.notices.join()).toContain('give --form 0');
  });

  describe('of a page with a keyword box and a smaller filter', () => {
    const wide = `<form action="/haku">${box('q', 'Hakusana')}${select('osio', 'Osio', ['Uutiset', 'Palvelut'])}<button>Search</button></form>`;
    const filter = `<form action="/lista">${select('court', 'Tuomioistuin', COURTS)}<button>OK</button></form>`;
    const listed = (params) => `<p>${matching(cases, params).length} results</p>${table(matching(cases, params))}`;
    const above = (html) => html.replace('<main>', `<main>${wide}`);

    test.each([
      ['keeps the heading', (body, title) => page(wide + body, { title }), 'Case register'],
      ['still has the box above its heading', (body, title) => above(page(body, { title })), 'Tulokset'],
    ])('is the filter, whose answer %s; a later run keeps it', async (_name, draw, title) => {
      const site = await serve(({ url, params }) => {
        if (url.pathname === '/haku') return draw(NEWS, 'Haku');
        return url.pathname === '/lista' ? draw(filter + listed(params), title) : draw(filter, 'Case register');
      });
      const result = await harvestSite(site);
      expectComplete(result, cases);
      expect(result.notices.join()).toMatch(/Taking form 1 .* give --form 0\./);
      expectComplete(await harvestSite(site, { store: result.store, refresh: true }), cases);
      expect(site.visits.filter(({ url }) => url.pathname === '/haku')).toHaveLength(1);
    });

    test.each([
      ['both list the same records', listed, 'Case register'],
      ['the filter leads to news', () => NEWS, 'Uutiset'],
    ])('is the box, where %s', async (_name, byFilter, title) => {
      const site = await serve(({ url, params }) => {
        if (url.pathname === '/haku') return page(wide + listed(params), { title: 'Tulokset' });
        return url.pathname === '/lista' ? page(wide + filter + byFilter(params), { title }) : page(wide + filter);
      });
      const result = await harvestSite(site);
      expectAll(result, cases);
      expect(result.notices.join()).toContain('Taking form 0');
    });
  });

  test('is a form with only a select and a button', async () => {
    const form = `<form action="/lista">${select('court', 'Tuomioistuin', COURTS, { any: '' })}<button>OK</button></form>`;
    const site = await serve(({ url, params }) => {
      const found = url.pathname === '/lista' && matching(cases, params);
      return page(form + (found ? `<p>${found.length} results</p>${table(found)}` : '')).replace(
        '<header>',
        `<header>${SITE_BOX}`,
      );
    });
    expectComplete(await harvestSite(site), cases);
  });

  test.each([
    [
      'an article',
      each(
        cases.slice(0, 7),
        ({ party, matter }) =>
          `<h2>${party}</h2><p>The court heard of ${matter}, and then rose for the day without a ruling.</p>`,
      ),
    ],
    ['a menu', `<ul>${each(COURTS, (name) => `<li><a href="/about/${name}">${name} office</a></li>`)}</ul>`],
    [
      "one record's page",
      `<table>${each(Object.entries(cases[0]), ([name, value]) => `<tr><th>${name}</th><td>${value}</td></tr>`)}</table><a href="/?id=2">CV-10002</a>`,
    ],
  ])('is not %s', async (_name, body) => {
    const site = await serve(({ url }) => page(url.pathname === '/' ? body : '<p>Open on weekdays.</p>'));
    await expect(harvestSite(site)).rejects.toThrow('no search form and no list of records');
  });

  test('may be behind a form that posts and shows no purpose, which is named and not sent', async () => {
    const form = '<form method="post" action="/x"><label>Tunnus <input name="t"></label><button>Jatka</button></form>';
    const site = await serve(() => page(form));
    await expect(harvestSite(site)).rejects.toThrow(/does not send form 0 \(Tunnus\): it posts.*add --form 0\./);
  });

  test("is not the site's own search, where the page has a form that is not sent", async () => {
    const form = '<form method="post"><label>Tunnus <input name="t"></label><button>Jatka</button></form>';
    const site = await serve(({ url }) =>
      page(url.pathname === '/haku' ? NEWS : form).replace('<header>', `<header>${SITE_BOX}`),
    );
    await expect(harvestSite(site)).rejects.toThrow(/add --form 1\..*searches the whole site.*--form 0/);
  });

  test('is not complete under the preset of an unsent form below its list', async () => {
    const fields =
      'Alkaen <input name="t" value="2025-01-01"><select name="x1"><option>Voimassa<option>Peruttu</select>';
    const site = await serve(() =>
      page(`<p>43 results</p>${table(cases)}<form method="post">${fields}<button>OK</button></form>`),
    );
    expect((await harvestSite(site)).report.coverage.basis).toMatch(/Still in force: .*2025-01-01.*Voimassa/);
  });
});

describe("the user's own queries", () => {
  const queries = { set: { party: '{a,b}' } };
  const asked = cases.filter(({ party }) => /^[AB]/.test(party));

  test('lift a preset reach, and the verdict names what stays', async () => {
    const site = await serveSearch(cases, {
      form: (params) =>
        box('party', 'Nimi', params.get('party') ?? '') +
        select('r', 'Säde', ['2 mpk', '8 mpk', '43 mpk'], { any: '', chosen: params.get('r') ?? '8 mpk' }),
      find: (params) => matching(cases.slice(0, Number.parseInt(params.get('r'))), params),
    });
    const result = await harvestSite(site, queries);
    expectComplete(result, asked);
    expect(result.report.coverage.scope).toContain('Säde "43 mpk"');
    expect(Object.keys(result.rows[0])).not.toContain('säde');
  });

  test('get no answer from rows that a refused search left on the page', async () => {
    let shown = [];
    const site = await serveSearch(cases, {
      fields: ['party'],
      find: (params) => {
        const found = /^b/i.test(params.get('party')) ? shown : matching(cases, params);
        return found.length > 0 ? (shown = found) : found;
      },
      count: ({ total }, { params }) =>
        `${/^b/i.test(params.get('party')) ? '<p class="field-error">Liian lyhyt.</p>' : ''}<p>${total} results</p>`,
    });
    const result = await harvestSite(site, queries);
    expectIncomplete(result);
    expect(result.report.coverage.gaps).toMatchObject([{ query: { party: expect.stringMatching(/^b/) } }]);
  });
});

describe('a total in any wording', () => {
  const count = ({ total }) =>
    `<p>Rekisteri avattiin 1998.</p><p>Osumia kaikkiaan ${total} kappaletta tässä haussa</p>`;

  test('is the number that equals the rows of a list of several pages', async () => {
    const site = await serve((visit) => {
      const view = slice(cases, Number(visit.params.get('page') ?? 1));
      return page(
        count(view) + table(view.shown) + nextLink({ ...view, address: (page) => addressWith(visit, { page }) }),
      );
    });
    const result = await harvestSite(site);
    expectComplete(result, cases);
    expect(result.report.coverage.basis).toContain('equal the total');
  });

  test('is not a number that only counts what a capped page shows', async () => {
    const site = await serveSearch(cases, { size: 13, cap: 13, count: ({ shown }) => count({ total: shown.length }) });
    const result = await harvestSite(site);
    expectAll(result, cases);
    expect(result.report.coverage.basis).not.toContain('equal the total');
  });
});

describe('what the user overrules', () => {
  test('--form none takes the list as it stands', async () => {
    const site = await serveSearch(cases);
    const result = await harvestSite({ url: `${site.url}search?court=North` }, { form: 'none' });
    expectComplete(
      result,
      cases.filter(({ court }) => court === 'North'),
    );
  });

  /** Its "Next" leads out of the list. */
  const serveMisleading = () =>
    serve(({ params }) => {
      const from = Number(params.get('n') ?? 0);
      const on = from + 20 < cases.length ? `<b class="on"><a href="/?n=${from + 20}">Etiam »</a></b>` : '';
      return page(`${table(cases.slice(from, from + 20))}<a href="/?tour=2">Next</a> ${on}`);
    });

  test.each(['etiam', 'b.on'])('--next %s', async (next) => {
    expectAll(await harvestSite(await serveMisleading(), { next }), cases);
  });

  test('a --next that matches nothing is refused', async () => {
    await expect(harvestSite(await serveMisleading(), { next: 'Etaim' })).rejects.toThrow('Correct --next');
  });
});

test.each([
  ['is taken where it has them all', 0, true],
  ['is not where it lacks one', 1, false],
])('a search that says more of the records of the page’s list %s', async (_name, lacking, isFuller) => {
  const all = makeCases(35);
  const site = await serve((visit) => {
    const asked = visit.params.get('q');
    const found =
      asked === null
        ? all
        : all
            .slice(0, all.length - lacking)
            .filter(
              ({ matter, party }) => asked && `registro ${matter} ${party}`.toLowerCase().includes(asked.toLowerCase()),
            );
    const view = slice(found, Number(visit.params.get('page') ?? 1));
    const row = ({ number, matter, party, court, filed }) =>
      asked === null
        ? `<tr><td><a href="/ver/${number}">${number}</a><td>${matter}</tr>`
        : `<tr><td><a href="/ficha/${number}">${number}</a><td>${matter}<td>${party}<td>${court}<td>${filed}</tr>`;
    const headings = ['Número', 'Asunto', ...(asked === null ? [] : ['Parte', 'Sala', 'Fecha'])];
    const list = `<table><tr>${each(headings, (name) => `<th>${name}`)}</tr>${each(view.shown, row)}</table>`;
    const pager = nextLink({ ...view, address: (number) => addressWith(visit, { page: number }) });
    const form = '<form><input type="search" name="q"><button>Buscar</button></form>';
    return page(form + (found.length > 0 ? list + pager : '<p>No results found.</p>'), { title: 'Registro civil' });
  });
  const { store } = await harvestSite(site, { maxRequests: 20 });
  const result = await harvestSite(site, { store });
  expectAll(result, all);
  expect(result.rows.map(({ parte }) => parte)).toEqual(all.map(({ party }) => (isFuller ? party : undefined)));
});

test('a form that lists by a choice comes before a box that only checks one number', async () => {
  const held = makeCases(30);
  const forms = `<h1>Nyilvántartás</h1><form action="/one"><label>Ügyszám <input name="n"></label><button>Keresés</button></form>
    <form action="/all"><label>Bíróság <select name="c">${each(COURTS, (court) => `<option>${court}`)}</select></label><button>Mutat</button></form>`;
  const site = await serve(({ params }) => {
    const found = held.filter(({ number, court }) => number === params.get('n') || court === params.get('c'));
    return page(forms + (found.length > 0 ? table(found) : ''));
  });
  expectAll(await harvestSite(site), held);
});

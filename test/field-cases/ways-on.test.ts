import { describe, expect, test } from 'vitest';
import { verifyHarvest } from '../../src/index.ts';
import { serve } from '../support/server.ts';
import { expectAll, expectComplete, expectIncomplete, harvestSite } from './support/harvesting.ts';
import { cards, each, hidden, nextLink, page, table } from './support/markup.ts';
import { COURTS, makeCases } from './support/records.ts';
import { addressWith, serveSearch, slice } from './support/sites.ts';

const cases = makeCases(67);
const YEARS = ['2022', '2021', '2020', '2019'];
const NOT_FOUND = { status: 404, body: page('') };
const ofYear = (year) => cases.filter(({ filed }) => filed.startsWith(year));
const ofCourt = (name) => cases.filter(({ court }) => court === name);
const link = (address, text) => `<a href="${address}">${text}</a>`;
const items = (links) => `<ul>${each(links, (one) => `<li>${one}</li>`)}</ul>`;
const paths = (site) => site.visits.map(({ url }) => url.pathname + url.search);

/** One page of a list with a pager that Dredge knows. */
function paged(found, visit, { size = 10, count = false } = {}) {
  const view = slice(found, Number(visit.params.get('page') ?? 1), { size });
  const address = (number) => addressWith(visit, { page: number });
  return (count ? `<p>${found.length} results</p>` : '') + table(view.shown) + nextLink({ ...view, address });
}

describe('a way on that no word list knows', () => {
  /** Each gives the place that a request asks for, and the controls of the page that starts there. */
  test.each([
    [
      'a link whose address holds the last row',
      ({ params }) => cases.findIndex(({ number }) => number === params.get('ennen')) + 1,
      (from, more) => (more ? link(`/?ennen=${cases[from + 14].number}`, 'Varhaisemmat') : ''),
    ],
    [
      'links back, on and to the end, in the path',
      ({ url }) => Number(url.pathname.split('/')[2] ?? 0) * 15,
      (from, more) =>
        `<nav>${from ? link(`/lehti/${from / 15 - 1}`, 'Uudemmat') : ''} ${more ? `${link('/lehti/4', 'Vanhin')} ${link(`/lehti/${from / 15 + 1}`, 'Vanhemmat')}` : ''}</nav>`,
    ],
    [
      'an image with an opaque cursor',
      ({ params }) => Number(atob(params.get('k') ?? '').slice(14)),
      (from, more) =>
        more ? link(`/?k=${encodeURIComponent(btoa(`position-after${from + 15}`))}`, '<img src="/i/7.gif">') : '',
    ],
    [
      'a caption that changes from page to page',
      ({ params }) => Number(params.get('j') ?? 0) * 15,
      (from, more) => (more ? link(`/?j=${from / 15 + 1}`, `Alkaen ${cases[from + 15].party}`) : ''),
    ],
    [
      'buttons back and on, which stay on the last page',
      ({ params }) => Number(params.get('kohta') ?? 0),
      (from) =>
        (from ? `<form method="post">${hidden('kohta', from - 15)}<button>Takaisin</button></form>` : '') +
        `<form method="post">${hidden('kohta', from + 15)}<button>Jatka</button></form>`,
    ],
    [
      'rel=next under any words',
      ({ params }) => Number(params.get('o') ?? 0),
      (from, more) => (more ? `<a rel="next" href="/?o=${from + 15}">Previous filings</a>` : ''),
    ],
  ])('%s', async (_name, placeOf, controlsAt) => {
    const site = await serve((visit) => {
      if (visit.url.pathname.startsWith('/about')) return NOT_FOUND;
      const from = placeOf(visit);
      const shown = cases.slice(from, from + 15);
      return page(`${shown.length > 0 ? cards(shown) : ''}<div>${controlsAt(from, from + 15 < cases.length)}</div>`);
    });
    const result = await harvestSite(site);
    expectAll(result, cases);
    expect(result.report.coverage, result.report.coverage.basis).toMatchObject({ verdict: 'estimated', gaps: [] });
    expect(Object.keys(result.rows[0])).not.toContain('section');
    expect(site.visits.length).toBeLessThan(14);
  });

  test('behind a search, beside a link to another search; it resumes, and its proof holds', async () => {
    const site = await serveSearch(cases, {
      count: ({ total }) => `<p>${total} results</p>`,
      pager: ({ number, last, address }) =>
        `<p>${link('/search?court=North', 'Samankaltaiset')}</p>${number < last ? link(address(number + 1).replace('page', 'sivu'), 'Lisää') : ''}`,
      intercept: ({ params }) => (params.has('sivu') ? params.set('page', params.get('sivu')) : undefined),
    });
    const { store } = await harvestSite(site, { maxRequests: 6 });
    expectComplete(await harvestSite(site, { store }), cases);
    expect(await verifyHarvest(store)).toMatchObject({ status: 0 });
  });

  describe('where pages count down', () => {
    const serveDown = (size, older, newer, foot = '') => {
      const last = Math.ceil(cases.length / size);
      return serve(({ url, params }) => {
        const number = Number(params.get('page') ?? last);
        if (url.pathname !== '/' || number < 1 || number > last) return NOT_FOUND;
        const to = (other, text) => (other < 1 || other > last ? '' : link(`/?page=${other}`, text));
        const shown = cases.slice((last - number) * size, (last - number + 1) * size);
        return page(`${table(shown)}<p>${to(number - 1, older)} ${to(number + 1, newer)}</p>${foot}`);
      });
    };

    test.each([
      [15, 'Vanhemmat', 'Uudemmat'],
      [15, '« Previous', 'Next »'],
      [15, 'Older entries', 'Newer entries'],
      [25, 'Older entries', 'Newer entries'],
      [40, 'Vanhemmat', 'Next'],
    ])('by %i rows, "%s" is followed and "%s" is not', async (size, older, newer) => {
      const result = await harvestSite(await serveDown(size, older, newer));
      expectAll(result, cases);
      expect(result.report.coverage.gaps).toEqual([]);
    });

    test.each([
      ['Kept by the clerk. Total visits: 9120', 'estimated'],
      ['Kept by the clerk. Total records: 9120', 'incomplete'],
      ['Total writs: 9120', 'incomplete'],
    ])('with "%s" in small print, the list is %s', async (text, verdict) => {
      const result = await harvestSite(await serveDown(25, 'Vanhemmat', 'Next', `<div><small>${text}</small></div>`));
      expect(result.rows).toHaveLength(cases.length);
      expect(result.report.coverage.verdict).toBe(verdict);
    });

    test.each([15, 70])('a count of visitors beside pages of %i is no total', async (size) => {
      let visitors = 9120;
      const result = await harvestSite(
        await serveDown(size, 'Vanhemmat', 'Next', { toString: () => `<p>Total callers: ${visitors++}</p>` }),
      );
      expectAll(result, cases);
      expect(result.report.coverage).toMatchObject({ verdict: 'estimated', gaps: [] });
    });

    test.each([6, 7, 8])('a run that stopped after %i requests goes on in the same direction', async (maxRequests) => {
      const site = await serveDown(15, 'Vanhemmat', 'Next');
      const { store } = await harvestSite(site, { maxRequests });
      const result = await harvestSite(site, { store });
      expectAll(result, cases);
      expect(result.report.coverage.gaps).toEqual([]);
    });
  });

  test.each([
    ['falling', undefined],
    ['rising', 6],
  ])('page numbers that count down, in a %s row', async (order, maxRequests) => {
    const site = await serve(({ params }) => {
      const number = Number(params.get('page') ?? 7);
      const near = [-2, -1, 0, 1, 2].map((step) => number + step).filter((other) => other >= 1 && other <= 7);
      const draw = (other) => (other === number ? `<b>${other}</b>` : link(`/?page=${other}`, other));
      const shown = cases.slice((7 - number) * 10, (8 - number) * 10);
      return page(`${table(shown)}<p>${each(order === 'falling' ? near.toReversed() : near, draw)}</p>`);
    });
    const { store } = await harvestSite(site, { maxRequests });
    const result = await harvestSite(site, { store });
    expect(result.rows.map(({ number }) => number)).toEqual(cases.map(({ number }) => number));
    expect(result.report.coverage.gaps).toEqual([]);
  });

  test.each([undefined, 8, 13])(
    'from the middle of a list both ways are followed, stopping at %s',
    async (maxRequests) => {
      const site = await serve(({ params }) => {
        const at = Number(params.get('vk') ?? 12) - 10;
        const ways = [at > 0 && link(`/?vk=${at + 9}`, 'Aiemmat'), at < 4 && link(`/?vk=${at + 11}`, 'Tulevat')];
        return page(`${table(cases.slice(at * 15, at * 15 + 15))}<p>${ways.filter(Boolean).join(' ')}</p>`);
      });
      const { store } = await harvestSite(site, { maxRequests });
      const result = await harvestSite(site, { store });
      expectAll(result, cases);
      expect(result.report.coverage.gaps).toEqual([]);
    },
  );

  test('a cursor that starts each page with the last row of the one before displaces nothing', async () => {
    const site = await serve(({ params }) => {
      const from = Math.max(
        0,
        cases.findIndex(({ number }) => number === params.get('t')),
      );
      const more = from + 15 < cases.length ? link(`/?t=${cases[from + 14].number}`, 'Next') : '';
      return page(table(cases.slice(from, from + 15)) + more);
    });
    const result = await harvestSite(site);
    expectAll(result, cases);
    expect(result.report).toMatchObject({ status: 0, requests: 6 });
  });

  test('one that robots.txt forbids is a gap', async () => {
    const site = await serve(() => page(table(cases.slice(0, 15)) + link('/?alku=15', 'Vanhemmat')), {
      robots: 'User-agent: *\nDisallow: /?alku',
    });
    const result = await harvestSite(site);
    expectIncomplete(result);
    expect(result.report.coverage.gaps[0].reason).toContain('"Vanhemmat"');
  });

  test('under a login only the link that names the next place is tried, and the others are named', async () => {
    const site = await serve(({ params }) => {
      const from = Number(params.get('alku') ?? 0);
      const deeds = [
        '/?tyhjenna=1',
        '/?teko=hylkaa',
        '/?teko=arkistoi',
        '/ulos',
        '/?poista=15',
        '/?alku=15&t=9f2c41d07be6a35c',
      ];
      const on = from + 15 < cases.length ? link(`/?alku=${from + 15}`, 'Vanhemmat') : '';
      const rows = table(cases.slice(from, from + 15), { link: (item) => `/?poista=${cases.indexOf(item)}` });
      return page(`${rows}<p>${each(deeds, (deed, index) => link(deed, `Toimi ${'abcdef'[index]}`))} ${on}</p>
        <form method="post">${hidden('kaikki', 1)}<button>Hyväksy</button></form>`);
    });
    const result = await harvestSite(site, { cookies: ['istunto=5b1f77c0d2e94a63'] });
    expectAll(result, cases);
    expect(paths(site).filter((path) => !/^\/(?:robots.txt|\?alku=\d+)?$/.test(path))).toEqual([]);
    expect(site.visits.every(({ method }) => method === 'GET')).toBe(true);
    expect(result.report.coverage.basis).toMatch(/Not followed: .*"Toimi a"/);
  });
});

describe('a family of links', () => {
  const yearOf = ({ params, url }) => params.get('vuosi') ?? /\d{4}/.exec(url.pathname)?.[0] ?? '2022';
  const others = (year, address) => YEARS.map((other) => (other === year ? other : link(address(other), other)));
  const near = (year) => YEARS.filter((other) => Math.abs(other - year) === 1);

  test.each([
    [
      'in a side bar, beside paged lists',
      (year) => `<aside>${items(others(year, (other) => `/?vuosi=${other}`))}</aside>`,
      false,
    ],
    ['beside lists that each state a total', (year) => others(year, (other) => `/arkisto/${other}`).join(' · '), true],
    [
      'that shows only the neighbours',
      (year) => each(near(year), (other) => link(`/v/${other}/`, `Vuosi ${other}`)),
      true,
    ],
  ])('of years %s', async (_name, linksOf, count) => {
    const site = await serve((visit) =>
      page(`<div>${linksOf(yearOf(visit))}</div>${paged(ofYear(yearOf(visit)), visit, { count })}`),
    );
    const result = await harvestSite(site);
    (count ? expectComplete : expectAll)(result, cases);
    expect(result.report.status, result.report.coverage.basis).toBe(0);
  });

  test.each([
    ['the link to the next page spells out the year', ''],
    ['each asks for its page 1', '&page=1'],
  ])('of years is no pager, where %s', async (_name, start) => {
    const site = await serve((visit) => {
      const [year, number] = [yearOf(visit), Number(visit.params.get('page') ?? 1)];
      const view = slice(ofYear(year), number, { size: 10 });
      const tabs = items(YEARS.map((other) => link(`/?vuosi=${other}${start}`, other)));
      const next = nextLink({ ...view, address: (to) => `/?vuosi=${year}&page=${to}` });
      return page(`${tabs}<p>${ofYear(year).length} results</p>${table(view.shown)}${next}`);
    });
    expectComplete(await harvestSite(site), cases);
  });

  test('of tabs whose lists are of one size is not taken for another order', async () => {
    const halves = { a: cases.slice(0, 33), b: cases.slice(33, 66) };
    const tabs = items([link('/?t=a', 'Avoimet'), link('/?t=b', 'Suljetut')]);
    const site = await serve((visit) =>
      page(tabs + paged(halves[visit.params.get('t') ?? 'a'], visit, { count: true })),
    );
    expectAll(await harvestSite(site), cases.slice(0, 66));
  });

  test('a lone link to an archive; a refresh finds a new one, and --set holds one', async () => {
    const tabs = ['Closed'];
    const site = await serve((visit) => {
      const status = visit.url.pathname.slice(1) || 'Open';
      const found = cases.filter((item) => item.status === status);
      return page(`<p>${each(tabs, (tab) => link(`/${tab}`, tab))}</p>${paged(found, visit, { count: true })}`);
    });
    const result = await harvestSite(site);
    expectComplete(
      result,
      cases.filter(({ status }) => status !== 'Stayed'),
    );
    tabs.push('Stayed');
    expectComplete(await harvestSite(site, { store: result.store, refresh: true }), cases);
    expectComplete(
      await harvestSite(site, { set: { '(links)': 'stayed' } }),
      cases.filter(({ status }) => status === 'Stayed'),
    );
  });

  test.each([
    [
      'as a table with counts',
      `<table>${each(COURTS, (name) => `<tr><td>${link(`/c?id=${name}`, name)}</td><td>${ofCourt(name).length}</td></tr>`)}</table>`,
    ],
    [
      'as a grid',
      `<table>${each([0, 2, 4], (from) => `<tr>${each(COURTS.slice(from, from + 2), (name) => `<td>${link(`/c?id=${name}`, name)}</td>`)}</tr>`)}</table>`,
    ],
    ['in two steps', items([link('/r/0', 'Inland'), link('/r/1', 'Coast')])],
  ])('on a start page with no list, %s', async (_name, index) => {
    const site = await serve((visit) => {
      const [, folder, region] = visit.url.pathname.split('/');
      if (folder === '') return page(`<p>${link('/help', 'Help')}</p>${index}`);
      const courts = COURTS.filter((_, place) => place % 2 === Number(region));
      if (folder === 'r') return page(items(courts.map((name) => link(`/c?id=${name}`, name))));
      return folder === 'c' ? page(paged(ofCourt(visit.params.get('id')), visit, { count: true })) : NOT_FOUND;
    });
    expectComplete(await harvestSite(site), cases);
  });

  test('a member that cannot be read is a gap', async () => {
    const site = await serve((visit) => {
      const year = yearOf(visit);
      const links = others(year, (other) => `/${other}.html`).join(' ');
      return year === '2020'
        ? NOT_FOUND
        : page(`<p>${links}</p>${paged(ofYear(year), visit, { size: 50, count: true })}`);
    });
    const result = await harvestSite(site);
    expectIncomplete(result);
    expect(result.report.coverage.gaps.map(({ query }) => query)).toEqual([{ '(links)': '2020' }]);
  });

  test('facets with counts get round a cap, also behind a form', async () => {
    const facets = (visit) =>
      items(
        COURTS.map(
          (name) =>
            `${link(addressWith(visit, { court: name, page: '' }).replace(/(?:&#38;)?page=/, ''), name)} (${ofCourt(name).length})`,
        ),
      );
    const site = await serveSearch(cases, {
      fields: ['party'],
      cap: 20,
      list: (shown, _view, visit) => `<aside>${facets(visit)}</aside>${table(shown)}`,
    });
    const result = await harvestSite(site);
    expectComplete(result, cases);
    expect(result.report.coverage.basis).toContain('67');
    expect(paths(site).filter((path) => path.includes('court=Harbour')).length).toBeGreaterThan(0);
  });

  test('on a plain list with a total, trying costs at most ten requests and adds nothing', async () => {
    const site = await serve((visit) => {
      const { params, url } = visit;
      if (url.pathname !== '/') return page('<p>Some advice.</p>');
      const found = cases.filter((item) =>
        ['court', 'status', 'party'].every((name) => (params.get(name) ?? item[name]) === item[name]),
      );
      const family = (name, values) => items(values.map((value) => link(`/?${name}=${value}`, value)));
      const advice = each(
        'abcdefghijkl'.split(''),
        (name) => `<p>See ${link(`/${name}/${name}`, `guide ${name}`)}.</p>`,
      );
      const parties = cases.slice(0, 9).map(({ party }) => party);
      return page(
        `${paged(found, visit, { count: true })}<aside>${family('court', COURTS)}${family('status', ['Open', 'Closed'])}${family('party', parties)}${advice}</aside>`,
      );
    });
    const result = await harvestSite(site);
    expectComplete(result, cases);
    expect(site.visits.length - 1 - 7).toBeLessThanOrEqual(10);
    expect(result.report.coverage.basis).toContain('Not followed: "guide');
  });
});

test('a menu of lists whose captions are alike only in part is no way on', async () => {
  const menu = [
    ['/', 'Kausi 9'],
    ['/k8.html', 'Kausi 8'],
    ['/k7.html', 'Kausi 7'],
    ['/vanhat.html', 'Vanhemmat'],
  ];
  const site = await serve(({ url }) => {
    const at = menu.findIndex(([path]) => path === url.pathname);
    const others = menu.filter((_, index) => index !== at).map(([path, caption]) => link(path, caption));
    return at < 0 ? NOT_FOUND : page(table(cases.filter((_, index) => index % 4 === at)) + items(others));
  });
  expectAll(await harvestSite(site), cases);
});

test('lists that only the lists behind an index link to are read too', async () => {
  const STATES = ['Open', 'Closed', 'Stayed'];
  const site = await serve(({ url }) => {
    const [, folder, court, status = STATES[0]] = url.pathname.split('/');
    if (url.pathname === '/') return page(items(COURTS.map((name) => link(`/sala/${name}`, name))));
    if (folder !== 'sala') return NOT_FOUND;
    const tabs = STATES.slice(1).map((other) => link(`/sala/${court}/${other}`, `Tila ${other}`));
    return page(
      `<div class="tabs">${tabs.join(' ')}</div>${table(ofCourt(court).filter((item) => item.status === status))}`,
    );
  });
  expectAll(await harvestSite(site), cases);
});

test.each([
  [13, 1],
  [30, 2],
])('pages of %i that each start with the last %i of the one before lose nothing', async (size, seam) => {
  const site = await serve(({ params }) => {
    const from = Number(params.get('start') ?? 0);
    const next = from + size < cases.length ? link(`/?start=${from + size - seam}`, 'Next') : '';
    return page(`${table(cases.slice(from, from + size))}<p>${next}</p>`);
  });
  const result = await harvestSite(site);
  expectAll(result, cases);
  expect(result.report.coverage).toMatchObject({ gaps: [], basis: expect.stringMatching(/read to its end/) });
});

test('tabs that each have a total and pages make one table, also where the open tab is a link', async () => {
  const site = await serve((visit) => {
    if (visit.url.pathname !== '/') return NOT_FOUND;
    const tabs = ['Stayed', 'Open', 'Closed'];
    const found = cases.filter(({ status }) => status === (visit.params.get('vista') ?? tabs[0]));
    return page(items(tabs.map((tab) => link(`/?vista=${tab}`, `Tila ${tab}`))) + paged(found, visit, { count: true }));
  });
  expectComplete(await harvestSite(site), cases);
});

test('a linked list that shows none of the records that its link counts is a gap', async () => {
  const site = await serve(({ url }) => {
    const year = url.pathname.slice(1);
    if (year === '2020') return page('<p>Nämä siirretään uuteen järjestelmään.</p>');
    return page(
      year ? table(ofYear(year)) : items(YEARS.map((each) => `${link(`/${each}`, each)} (${ofYear(each).length})`)),
    );
  });
  const result = await harvestSite(site);
  expectIncomplete(result);
  expect(result.report.coverage.gaps).toMatchObject([{ reason: expect.stringContaining('counts 10 records') }]);
});

test('an index of dates that has pages of its own leads to the records', async () => {
  const sittings = Array.from({ length: 10 }, (_, index) => `2021-03-${10 + index}`);
  const site = await serve((visit) => {
    const at = sittings.indexOf(visit.url.pathname.slice('/day/'.length));
    if (at >= 0) return page(table(cases.slice(7 * at, 7 * at + 7)));
    const view = slice(sittings, Number(visit.params.get('page') ?? 1), { size: 6 });
    const address = (number) => addressWith(visit, { page: number });
    return page(items(view.shown.map((day) => link(`/day/${day}`, day))) + nextLink({ ...view, address }));
  });
  expectAll(await harvestSite(site), cases);
});

describe('a select beside the list', () => {
  const serveYears = (attributes) =>
    serve(({ url }) => {
      const year = url.pathname.slice(1) || '2022';
      const options = each(YEARS, (one) => `<option${one === year ? ' selected' : ''}>${one}`);
      return page(`Vuosi <select ${attributes}>${options}</select>${table(ofYear(year))}`);
    });

  test('leads to the lists of its other options', async () => {
    expectAll(await harvestSite(await serveYears(`onchange="location = '/' + this.value"`)), cases);
  });

  test('is a gap where nothing shows how to get its other years', async () => {
    const result = await harvestSite(await serveYears(''));
    expectIncomplete(result);
    expect(result.report.coverage.gaps).toMatchObject([{ name: '"2021", "2020", "2019"' }]);
  });
});

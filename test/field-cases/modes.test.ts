import { expect, test } from 'vitest';
import { expectAll, expectComplete, harvestSite } from './support/harvesting.ts';
import { box, controls, each, nextLink, page, select, table } from './support/markup.ts';
import { COURTS, makeCases, matching } from './support/records.ts';
import { serveSearch, serveWithSessions, showing, slice } from './support/sites.ts';

const cases = makeCases(93);
const capped = { size: 20, cap: 40 };
const radios = (name, labels) =>
  each(
    labels,
    (label, index) =>
      `<label><input type="radio" name="${name}" value="${index}"${index ? '' : ' checked'}> ${label}</label>`,
  );
const only = (params, ...names) => new URLSearchParams([...params].filter(([name]) => names.includes(name)));
const refusal = (framed, text = 'Please fill in the required field.') => framed(`<p class="error">${text}</p>`);

test('a select says which field is read, and the one that can be gone through is taken', async () => {
  const modes = { Reference: ['ref'], Period: ['from', 'to'] };
  const site = await serveSearch(cases, {
    size: 50,
    form: (params) =>
      select('by', 'Look up by', Object.keys(modes), { any: '' }) +
      box('ref', 'Reference') +
      controls(['from', 'to'], params),
    intercept: ({ url, params }, { framed }) =>
      url.pathname === '/search' && !modes[params.get('by')].every((name) => params.get(name))
        ? refusal(framed)
        : undefined,
    find: (params) =>
      params.get('by') === 'Period'
        ? matching(cases, params)
        : cases.filter(({ number }) => number === params.get('ref')),
  });
  const result = await harvestSite(site);
  expectComplete(result, cases);
  expect(result.report.coverage.basis).toContain('"Period" is taken to leave nothing out');
});

test('a kind of search that holds other records is not passed over as a mode', async () => {
  const site = await serveSearch(cases, {
    size: 50,
    form: (params) =>
      radios('kind', ['Sealed cases', 'Public cases']) + box('ref', 'Reference') + controls(['court'], params),
    intercept: ({ url, params }, { framed }) =>
      url.pathname === '/search' && !params.get(params.get('kind') === '1' ? 'court' : 'ref')
        ? refusal(framed)
        : undefined,
    find: (params) => (params.get('kind') === '1' ? matching(cases, params) : []),
  });
  const result = await harvestSite(site, { maxRequests: 70 });
  expectAll(result, cases);
  expect(result.report.coverage.complete).toBe(false);
});

test.each([['court'], ['from', 'to']])(
  'a capped list is divided by %s, which is read only in another mode',
  async (...names) => {
    const site = await serveSearch(cases, {
      ...capped,
      form: (params) => radios('tab', ['Simple', 'Detailed']) + controls(names, params),
      find: (params) => matching(cases, params.get('tab') === '1' ? params : only(params)),
    });
    expectComplete(await harvestSite(site), cases);
  },
);

test('a form that needs a criterion is opened by a comparison, and no word is typed into its number', async () => {
  const typed = [];
  const site = await serveSearch(cases, {
    size: 50,
    form: () => `${select('sum_op', 'Claim', ['=', '&lt;', '&gt;'], { any: '' })}<input name="sum">`,
    intercept({ url, params }, { framed }) {
      typed.push(params.get('sum') ?? '');
      const isBlank = url.pathname === '/search' && !params.get('sum');
      return isBlank ? framed('<div class="error-box"><div>Hakulauseke puuttuu kokonaan.</div></div>') : undefined;
    },
    find: (params) => (params.get('sum_op') === '>' && Number(params.get('sum')) < 1 ? cases : []),
  });
  const result = await harvestSite(site);
  expectComplete(result, cases);
  expect(typed.filter((text) => !/^-?\d*$/.test(text))).toEqual([]);
  expect(result.report.requests).toBeLessThan(20);
});

test('two rows of a query builder make a range', async () => {
  const row = (number) =>
    `<p>${select(`op${number}`, 'Filed', ['=', '&lt;', '&gt;'], { any: '' })}<input type="date" name="value${number}"></p>`;
  const holds = ({ filed }, sign, day) => !day || { '=': filed === day, '<': filed < day, '>': filed > day }[sign];
  const site = await serveSearch(cases, {
    ...capped,
    form: () => row(1) + row(2),
    find: (params) =>
      cases.filter((item) =>
        [1, 2].every((number) => holds(item, params.get(`op${number}`), params.get(`value${number}`))),
      ),
  });
  expectComplete(await harvestSite(site, { maxRequests: 40 }), cases);
});

test('a filter that the server remembers does not empty the list that is being read', async () => {
  const all = makeCases(100);
  const site = await serveWithSessions(({ url, params }, session) => {
    if (params.has('court')) session.filter = only(params, 'court');
    const view = slice(matching(all, session.filter ?? only(params)), Number(params.get('page') ?? 1));
    const form = `<form action="/">${select('court', 'Court', COURTS, { chosen: session.filter?.get('court') })}<button>Filter</button></form>`;
    if (url.pathname !== '/') return { status: 404, body: 'Not found' };
    const list = showing(view) + table(view.shown) + nextLink({ ...view, address: (number) => `/?page=${number}` });
    return page(form + (view.shown.length > 0 ? list : '<p>No cases were found.</p>'));
  });
  const result = await harvestSite(site);
  expectComplete(result, all);
  // Ten pages, the checks of a round total, and a second look at each part. Each return to a list sends its search again.
  expect(result.report.requests).toBeLessThan(45);
});

test('dates that may be half a year apart are gone through, though the refusal is in unknown words', async () => {
  const site = await serveSearch(cases, {
    size: 50,
    form: (params) => `<p>Aineisto alkaa vuodesta 2019.</p>${controls(['from', 'to'], params)}`,
    intercept({ url, params }, { framed }) {
      const days = (Date.parse(params.get('to')) - Date.parse(params.get('from'))) / 86_400_000;
      if (url.pathname !== '/search' || days <= 183) return undefined;
      return Number.isNaN(days) ? refusal(framed) : framed('<p>Aikaväli saa olla enintään puoli vuotta.</p>');
    },
  });
  const result = await harvestSite(site);
  expectAll(result, cases);
  expect(result.report).toMatchObject({ status: 0, coverage: { verdict: 'estimated' } });
  expect(result.report.requests).toBeLessThan(100);
});

const spelled = (locale, options = {}) => {
  const format = new Intl.DateTimeFormat(locale, {
    timeZone: 'UTC',
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    ...options,
  });
  return (iso) => format.format(Date.parse(iso));
};
/** The year, month and day of a date in a calendar as one number that sorts. */
const sortable = (calendar) => {
  const spell = spelled(`en-u-ca-${calendar}`);
  return (iso) => (([month, day, year]) => Number(year + month + day))(spell(iso).match(/\d+/g));
};
const pair = (from, to) => box('a', from) + box('b', to);
const dayFirst = (params, name) =>
  Number(/^(\d\d)\/(\d\d)\/(\d{4})$/.exec(params.get(name))?.slice(1).reverse().join(''));
const eraBoxes = (name) =>
  `<select name="${name}g"><option value=""></option><option value="1988">平成</option><option value="2018">令和</option></select>
   <input name="${name}" size="2">年<input name="${name}m" size="2">月<input name="${name}d" size="2">日`;

const CALENDARS = {
  'Buddhist, with named months in the rows': {
    form: pair('ตั้งแต่วันที่', 'ถึงวันที่'),
    show: spelled('th-u-ca-buddhist', { month: 'short', day: 'numeric' }),
    key: sortable('buddhist'),
    read: dayFirst,
  },
  'Islamic, in Arabic digits': {
    form: pair('من تاريخ', 'إلى تاريخ'),
    show: spelled('ar-u-ca-islamic-umalqura-nu-arab'),
    key: sortable('islamic-umalqura'),
    read: dayFirst,
  },
  'Persian, with named months in the rows': {
    form: pair('از تاریخ', 'تا تاریخ'),
    show: spelled('fa-u-ca-persian', { month: 'long', day: 'numeric' }),
    key: sortable('persian'),
    read: (params, name) => Number(/^\d{4}\/\d\d\/\d\d$/.exec(params.get(name))?.[0].replaceAll('/', '')),
  },
  'Republic of China, in seven digits, where the rows are Gregorian': {
    form: pair('起始日期', '結束日期'),
    show: (iso) => iso,
    key: sortable('roc'),
    read: (params, name) => Number(/^\d{7}$/.exec(params.get(name))?.[0]),
  },
  'Japanese, with a select for the era': {
    form: `受付日 ${eraBoxes('a')} ～ ${eraBoxes('b')}`,
    show: spelled('ja-u-ca-japanese', { month: 'long', day: 'numeric' }),
    key: sortable('gregory'),
    read: (params, name) =>
      (+params.get(`${name}g`) + +params.get(name)) * 1e4 + params.get(`${name}m`) * 100 + +params.get(`${name}d`),
  },
};

test.each(Object.keys(CALENDARS))('a capped list with no total is divided by dates that are %s', async (name) => {
  const { form, show, key, read } = CALENDARS[name];
  const dated = cases.map((item) => ({ ...item, key: key(item.filed), filed: show(item.filed) }));
  const endsOf = (params) => ['a', 'b'].map((end, index) => (params.get(end) ? read(params, end) : index * 1e9));
  const site = await serveSearch(dated, {
    size: 40,
    cap: 40,
    form: () => form,
    count: ({ total }) => (total > 40 ? '<p>Only the first 40 results are shown.</p>' : ''),
    intercept: ({ params }, { framed }) =>
      endsOf(params).some(Number.isNaN) ? refusal(framed, 'Invalid date.') : undefined,
    find: (params) => dated.filter((item) => item.key >= endsOf(params)[0] && item.key <= endsOf(params)[1]),
  });
  expectComplete(await harvestSite(site, { maxRequests: 60 }), cases);
});

test.each(['Include closed cases', 'Myös päättyneet'])(
  'a box that lets more records in is ticked: %s',
  async (label) => {
    const site = await serveSearch(cases, {
      size: 50,
      form: (params) =>
        `${box('q', 'Words', params)}<label><input type="checkbox" name="x" value="1"> ${label}</label>`,
      find: (params) => matching(params.has('x') ? cases : cases.slice(0, 61), params),
    });
    expectComplete(await harvestSite(site), cases);
  },
);

test('a select whose empty value is only a default period is not taken to leave nothing out', async () => {
  const form = () =>
    '<select name="t"><option value="">Elmúlt év<option value="1">Elmúlt hét<option value="9">Bármikor</select>';
  const find = (params) => cases.slice(0, { 1: 4, 9: 93 }[params.get('t')] ?? 37);
  expectComplete(await harvestSite(await serveSearch(cases, { size: 50, form, find })), cases);
});

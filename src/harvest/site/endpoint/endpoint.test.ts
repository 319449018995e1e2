import { expect, test } from 'vitest';
import { field, markupOf, openScripted, readAll } from '../../../../test/support/endpoint.ts';

const ROWS = Array.from({ length: 130 }, (_, index) => ({
  id: index + 1,
  code: `K${1000 + index}`,
  name: `Mill number${index}`,
  state: index % 2 ? 'open' : 'shut',
}));
const open = (page) => openScripted({ shows: ROWS, ...page });
const slice = (offset, size, rows = ROWS) => rows.slice(Number(offset), Number(offset) + Number(size));
const codesOf = (rows) => rows.map(({ code }) => code);

const CONVENTIONS = {
  'an offset, with a size that is silently cut': {
    ask: (offset) => `api?draw=${offset / 10 + 1}&start=${offset}&length=10`,
    answer: ({ start, length }) => ({ recordsTotal: 130, data: slice(start, Math.min(length, 50)) }),
    pages: 3,
    total: 130,
  },
  'a page number that the first request leaves out, and a size that is refused': {
    ask: (offset) => `api?per_page=10${offset ? `&page=${offset / 10 + 1}` : ''}`,
    answer: ({ page = 1, per_page: size }) =>
      size > 100
        ? { status: 422 }
        : { headers: { 'x-total-count': '130' }, status: 200, body: JSON.stringify(slice((page - 1) * size, size)) },
    pages: 2,
    total: 130,
  },
  'a page number from 0 in the path, and no total': {
    ask: (offset) => `rows/page-${offset / 10}.json`,
    answer: (_asked, url) => {
      const rows = slice(10 * /\d+/.exec(url.pathname)[0], 10);
      return rows.length > 0 ? rows : { status: 404 };
    },
    pages: 13,
  },
  'a first and a last row in a JSON body, and a count of this page alone': {
    ask: (offset) => ({ startRow: offset, endRow: offset + 10 }),
    answer: ({ startRow, endRow }) => {
      const rows = slice(startRow, Math.min(endRow - startRow, 65));
      return { count: rows.length, rows };
    },
    pages: 2,
  },
  'a cursor': {
    ask: (offset) => ({ variables: { first: 10, after: offset ? `c${offset}` : null } }),
    answer: ({ variables: { first, after } }) => {
      const [start, size] = [Number(after?.slice(1) ?? 0), Math.min(first, 40)];
      const pageInfo = { endCursor: start < 130 ? `c${start + size}` : null };
      return { data: { mills: { pageInfo, edges: slice(start, size).map((node) => ({ node })) } } };
    },
    pages: 4,
  },
  "the last row's id": {
    ask: (offset) => `api?limit=10${offset ? `&since_id=${offset}` : ''}`,
    answer: ({ since_id: id = 0, limit }) => slice(id, Math.min(limit, 60)),
    pages: 3,
  },
  'a next link, and a pager that cannot be worked': {
    hasPager: false,
    ask: () => 'api',
    answer: ({ c = 'x0' }) => ({
      next: c === 'x120' ? null : `/api?c=x${Number(c.slice(1)) + 10}`,
      results: slice(c.slice(1), 10),
    }),
    pages: 13,
  },
  'a "start" that counts pages, and a pager that cannot be worked': {
    hasPager: false,
    ask: () => 'api?start=1',
    answer: ({ start }) => ({ hits: { total: { value: 130, relation: 'eq' }, hits: slice((start - 1) * 10, 10) } }),
    pages: 13,
    total: 130,
  },
  'pieces of HTML': {
    ask: (offset) => `api?offset=${offset}&limit=10`,
    answer: ({ offset, limit }) => ({ found: 130, html: markupOf(slice(offset, Math.min(limit, 70))) }),
    pages: 2,
    total: 130,
  },
  'one file that the page filters by itself': {
    fields: [field('q')],
    ask: () => 'index.json',
    answer: () => ({ menu: [{ title: 'Home' }, { title: 'About' }], docs: ROWS }),
    pages: 1,
    total: 130,
  },
};

test.each(Object.entries(CONVENTIONS))('%s', async (_name, { pages, total, ...convention }) => {
  const { answers, codes } = await readAll((await open(convention)).reopen());
  expect(codes).toEqual(codesOf(ROWS));
  expect(answers.map(({ kind }) => kind)).toEqual(Array(pages).fill('results'));
  expect(answers[0].total).toEqual(total && { count: total, precision: 'exact' });
});

test('a saved cursor works in a later run, even when its token has expired', async () => {
  const { reopen } = await open(CONVENTIONS['a cursor']);
  for (const link of ['c80', 'expired']) {
    const { answer } = await reopen()({}, { page: 3, link });
    expect(answer.sightings[0].values.code).toBe(ROWS[80].code);
  }
});

const state = field('state', {
  initial: 'open',
  choices: ['open', 'shut', 'any'].map((setting) => ({ setting, label: setting, neutral: setting === 'any' })),
});
const OPEN_ROWS = ROWS.filter((row) => row.state === 'open');

test('text and choices are sent as the page would send them, and the total follows the query', async () => {
  const { reopen } = await open({
    shows: OPEN_ROWS,
    fields: [field('q'), state],
    ask: (from, { q, state = 'open' }) => ({
      from,
      size: 10,
      ...(q && { like: `%${q}%` }),
      ...(state !== 'any' && { state }),
    }),
    answer: ({ from, size, like = '%%', state }) => {
      const rows = ROWS.filter((row) => row.name.includes(like.slice(1, -1)) && row.state === (state ?? row.state));
      return { total: rows.length, rows: slice(from, size, rows) };
    },
  });
  expect((await readAll(reopen(), { state: 'any' })).codes).toEqual(codesOf(ROWS));
  const { codes, answers } = await readAll(reopen(), { state: 'shut', q: 'number12' });
  expect(codes).toEqual(['K1012', 'K1120', 'K1122', 'K1124', 'K1126', 'K1128']);
  expect(answers[0].total.count).toBe(6);
});

test.each([
  [
    'its paging is signed',
    { ask: (offset) => `api?t=x${offset * 7919}`, answer: ({ t }) => slice(t.slice(1) / 7919, 10) },
  ],
  [
    'the list that it fetched is not the one shown',
    { ask: () => 'api', answer: () => [{ city: 'Leeds' }, { city: 'Perth' }] },
  ],
  [
    'its file holds the records in several lists',
    { hasPager: false, ask: () => 'all.json', answer: () => ({ a: slice(0, 60), b: slice(60, 70) }) },
  ],
  [
    'its file holds them in groups',
    {
      hasPager: false,
      ask: () => 'all.json',
      answer: () => [slice(0, 5), slice(5, 125)].map((members) => ({ members })),
    },
  ],
  [
    'a preselected filter cannot be moved',
    {
      shows: OPEN_ROWS,
      fields: [state],
      ask: (offset) => `api?state=open&offset=${offset}`,
      answer: ({ offset }) => slice(offset, 10, OPEN_ROWS),
    },
  ],
])('a page is left to the browser where %s', async (_name, page) => {
  expect((await open(page)).endpoint).toBeNull();
});

test('a search that is posted, and then paged by address, keeps its words on every page', async () => {
  const { reopen } = await open({
    fields: [field('q')],
    ask: (offset, { q = '' }) => (offset ? `api?q=${q}&offset=${offset}` : { q }),
    answer: ({ q, offset = 0 }) =>
      slice(
        offset,
        10,
        ROWS.filter(({ name }) => name.includes(q)),
      ),
  });
  expect((await readAll(reopen(), { q: 'number2' })).codes).toEqual(codesOf([ROWS[2], ...slice(20, 10)]));
});

test('a login that lapses stops the run', async () => {
  let isLoggedIn = true;
  const answer = ({ offset }) => (isLoggedIn ? slice(offset, 10) : { status: 401, body: '{}' });
  const { reopen } = await open({ ask: (offset) => `api?offset=${offset}`, answer });
  isLoggedIn = false;
  await expect(reopen()({}, { page: 2 })).rejects.toMatchObject({ reason: 'login' });
});

test('a choice that the page refuses to search for is refused, and the others are learned', async () => {
  const { reopen } = await open({
    shows: OPEN_ROWS,
    fields: [state],
    ask: (offset, { state = 'open' }) => (state === 'any' ? null : `api?state=${state}&offset=${offset}`),
    answer: ({ state, offset }) =>
      slice(
        offset,
        10,
        ROWS.filter((row) => row.state === state),
      ),
  });
  expect((await reopen()({ state: 'any' }, null)).answer.kind).toBe('invalid');
  expect((await readAll(reopen(), { state: 'shut' })).codes).toHaveLength(ROWS.length - OPEN_ROWS.length);
});

test('a first list that is shorter than a page leaves the pages of longer ones without overlap', async () => {
  const few = ROWS.slice(0, 7);
  const { reopen } = await open({
    shows: few,
    hasPager: false,
    fields: [state],
    ask: (offset, query) => `api?offset=${offset}&limit=20&state=${query.state ?? 'open'}`,
    answer: (asked) => ({ rows: slice(asked.offset, asked.limit, asked.state === 'open' ? few : ROWS.slice(7, 37)) }),
  });
  const { answers } = await readAll(reopen(), { state: 'shut' });
  expect(answers.map(({ sightings }) => sightings.length)).toEqual([7, 7, 7, 7, 2]);
});

import { describe, expect, onTestFinished, test } from 'vitest';
import { field, harvestAll, openScripted, readAll } from '../../../../test/support/endpoint.ts';
import { serve } from '../../../../test/support/server.ts';
import { createSession } from '../../../net/index.ts';
import { bind } from './bindings.ts';
import { batchOf } from './exchanges.ts';
import { listSuggestions } from './suggestions.ts';

const KINDS = ['wind mill', 'tide', 'horse', 'steam', 'water', 'oil', 'saw'];
const ROWS = Array.from({ length: 210 }, (_, index) => ({
  code: `K${1000 + index}`,
  name: `${index % 3 ? 'Old' : 'Upper'} number${index}`,
  kind: KINDS[index % 7],
  state: index % 2 ? 'open' : 'shut',
  built: new Date(Date.UTC(2010, 0, 1 + index * 20)).toISOString().slice(0, 10),
  lon: -170 + index * 1.6,
  lat: 40 + (index % 10),
}));
const slice = (offset, size, rows = ROWS) => rows.slice(Number(offset), Number(offset) + Number(size));
const codesOf = (rows) => rows.map(({ code }) => code);
const page = (rows, offset, size) => ({ total: rows.length, rows: slice(offset, size, rows) });
const built = (from, to) => ROWS.filter((row) => row.built >= from && row.built <= to);
const open = (site) => openScripted({ shows: ROWS, ...site });
const codesFor = async ({ reopen }, query) => (await readAll(reopen(), query)).codes;

describe('dates in the request', () => {
  const shows = built('2020-01-01', '2020-03-31');
  const isoOf = (text) => text.split('.').reverse().join('-');
  const dayOf = (time) => new Date(Number(time)).toISOString().slice(0, 10);
  const pickers = [field('von', { initial: '1.1.2020' }), field('bis', { initial: '31.3.2020' })];
  const SITES = {
    'in one filter text, with times': {
      ask: (skip) => `api?$filter=Bau ge 2020-01-01T09:30:00Z and Bau le 2020-03-31T09:30:00Z&$skip=${skip}&$top=10`,
      answer: ({ $filter, $skip, $top }) => page(built(...$filter.match(/\d{4}-\d\d-\d\d/g)), $skip, $top),
    },
    'day first, and both required': {
      ask: (offset) => ({ a: '01.01.2020', b: '31.03.2020', offset, limit: 10 }),
      answer: ({ a, b, offset, limit }) => (a && b ? page(built(isoOf(a), isoOf(b)), offset, limit) : { status: 400 }),
    },
    'as milliseconds that may not be negative': {
      ask: (offset) => ({ range: { gte: Date.UTC(2020, 0, 1), lte: Date.UTC(2020, 2, 31) }, offset, limit: 10 }),
      answer: ({ range: { gte = 0, lte = 4e12 } = {}, offset, limit }) =>
        gte < 0 ? { status: 400 } : page(built(dayOf(gte), dayOf(lte)), offset, limit),
    },
  };
  test.each(Object.entries(SITES))('are lifted, and can be set: %s', async (_name, site) => {
    const opened = await open({ ...site, shows, fields: pickers, hasPager: false });
    const { codes, answers } = await readAll(opened.reopen());
    expect([codes, answers[0].total.count]).toEqual([codesOf(ROWS), ROWS.length]);
    const query = { von: '2012-02-01', bis: '2012-11-16' };
    expect(await codesFor(opened, query)).toEqual(codesOf(built(query.von, query.bis)));
  });

  test('one that only a script sets is lifted, and a version is left alone', async () => {
    const opened = await open({
      shows: built('2020-01-01', '2200'),
      ask: (offset) => `api?seit=2020/01/01&rev=2023-11-01&offset=${offset}&limit=10`,
      answer: ({ seit, rev, offset, limit }) =>
        rev === '2023-11-01' ? page(built(seit.replaceAll('/', '-'), '2200'), offset, limit) : { status: 400 },
    });
    expect(await codesFor(opened)).toEqual(codesOf(ROWS));
    expect(opened.endpoint.fields).toMatchObject([{ bound: 'from', initial: '' }]);
  });

  test('so is one that stands beside a version of the same form', async () => {
    const opened = await open({
      shows: built('2020-01-01', '2200'),
      ask: (offset) => `api?seit=2020-01-01&rev=2023-11-01&offset=${offset}&limit=10`,
      answer: ({ seit, rev, offset, limit }) =>
        rev === '2023-11-01' ? page(built(seit, '2200'), offset, limit) : { status: 400 },
    });
    expect(await codesFor(opened)).toEqual(codesOf(ROWS));
  });

  test('stay as presets where the span is limited', async () => {
    const { endpoint } = await open({
      shows,
      ask: (offset) => `api?a=2020-01-01&b=2020-03-31&offset=${offset}&limit=10`,
      answer: ({ a, b, offset, limit }) =>
        Date.parse(b) - Date.parse(a) < 1e10 ? page(built(a, b), offset, limit) : { status: 400 },
    });
    expect(endpoint.fields.map(({ initial }) => initial)).toEqual(['2020-01-01', '2020-03-31']);
  });

  test('an empty picker is typed in until it takes the day', async () => {
    const opened = await open({
      fields: [field('ab', { hint: 'date', bound: 'from' })],
      ask: (offset, { ab = '' }) => ({ offset, limit: 10, ...(ab.includes('.') && { min: isoOf(ab) }) }),
      answer: ({ min = '', offset, limit }) => page(built(min, '2200'), offset, limit),
    });
    expect(await codesFor(opened, { ab: '2021-01-01' })).toEqual(codesOf(built('2021-01-01', '2200')));
  });
});

describe("a map's view", () => {
  const within = (west, south, east, north) =>
    ROWS.filter(({ lon, lat }) => lon >= west && lon <= east && lat >= south && lat <= north);
  const shows = within(2.12345, 39.5, 18.54321, 50.25);
  const SITES = {
    'with the latitude first, required, and cut off unless a position is added': {
      ask: () => 'api?service=WFS&bbox=39.5,2.12345,50.25,18.54321,urn:ogc:def:crs:EPSG::4326',
      answer: ({ bbox, startIndex = 0 }) => {
        const [south, west, north, east] = bbox?.split(',').map(Number) ?? [];
        return bbox ? { features: slice(startIndex, 100, within(west, south, east, north)) } : { status: 400 };
      },
    },
    'as corners, which may be left out': {
      ask: () => ({ area: { ne: { lat: 50.25, lng: 18.54321 }, sw: { lat: 39.5, lng: 2.12345 } }, v: 2 }),
      answer: ({ area }) => (area ? within(area.sw.lng, area.sw.lat, area.ne.lng, area.ne.lat) : ROWS),
    },
  };
  test.each(Object.entries(SITES))('is lifted, and can be divided: %s', async (_name, site) => {
    const opened = await open({ ...site, shows, hasPager: false });
    expect(await codesFor(opened)).toEqual(codesOf(ROWS));
    expect(await codesFor(opened, { '(map)': '-180,0,-100,44' })).toEqual(codesOf(within(-180, 0, -100, 44)));
  });

  const PLACES = ROWS.slice(0, 100).map((row, index) => ({
    ...row,
    lon: 9.5 + (index % 10) / 5,
    lat: 44.5 + Math.floor(index / 10) / 5,
  }));
  const near = (lat, lng, km) =>
    PLACES.filter((row) => Math.hypot(row.lat - lat, (row.lon - lng) * Math.cos((lat * Math.PI) / 180)) * 111.2 <= km);
  const inBox = ([west, south, east, north]) =>
    PLACES.filter(({ lon, lat }) => lon >= west && lon <= east && lat >= south && lat <= north);
  const circle = (unit, answer) => ({
    shows: near(45.31, 10.33, 50),
    ask: () => `api?lat=45.31&lng=10.33&umkreis=${50 * unit}`,
    answer,
  });
  const LIMITED = {
    'a radius that may be any': circle(1, ({ lat, lng, umkreis }) =>
      umkreis ? near(lat, lng, umkreis) : { status: 400 },
    ),
    'a radius that is refused when longer': circle(1, ({ lat, lng, umkreis }) =>
      umkreis <= 50 ? near(lat, lng, umkreis) : { status: 400 },
    ),
    'a radius in metres that is cut without a word': circle(1000, ({ lat, lng, umkreis }) =>
      umkreis ? near(lat, lng, Math.min(umkreis / 1000, 70)) : { status: 400 },
    ),
    'a box that must be small': {
      shows: inBox([10.01, 45.01, 10.95, 45.75]),
      ask: () => 'api?bbox=10.01,45.01,10.95,45.75',
      answer: ({ bbox = '-9,0,99,0' }) => {
        const edges = bbox.split(',').map(Number);
        return edges[2] - edges[0] < 1 && edges[3] - edges[1] < 1 ? inBox(edges) : { status: 400 };
      },
    },
  };
  test.each(Object.entries(LIMITED))('hides no record: %s', async (_name, site) => {
    const { endpoint, reopen } = await open({ ...site, hasPager: false });
    const { codes, coverage } = await harvestAll(endpoint, reopen());
    expect([codes.toSorted((left, right) => left.localeCompare(right)), coverage.gaps]).toEqual([codesOf(PLACES), []]);
    expect(coverage.basis).not.toMatch(/in force/);
  });

  test('is named where it cannot be moved', async () => {
    const answer = ({ lat, umkreis }) =>
      lat === '45.31' && umkreis === '50' ? near(45.31, 10.33, 50) : { status: 400 };
    const { reopen } = await open({ ...circle(1, answer), hasPager: false });
    expect((await readAll(reopen())).answers[0].inForce).toEqual(['the view of the map']);
  });
});

describe('facets', () => {
  const countsOf = (rows, key, limit = 99) =>
    [...new Set(rows.map((row) => row[key]))]
      .map((value) => [value, rows.filter((row) => row[key] === value).length])
      .slice(0, limit);
  const having = (pairs) => ROWS.filter((row) => pairs.every(([key, value]) => row[key] === value));
  const pairsOf = (query) => Object.entries<string>(query).filter(([key]) => key !== 'q');
  const each = (make) => Object.fromEntries(['kind', 'state'].map((key) => [key, make(key)]));
  const SITES = {
    'flat lists, a limit on their length, and a repeated parameter': {
      ask: (start, query) =>
        `api?start=${start}&rows=10&facet.limit=4${pairsOf(query)
          .map(([key, value]) => `&fq=${key}:"${value}"`)
          .join('')}`,
      answer: (asked, url) => {
        const rows = having(url.searchParams.getAll('fq').map((text) => text.replaceAll('"', '').split(':')));
        const facet_fields = each((key) => countsOf(rows, key, asked['facet.limit']).flat());
        return {
          response: { numFound: rows.length, docs: slice(asked.start, asked.rows, rows) },
          facet_counts: { facet_fields },
        };
      },
    },
    'buckets, and a list of conditions': {
      ask: (from, query) => ({
        from,
        size: 10,
        filter: pairsOf(query).map(([key, value]) => ({ term: { [key]: value } })),
      }),
      answer: ({ from, size, filter = [] }) => {
        const rows = having(filter.map(({ term }) => Object.entries(term)[0]));
        const aggs = each((name) => ({
          buckets: countsOf(rows, name).map(([key, doc_count]) => ({ key, doc_count })),
        }));
        return { ...page(rows, from, size), aggs };
      },
    },
    'named items, and one filter text': {
      ask: (offset, query) => ({
        offset,
        limit: 10,
        by: pairsOf(query)
          .map(([key, value]) => `${key}:=[${value}]`)
          .join(' && '),
      }),
      answer: ({ offset, limit, by }) => {
        const rows = having(by ? by.split(' && ').map((text) => text.slice(0, -1).split(':=[')) : []);
        const counted = ['kind', 'state'].map((key) => ({
          counts: countsOf(rows, key).map(([value, count]) => ({ count, value })),
          field_name: key,
        }));
        return { ...page(rows, offset, limit), counted };
      },
    },
  };
  test('may count more than an engine that stops counting its hits', async () => {
    const { endpoint } = await open({
      ask: (offset, { kind }) => ({ offset, limit: 10, kind }),
      answer: ({ offset, limit }) => ({
        hits: slice(offset, limit),
        estimatedTotalHits: 1000,
        by: { kind: { tide: 2400, oil: 70 } },
      }),
    });
    expect(endpoint.fields[0].choices.map(({ count }) => count)).toEqual([undefined, 2400, 70]);
  });

  test.each(Object.entries(SITES))('are fields with counts: %s', async (_name, site) => {
    const opened = await open(site);
    const kind = opened.endpoint.fields.find(({ name }) => name === 'kind');
    expect(kind.choices.slice(1).map(({ setting, count }) => [setting, count])).toEqual(countsOf(ROWS, 'kind'));
    const { answers } = await readAll(opened.reopen(), { kind: 'saw' });
    expect(answers[0].facets).toMatchObject([
      { field: 'state', hasMore: false, choices: [{ count: 15 }, { count: 15 }] },
    ]);
    const both = { kind: 'tide', state: 'shut' };
    expect(await codesFor(opened, both)).toEqual(codesOf(having(Object.entries(both))));
  });
});

test.each([
  ['a list', (kinds) => kinds.map((kind) => `kind:${kind}`), (sent) => sent.map((text) => text.slice(5))],
  [
    'one text',
    (kinds) => kinds.map((kind) => `kind = '${kind}'`).join(' OR '),
    (sent) => sent.split("'").filter((_text, at) => at % 2),
  ],
])('several values of a facet are sent as %s', async (_name, write, read) => {
  const choices = KINDS.slice(0, 3).map((kind) => ({ setting: kind, label: `${kind} (30)`, neutral: false }));
  const ofKinds = (kinds) => ROWS.filter(({ kind }) => kinds.includes(kind));
  const opened = await open({
    fields: [field('Art', { choices, multiple: true, initial: [] })],
    ask: (offset, { Art }) => ({ offset, limit: 10, ...(Art && { filter: write([Art].flat().map(String).sort()) }) }),
    answer: ({ offset, limit, filter }) => ({
      ...page(filter ? ofKinds(read(filter)) : ROWS, offset, limit),
      distribution: { kind: Object.fromEntries(KINDS.map((kind) => [kind, 30])) },
    }),
  });
  for (const Art of [['oil'], ['saw', 'oil', 'steam']])
    expect(await codesFor(opened, { Art })).toEqual(codesOf(ofKinds(Art)));
});

test.each([
  [
    'left out',
    {
      ask: (offset) => `api?page=${offset / 10 + 1}`,
      answer: ({ page: number, size = 10 }) => page(ROWS, (number - 1) * size, size),
    },
  ],
  [
    'in the text of a GraphQL query',
    {
      ask: (offset) => ({
        query: `{ mills(order: NAME, first: 10${offset ? `, after: "c${offset}"` : ''}) { rows { code } } }`,
      }),
      answer: ({ query }) => {
        const [, size, start = 0] = /^\{ mills\(order: NAME, first: (\d+)(?:, after: "c(\d+)")?\) \{ rows/.exec(query);
        return { data: { ...page(ROWS, start, size), endCursor: `c${Number(start) + Number(size)}` } };
      },
    },
  ],
])('a page size is raised where it is %s', async (_name, site) => {
  const { codes, answers } = await readAll((await open(site)).reopen());
  expect([codes, answers.length]).toEqual([codesOf(ROWS), 1]);
});

test('a press that filters, in place of turning the page, spoils nothing', async () => {
  const opened = await open({
    ask: (offset) => `api?offset=0&limit=10${offset ? '&state=open' : ''}`,
    answer: ({ offset, limit, state }) =>
      page(
        ROWS.filter((row) => row.state === (state ?? row.state)),
        offset,
        Math.min(limit, 50),
      ),
  });
  expect(await codesFor(opened)).toEqual(codesOf(ROWS));
});

describe('codes that the page writes out', () => {
  const WORDS = ['Gültig', 'Ruhend', 'Erloschen'];
  const codeAt = (index) => (index < 50 ? index % 2 : index % 3);
  const choices = WORDS.map((label, code) => ({ setting: String(code), label, neutral: false }));
  const words = ROWS.map((_, index) => WORDS[codeAt(index)]);
  const midnight = (index) => Date.parse(`${ROWS[index].built}T00:00+0${1 + (index % 2)}:00`);
  const german = ROWS.map(({ built }) => built.split('-').reverse().join('.'));
  const days = ROWS.map(({ built }) => built);
  test.each([
    ['a menu', codeAt, words, { fields: [field('lage', { choices })] }, words],
    ['a script', codeAt, words, { also: ['grid.js'] }, words],
    ['another answer', codeAt, words, { also: ['words'] }, words],
    ['the rows alone', codeAt, words, {}, words.map((word) => (word === WORDS[2] ? '2' : word))],
    ['milliseconds', midnight, german, {}, days],
    ['.NET dates', (index) => `/Date(${midnight(index)})/`, german, {}, days],
  ])('are read from %s', async (_name, valueAt, notes, parts, expected) => {
    const column = expected === days ? 'z.date' : 'z.label';
    const rows = ROWS.map(({ code, name }, index) => ({ code, name, z: valueAt(index) }));
    const script = { status: 200, body: `const draw = (row) => ${JSON.stringify(WORDS)}[row.z];` };
    const opened = await open({
      ...parts,
      shows: rows.map((row, index) => ({ ...row, note: notes[index] })),
      ask: (offset, { lage }) => ({ offset, limit: 10, lage }),
      answer: ({ offset, limit }, { pathname }) =>
        ({ '/api': page(rows, offset, limit), '/words': { states: WORDS } })[pathname] ?? script,
    });
    const { sightings } = await readAll(opened.reopen());
    expect(sightings.map(({ values }) => values[column])).toEqual(expected);
    expect(Object.keys(sightings[0].values)).toEqual(['code', 'name', 'z', column]);
  });
});

describe('ids that the page looks up', () => {
  const OWNERS = Array.from({ length: 21 }, (_, index) => ({
    id: 300 + index,
    title: `Guild ${'abcdefghijklmnopqrstu'[index]}x`,
  }));
  const ownerOf = (index) => OWNERS[Math.floor(index / 5) % 21];
  const rows = ROWS.map(({ code, name }, index) => ({ code, name, ownerId: ownerOf(index).id }));
  const withIds = (ids) => OWNERS.filter(({ id }) => ids.includes(String(id))).slice(0, 8);
  const site = {
    shows: rows.map((row, index) => ({ ...row, note: ownerOf(index).title })),
    ask: (offset) => `api?offset=${offset}&limit=10`,
    answer: ({ offset, limit, ids, id }, { pathname, searchParams }) => {
      if (pathname === '/api') return page(rows, offset, Math.min(limit, 100));
      if (pathname !== '/owners') return withIds([pathname.split('/').at(-1)])[0];
      return ids || id ? withIds(ids?.split(',') ?? searchParams.getAll('id')) : OWNERS;
    },
  };
  test.each([[['owners?ids=300,301']], [['owners?id=300&id=301']], [['owners/300', 'owners/301']], [['owners']]])(
    'get their names from %s',
    async (also) => {
      const { sightings } = await readAll((await open({ ...site, also })).reopen());
      expect(sightings.map(({ values }) => values['owner.title'])).toEqual(site.shows.map(({ note }) => note));
    },
  );

  test('are sent for a menu that shows their names', async () => {
    const choices = OWNERS.map(({ title }) => ({ setting: title, label: title, neutral: false }));
    const opened = await open({
      shows: rows,
      also: ['owners'],
      fields: [field('menu', { choices })],
      ask: (offset, { menu }) => ({ offset, limit: 10, owner: OWNERS.find(({ title }) => title === menu)?.id }),
      answer: ({ owner, offset, limit }, { pathname }) =>
        pathname === '/api'
          ? page(
              rows.filter(({ ownerId }) => ownerId === (owner ?? ownerId)),
              offset,
              limit,
            )
          : OWNERS,
    });
    expect(await codesFor(opened, { menu: 'Guild cx' })).toEqual(
      codesOf(rows.filter(({ ownerId }) => ownerId === 302)),
    );
  });
});

test("first rows in the HTML, and later ones in React's stream", async () => {
  const opened = await open({
    isDrawn: true,
    fields: [field('q')],
    ask: (offset, { q = '' }) => [q, offset],
    answer: ([q, offset]) => {
      const found = page(
        ROWS.filter(({ name }) => name.toLowerCase().includes(q.toLowerCase())),
        offset,
        10,
      );
      const rows = found.rows.map((row) => ({ ...row, note: '$2', fee: '$$5' }));
      return { status: 200, body: `0:{"a":"$@1"}\n2:T4,ä\nb1:${JSON.stringify({ ...found, rows })}\n` };
    },
  });
  const { codes, sightings } = await readAll(opened.reopen());
  expect([codes, sightings[0].values]).toMatchObject([codesOf(ROWS), { note: 'ä\nb', fee: '$5' }]);
  expect(await codesFor(opened, { q: 'number20' })).toEqual(codesOf([ROWS[20], ...slice(200, 10)]));
});

test.each([
  [
    'literals',
    `var docs = [${ROWS.map(({ code, name }) => `{code: '${code}', name: \`${name}\`, on: !0}`).join()},];\nindex(function () { add(docs[0]); });`,
  ],
  ['JSON in a text', `load({}, JSON.parse('${JSON.stringify({ docs: ROWS })}'));`],
  [
    'columns',
    `Search.set(${JSON.stringify({ codes: codesOf(ROWS), titles: ROWS.map(({ name }) => name), terms: { old: [1, 2] } })})`,
  ],
])('a search index in a script is the database: %s', async (_name, body) => {
  const shows = ROWS.map((row) => ({ ...row, note: 'an excerpt that the index does not have at all' }));
  const { reopen } = await open({
    shows,
    hasPager: false,
    fields: [field('q')],
    ask: () => 'index.js?v=3',
    answer: () => ({ status: 200, body }),
  });
  const { codes, answers } = await readAll(reopen());
  expect([codes, answers[0].total]).toEqual([codesOf(ROWS), { count: ROWS.length, precision: 'exact' }]);
});

test('a picker that wants text and gives five suggestions is listed letter by letter', async () => {
  const towns = ['aachen', 'aalen', 'achim', 'ahaus', 'ahlen', 'aichach', 'bühl', 'celle', 'ölde', 'köln'];
  const site = await serve(({ params }) => {
    const text = params.get('term');
    return {
      body: JSON.stringify(
        towns
          .filter((town) => text && town.startsWith(text))
          .slice(0, 5)
          .map((town) => ({ town })),
      ),
    };
  });
  const session = await createSession({ url: site.url, delay: 0 });
  onTestFinished(() => session.close());
  const [request, place] = [
    { method: 'GET', url: `${site.url}towns?term=a` },
    { path: [], kind: 'items', pageUrl: site.url, headings: [] },
  ];
  const first = batchOf({ request, response: await session.send(request) }, place);
  const { entries, isAll } = await listSuggestions(session, { place, first, label: 'town', typed: 'a' });
  expect([entries.map(({ text }) => text).sort(), isAll]).toEqual([towns.sort(), true]);
});

test('a required choice that the request holds as a code is not taken to be lifted', async () => {
  const labels = ['', 'Mills', 'Weirs', 'Locks'];
  const choices = labels.map((label) => ({ setting: label, label, neutral: label === '' }));
  const codeOf = (label) => new Map([['body$.kind', `K${labels.indexOf(label)}`]]);
  const binding = await bind(
    field('menu', { choices }),
    'Mills',
    async (_field, label) => (label ? codeOf(label) : new Map()),
    {},
  );
  expect(binding.exact.at(-1)).toEqual({ setting: '', changes: null });
});

import { expect, test } from 'vitest';
import { createAnchorIndex } from './anchor-index.ts';
import { createGrouper } from './group.ts';
import { learnRule } from './learn.ts';
import { withoutSession } from './link.ts';
import { mergeCandidates } from './merge.ts';
import { isSameRecord, STRICT_RULE } from './rule.ts';

const SITE = 'http://site.test';
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const title = (id) => `Report on lot ${(id * 7919) % 1000}`;

/** A first page for some typed word, or for a slice. */
const page = (query, rows, more = {}) => ({ reading: query, slice: '', terms: [query], first: true, rows, ...more });
const slice = (name, rows, more = {}) => page(name, rows, { slice: name, terms: [], ...more });

async function recordsOf(pages) {
  const rule = { ...STRICT_RULE, ...learnRule(pages.filter(({ detail }) => !detail)) };
  const grouper = createGrouper(rule);
  const records = [];
  for (const [id, { rows, reading, detail = false }] of pages.entries()) {
    const { added, changed } = await grouper.group(
      { id, query: { reading }, pageNumber: id + 1, rows, detail },
      async (all) => all.map((n) => records[n]),
    );
    for (const record of [...added, ...changed]) records[record.number] = record;
  }
  return { rule, rows: records.map(({ values }) => values) };
}

const WORDS = ['harbour', 'dock', 'quay'];
/** Three searches that overlap, and show 20 records between them. */
const searches = (row) =>
  WORDS.map((word, n) =>
    page(
      word,
      range(5 * n, 5 * n + 10).map((id, place) => row({ id: id + 100, place, word, n })),
    ),
  );

test.each([
  ['a rank', ({ id, place }) => ({ no: `${place + 1}.`, title: title(id) })],
  ['an ordinal', ({ id, place }) => ({ no: `${place + 1}${['st', 'nd', 'rd'][place] ?? 'th'}`, title: title(id) })],
  ['a score', ({ id, place, n }) => ({ title: title(id), field_2: `${90 - 3 * place - n}%` })],
  ['a snippet', ({ id, word }) => ({ title: title(id), text: `… near the ${word} at pier ${id} …` })],
  ['an echo of the query', ({ id, word }) => ({ title: title(id), note: `matching: ${word}` })],
  ['the query in its link', ({ id, word }) => ({ title: title(id), url: `${SITE}/doc?id=${id}&hl=${word}` })],
  ['a session in its link', ({ id, n }) => ({ title: title(id), url: `${SITE}/s${n}x/doc/${id}` })],
  ['its rank in its link', ({ id, place }) => ({ title: title(id), url: `${SITE}/doc?id=${id}&n=${place}` })],
  ['only its rank as its link', ({ id, place }) => ({ title: title(id), url: `${SITE}/hit/${place + 1}` })],
  ['a token for each link', ({ id, n }) => ({ title: title(id), url: `${SITE}/doc?id=${id}&k=9f3a${n}c${id}d77` })],
  [
    'anything at all beside one link',
    ({ id, n }) => ({ title: title(id), url: `${SITE}/${id}`, tip: `tip ${id * n}` }),
  ],
])('a record seen with %s is one row', async (_name, row) => {
  expect((await recordsOf(searches(row))).rows).toHaveLength(20);
});

test('rank and score are incidental, and a snippet is not', async () => {
  const { rule } = await recordsOf(
    searches(({ id, place, word }) => ({
      no: `${place + 1}`,
      title: title(id),
      score: `${50 - place}`,
      text: `… near the ${word} at pier ${id} …`,
    })),
  );
  expect(rule).toMatchObject({ key: 'title', volatile: ['no', 'score', 'text'], incidental: ['no', 'score'] });
});

test.each([
  ['a case number that each court reuses', (court, id) => ({ case: `2024-${id + 5}`, party: title(id + 10 * court) })],
  ['cases that each court counts from 1', (court, id) => ({ case: `${id + 1}`, party: title(id + 10 * court) })],
  ['one firm in each year', (year, id) => ({ firm: title(id), town: `Town ${id}`, year: `${2020 + year}` })],
  [
    'one firm’s link in each year',
    (year, id) => ({ firm: title(id), url: `${SITE}/f/${id}x`, year: `${2020 + year}` }),
  ],
  [
    'rows that only their links tell apart',
    (part, id) => ({ name: title(id), url: `${SITE}/r?id=${7 * id + 99 * part}` }),
  ],
])('%s stay apart', async (_name, row) => {
  const pages = [0, 1, 2].map((part) =>
    slice(
      `part ${part}`,
      range(0, 10).map((id) => row(part, id)),
    ),
  );
  expect((await recordsOf(pages)).rows).toHaveLength(30);
});

test.each([
  ['a link', (id) => ({ name: title(id % 15), url: `${SITE}/r?id=${id}` })],
  ['a random link', (id) => ({ name: title(id % 15), url: `${SITE}/r/8c1f77e${id * 37}b` })],
  ['a column', (id) => ({ id: `${id}`, name: title(id % 15) })],
])('look-alikes on two pages of one list, told apart by %s, stay apart', async (_name, row) => {
  const pages = [slice('all', range(1, 11).map(row)), slice('all', range(11, 21).map(row), { first: false })];
  expect((await recordsOf(pages)).rows).toHaveLength(20);
});

test('identical rows with no link count as often as one page shows them', async () => {
  const [twin, other] = [
    { name: 'Oak', size: '3' },
    { name: 'Elm', size: '7' },
  ];
  const { rows } = await recordsOf([slice('a', [twin, other, twin]), slice('b', [twin]), slice('c', [twin, twin])]);
  expect(rows).toEqual([twin, other, twin]);
});

test.each([
  ['its link', (id) => ({ title: title(id), url: `${SITE}/d/${3 * id}` }), { heading: 'Lot', url: `${SITE}/d/12` }],
  ['its key', (id) => ({ title: title(id), size: `${id % 2}` }), { title: title(4), url: `${SITE}/d/12` }],
])('a record’s own page joins its row by %s, whichever comes first', async (_name, row, own) => {
  const [list, jump] = [slice('all', range(0, 10).map(row)), slice('one', [own], { detail: true })];
  expect((await recordsOf([list, jump])).rows).toHaveLength(10);
  expect((await recordsOf([jump, list])).rows).toHaveLength(10);
});

test.each([
  [null, 'found later', 'found later'],
  ['12%', '80%', '12%'],
  ['… the old harbour wall …', '… the old harbour wall was rebuilt …', '… the old harbour wall was rebuilt …'],
  ['stones of the old harbour …', '… of the old harbour wall', 'stones of the old harbour wall'],
  ['first part …', '… last part', 'first part … last part'],
])('merges %j and %j', (known, seen, merged) => {
  const [one, other] = [known, seen].map((text) => ({ values: { text }, detail: false }));
  expect(mergeCandidates(one, other).values.text).toBe(merged);
});

test.each([
  [`${SITE}/a;jsessionid=9F?id=1`, `${SITE}/a?id=1`],
  [`${SITE}/(S(lit3py55t21z5v55vlm25s55))/a.aspx`, `${SITE}/a.aspx`],
  [`${SITE}/a?PHPSESSID=x&session=1998#top`, `${SITE}/a?session=1998#top`],
])('takes the session out of %s', (link, expected) => {
  expect(withoutSession(link)).toBe(expected);
});

test('the index finds every record after it has grown', () => {
  const index = createAnchorIndex();
  for (const number of range(0, 5000)) index.add(`anchor ${number % 2500}`, number);
  expect(range(0, 2500).every((n) => index.find([`anchor ${n}`]).join() === `${n},${n + 2500}`)).toBe(true);
});

test('a number that counts only in the full list is no rank, however many pages of that list there are', () => {
  const row = (id) => ({ reference: `TN-${id}`, title: title(id), url: `${SITE}/notices/${id}` });
  const all = range(0, 12).map((n) => slice('', range(10 * n + 1, 10 * n + 11).map(row), { first: n === 0 }));
  const found = page('lot', [4, 17, 18, 33, 90].map(row));
  expect(learnRule([...all, found])).toMatchObject({ volatile: [], volatileParts: [], key: 'reference' });
});

test('names that happen to count up are no rank', async () => {
  const row = (n) => ({ name: `${WORDS[n % 3]} works ${n + 1}`, town: n % 2 ? 'Ayr' : 'Bude' });
  const pages = [0, 1].map((n) => slice('', range(10 * n, 10 * n + 10).map(row), { first: n === 0 }));
  expect((await recordsOf(pages)).rows).toEqual(range(0, 20).map(row));
});

test('look-alikes keep the words that count them, unless a search renumbers them', async () => {
  const row = (n) => ({ place: `Precinct ${n + 1}`, status: n % 2 ? 'Open' : 'Late' });
  const read = (name) => [0, 1].map((n) => slice(name, range(10 * n, 10 * n + 10).map(row), { first: n === 0 }));
  for (const pages of [read('all'), [...read('all'), ...read('Ayr')]])
    expect((await recordsOf(pages)).rows).toEqual(range(0, 20).map(row));
  const hits = searches(({ id, place }) => ({ hit: `Result ${place + 1}`, title: title(id) }));
  expect((await recordsOf(hits)).rows).toHaveLength(20);
});

test('a key that many records share is not compared with them all, and still finds each again', async () => {
  const grouper = createGrouper({ ...STRICT_RULE, key: 'code' });
  const records = [];
  let mostLoaded = 0;
  const load = async (numbers) => {
    mostLoaded = Math.max(mostLoaded, numbers.length);
    return numbers.map((number) => records[number]);
  };
  for (const id of range(0, 100)) {
    const ids = range(0, 10).map((place) => 10 * (id % 50) + place);
    const rows = ids.map((number) => ({ code: 'n/a', name: `Lot ${number}` }));
    const { numbers, added } = await grouper.group(
      { id, query: { q: `${id}` }, pageNumber: 1, rows, detail: false },
      load,
    );
    records.push(...added);
    expect(numbers).toEqual(ids);
  }
  expect(mostLoaded).toBeLessThan(100);
});

test('under one link, an abridged title is the same record, and another title is not', () => {
  const seen = (text) => ({ values: { title: text, url: `${SITE}/doc/7` }, detail: false });
  const isSame = (text) => isSameRecord({ ...STRICT_RULE, byLink: true }, seen('Report on the north quay'), seen(text));
  expect(['... on the north quay', '... on the south quay'].map(isSame)).toEqual([true, false]);
});

test.each([
  ['a box that repeats records of the list adds none', [3, 14], 20],
  ['a first group that shares one record with the next keeps its row', [3, 31, 32, 33], 24],
])('%s', async (_rule, boxed, count) => {
  const row = (group, badge) => (id) => ({ title: title(id), badge, group, url: `${SITE}/doc/${id}` });
  const listed = (from) => range(from, from + 10).map(row('Alle', null));
  const pages = [
    slice('all', [...boxed.map(row('Neu', 'neu')), ...listed(0)]),
    slice('all', listed(10), { first: false }),
  ];
  expect((await recordsOf(pages)).rows).toHaveLength(count);
});

test.each([
  ['between two columns', (id) => ({ size: `${id} kB Waste`, note: 'carrier' })],
  ['so that a column is empty', (id) => ({ size: `${id} kB, Waste carrier`, note: null })],
])('rows with one link and one text are one record, though it is cut otherwise %s', async (_name, recut) => {
  const row = (id) => ({ title: title(id), size: `${id} kB`, note: 'Waste carrier', url: `${SITE}/doc/${id}` });
  const first = range(100, 120).map(row);
  const second = range(100, 120).map((id) => ({ ...row(id), ...recut(id) }));
  const { rows } = await recordsOf([slice('a', first), slice('b', second.toReversed())]);
  expect(rows).toEqual(first);
});

test('rows with one link whose values have changed places are two records', () => {
  const trip = (from, to) => ({ values: { from, to, url: `${SITE}/line/7` }, detail: false });
  expect(isSameRecord({ ...STRICT_RULE, byLink: true }, trip('Oslo', 'Kiel'), trip('Kiel', 'Oslo'))).toBe(false);
});

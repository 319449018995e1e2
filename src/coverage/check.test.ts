import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainDates, plainDesign, randomDesign } from '../../bench/simulation/design.ts';
import { runPlanner } from '../../bench/simulation/run.ts';
import { createSite } from '../../bench/simulation/site.ts';
import { choiceField } from '../core/query.ts';
import { settingAt } from '../plan/controls/scales.ts';
import { basisOf, checkProof, proofSchema, searchTableOf } from './index.ts';
import { spanOf } from './queries.ts';

function harvestOf(design) {
  const site = createSite(design);
  const { planner, pages } = runPlanner(site);
  return { proof: planner.proof(), facts: { fields: site.outline.fields, pages: pages.map(({ facts }) => facts) } };
}

const nodesIn = (nodes) => nodes.flatMap((node) => [node, ...nodesIn(node.parts ?? [])]);
const nodesOf = ({ proof }, kind) => nodesIn(proof.nodes).filter((node) => node.kind === kind);
const pageOf = ({ facts }, id) => facts.pages.find((page) => page.id === id);

// Without totals, most of the proofs are trees.
const designs = Array.from({ length: 40 }, (_, seed) => ({
  ...randomDesign(seed + 1, [150, 400]),
  ...(seed % 4 > 0 && { totals: 'none' }),
}));
const proven = designs.map(harvestOf).filter(({ proof, facts }) => checkProof(proof, facts).complete);

/** Each spoiler lists the ways in which it can spoil a harvest. Where it can, it changes the pages to match the proof. */
const SPOILERS = {
  'a part dropped': (harvest) =>
    nodesOf(harvest, 'parts').flatMap((node) =>
      node.parts
        // A walk of prefixes asks for more than it must: spaces, and what a sorted list has shown already.
        .filter(({ query }) => node.division.by !== 'prefix' || (node.windows.length === 0 && /\w$/.test(query.name)))
        .map((part) => () => {
          node.parts.splice(node.parts.indexOf(part), 1);
          const ids = nodesIn([part]).flatMap((each) => each.pages ?? []);
          harvest.facts.pages = harvest.facts.pages.filter(({ id }) => !ids.includes(id));
        }),
    ),
  'a range narrowed': ({ proof, facts }) =>
    nodesOf({ proof }, 'parts').flatMap(({ division, parts }) => {
      const range = proof.ranges[division.range];
      const spanAt = ({ query }) => spanOf({ ...proof, fields: facts.fields }, range, query);
      const inner = parts.filter((part) => range && part.kind === 'list' && spanAt(part)[1] < range.limits[1]);
      return inner.map((part) => () => {
        const end = spanAt(part)[1] - 1 + range.padding[1];
        for (const field of facts.fields.filter(({ name }) => range.to.includes(name)))
          for (const { query } of [part, ...part.pages.map((id) => pageOf({ facts }, id))])
            query[field.name] = settingAt(range.scale, field, end);
      });
    }),
  'a page missing from the store': (harvest) =>
    nodesIn(harvest.proof.nodes).flatMap(({ pages = [] }) =>
      pages.map((id) => () => harvest.facts.pages.splice(harvest.facts.pages.indexOf(pageOf(harvest, id)), 1)),
    ),
  'a page never read': (harvest) =>
    [...nodesOf(harvest, 'list'), ...nodesOf(harvest, 'total')].flatMap((node) => {
      const pages = node.pages.map((id) => pageOf(harvest, id));
      const isNeeded = (page) =>
        page.numbers.some((number) => pages.every((other) => other === page || !other.numbers.includes(number)));
      return pages.filter(isNeeded).map((page) => () => {
        node.pages.splice(node.pages.indexOf(page.id), 1);
        harvest.facts.pages.splice(harvest.facts.pages.indexOf(page), 1);
      });
    }),
  'a count changed': (harvest) =>
    nodesOf(harvest, 'total').flatMap((node) => {
      const { total } = pageOf(harvest, node.statedOn);
      return [
        () => node.count++,
        () => total.count--,
        () => (node.count = ++total.count),
        () => (node.count = --total.count),
      ];
    }),
  'a test not made': (harvest) =>
    harvest.proof.nodes.filter(({ kind }) => kind === 'list').map((node) => () => (node.test = [])),
  'an assumption not named': (harvest) =>
    nodesOf(harvest, 'parts')
      .filter(
        ({ division, crossCheck }) => division.by === 'prefix' || (division.by === 'range' && crossCheck.length === 0),
      )
      .map((node) => () => (node.assumes = [])),
  'a record seen elsewhere': ({ facts }) => [
    () => facts.pages.push({ ...facts.pages.at(-1), id: 1e6, numbers: [1e6] }),
  ],
};

test.each(Object.entries(SPOILERS))('a proof with %s is refused', (_name, spoil) => {
  const spoilable = proven.filter((harvest) => spoil(harvest).length > 0);
  expect(spoilable.length).toBeGreaterThan(1);
  const property = fc.property(fc.constantFrom(...spoilable), fc.nat(), (harvest, pick) => {
    const copy = JSON.parse(JSON.stringify(harvest));
    const ways = spoil(copy);
    ways[pick % ways.length]();
    expect(checkProof(copy.proof, copy.facts)).toMatchObject({ complete: false, refusal: expect.any(String) });
  });
  fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
});

test('a proof is the same after it has been stored', () => {
  expect(proven.length).toBeGreaterThan(25);
  for (const { proof } of proven) expect(proofSchema.parse(JSON.parse(JSON.stringify(proof)))).toEqual(proof);
});

test("the table shows how the site's counts add up to its total", () => {
  const { proof, facts } = harvestOf(plainDesign({ cap: 100, capKind: 'stated', dates: plainDates() }));
  const table = searchTableOf(checkProof(proof, facts), facts.fields);
  expect(table.length).toBeGreaterThan(4);
  expect(table.map(({ stated }) => Number(stated))).toEqual(table.map(({ added }) => added));
  expect(table.at(-1).sum).toBe(437);
});

const page = (id, query, numbers, more = {}) => ({
  id,
  query,
  numbers,
  pageNumber: 1,
  kind: 'results',
  next: null,
  ...more,
});
const proofOf = (node) => ({
  version: 1,
  given: { settings: {}, queries: null, expected: null },
  widest: {},
  orders: ['sort'],
  ranges: {},
  prefixes: {},
  isWhole: true,
  nodes: [{ query: {}, assumes: [], ...node }],
});

test.each([
  [[9, 8, 7, 6, 5, 4], true],
  [[9, 8, 7, 6], false],
  [[9, 8, 7, 4, 5, 6], false],
])('a list whose other end reads %j is complete: %s', (numbers, complete) => {
  const pages = [page(1, {}, [1, 2, 3, 4, 5, 6]), page(2, { sort: 'down' }, numbers)];
  expect(checkProof(proofOf({ kind: 'both ends', ends: [[1], [2]] }), { fields: [], pages }).complete).toBe(complete);
});

test.each([
  [{ precision: 'exact', count: 9 }, true],
  [{ precision: 'exact', count: 10 }, false],
  [{ precision: 'over', count: 9 }, false],
])('two ends that meet in 9 records, under the total %j, are complete: %s', (total, complete) => {
  const pages = [page(1, {}, [1, 2, 3, 4, 5, 6]), page(2, { sort: 'down' }, [9, 8, 7, 6, 5, 4], { total })];
  expect(checkProof(proofOf({ kind: 'both ends', ends: [[1], [2]] }), { fields: [], pages }).complete).toBe(complete);
});

test.each([
  [4, null],
  [5, expect.stringContaining('less than the total')],
])('parts that hold 4 records are held to a total of %i that only a first page states', (count, refusal) => {
  const choices = ['', 'a', 'b'].map((setting) => ({ setting, label: setting, neutral: setting === '' }));
  const pages = [
    page(1, {}, [1, 2], { total: { precision: 'exact', count }, next: { page: 2 } }),
    page(2, {}, [3], { pageNumber: 2 }),
    page(3, { town: 'a' }, [1, 2]),
    page(4, { town: 'b' }, [3, 4]),
  ];
  const proof = proofOf({
    kind: 'parts',
    assumes: ['no blanks'],
    division: { by: 'options', field: 'town', offeredOn: null },
    parts: pages.slice(2).map(({ id, query }) => ({ kind: 'list', query, assumes: [], pages: [id], test: [] })),
    windows: [],
    passedOver: [],
    crossCheck: [],
  });
  const fields = [choiceField('town', 'Town', choices, '')];
  expect(checkProof(proof, { fields, pages }).refusal).toEqual(refusal);
});

test('a way on that was not tried is named, and one that could not be followed is no end', () => {
  const proof = proofOf({ kind: 'list', pages: [1], test: [2, 3] });
  const factsWith = (reason) => ({
    fields: [],
    pages: [
      page(1, {}, [1, 2, 3, 4, 5, 6], { waysLeft: [{ label: 'Older', reason }], inForce: ['Within 5 km'] }),
      page(2, { q: 'a' }, [2]),
      page(3, { q: 'b' }, [3, 5]),
    ],
  });
  const facts = factsWith('untried');
  expect(basisOf(proof, facts, checkProof(proof, facts))).toMatch(
    /Not followed: "Older"\. Still in force: "Within 5 km"/,
  );
  expect(checkProof(proof, facts).refusal).toContain('a constraint could not be lifted');
  expect(checkProof(proof, factsWith('unfollowable')).refusal).toContain('"Older" may lead to more records');
});

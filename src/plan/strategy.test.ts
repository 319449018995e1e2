import { expect, test } from 'vitest';
import { plainDates, plainDesign, randomDesign } from '../../bench/simulation/design.ts';
import { choicesOf, field } from '../../bench/simulation/form.ts';
import { DAY } from '../../bench/simulation/records.ts';
import { runPlanner } from '../../bench/simulation/run.ts';
import { createSite } from '../../bench/simulation/site.ts';
import { QUIET_SAMPLES } from './start/samples.ts';
import { userQueries } from './user-queries.ts';

const select = (changes = {}) => ({ name: 'kind', choices: 8, skew: 0, blanks: 0, kind: 'optional', ...changes });
const engine = (changes = {}) => ({
  required: true,
  wildcard: null,
  joiner: null,
  negation: null,
  variety: 1,
  ...changes,
});
const siteOf = (changes) => createSite(plainDesign(changes));
const run = (changes, options) => runPlanner(siteOf(changes), options);
const firstPages = ({ asked }) => asked.filter(({ page }) => page === 1).map(({ query }) => query);

function expectComplete({ found, coverage }, size) {
  expect([found.size, coverage.verdict], coverage.basis).toEqual([size, 'complete']);
}

test('a default query that meets its total needs no random settings', () => {
  const result = run({ size: 17, selects: [select({ choices: 100 })] });
  expectComplete(result, 17);
  expect(result.asked.length).toBeLessThan(4);
});

test('one page with no total is sampled until 59 settings, each asked once, bring nothing new', () => {
  const site = siteOf({ size: 170, pageSize: 500, totals: 'none', selects: [select({ choices: 70 })] });
  const result = runPlanner(site);
  const settings = firstPages(result).flatMap((query) => query.kind ?? []);
  const filled = new Set(site.items.map(({ choices }) => `c${choices[0]}`));
  expect(QUIET_SAMPLES).toBe(59);
  expect(new Set(settings).size).toBe(settings.length);
  expect(settings.filter((setting) => filled.has(setting)).length).toBeGreaterThanOrEqual(QUIET_SAMPLES);
  expect(result.approval).toBeNull();
});

test('unread pages lead to an estimate before any of them is fetched', () => {
  const { approval, asked } = run({ size: 2345 });
  expect(approval).toMatchObject({ after: 1, cost: { records: 2345, atLeast: false } });
  expect(approval.cost.requests / asked.length).toBeCloseTo(1.25, 0);
});

test('a round total is estimated by the totals of a select, and tested in a few requests', () => {
  const result = run({ size: 2000, pageSize: 100, selects: [select({ choices: 4 })] });
  expectComplete(result, 2000);
  expect(result.approval.cost.records).toBe(2000);
  expect(result.asked.length).toBeLessThan(30);
});

test.each([
  ['any total', 437],
  ['a full last page', 440],
  ['a round total', 500],
])('a plain list with %s costs at most ten checks', (_name, size) => {
  const fields = { selects: [select({ choices: 30 })], dates: plainDates(), keywords: engine({ required: false }) };
  const result = run({ size, pageSize: 20, sorting: 'labelled', ...fields });
  expectComplete(result, size);
  expect(result.asked.length - Math.ceil(size / 20)).toBeLessThanOrEqual(10);
});

test('pages that keep overlapping are read in another order before they are read again', () => {
  const result = run({ pageSize: 10, fault: 'unstable ties', sorting: 'labelled' });
  expectComplete(result, 437);
  expect(new Set(result.asked.map((page) => JSON.stringify(page))).size).toBe(result.asked.length);
});

test.each([
  ['a select', { selects: [select({ choices: 12, skew: 1 })], names: 'optional' }],
  ['names', { names: 'optional' }],
  ['names that it is sorted by', { names: 'optional', order: 'name' }],
  ['dates', { dates: plainDates() }],
])('a total that counts only what is shown is found out by %s', (_name, changes) => {
  expectComplete(run({ size: 1400, cap: 1000, capKind: 'silent', ...changes }), 1400);
});

test('a list that is known to overflow is not paged through, and the verdict names the cap', () => {
  const result = run({
    size: 900,
    cap: 200,
    capKind: 'stated',
    totals: 'none',
    dates: plainDates(),
    selects: [select()],
  });
  expectComplete(result, 900);
  expect(result.asked.filter(({ query }) => Object.keys(query).length === 0)).toHaveLength(1);
  expect(result.coverage.basis).toContain('at most 200 records for one search');
});

test.each(['YYYY-MM-DD', 'MM/DD/YYYY', 'DD/MM/YYYY', 'DD.MM.YYYY', 'selects'])(
  'dates are learned as %s, also where the last day is left out',
  (format) => {
    expectComplete(run({ cap: 50, capKind: 'stated', dates: plainDates({ format, includesEnd: false }) }), 437);
  },
);

test('selects that the site ignores are not multiplied', () => {
  const site = siteOf({ size: 1510, pageSize: 50 });
  const ignored = ['a', 'b', 'c'].map((name) => field(name, { choices: choicesOf([1, 2, 3, 4, 5]), initial: '1' }));
  const result = runPlanner({ ...site, outline: { ...site.outline, fields: ignored } });
  expectComplete(result, 1510);
  expect(result.approval.cost.records).toBe(1510);
  expect(result.asked.length).toBeLessThan(60);
});

test('an overflow that nothing divides is a gap, with its query, size and advice', () => {
  const site = siteOf({ cap: 100, capKind: 'stated', selects: [select({ skew: 1.2 })] });
  const size = site.items.filter(({ choices }) => choices[0] === 0).length - 100;
  const { coverage } = runPlanner(site);
  expect(coverage).toMatchObject({ verdict: 'incomplete', estimate: 1 - size / 437 });
  expect(coverage.gaps).toMatchObject([{ query: { kind: 'c0' }, size, advice: expect.stringContaining('--set') }]);
});

test.each([
  ['a round list', { cap: 100, capKind: 'silent', totals: 'none' }, 'no way to test for a cap'],
  ['a list of any length', { cap: 137, capKind: 'silent', totals: 'none' }, 'no way to test for a cap'],
  ['one page', { size: 13, totals: 'none' }, 'no way to test for a cap'],
  ['a round total', { cap: 300, capKind: 'silent' }, 'may count only what the site is willing to show'],
])('%s that nothing can test is neither complete nor given an estimate', (_name, changes, words) => {
  const { coverage, planner } = run(changes);
  expect(coverage).toMatchObject({ verdict: 'estimated', estimate: null, basis: expect.stringContaining(words) });
  expect(planner.covers({})).toBe('to its end');
});

test.each([
  ['no total', { totals: 'none' }],
  ['a round total', { size: 300 }],
])('keywords that bring no unseen record are a test of a list with %s', (_name, changes) => {
  expectComplete(run({ ...changes, keywords: engine({ required: false }) }), changes.size ?? 437);
});

test.each([
  ['a cap hides a record that the first test cannot ask for', 104_630, { size: 161, cap: 160, capKind: 'silent' }],
  ['only a blank end reaches placeholder dates, and seems to match nothing', 200_947, { size: 362, capKind: 'mute' }],
])('no record is left where %s', (_name, seed, traits) => {
  const design = randomDesign(seed, [60, 500]);
  expect(design).toMatchObject(traits);
  expectComplete(runPlanner(createSite(design)), traits.size);
});

test('where only the longest list cannot be tested, the shorter ones still show which rows are gone', () => {
  const { coverage, planner } = run({ totals: 'none', selects: [select({ choices: 3, skew: 1, kind: 'required' })] });
  expect(coverage.verdict).toBe('estimated');
  expect(['c0', 'c1', 'c2'].map((kind) => planner.covers({ kind }))).toEqual(['to its end', 'all', 'all']);
});

test('a later run follows what the first has learned, and costs less', () => {
  const site = siteOf({ size: 900, cap: 100, capKind: 'stated', dates: plainDates({ format: 'DD.MM.YYYY' }) });
  const first = runPlanner(site);
  const second = runPlanner(site, { controls: first.planner.controls() });
  expectComplete(second, 900);
  expect(second.asked.length).toBeLessThan(first.asked.length);
});

test.each([
  ['a wildcard', { wildcard: '%' }, /[a-z]%$/],
  ['OR', { joiner: ' OR ' }, / OR /],
  ['a bar', { joiner: '|' }, /\|/],
  ['NOT', { joiner: ' OR ', negation: 'NOT' }, / NOT /],
  ['a minus', { negation: '-' }, / -/],
])('an engine that takes %s is searched with it', (_name, syntax, pattern) => {
  const result = run({ size: 300, pageSize: 10, keywords: engine(syntax) }, { dryUp: { requests: 30, share: 0.005 } });
  // Learning tries each form a few times at most.
  expect(firstPages(result).filter(({ q = '' }) => pattern.test(q)).length).toBeGreaterThan(6);
  expect(result.found.size).toBeGreaterThan(285);
  expect(result.coverage.verdict).toBe('estimated');
});

test('searches by keyword that keep ending at one length show a silent cap', () => {
  const keywords = engine({ wildcard: '*', joiner: ' ' });
  const { found } = run({ size: 330, cap: 50, capKind: 'silent', totals: 'none', keywords });
  expect(found.size).toBeGreaterThan(315);
});

test("the user's queries are all that is asked, and the verdict is about them", () => {
  const site = siteOf({ selects: [select()] });
  const result = runPlanner(site, userQueries({ kind: 'c{1..3}' }));
  expectComplete(result, site.items.filter(({ choices: [kind] }) => kind >= 1 && kind <= 3).length);
  expect(new Set(result.asked.map(({ query }) => query.kind))).toEqual(new Set(['c1', 'c2', 'c3']));
  expect(result.coverage.scope).toBe('the 3 queries given');
});

test("a query of the user's that overflows is divided", () => {
  const site = siteOf({
    size: 900,
    cap: 50,
    capKind: 'stated',
    selects: [select({ choices: 3 })],
    dates: plainDates(),
  });
  const result = runPlanner(site, userQueries({}, [{ kind: 'c1' }]));
  expectComplete(result, site.items.filter(({ choices }) => choices[0] === 1).length);
});

test('bounds on a date are kept, and the verdict is about them', () => {
  const site = siteOf({ size: 900, cap: 50, capKind: 'stated', dates: plainDates({ format: 'MM/DD/YYYY' }) });
  const result = runPlanner(site, { bounds: [{ field: 'filed', min: '2022', max: '2023-06-30' }] });
  const within = site.items.filter(
    ({ day }) => day * DAY >= Date.UTC(2022, 0, 1) && day * DAY <= Date.UTC(2023, 5, 30),
  );
  expect(within.filter(({ id }) => !result.found.has(id))).toEqual([]);
  expect(result.coverage).toMatchObject({ complete: true, scope: 'filed: 2022 to 2023-06-30' });
});

test.each([
  [{ field: 'born', min: '2020', max: null }, 'no date or number range called "born"'],
  [{ field: 'filed', min: '03/04/2024', max: null }, 'day first or month first'],
  [{ field: 'filed', min: '2024', max: '2020' }, 'wrong way round'],
])('a bound that does not fit is refused: %j', (bound, message) => {
  expect(() => run({ dates: plainDates() }, { bounds: [bound] })).toThrow(message);
});

test('an expected total proves a search by keywords, and an unmet one is a gap', () => {
  expectComplete(run({ size: 120, keywords: engine({ wildcard: '*' }) }, { expected: 120 }), 120);
  expect(run({}, { expected: 500 }).coverage).toMatchObject({ verdict: 'incomplete', gaps: [{ size: 63 }] });
});

test('a box that finds no word of the records is left, and the cap is named', () => {
  const site = siteOf({ cap: 100, capKind: 'stated', totals: 'none' });
  const read = (query, cursor) =>
    query.folder ? { kind: 'empty', records: [], next: null } : site.read(query, cursor);
  const { coverage, asked } = runPlanner({ read, outline: { ...site.outline, fields: [field('folder')] } });
  expect(coverage).toMatchObject({ estimate: null, gaps: [{ reason: expect.stringContaining('shows only 100') }] });
  expect(asked.length).toBeLessThan(60);
});

test('a blank form that shows only the latest records is not complete, though the site takes only short ranges', () => {
  const site = siteOf({ size: 300, dates: plainDates({ days: 200 }) });
  const limited = siteOf({ size: 300, dates: plainDates({ days: 200, widest: 90 }) });
  const since = new Date((Math.max(...site.items.map(({ day }) => day)) - 20) * DAY).toISOString().slice(0, 10);
  const read = (query, cursor) =>
    query.filed_from || query.filed_to ? limited.read(query, cursor) : site.read({ filed_from: since }, cursor);
  expect(runPlanner({ outline: site.outline, read }).found.size).toBe(300);
});

test('a list whose pages are thinned goes on past one that is left empty', () => {
  const site = siteOf({ size: 120, totals: 'none' });
  const read = (query, cursor) => {
    const page = site.read(query, cursor);
    const records = page.records.slice(0, [18, 15, 12, 0, 16, 9][(cursor?.page ?? 1) - 1]);
    return records.length > 0 ? { ...page, records } : { kind: 'empty', records, next: null };
  };
  const { found, coverage } = runPlanner({ outline: site.outline, read });
  expect([found.size, coverage.gaps]).toEqual([70, []]);
});

import { afterEach, expect, test } from 'vitest';
import { plainDates, plainDesign } from '../../bench/simulation/design.ts';
import { runPlanner } from '../../bench/simulation/run.ts';
import { createSite } from '../../bench/simulation/site.ts';
import { FILL } from './splits/by-range.ts';

const RELEASED = { ...FILL };
afterEach(() => Object.assign(FILL, RELEASED));

const select = { name: 'kind', choices: 6, skew: 0.5, blanks: 0, kind: 'optional' };
const SITES = [
  ['a stated cap', { capKind: 'stated' }],
  ['a silent cap and a second split', { capKind: 'silent', totals: 'none', selects: [select] }],
  ['refusals and a required select', { capKind: 'refusal', selects: [{ ...select, kind: 'required' }] }],
];
const siteOf = (changes) =>
  createSite(plainDesign({ size: 1203, pageSize: 10, cap: 100, dates: plainDates(), ...changes }));

test.each(SITES)('a harvest with %s goes on from its pages under other constants', (_name, changes) => {
  const site = siteOf(changes);
  const whole = runPlanner(site);
  const stopped = runPlanner(site, { budget: Math.floor(whole.asked.length * 0.8) });
  const left = whole.asked.length - stopped.asked.length;
  // It joins the list that was left, and asks for the last part although the total is met.
  const { asked } = runPlanner(site, { after: stopped });
  expect(asked).toEqual(expect.arrayContaining(whole.asked.slice(-left)));
  expect(asked.length).toBeLessThanOrEqual(left + 2);

  Object.assign(FILL, { plainOverflow: 0.55, silentOverflow: 0.45 });
  const resumed = runPlanner(site, { after: stopped });
  expect([resumed.found.size, resumed.coverage.verdict]).toEqual([1203, 'complete']);
  expect(resumed.asked.length).toBeLessThanOrEqual(left + 15);

  const again = runPlanner(site, { after: whole, budget: 5 });
  expect([again.asked, again.coverage.verdict]).toEqual([[], 'complete']);
});

test('a resumed harvest that is stopped again reports all that it holds', () => {
  const site = siteOf({ capKind: 'stated' });
  const stopped = runPlanner(site, { budget: 100 });
  FILL.plainOverflow = 0.55;
  expect(runPlanner(site, { after: stopped, budget: 0 }).coverage.estimate).toBe(stopped.found.size / 1203);
});

test('a search by keywords takes in the stored searches of a plan that chose others', () => {
  const keywords = { required: true, wildcard: null, joiner: null, negation: null, variety: 1 };
  const site = createSite(plainDesign({ size: 300, pageSize: 10, keywords }));
  const dryUp = { requests: 30, share: 0.005 };
  const whole = runPlanner(site, { dryUp });
  const stopped = runPlanner(site, { dryUp, budget: Math.floor(whole.asked.length * 0.8) });
  const other = { ...site, outline: { ...site.outline, text: 'Quite different words start this search.' } };
  const resumed = runPlanner(other, { dryUp, after: stopped });
  expect(resumed.found.size).toBeGreaterThan(whole.found.size * 0.98);
  expect(resumed.asked.length).toBeLessThanOrEqual(whole.asked.length - stopped.asked.length + 30);
});

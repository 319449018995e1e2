import { expect, test } from 'vitest';
import { randomDesign, randomKeywordDesign } from '../../bench/simulation/design.ts';
import { judge } from '../../bench/simulation/judge.ts';
import { runPlanner } from '../../bench/simulation/run.ts';
import { createSite } from '../../bench/simulation/site.ts';
import { shareOf } from '../core/statistics.ts';

/** Small enough to be quick, and large enough for most caps to bite. */
const SIZES = [60, 500];
const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
const seedsOf = (judgements) => judgements.map(({ design }) => design.seed);

test('over 70 databases, "complete" is never false, no divisible record is left, and the truth is mostly said', () => {
  const all = seeds(70).map((seed) => judge(randomDesign(seed, SIZES)));
  expect(shareOf(all, ({ design }) => design.cap < design.size)).toBeGreaterThan(0.5);
  expect(seedsOf(all.filter((each) => each.isFalselyComplete))).toEqual([]);
  expect(seedsOf(all.filter((each) => each.leftDivisible))).toEqual([]);
  const whole = all.filter(({ share }) => share === 1);
  expect(shareOf(whole, ({ coverage }) => coverage.complete)).toBeGreaterThan(0.9);
});

test('keyword engines of any syntax are mostly emptied, and never called complete', () => {
  const all = seeds(20).map((seed) => judge(randomKeywordDesign(seed, [100, 300])));
  expect(seedsOf(all.filter(({ coverage }) => coverage.complete))).toEqual([]);
  expect(shareOf(all, ({ share }) => share > 0.9)).toBeGreaterThanOrEqual(0.9);
  expect(shareOf(all, ({ share, coverage }) => Math.abs(coverage.estimate - share) < 0.05)).toBeGreaterThanOrEqual(0.8);
});

test('a harvest that is stopped at any request before its last is not called complete', () => {
  for (const seed of seeds(15)) {
    const site = createSite(randomDesign(seed, SIZES));
    const verdicts = [];
    runPlanner(site, { watch: ({ planner }) => verdicts.push(planner.coverage().complete) });
    expect(verdicts.slice(0, -1)).not.toContain(true);
  }
});

test('looking at a plan changes none of its steps', () => {
  for (const design of [randomDesign(3, SIZES), randomDesign(8, SIZES), randomKeywordDesign(5, [100, 200])]) {
    const watch = ({ planner }) => [planner.coverage(), planner.progress(), planner.slices(), planner.proof()];
    expect(runPlanner(createSite(design), { watch }).asked).toEqual(runPlanner(createSite(design)).asked);
  }
});

import { expect, test } from 'vitest';
import { NOWHERE, newJob } from './job.ts';
import { afterEnding, parseInterval } from './schedule.ts';

const DOWN = { state: 'failed', message: 'Cannot reach it.', mayPass: true };
const POSITION = { run: 3, requests: 40, pages: 30 };

test('intervals are read as people type them', () => {
  expect(['90s', '30 min', '1.5H', 'daily', '2 weeks'].map(parseInterval)).toEqual([90, 1800, 5400, 86_400, 1_209_600]);
  for (const text of ['', '7', '0d', '-1d', 'often', '0 3 * * *'])
    expect(() => parseInterval(text)).toThrow(/no interval/);
});

test.each([
  ['is then given up', undefined, null],
  ['then waits for its next refresh', 86_400, 86_400_000],
])('a site that is down is tried three more times, ever later, and %s', (_then, every, last) => {
  let job = newJob({ settings: {}, every }, NOWHERE);
  const tries = Array.from({ length: 4 }, () => (job = afterEnding(job, DOWN, POSITION, 0)));
  expect(tries.map(({ dueAt }) => dueAt)).toEqual([300_000, 3_600_000, 21_600_000, last]);
  expect(tries[2]).toMatchObject({ refresh: false, since: NOWHERE });
});

import { expect, test } from 'vitest';
import type { Coverage } from './coverage.ts';
import { describeRun } from './describe.ts';

const coverage = { verdict: 'incomplete', estimate: 0.06, interval: null, gaps: [] } as unknown as Coverage;

test.each([
  [{ unconfirmed: 1175 }, 'Refresh unfinished: 75 of 1,250 rows checked.'],
  [null, 'Incomplete: 1,250 records, about 6% of the database.'],
])('a stopped run with the changes %j gives a share only of its own table', (changes, sentence) => {
  expect(describeRun({ coverage, records: 1250, stopped: { reason: 'budget' }, changes })).toBe(sentence);
});

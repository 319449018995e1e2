import { expect, test } from 'vitest';
import { plainDates, plainDesign, randomDesign } from '../../bench/simulation/design.ts';
import { judge } from '../../bench/simulation/judge.ts';
import { judgeRows } from '../../bench/simulation/look-alikes.ts';
import { judgeMoving } from '../../bench/simulation/moving.ts';
import { runPlanner } from '../../bench/simulation/run.ts';
import { createSite } from '../../bench/simulation/site.ts';
import { checkProof } from '../coverage/index.ts';

const select = { name: 'kind', choices: 8, skew: 1.5, blanks: 0, kind: 'optional' };

test.each(['in a pause', 'between requests'])('data that moves %s never gives a false "complete"', (moment) => {
  const verdicts = Array.from({ length: 60 }, (_, seed) => {
    const limits = seed % 2 ? { cap: 50, capKind: 'stated', selects: [select] } : {};
    return judgeMoving(plainDesign({ seed, size: 83, pageSize: 10, order: 'name', ...limits }), moment);
  });
  expect(verdicts.filter(({ isFalselyComplete }) => isFalselyComplete)).toEqual([]);
  expect(verdicts.filter(({ coverage }) => coverage.complete).length).toBeGreaterThan(30);
});

test('the checker refuses a list that was not joined after a pause', () => {
  const site = createSite(plainDesign({ size: 83, pageSize: 10 }));
  const { planner, pages } = runPlanner(site);
  const paused = pages.map(({ facts }) => ({ ...facts, isAfterPause: facts.pageNumber === 5 }));
  const { complete, refusal } = checkProof(planner.proof(), { fields: site.outline.fields, pages: paused });
  expect([complete, refusal]).toEqual([false, expect.stringContaining('pause before page 5')]);
});

test('records that came and went in a pause do not make up a total that keywords meet', () => {
  expect(judgeMoving(randomDesign(611_212, [40, 300]), 'in a pause')).toMatchObject({ isWhole: true });
});

test.each(['exact', 'none'])('undated records behind a silent cap are found by another field (total: %s)', (totals) => {
  const limits = { size: 53, pageSize: 10, cap: 50, capKind: 'silent', order: 'newest', totals };
  const fields = { dates: plainDates({ blanks: 0.05 }), selects: [select] };
  const verdicts = Array.from({ length: 12 }, (_, seed) => judge(plainDesign({ seed, ...limits, ...fields })));
  expect(verdicts.filter(({ isWhole }) => !isWhole)).toEqual([]);
});

test.each([
  ['ties that fall anew across a silent cap', 710_991],
  ['an undated record that only a common word finds', 700_253],
  ['names behind a cap that start some letters after the last', 904_282],
  ['a total of full pages that only a box to tick can test', 1_008_889],
  ['undated records that only a box to tick can ask for', 1_000_630],
  ['a placeholder date before the years on offer', 1_015_520],
  ['a select that is ignored, and seems not to be because ties fall anew', 2_014_940],
  ['a refused choice that only a common word finds records in', 2_028_711],
  ['a refused choice on a site that gave no sign of refusing', 3_002_459],
  ['a select that seems needed only because the search without it is refused', 3_020_501],
  ['a capped total with all its hidden dates in one year', 3_011_578],
])('%s: no false "complete"', (_name, seed) => {
  expect(judge(randomDesign(seed, [40, 300])).isFalselyComplete).toBe(false);
});

test.each([
  ['an added record does not make up for one that ties hide', 908_615, 'in a pause'],
  ['nor does it in a divided search', 908_624, 'in a pause'],
  ['a total that falls is not made up by rereading ties', 1_003_222, 'in a pause'],
  ['a deleted record does not make up the length of a list with no total', 1_007_420, 'in a pause'],
  ['a choice that is refused in the words for "nothing found" is not taken for empty', 1_017_226, 'in a pause'],
  ['a box that adds records is found where one slice has none of them', 2_002_805, 'in a pause'],
  ['a total that is no longer stated counts for nothing', 1_010_058, 'between requests'],
  ['a row that slides in a part whose total stays the same is found', 1_011_058, 'between requests'],
  ['a deleted record does not make up the total of a shuffled part', 1_000_045, 'between requests'],
])('%s', (_name, seed, moment) => {
  expect(judgeMoving(randomDesign(seed, [40, 300]), moment).isFalselyComplete).toBe(false);
});

test('rows that are pinned to the last page of a capped list do not make up its total', async () => {
  expect(await judgeRows(randomDesign(6_016_468, [40, 300]), 'pinned rows')).toMatchObject({ isWhole: true });
});

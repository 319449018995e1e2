import { expect, test } from 'vitest';
import { type Curve, thinCurve } from './history.ts';

test('a growing curve stays short and even, and keeps its end', () => {
  let curve: Curve = [];
  for (let requests = 1; requests <= 5000; requests++) curve = thinCurve([...curve, [requests, 3 * requests]]);
  expect(curve.length).toBeLessThanOrEqual(400);
  expect(curve.at(-1)).toEqual([5000, 15_000]);
  expect(Math.max(...curve.map(([requests], index) => requests - (curve[index - 1]?.[0] ?? 0)))).toBeLessThan(100);
});

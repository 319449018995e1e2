import { expect, test } from 'vitest';
import { requireApproval, reviewApproval } from './estimate.ts';

const url = 'https://example.org/search';
const costing = (seconds, atLeast = false) => ({ requests: seconds, seconds, bytes: 0, records: null, atLeast });

test('only a short harvest goes on unasked', async () => {
  expect(await requireApproval(costing(600), 1, { url })).toBe(600);
  expect(await requireApproval(costing(600), 0, { url })).toBe(600);
  expect(await requireApproval(costing(601), 1, { url, yes: true })).toBeNull();
  await expect(requireApproval(costing(601), 1, { url })).rejects.toThrow('Add --yes');
});

test.each([
  ['is within twice the threshold', 1200, costing(9000), {}, 600],
  ['is nearly done', 5000, costing(100), {}, 600],
  ['has a budget', 5000, costing(9000), { maxRequests: 20_000 }, 600],
  ['was given a higher threshold', 5000, costing(9000), { askOver: 60 }, 3600],
  ['is approved when the user is asked', 5000, costing(9000), { approve: () => true }, null],
])('a harvest that %s goes on', async (_name, spent, estimate, options, allowed) => {
  expect(await reviewApproval(estimate, { spent, allowed: 600 }, { url, ...options })).toBe(allowed);
});

test('a pager that never ends is stopped once it has far outlasted the threshold', async () => {
  const review = reviewApproval(costing(3, true), { spent: 1201, allowed: 600 }, { url });
  await expect(review).rejects.toThrow('no end in sight');
});

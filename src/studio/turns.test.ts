import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createTurns } from './turns.ts';

test('an edit waits for the readers of its store, and later ones wait for it even if it fails', async () => {
  const [turns, steps] = [createTurns(), Array<string>()];
  const work = (name: string) => async () => {
    steps.push(`${name} begins`);
    await setImmediate();
    steps.push(`${name} ends`);
    if (name === 'edit') throw new Error('It failed.');
  };
  await Promise.allSettled([
    turns.read('a', work('one')),
    turns.read('a', work('two')),
    turns.edit('a', work('edit')),
    turns.read('a', work('late')),
  ]);
  expect(steps.join(', ')).toBe(
    'one begins, two begins, one ends, two ends, edit begins, edit ends, late begins, late ends',
  );
});

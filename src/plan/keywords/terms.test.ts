import { expect, test } from 'vitest';
import { wordsOf } from './terms.ts';

test('takes no keyword from a link', () => {
  expect(wordsOf('Owner: https://site.test/?q=D%27Arcy+Mills and sons')).toEqual(['owner', 'and', 'sons']);
});

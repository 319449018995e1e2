import { expect, test } from 'vitest';
import { containing, wholly } from './match.ts';

const NEXT = { en: 'next', ru: 'далее', ja: '次へ' };

test.each([
  ['Next page', true],
  ['Nextcloud', false],
  ['ДАЛЕЕ »', true],
  ['и так далеее', false],
  ['20件次へ進む', true],
])('finds whole words in "%s": %s', (text, found) => {
  expect(containing(NEXT).test(text)).toBe(found);
});

test('a whole match allows only marks around the word', () => {
  expect(['[Next »]', 'Next thread'].map((text) => wholly(NEXT).test(text))).toEqual([true, false]);
});

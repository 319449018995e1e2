import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { books, DESIGNS, pageWith } from '../../../test/support/catalogue.ts';
import { formatWrapper, parseWrapper } from './wrapper-file.ts';
import { createWrapperReader } from './wrapper-reader.ts';

// These files are as a release wrote them. They must keep working, so they are never written again.
const released = (kind: string) => readFileSync(new URL(`fixtures/version-1-${kind}.json`, import.meta.url), 'utf8');
const later = books(20, 5);
const wanted = later.map(({ title, author }) => ({ title, author }));

async function rowsBy(text: string) {
  const { sightings } = createWrapperReader(await parseWrapper(text))(pageWith(DESIGNS.table(later)));
  return sightings.map(({ values }) => values);
}

test.each(['robust', 'delimiters'])('a %s file of version 1 gives its rows', async (kind) => {
  expect(await rowsBy(released(kind))).toEqual(wanted);
});

test.each([
  ['robust', { revision: 999, weights: 'of another release' }],
  ['delimiters', undefined],
])('a %s file with the rules %j is learned again from its lessons', async (kind, rules) => {
  expect(await rowsBy(JSON.stringify({ ...JSON.parse(released(kind)), rules }))).toEqual(wanted);
});

test('a file that is read and written again holds the same', async () => {
  const text = formatWrapper(await parseWrapper(released('robust')));
  expect(JSON.parse(formatWrapper(await parseWrapper(text)))).toEqual(JSON.parse(text));
});

test('damage is named by its place', async () => {
  const text = formatWrapper(await parseWrapper(released('robust'))).replace('"required": true', '"required": 1');
  await expect(parseWrapper(text, 'w.json')).rejects.toThrow('w.json is damaged at rules.layouts.0.fields.0.required');
});

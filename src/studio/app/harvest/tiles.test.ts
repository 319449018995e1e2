import { expect, test } from 'vitest';
import { tilesOf } from './tiles.ts';

const placesOf = (tiles) =>
  tiles.map(({ label, slice, depth, left, width }) => [
    label,
    slice.state,
    depth,
    Math.round(6 * left),
    Math.round(6 * width),
  ]);

test('parts fill the width of the slice that they came from, and an empty gap can be seen', () => {
  const slices = [
    { query: {}, parent: null, state: 'done', records: 400 },
    { query: { court: 'South' }, parent: 0, state: 'split', records: 50 },
    { query: { court: 'North' }, parent: 0, state: 'done', records: 300 },
    { query: { court: 'South', from: '2018-03-01', to: '2020-12-31' }, parent: 1, state: 'done', records: 100 },
    { query: { court: 'South', from: '2021-01-01', to: '2021-01-01' }, parent: 1, state: 'gap', records: 0 },
  ];
  expect(placesOf(tilesOf(slices, { stage: 'ended', expected: null }))).toEqual([
    ['Everything', 'split', 0, 0, 6],
    ['North', 'done', 1, 0, 3],
    ['South', 'split', 1, 3, 3],
    ['2018–20', 'done', 2, 3, 1],
    ['2021-01-01', 'gap', 2, 4, 2],
  ]);
});

test('what is still to come waits, as wide as the records that are expected of it', () => {
  const slices = [
    { query: {}, parent: null, state: 'split', records: 100 },
    { query: { court: 'North' }, parent: 0, state: 'done', records: 100 },
  ];
  expect(placesOf(tilesOf(slices, { stage: 'running', expected: 600 })).at(-1)).toEqual([
    'The rest',
    'waiting',
    1,
    1,
    5,
  ]);
});

import { expect, test } from 'vitest';
import { pageWith } from '../../../test/support/catalogue.ts';
import { findRecords } from '../index.ts';

const BOATS = ['Avocet', 'Bittern', 'Curlew', 'Dunlin', 'Egret', 'Fulmar'];
const RECORDS = Array.from({ length: 60 }, (_record, at) => [`HB-${410 + at}`, BOATS[at % 6], `${at + 7} m`]);

test.each([
  [
    'cells pasted from elsewhere',
    (cells) => `<td>${cells.map((text) => `<td><p class="Mso"><span>${text}</span></p>`).join('')}`,
  ],
  ['a key that spans the column of boxes', (cells) => `<td colspan=2>${cells.join('<td>')}`],
])('rows with %s now and then are records like the rest', (_kind, odd) => {
  const rows = RECORDS.map(
    (cells, at) => `<tr>${at % 5 === 3 ? odd(cells) : `<td><input type=checkbox><td>${cells.join('<td>')}`}`,
  );
  const found = findRecords(pageWith(`<table><tr><th><th>Number<th>Boat<th>Length${rows.join('')}</table>`));
  expect(found.sightings.map(({ values }) => Object.values(values))).toEqual(RECORDS);
});

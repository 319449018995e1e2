import { expect, test } from 'vitest';
import { convert, createColumnReader } from './index.ts';

function typeOf(texts) {
  const reader = createColumnReader();
  for (const text of texts) reader.add(text);
  return reader.type();
}

test.each([
  { texts: ['-5', '0', '12'], values: [-5, 0, 12] },
  { texts: ['1,234', '12.5'], values: [1234, 12.5] },
  { texts: ['1,234', '12,5'], values: [1.234, 12.5] },
  { texts: ['1.234', '1.000.000'], values: [1234, 1_000_000] },
  { texts: ['$1,200', '$15'], values: [1200, 15] },
  { texts: ['1.200,50 €', '-3 €'], values: [1200.5, -3] },
  { texts: ['03/04/2024', '13/04/2024'], values: [Date.parse('2024-04-03'), Date.parse('2024-04-13')] },
  { texts: ['03/04/2024', '04/13/2024'], values: [Date.parse('2024-03-04'), Date.parse('2024-04-13')] },
  { texts: ['4 March 2024 10:30'], values: [Date.parse('2024-03-04T10:30Z')] },
])('$texts reads one way', ({ texts, values }) => {
  const type = typeOf(texts);
  expect(texts.map((text) => convert(text, type))).toEqual(values);
});

test.each([
  ['leading zeros', ['12', '007']],
  ['a long string of digits', ['9780306406157']],
  ['more digits than a double holds', ['1,234,567,890,123,456,789']],
  ['a telephone number', ['+4712345']],
  ['section numbers', ['1.1', '1.10']],
  ['one word among numbers', ['1', '2', 'n/a']],
  ['two currencies', ['$5', '€5']],
  ['money and bare numbers', ['5', '$5']],
  ['both decimal marks', ['1.5', '1,5']],
  ['both orders of date', ['13/04/2024', '04/13/2024']],
  ['years of two digits', ['25/12/24']],
  ['a time zone', ['2024-03-04T10:00+02:00']],
  ['times with and without a zone', ['2024-03-04T10:00Z', '2024-03-04T10:00']],
  ['no values', ['']],
])('a column with %s stays text', (_, texts) => {
  expect(typeOf(texts)).toEqual({ kind: 'text' });
});

test.each(['03/04/2024', '1,234', '1.234', '$3.459', '1,459 €'])('a column of %j is doubtful', (text) => {
  expect(typeOf([text, text])).toEqual({ kind: 'text', doubtful: text });
});

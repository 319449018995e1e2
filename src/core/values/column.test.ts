import { expect, test } from 'vitest';
import { convert, createColumnReader, formatColumnType, parseColumnType } from './index.ts';

function readerOf(texts, set?) {
  const reader = createColumnReader(set);
  for (const text of texts) reader.add(text);
  return reader;
}

const typeOf = (texts) => readerOf(texts).type();
const days = (...isos) => isos.map(Date.parse);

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
  { texts: ['5', 'N/A', 'None', '–', 'k. A.', '7'], values: [5, null, null, null, null, 7] },
  { texts: ['$1.5', '$1.50'], values: [1.5, 1.5] },
  { texts: ['1.5', '3.10', '4', '4.00'], values: [1.5, 3.1, 4, 4] },
  { texts: ['20-FEB-16', '03-MAR-15'], values: days('2016-02-20', '2015-03-03') },
  { texts: ['20-FEB-96', '20-FEB-16'], values: days('1996-02-20', '2016-02-20') },
  { texts: ['3 listopada 2021', '4 marca 2021'], values: days('2021-11-03', '2021-03-04') },
  { texts: ['3 listopada 2021 r.'], values: days('2021-11-03') },
  { texts: ['12/25/24', '01/02/23'], values: days('2024-12-25', '2023-01-02') },
  { texts: ['25.12.24', '01.02.23'], values: days('2024-12-25', '2023-02-01') },
  { texts: ['29/02/2567', '01/01/2566'], values: days('2024-02-29', '2023-01-01') },
  { texts: ['2024-03-04', '2499-12-31'], values: days('2024-03-04', '2499-12-31') },
  { texts: ['1.200.100.200', '5.000'], values: [1_200_100_200, 5000] },
])('$texts reads one way', ({ texts, values }) => {
  const type = typeOf(texts);
  expect(texts.map((text) => convert(text, type))).toEqual(values);
});

test.each([
  ['leading zeros', ['12', '007']],
  ['a long string of digits', ['9780306406157']],
  ['more digits than a double holds', ['1,234,567,890,123,456,789']],
  ['a telephone number', ['+4712345']],
  ['network addresses', ['192.168.100.200', '10.120.130.140']],
  ['Buddhist and Gregorian years', ['2567-03-04', '2024-03-04']],
  ['Persian years', ['1402/05/12', '1403/01/20']],
  ['section numbers', ['1.1', '1.10']],
  ['one word among numbers', ['1', '2', 'exempt']],
  ['case numbers', ['2019.1', '2019.10', '2019.100']],
  ['versions', ['1.2.10', '13.4.11']],
  ['nothing but placeholders', ['None', '-']],
  ['years of either century', ['20-FEB-45', '03-MAR-46']],
  ['two currencies', ['$5', '€5']],
  ['money and bare numbers', ['5', '$5']],
  ['both decimal marks', ['1.5', '1,5']],
  ['both orders of date', ['13/04/2024', '04/13/2024']],
  ['a year that may be the day', ['25/12/24']],
  ['a time zone', ['2024-03-04T10:00+02:00']],
  ['times with and without a zone', ['2024-03-04T10:00Z', '2024-03-04T10:00']],
  ['no values', ['']],
])('a column with %s stays text', (_, texts) => {
  expect(typeOf(texts)).toEqual({ kind: 'text' });
});

test.each(['03/04/2024', '1,234', '1.234', '$3.459', '1,459 €', '20-FEB-16'])('a column of %j is doubtful', (text) => {
  expect(readerOf([text, text]).reading()).toMatchObject({
    type: { kind: 'text' },
    doubt: expect.stringContaining(text),
  });
});

test.each([
  [['3. listopada 2021.', '14. listopada 2021.'], undefined],
  [['3. lip 2021.'], undefined],
  [['3. listopada 2021.', '4. studenoga 2021.'], parseColumnType('date:DD/MM/YYYY')],
])('the Croatian dates %j are not read as Polish', (texts, set) => {
  expect(readerOf(texts, set).reading()).toMatchObject({
    type: { kind: 'text' },
    doubt: expect.stringContaining('Croatian'),
  });
});

test('numbers that would become one are found however many stand between them', () => {
  const between = Array.from({ length: 50_001 }, (_, index) => `${index}.5`);
  expect(typeOf([...between, '70000.1', '70000.10'])).toEqual({ kind: 'text' });
});

test.each([
  ['number:,', '1.234', 1234],
  ['Number', '007', 7],
  ['date:DD/MM/YYYY', '03/04/45', Date.parse('2045-04-03')],
  ['date: %m-%d-%Y', '03-04-2024', Date.parse('2024-03-04')],
  ['date:YYYYMMDD', '20240304', Date.parse('2024-03-04')],
  ['date:yy-mmm-dd hh:mm', '20-FEB-16', Date.parse('2020-02-16')],
  ['text', '5', null],
])('the type %s reads %s', (spelling, text, value) => {
  const type = parseColumnType(spelling);
  expect(convert(text, readerOf([text], type).type())).toBe(value);
  expect(parseColumnType(formatColumnType(type))).toEqual(type);
});

test.each(['', 'float', 'date:DD', 'number:;'])('%j is no type', (spelling) => {
  expect(() => parseColumnType(spelling)).toThrow(/Give text, number or date/);
});

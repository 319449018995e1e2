import { expect, test } from 'vitest';
import { fieldsOf, formsOf } from '../../forms/index.ts';
import { pageFromText } from '../../html/page.ts';
import { fitQueries } from './fit.ts';

/** Fits one row, or several, to a form whose fields are `a`, `b` and so on. A label may end in markup for its control. */
function fit(labels: string, ...rows: Record<string, string>[]) {
  const controls = labels.split('; ').map((label, index) => {
    const markup = label.includes('<') ? label : `${label}<input>`;
    return `<p><label>${markup.replace(/<(input|select)/, ` <$1 name=${'abcd'[index]}`)}</label>`;
  });
  const page = pageFromText(`<form>${controls.join('')}<button>Search</button></form>`, 'https://example.org/');
  return fitQueries(rows, fieldsOf(formsOf(page)[0]), 'q.csv');
}
const TOWNS = 'Lage<select><option value="">Alle<option value=1>Dover<option value=2>Deal</select>';

test.each([
  ['Vorname; Nachname', { surname: 'Holt', 'First name': 'Ada' }, { b: 'Holt', a: 'Ada' }],
  ['Ville; Raison sociale', { company: 'Holt', notes: 'tip' }, { b: 'Holt' }],
  ['Nome; Cidade', { name: 'Holt', town: 'Deal' }, { a: 'Holt', b: 'Deal' }],
  ['Keywords', { name: 'Ada Holt' }, { a: 'Ada Holt' }],
  ['Company name; Company number', { company: 'Holt' }, { a: 'Holt' }],
  ['Name; Licence number', { name: 'Holt', id: '17' }, { a: 'Holt' }],
  ['Name; Licence number', { name: 'Holt', licence_no: '17' }, { a: 'Holt', b: '17' }],
  ['Name; Aktenzeichen', { our_ref: '4', case_number: '17' }, { b: '17' }],
  [`Name; ${TOWNS}`, { name: 'Holt', status: 'to do' }, { a: 'Holt' }],
  ['Fee<input type=number>', { fee: '1180,5' }, { a: '1180.5' }],
  ['Fee<input type=number>', { fee: '£1,180.50' }, { a: '1180.50' }],
  ['Fee<input type=number>', { fee: '１１８０．５' }, { a: '1180.5' }],
  ['Fee<input type=number>', { fee: '1.1805E+03' }, { a: '1.1805E+03' }],
  ['Fee<input type=number>', { fee: '007' }, { a: '007' }],
])('a form with %s takes %j', (labels, row, query) => {
  expect(fit(labels, row).queries).toEqual([query]);
});

test.each([
  ['Name; Town', { name: 'Holt', twon: 'Deal' }, 'Did you mean "Town"?'],
  ['Name; Town', { colour: 'red' }, 'no column fits'],
  ['First name; Last name', { name: 'Ada Holt' }, 'no column fits'],
  ['Applicant; Owner', { company: 'Holt' }, 'fits several fields'],
  ['Fee<input type=number>', { fee: '1,180' }, 'in just one way'],
])('a form with %s refuses %j', (labels, row, message) => {
  expect(() => fit(labels, row)).toThrow(message);
});

test('a select is known by its options, one that it lacks is set apart, and a repeat is asked once', () => {
  const { queries, rows } = fit(TOWNS, ...['Deal', 'Dover', 'Leeds', 'deal'].map((place) => ({ place })));
  expect(queries).toEqual([{ a: '2' }, { a: '1' }]);
  expect(rows[2]).toMatchObject({ query: null, reason: expect.stringContaining('"Leeds" is no option') });
});

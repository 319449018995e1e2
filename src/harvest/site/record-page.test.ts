import { expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { judgeRecordPage, labelledValuesOf } from './record-page.ts';

const URL = 'http://register.test/akte/B-2291';
const listed = { zeichen: 'B-2291', name: 'Hollweg Mühlenbau', ort: 'Unterlind', url: URL };
const judge = (markup, row = listed, status = 200) => {
  const { kind, reason } = judgeRecordPage(pageFromText(markup, URL), status, row);
  return reason ?? kind;
};

test.each([
  ['a definition list', '<dl><dt>Name<dd>Hollweg Mühlenbau<dt>Bescheid<dd>Zugriff verweigert</dl>'],
  ['lines', '<p>Name: Hollweg Mühlenbau</p><p>Status: Login required</p>'],
  ['a badge with no label', '<h3>Hollweg Mühlenbau</h3><p>Unterlind</p><p class="alert">Access denied</p>'],
  ['a subheading', '<h1>Hollweg Mühlenbau</h1><p>Unterlind</p><h2>Authorization required</h2>'],
  [
    'the heading',
    '<title>Fehler - Register</title><h1>Fehler</h1><p>Vorname: Ida</p><p>Beruf: Müllerin</p>',
    { name: 'Fehler' },
  ],
])('a record’s alarming value in %s is only a value', (_name, markup, row) => {
  expect(judge(markup, {})).not.toBe('other');
  expect(judge(markup, row)).toBe('other');
});

test.each([
  ['blocked', '<h1>Access denied</h1><p>Address: /akte/B-2291</p><p>Reference: 18.2f</p>'],
  ['blocked', '<table><tr><th>Status<td>Access denied<tr><th>Client<td>192.0.2.7</table>'],
  ['login', '<h2>Hollweg Mühlenbau</h2><p>Unterlind</p><p>You must log in to see this page.</p>'],
  ['blocked', '<p>Name: Hollweg Mühlenbau</p><p>Ort: Unterlind</p>', 403],
])('a page is still %s in %s', (reason, markup, status) => {
  expect(judge(markup, listed, status)).toBe(reason);
});

test.each([
  ['a colon', '<dl><dt>Ort<dd>Unterlind<dt>Lage<dd>Am Wehr Nr: 5</dl>'],
  ['a colon in a cell', '<table><tr><td>Lage<td>Am Wehr Nr: 5<tr><td>Ort<td>Unterlind</table>'],
  ['a second line', '<dl><dt>Lage<dd>Am Wehr<br>Nr: 5<dt>Ort<dd>Unterlind</dl>'],
  ['labels and a remark in its paragraph', '<p>Lage: Am Wehr Nr: 5<br>Ort: Unterlind<br>Ohne Gewähr</p>'],
])('a lone record’s value is whole, and no more, with %s', (_name, markup) => {
  const values = labelledValuesOf(pageFromText(markup, URL));
  expect(Object.fromEntries(values)).toEqual({ Ort: 'Unterlind', Lage: 'Am Wehr Nr: 5' });
});

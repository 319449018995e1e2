import { expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { possibleLists } from '../lists/candidates.ts';
import { outlineOf } from '../outline/outline.ts';
import { rangeOf, textIn } from '../outline/part.ts';
import { applyListRule, learnListRule } from './list-rule.ts';

const PLACES = ['Aas', 'Berkel', 'Dinkel', 'Eem', 'Geul', 'Linge', 'Regge', 'Vecht'];
const OFFER = '<div><p class="actie"><a href="/steun">Word vandaag nog donateur</a></p></div>';

test.each([
  ['amid the others', [3, 4]],
  ['at both ends', [0, 7]],
])('a list picked out by the highlight of the query has the records without one, %s', (_where, plain) => {
  const entry = (place, at) => {
    const word = plain.includes(at) ? 'Gemaal' : '<b class="treffer">Molen</b>';
    return `<div><h3><a href="/object/${place}">${word} aan de ${place}</a></h3>
      <p class="tekst">${word} met een woning, gebouwd langs de ${place}</p><p class="bron">Streekarchief van de ${place}</p></div>`;
  };
  const outline = outlineOf(pageFromText(`<main>${PLACES.map(entry).join('')}${OFFER}</main>`, 'http://site.test/'));
  const textsOf = (records) => records.map((record) => textIn(outline, rangeOf(record)));
  const highlighted = possibleLists(outline).find(
    ({ records }) =>
      records.length === 6 && textsOf(records).every((text) => /^Molen(?!.*Gemaal).*Streekarchief/s.test(text)),
  );
  const found = textsOf(applyListRule(outline, learnListRule(outline, highlighted)));
  expect(found.map((text) => text.split(' ').at(-1))).toEqual(PLACES);
});

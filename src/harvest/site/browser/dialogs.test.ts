import { expect, test } from 'vitest';
import { pageFromText } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { findObstacle } from './dialogs.ts';

const dialog = (text, ...captions) =>
  `<div role="dialog"><p>${text}</p>${captions.map((caption) => `<button>${caption}</button>`).join('')}</div>`;

function answerTo(markup, records = []) {
  const obstacle = findObstacle(pageFromText(markup, 'http://site.test/'), records, false);
  return obstacle ? `${obstacle.needsConsent ? 'ask, then ' : ''}${visibleText(obstacle.button)}` : 'nothing';
}

test.each([
  ['Weiter', dialog('Die Einträge werden wöchentlich ergänzt.', 'Weiter')],
  ['OK', '<div class="popup"><div class="popup-text">Nouvelle version du registre.</div><a href="#">OK</a></div>'],
  ['×', dialog('Disclaimer: entries may lag.', '×')],
  ['Close', dialog('We have a newsletter.', 'Subscribe', 'Close')],
  ['ask, then I agree', dialog('Terms of use: no resale.', 'I agree', 'Close')],
  ['ask, then Continue', dialog('The terms of use apply.', 'Continue')],
  ['ask, then OK', dialog('By continuing you promise not to resell the data.', 'OK')],
  ['ask, then Cerrar', dialog('Al cerrar, usted acepta no revender los datos.', 'Cerrar')],
  ['ask, then OK', `<html lang="el">${dialog('Αποδέχεστε τους όρους χρήσης.', 'OK')}`],
  ['nothing', dialog('This site uses cookies to count its visitors.', 'OK')],
  ['nothing', dialog('This site uses cookies to count its visitors.', 'Accept')],
  ['nothing', dialog('Delete your saved searches?', 'OK')],
  ['nothing', dialog('Your email <input name="mail">', 'Continue')],
  ['nothing', dialog('Merkinnät päivitetään viikoittain.', 'Selvä juttu')],
])('presses %s in %s', (expected, markup) => {
  expect(answerTo(markup)).toBe(expected);
});

test('leaves a notice alone where records show behind it or in it', () => {
  const record = { start: 0, end: 15, url: null, values: { text: 'A record' } };
  expect(answerTo(`<p>A record</p>${dialog('Updated weekly.', 'OK')}`, [record])).toBe('nothing');
  expect(answerTo(dialog('A point', 'Next'), [{ ...record, start: 19 }])).toBe('Next');
  expect(answerTo(dialog('K1 Mill', 'Next'), [{ ...record, start: 19, values: { a: 'K1', b: 'Mill' } }])).toBe(
    'nothing',
  );
});

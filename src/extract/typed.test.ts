import { describe, expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { applyTemplate, EMPTY_TEMPLATE, findRecords, learnTemplate, unplacedIn } from './index.ts';

const BOATS = 'Avocet Bittern Curlew Dunlin Egret Fulmar Gannet Heron Ibis Jay Knot Lark'.split(' ');
const PLACES = [...BOATS.keys()];

const pageOf = (body) => pageFromText(`<h1>Register</h1><div>${body}</div>`, 'http://site.test/');
const rowsOf = (body) => findRecords(pageOf(body)).sightings.map(({ values }) => values);
const each = (write, places = PLACES) => places.map((at) => write(at)).join('');

describe('at the edge of a list', () => {
  const block = (title, text) => `<p><b>${title}</b><br>${text}</p>`;
  const notice = (at) =>
    block(`${BOATS[at]} GmbH`, `<b>Zeichen:</b> K-${410 + at}<br><b>Ort</b>: ${BOATS[11 - at]}hafen`);
  const QUESTIONS = block('Fragen?', 'Rufen Sie uns an unter 555-0142.');
  const link = (href, text) => `<p><a href="${href}">${text}</a></p>`;
  const plans = each((at) => link(`/plan/${700 + at}`, `BP-${700 + at} Siedlung ${BOATS[at]}`));
  const USEFUL = link('/amt/steuern', 'Steuern') + link('/amt/termine', 'Termine');

  test.each([
    ['a closing remark', each(notice) + QUESTIONS, 'Fragen?'],
    ['an introduction', block('Hinweis', 'Die Liste wird jede Woche ergänzt.') + each(notice), 'Hinweis'],
    ['a block too bare to join the list', each(notice) + block('Möwe', 'Angaben folgen'), 'Möwe'],
    ['a group of links under a heading', `${plans}<h3>Siehe auch</h3>${USEFUL}`, 'Termine'],
  ])('%s is named, and is no row', (_kind, body, text) => {
    const { sightings, notice: said } = findRecords(pageOf(body));
    expect(sightings).toHaveLength(12);
    expect(said).toContain(text);
  });

  test.each([
    ['one label', each(notice) + block('Möwe', '<b>Ort:</b> Das steht noch nicht fest.<br>Telefon 555-0142'), 13],
    ['a key', each(notice) + block('Möwe', 'Der Antrag K-399 wurde zurückgezogen.'), 13],
    [
      'a title like the others',
      each(notice) + block('Möwe GmbH', 'Der Antrag wurde leider zurückgezogen.<br>Telefon 555-0142'),
      13,
    ],
    ['no sentence', each(notice) + block('Möwe', 'Angaben folgen<br>Telefon 555-0142'), 13],
    ['its like among the records', each(notice) + block('Möwe', 'Angaben folgen') + notice(0) + QUESTIONS, 15],
    ['a file', `${plans}<h3>Ältere</h3>${link('/alt/ufer.pdf', 'Ufer')}${link('/alt/markt.pdf', 'Markt')}`, 14],
  ])('a sparse record with %s stays', (_kind, body, count) => {
    expect(rowsOf(body)).toHaveLength(count);
  });

  test('a link in another type below a later page is named', () => {
    const { template } = learnTemplate(EMPTY_TEMPLATE, pageOf(plans));
    const later = pageOf(`${plans}<p><i><a href="/suche/">Neue Suche</a></i></p>`);
    expect(applyTemplate(template, later).sightings).toHaveLength(12);
    expect(unplacedIn(learnTemplate(template, later).template)).toContain('Neue Suche');
  });

  test('a remark is known again on a short page', () => {
    const { template } = learnTemplate(EMPTY_TEMPLATE, pageOf(each(notice) + QUESTIONS));
    expect(applyTemplate(template, pageOf(each(notice, [1, 2]) + QUESTIONS)).sightings).toHaveLength(2);
  });
});

describe('records with nothing around them', () => {
  const lines = (at) => `<b>Zeichen:</b> K-${410 + at}<br><b>Ort:</b> Kai ${20 + at}`;
  const remark = (at) => (at % 5 === 0 ? `<p><em>Berichtigt am ${at + 1}. Mai.</em></p>` : '');
  const notices = (title, end, places) =>
    each((at) => `${title(`${BOATS[at]} GmbH`)}<p>${lines(at)}</p>${remark(at)}${end}`, places);
  const heading = (text) => `<h3>${text}</h3>`;
  const bold = (text) => `<p><b>${text}</b></p>`;
  const CLOSING = '<p>Das Amt ist von 9 bis 12 Uhr geöffnet.</p>';
  const expectOwnValues = ({ sightings }, places = PLACES) =>
    expect(sightings.map(({ text }) => /^(\w+) GmbH Zeichen: K-(\d+)/.exec(text)?.slice(1))).toEqual(
      places.map((at) => [BOATS[at], `${410 + at}`]),
    );

  test.each([
    ['a heading and a rule', heading, '<hr>'],
    ['a heading alone', heading, ''],
    ['a bold line alone', bold, ''],
    ['a plain line and a blank one', (text) => `<p>${text}</p>`, '<p>&nbsp;</p>'],
  ])('keep their own titles, with %s', (_kind, title, end) => {
    const page = (places) =>
      pageOf(
        `<p>Die Frist beträgt zwei Monate ab heute.</p>${end}${notices(title, end, places)}${title('Kontakt')}${CLOSING}`,
      );
    expectOwnValues(findRecords(page(PLACES)));
    const { template } = learnTemplate(EMPTY_TEMPLATE, page(PLACES));
    expectOwnValues(applyTemplate(template, page(PLACES)));
  });

  test('a bold last line stays with the record that a rule closes', () => {
    const entry = (at) => `<p>${lines(at)}</p>${bold(`Eigner ${BOATS[at]}`)}<hr>`;
    const { sightings } = findRecords(pageOf(bold('Boote') + each(entry)));
    expect(sightings.map(({ text }) => text.replace(/ Ort.*Eigner/, ''))).toEqual(
      PLACES.map((at) => `Zeichen: K-${410 + at} ${BOATS[at]}`),
    );
  });

  test('a heading is not left amid labelled paragraphs', () => {
    const entry = (at) => `${heading(`${BOATS[at]} GmbH`)}<p>${lines(at).replace('<br>', '</p><p>')}</p>`;
    expectOwnValues(findRecords(pageOf(each(entry) + heading('Kontakt') + CLOSING + CLOSING)));
  });

  test('a heading stays under the date that opens its record', () => {
    const entry = (at) => `<p>Datum: ${10 + at}.03.2021</p>${heading(BOATS[at])}<p>${lines(at)}</p><hr>`;
    const { sightings } = findRecords(pageOf(heading('Hinweis') + CLOSING + each(entry)));
    expect(sightings.map(({ text }) => text.split(' Zeichen')[0])).toEqual(
      PLACES.map((at) => `Datum: ${10 + at}.03.2021 ${BOATS[at]}`),
    );
  });

  test('closing words are not the last record’s', () => {
    const found = findRecords(pageOf(notices(heading, '') + CLOSING));
    expectOwnValues(found);
    expect(found.sightings.at(-1).text).not.toContain('Amt');
  });

  test('a date that ends a record is no heading of the next', () => {
    const entry = (at) =>
      `${at % 4 ? '' : `<h2>${2025 - at / 4}</h2>`}<h3><a href="/boot/${700 + at}">${BOATS[at]}</a></h3><p>Zeichen: K-${410 + at}</p><p>Datum: ${10 + at}.03.2021</p>`;
    expect(rowsOf(each(entry)).map(({ datum }) => datum)).toEqual(PLACES.map((at) => `${10 + at}.03.2021`));
  });
});

describe('a printout', () => {
  const RULE = `${'='.repeat(44)}\n`;
  const line = ([boat, berth, power, port]) => ` ${boat.padEnd(14)}${berth.padEnd(6)}${power.padStart(8)}   ${port}\n`;
  const cellsOf = (at) => [
    `Grey ${BOATS[at]}`,
    at % 3 ? `B${10 + at}` : '',
    `${5 ** (at % 5)} kW`,
    at % 2 ? 'Rye' : 'Deal',
  ];
  const sheet = (number, places, power = 'Motor', under = RULE) =>
    ` BOATS IN PORT${`SHEET ${number}`.padStart(28)}\n${RULE}${line(['Boat', 'Berth', power, 'Port'])}${under}${each((at) => line(cellsOf(at)), places)}${RULE}`;

  test.each([
    ['under a title', sheet(1, PLACES)],
    ['in a code element', `<code>${sheet(1, PLACES)}</code>`],
    ['with an element for each line', sheet(1, PLACES).replace(/(.*)\n/g, '<div>$1</div>')],
    ['with no rule under its header', sheet(1, PLACES, 'Motor', '')],
    ['of two sheets', sheet(1, PLACES.slice(0, 6)) + sheet(2, PLACES.slice(6))],
    ['with figures wider than their title', sheet(1, PLACES, 'P')],
    ['with one space between two titles', sheet(1, PLACES, 'Strength')],
  ])('is cut into its columns %s', (_kind, text) => {
    expect(rowsOf(`<pre>${text}</pre>`).map(Object.values)).toEqual(
      PLACES.map((at) => cellsOf(at).map((cell) => cell || null)),
    );
  });
});

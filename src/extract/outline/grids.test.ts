import { expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { EMPTY_TEMPLATE, findRecords, learnTemplate } from '../index.ts';

const BODIES = ['Bauausschuss', 'Stadtrat', 'Ortsbeirat Nord', 'Werkausschuss', 'Jugendrat', 'Finanzausschuss'];
const DAYS = [3, 3, 10, 18, 18, 27];
const timeOf = (at) => `1${at}:30`;
const link = (at) => `<a href="/sitzung/${410 + at}">${BODIES[at]}</a>`;
const event = (at) => `<div class="termin"><span class="zeit">${timeOf(at)}</span> ${link(at)}</div>`;
const tr = (cells, tag = 'td') => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const pageOf = (rows) =>
  pageFromText(`<main><h1>Sitzungen</h1><h2>Juni 2021</h2><table>${rows}</table></main>`, 'http://site.test/');
const valuesOf = (found) => found?.sightings.map(({ values }) => Object.values(values)) ?? [];
const on = (day, days = DAYS) => [...days.keys()].filter((at) => days[at] === day);

/** June 2021, from 31 May to 4 July. `write` makes a week's rows of its days, which count from 1 June. */
function month(write) {
  const weeks = [0, 7, 14, 21, 28].map((start) => write(Array.from({ length: 7 }, (_, at) => start + at)));
  return pageOf(tr(['Mo', 'Di', 'Mi', 'Do', 'Fr', 'Sa', 'So'], 'th') + weeks.join(''));
}
const numberOf = (day) => (day === 0 ? 31 : day > 30 ? day - 30 : day);
const inCells = (write, days) => month((week) => tr(week.map((day) => write(numberOf(day), on(day, days)))));
const boxed = (day, own) => `<div class="tag">${day}</div>${own.map(event).join('')}`;

test.each([
  ['boxes', inCells(boxed)],
  [
    'a list in a box, under a linked day',
    inCells(
      (day, own) =>
        `<div><h4><a href="/tag/${day}">${day}</a></h4><ul>${own.map((at) => `<li><b class="z">${timeOf(at)}</b> ${link(at)}`).join('')}</ul></div>`,
    ),
  ],
  ['lines', inCells((day, own) => `<b>${day}</b>${own.map((at) => `<br>${timeOf(at)}<br>${link(at)}`).join('')}`)],
  [
    'the row under the days',
    month((week) => tr(week.map(numberOf)) + tr(week.map((day) => on(day).map(event).join('')))),
  ],
])('a calendar with its entries in %s gives a row for each', (_name, page) => {
  const found = findRecords(page);
  expect(found?.columns[0]).toBe('day');
  expect(valuesOf(found)).toEqual(
    DAYS.map((day, at) => [`${day}`, timeOf(at), BODIES[at], 'Juni 2021', `http://site.test/sitzung/${410 + at}`]),
  );
});

test('a month with one entry or none is read by the same template', () => {
  const { template } = learnTemplate(EMPTY_TEMPLATE, inCells(boxed));
  expect(valuesOf(learnTemplate(template, inCells(boxed, [9])))[0]?.slice(0, 3)).toEqual(['9', '10:30', BODIES[0]]);
  expect(learnTemplate(template, inCells(boxed, [])).fit).toBe('none');
});

test('an entry of the next month is not dated in this one, and is named', () => {
  const found = findRecords(inCells(boxed, [3, 3, 10, 18, 18, 32]));
  expect(found?.sightings).toHaveLength(5);
  expect(found?.notice).toContain(BODIES[5]);
});

test('a day that shows only some of its entries is named', () => {
  const page = inCells((day, own) => boxed(day, own) + (day === 18 ? '<a href="/tag/18">+2 weitere</a>' : ''));
  const { sightings, listsLeft } = learnTemplate(EMPTY_TEMPLATE, page);
  expect([sightings.length, listsLeft]).toEqual([6, ['18 +2 weitere']]);
});

const seat = (at) => `<div class="seat">${link(at)} <span class="ref">S-${410 + at}</span></div>`;

test('a timetable gives each entry its time and its column', () => {
  const rows = [
    ['9:00', seat(0) + seat(1), '', seat(2)],
    ['11:00', '', seat(3), ''],
    ['14:00', seat(4), '', seat(5)],
  ];
  const found = findRecords(pageOf(tr(['', 'Saal A', 'Saal B', 'Aula'], 'th') + rows.map((row) => tr(row)).join('')));
  expect(valuesOf(found).map((row) => row.slice(0, 3).join())).toEqual(
    ['9:00,Saal A', '9:00,Saal A', '9:00,Aula', '11:00,Saal B', '14:00,Saal A', '14:00,Aula'].map(
      (place, at) => `${place},${BODIES[at]}`,
    ),
  );
});

test('cells that have headings of their own give them to their entries', () => {
  const cell = (name, own) => `<h4>${name}</h4>${own.map(seat).join('')}`;
  const rows =
    tr([cell('Nord', [0, 1]), cell('Ost', []), cell('Süd', [2])]) +
    tr([cell('West', [3]), cell('Mitte', [4, 5]), cell('Hafen', [])]);
  expect(valuesOf(findRecords(pageOf(rows))).map(([name]) => name)).toEqual([
    'Nord',
    'Nord',
    'Süd',
    'West',
    'Mitte',
    'Mitte',
  ]);
});

test('a table whose records have several parties in each column keeps its rows', () => {
  const rows = [0, 1, 2, 3].map((at) => tr([`${9 + at}:00`, seat(at) + seat(at + 1), seat(5), seat(4)]));
  const found = findRecords(pageOf(tr(['Zeit', 'Kläger', 'Beklagte', 'Beistand'], 'th') + rows.join('')));
  expect(found?.sightings).toHaveLength(4);
});

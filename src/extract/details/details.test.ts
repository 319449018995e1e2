import { expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { applyTemplate, learnTemplate, startDetailTemplate } from '../index.ts';

const CASES = [0, 1, 2, 3, 4, 5].map((n) => ({
  number: `CV-${100 + n}`,
  judge: n === 2 ? '' : `Bench ${'ABCDEF'[n]}`,
  filed: `2024-03-1${n} 10:3${n}`,
  summary: `A dispute about lot ${n * 7}: who pays for the wall.`,
  parties: Array.from({ length: n % 4 }, (_, at) => ({ name: `Firm ${n}${at}`, role: at ? 'Defendant' : 'Plaintiff' })),
}));

const frame = (
  body,
) => `<div id="top"><a href="/">Court portal</a><ul><li><a href="/a">Home</a><li><a href="/b">Help</a></ul></div>
  <div id="main">${body}</div><div class="foot"><p>Phone: 555 0100</p></div>`;
const pairs = ({ judge, filed }) => [
  ['Court', 'North'],
  ['Judge', judge],
  ['Date filed', filed],
];
const each = (items, write) => items.map(write).join('');

const FIELDS = {
  'a table': (record) =>
    `<table>${each(pairs(record), ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`)}</table>`,
  'plain cells': (record) =>
    `<table>${each(pairs(record), ([label, value]) => `<tr><td>${label}</td><td>${value}</td></tr>`)}</table>`,
  terms: (record) =>
    `<dl>${each(pairs(record), ([label, value]) => (value ? `<dt>${label}</dt><dd>${value}</dd>` : ''))}</dl>`,
  lines: (record) => `<p>${each(pairs(record), ([label, value]) => `<b>${label}:</b> ${value}<br>`)}</p>`,
  items: (record) =>
    `<ul class="facts">${each(pairs(record), ([label, value]) => (value ? `<li>${label}: ${value}</li>` : ''))}</ul>`,
  'a row of pairs': (record) =>
    `<table><tr>${each(pairs(record), ([label, value]) => `<td class="label">${label}</td><td>${value}</td>`)}</tr></table>`,
  boxes: (record) =>
    each(
      pairs(record),
      ([label, value]) => `<div class="row"><div class="k">${label}</div><div class="v">${value}</div></div>`,
    ),
};

const LISTS = {
  'a table': (parties) =>
    `<table><tr><th>Name</th><th>Role</th></tr>${each(parties, ({ name, role }) => `<tr><td>${name}</td><td>${role}</td></tr>`) || '<tr><td colspan="2"></td></tr>'}</table>`,
  items: (parties) =>
    `<ul>${each(parties, ({ name, role }) => `<li><span class="name">${name}</span> – <span class="role">${role}</span></li>`)}</ul>`,
  cards: (parties) =>
    `<div>${each(parties, ({ name, role }) => `<div class="party"><p>Name: ${name}</p><p>Role: ${role}</p></div>`)}</div>`,
};

/** What each page adds to its row, once all have been learned from. */
function detailsOf(pages, sample = pages, rowOf = (_n) => ({})) {
  const start = startDetailTemplate(sample, Object.keys(rowOf(0)));
  const template = pages.reduce((known, page, n) => learnTemplate(known, page, { listed: rowOf(n) }).template, start);
  return pages
    .map((page) => applyTemplate(template, page))
    .map(({ sightings, lists }) => ({ values: sightings[0].values, lists }));
}

function readAll(write) {
  const pages = CASES.map((record, n) =>
    pageFromText(frame(`<h1>${record.number}</h1>${write(record)}`), `http://site.test/case/${n}`),
  );
  return detailsOf(pages, pages, (n) => ({ number: CASES[n].number }));
}

test.each(Object.keys(FIELDS))('reads labelled values in %s, without the template or what the row has', (shape) => {
  const read = readAll((record) => `${FIELDS[shape](record)}<h2>Summary</h2><p>${record.summary}</p>`);
  expect(read).toEqual(
    CASES.map(({ judge, filed, summary }) => ({
      values: { court: 'North', judge: judge || null, date_filed: filed, summary },
      lists: {},
    })),
  );
});

test.each(Object.keys(LISTS))('reads a list of none, one or several in %s', (shape) => {
  const read = readAll((record) => `${FIELDS.terms(record)}<h2>Parties</h2>${LISTS[shape](record.parties)}`);
  expect(read.map(({ lists }) => lists)).toEqual(CASES.map(({ parties }) => ({ parties })));
  expect(Object.keys(read[0].values)).toEqual(['court', 'judge', 'date_filed']);
});

test('a value under a heading has one column, linked or not', () => {
  const read = readAll(({ number, filed }) => {
    const officer = /[024]$/.test(number) ? `<a href="/staff/${number}">Clerk ${number}</a>` : `Clerk ${number}`;
    return `<h2>Filed</h2><div>${filed}</div><h2>Officer</h2><div>${officer}</div>`;
  });
  expect(read.map(({ values }) => values.officer)).toEqual(CASES.map(({ number }) => `Clerk ${number}`));
});

test('keeps a value that differs only on a page outside the sample', () => {
  const pages = ['Open', 'Open', 'Open', 'Sealed'].map((state, n) =>
    pageFromText(`<h1>Case ${n}</h1><p class="state">${state}</p>`, 'http://site.test/'),
  );
  expect(detailsOf(pages, pages.slice(0, 3)).map(({ values }) => values.state)).toEqual([
    'Open',
    'Open',
    'Open',
    'Sealed',
  ]);
});

test('reads text boxes, ticks and closed tabs, under headings that count and heads that are only bold', () => {
  const pages = CASES.map(({ number, filed, parties }, n) =>
    pageFromText(
      frame(`<p class="breadcrumb">Cases › ${number}</p><p><a href="#parties">Parties</a></p>
        <div><label>Filed</label><input readonly value="${filed}"></div>
        <div><label>Stage</label><select disabled><option>Open<option selected>Stage ${n}</select></div>
        <div><label>Jury</label><input type="checkbox" disabled ${n % 2 ? 'checked' : ''}></div>
        <dl><dt>Sealed<dd>${n % 2 ? '✓' : '✗'}</dl><p hidden>Draft ${n}</p>
        <div class="tab-pane" style="display: none"><h2>Parties (${parties.length})</h2>
        <table><tr><td><b>Name</b><td><b>Role</b></tr>${each(parties, ({ name, role }) => `<tr><td>${name}<td>${role}</tr>`)}</table></div>`),
      `http://site.test/case/${number}`,
    ),
  );
  expect(detailsOf(pages)[3]).toEqual({
    values: { filed: CASES[3].filed, stage: 'Stage 3', jury: 'yes', sealed: '✓' },
    lists: { parties: CASES[3].parties },
  });
});

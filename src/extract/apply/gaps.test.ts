import fc from 'fast-check';
import { expect, test } from 'vitest';
import { books, pageWith } from '../../../test/support/catalogue.ts';
import { learnWrapper } from '../index.ts';
import { createWrapperReader } from '../../harvest/pages/wrapper-reader.ts';

type Facts = [label: string, value: string | null][];

const each = (facts: Facts, show: (label: string, value: string) => string) =>
  facts.map(([label, value]) => (value ? show(label, value) : '')).join('');

/** The ways that a record shows its facts. All but a table leave out one that it lacks, so that the next moves up. */
const RECORDS = {
  table: (title: string, facts: Facts) =>
    `<tr><td>${title}</td>${facts.map(([, value]) => `<td>${value ?? ''}</td>`).join('')}</tr>`,
  terms: (title: string, facts: Facts) =>
    `<div><h2>${title}</h2><dl>${each(facts, (label, value) => `<dt>${label}</dt><dd>${value}</dd>`)}</dl></div>`,
  lines: (title: string, facts: Facts) =>
    `<p><b>${title}</b>${each(facts, (label, value) => `<br>${label}: ${value}`)}</p>`,
  classes: (title: string, facts: Facts) =>
    `<div><h3>${title}</h3>${each(facts, (label, value) => `<span class="${label}">${value}</span> `)}</div>`,
};

function pageOf(design: string, rows) {
  const records = rows.map(({ title, ...facts }) => RECORDS[design](title, Object.entries(facts))).join('');
  const headers = Object.keys(rows[0]).map((label) => `<th>${label}</th>`);
  return pageWith(design === 'table' ? `<table><tr>${headers.join('')}</tr>${records}</table>` : records);
}

const withReprint = (book) => ({
  title: book.title,
  author: book.author,
  year: book.year,
  reprint: String(Number(book.year) + 3),
  price: book.price,
});
const pick = ({ title, year, price }) => ({ title, year, price });

function readerFor(design: string, rows) {
  const examples = rows.slice(0, 2).map((row) => ({ values: pick(row) }));
  const read = createWrapperReader(learnWrapper([{ page: pageOf(design, rows), examples }]).wrapper);
  return (later) => read(pageOf(design, later)).sightings.map(({ values }) => values);
}

test.each(Object.keys(RECORDS))('no neighbour is taken for a field that some records lack: %s', (design) => {
  const read = readerFor(design, books(0, 6).map(withReprint));
  const gaps = fc.array(fc.subarray(['author', 'year', 'reprint']), { minLength: 2, maxLength: 8 });
  const property = fc.property(gaps, (lacking) => {
    const rows = [[], ...lacking].map((names, index) => ({
      ...withReprint(books(10 + index, 1)[0]),
      ...Object.fromEntries(names.map((name) => [name, null])),
    }));
    expect(read(rows)).toEqual(rows.map(pick));
  });
  fc.assert(property, { seed: 5, numRuns: 15 });
});

test.each(['terms', 'lines', 'classes'])('nor on a page of one record: %s', (design) => {
  const [taught, other] = books(0, 2).map(withReprint);
  const rows = [{ ...other, year: null }];
  expect(readerFor(design, [taught])(rows)).toEqual(rows.map(pick));
});

import { describe, expect, test } from 'vitest';
import { pageWith } from '../../../test/support/catalogue.ts';
import { learnWrapper } from '../index.ts';
import { createWrapperReader } from '../../harvest/pages/wrapper-reader.ts';

type Boat = Record<string, string | null>;

const WORDS = 'Amber Birch Cedar Delta Ember Fjord Grove Haven Inlet Juniper Kestrel'.split(' ');
const word = (number: number) => WORDS[number % WORDS.length];

/** Several facts look alike, and from the third boat on each lacks one. */
function boat(number: number): Boat {
  const facts = {
    owner: `${word(number * 3 + 1)} ${word(number * 5 + 2)}son`,
    seats: String(((number * 7) % 9) + 1),
    crew: String(((number * 5) % 12) + 1),
    issued: `${((number * 11) % 28) + 1} May ${1990 + number}`,
    expires: `${((number * 13) % 28) + 1} June ${2030 + number}`,
  };
  const lacking = number < 2 ? {} : { [Object.keys(facts)[number % 5]]: null };
  return { name: `${word(number)} ${word(number * 2 + 5)}`, ...facts, ...lacking };
}

const each = (facts: Boat, show: (label: string, value: string) => string) =>
  Object.entries(facts)
    .map(([label, value]) => (value ? show(label, value) : ''))
    .join('');

const DESIGNS: Record<string, (record: Boat) => string> = {
  items: ({ name, ...facts }) =>
    `<article><h3>${name}</h3><ul>${each(facts, (label, value) => `<li>${label}: <b>${value}</b></li>`)}</ul></article>`,
  lines: ({ name, ...facts }) => `<p><b>${name}</b>${each(facts, (label, value) => `<br>${label}: ${value}`)}</p>`,
  classes: (facts) => `<div>${each(facts, (label, value) => `<span class="${label}">${value}</span> `)}</div>`,
  terms: ({ name, ...facts }) =>
    `<div><h2>${name}</h2><dl>${each(facts, (label, value) => `<dt>${label}</dt><dd>${value}</dd>`)}</dl></div>`,
};

const PAGER = '<a href="?p=2">2</a> <a href="?p=3">3</a>';
const pageOf = (design: string, boats: Boat[]) => pageWith(boats.map(DESIGNS[design]).join('') + PAGER);
const boats = (from: number, count: number) => Array.from({ length: count }, (_, index) => boat(from + index));
const wanted = ({ name, owner, crew, expires }: Boat) => ({ name, owner, crew, expires });

describe.each([
  ['one record', 1],
  ['a list', 8],
])('a page of %s in a wholly new design', (_, count) => {
  test.each(Object.keys(DESIGNS))('is read rightly or refused, when taught on %s', (taught) => {
    const examples = boats(0, Math.min(2, count)).map((record) => ({ values: wanted(record) }));
    const { wrapper } = learnWrapper([{ page: pageOf(taught, boats(0, count)), examples }]);
    for (const design of Object.keys(DESIGNS)) {
      for (const first of [10, 11, 12, 14]) {
        const later = boats(first, count);
        const { fit, sightings } = createWrapperReader(wrapper)(pageOf(design, later));
        const rows = sightings.map(({ values }) => values);
        const isRefused = fit === 'misfit' && design !== taught;
        expect(rows, `${design} from ${first}`).toEqual(isRefused ? [] : later.map(wanted));
      }
    }
  });
});

test('a row of a table without headers is not lost for having mostly empty cells', () => {
  const rowOf = (cells: (string | null)[]) => `<tr>${cells.map((cell) => `<td>${cell ?? ''}</td>`).join('')}</tr>`;
  const tableOf = (records: Boat[]) =>
    pageWith(`<table>${records.map((record) => rowOf(Object.values(record))).join('')}</table>`);
  const examples = [boat(0), boat(1)].map(({ name, owner }) => ({ values: { name, owner } }));
  const { wrapper } = learnWrapper([{ page: tableOf(boats(0, 10)), examples }]);
  const later = [{ ...boat(10), owner: null, seats: null, crew: null, issued: null }, ...boats(11, 8)];
  const { sightings } = createWrapperReader(wrapper)(tableOf(later));
  expect(sightings.map(({ values }) => values)).toEqual(later.map(({ name, owner }) => ({ name, owner })));
});

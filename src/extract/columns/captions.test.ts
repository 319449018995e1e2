import { describe, expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { applyTemplate, columnsOf, EMPTY_TEMPLATE, learnTemplate } from '../index.ts';

const STATES = ['Open', 'Open', 'Open', 'Open', 'Open', 'Closed', 'Closed', 'Closed', 'Closed', 'Void', 'Open', 'Void'];
const sizeOf = (at) => `${at + 2} sheets`;

/** A harvest of pages that start at some places: its columns, and its rows as they are read in the end. */
function harvest(write, starts) {
  const card = (at) =>
    `<div class="hit"><h3><a href="/p/${at}">Tender ${at + 410}</a></h3>${write(STATES[at], sizeOf(at), at)}</div>`;
  const pages = starts.map((start, page) => {
    const cards = [...STATES.keys()].slice(start, starts[page + 1]).map(card);
    return pageFromText(`<h1>Search results</h1><div id="hits">${cards.join('')}</div>`, 'http://site.test/');
  });
  let template = EMPTY_TEMPLATE;
  let rows = [];
  for (const [at, page] of pages.entries()) {
    const read = learnTemplate(template, page);
    expect(read.fit).toBe('fits');
    template = read.template;
    const earlier = read.outdates ? pages.slice(0, at).flatMap((old) => applyTemplate(template, old).sightings) : rows;
    rows = [...earlier, ...read.sightings];
  }
  const names = new Set([...Object.keys(rows[0].values), ...columnsOf(template)]);
  const columns = [...names].filter((name) => name !== 'title' && name !== 'url');
  return { columns, rows: rows.map(({ values }) => columns.map((name) => values[name] ?? null)) };
}

describe.each([[[0]], [[0, 5, 9]], [[0, 3, 5, 6]]])('on pages that start at %j', (starts) => {
  test.each([
    ['a label’s class', (state, size) => `<span class="label">${state}</span><p class="n">${size}</p>`],
    ['a label’s tag', (state, size) => `<p><label>${state}</label> ${size}</p>`],
    ['a label’s class for each value', (state, size) => `<div class="${state}-label">${state}</div><p>${size}</p>`],
    ['a class for each value', (state, size) => `<p><span class="is-${state}">${state}</span></p><p>${size}</p>`],
    ['the look of a phrase', (state, size) => `<p>${state} <span class="n">${size}</span></p>`],
  ])('a badge with %s is a value, and names no column', (_name, write) => {
    const { columns, rows } = harvest(write, starts);
    expect(rows).toEqual(STATES.map((state, at) => [state, sizeOf(at)]));
    expect(columns.join()).not.toMatch(/open|closed|void/);
  });

  test('a badge that ends its record is kept', () => {
    const { rows } = harvest((state, size) => `<p>${size}</p><span class="label">${state}</span>`, starts);
    expect(rows).toEqual(STATES.map((state, at) => [sizeOf(at), state]));
  });

  test('a badge that some records lack leaves the next value in one column', () => {
    const badge = (state, at) => (at % 4 === 1 ? null : state);
    const write = (state, size, at) =>
      `${badge(state, at) ? `<span class="label">${state}</span>` : ''}<p class="n">${size}</p>`;
    expect(harvest(write, starts).rows).toEqual(STATES.map((state, at) => [badge(state, at), sizeOf(at)]));
  });

  test.each([
    ['a label’s class', (badge, size) => `${badge && `<span class="label">${badge}</span>`}<p class="n">${size}</p>`],
    ['the look of a phrase', (badge, size) => `<p>${badge} <span class="n">${size}</span></p>`],
  ])('a badge with %s that only the first records have is a value', (_name, write) => {
    const { columns, rows } = harvest((_state, size, at) => write(at < 5 ? 'Fresh' : '', size), starts);
    expect(rows).toEqual(STATES.map((_state, at) => [at < 5 ? 'Fresh' : null, sizeOf(at)]));
    expect(columns[1]).not.toBe('fresh');
  });

  test('so is one that only the last records have', () => {
    const write = (_state, size, at) => `${at < 9 ? '' : '<span class="label">Lapsed</span>'}<p class="n">${size}</p>`;
    expect(harvest(write, starts).rows).toEqual(STATES.map((_state, at) => [at < 9 ? null : 'Lapsed', sizeOf(at)]));
  });

  test('a label that only the first records have goes with its value', () => {
    const note = (at) => (at < 5 ? `<span class="label">Note</span><p>Lot ${at}</p>` : '');
    const { columns } = harvest((_state, size, at) => `<p>${size}</p>${note(at)}`, starts);
    expect(columns).toEqual([expect.any(String), 'note']);
  });

  test('two badges in one style are two values', () => {
    const write = (state, size, at) =>
      `<span class="label">${state}</span><p class="n">${size}</p><span class="label">${at < 9 ? 'Works' : 'Goods'}</span><p class="fee">$${at}5</p>`;
    expect(harvest(write, starts).rows).toEqual(
      STATES.map((state, at) => [state, sizeOf(at), at < 9 ? 'Works' : 'Goods', `$${at}5`]),
    );
  });

  test('labels that come several to a record stay labels, though they take turns', () => {
    const pair = (label, value) => `<p><span class="label">${label}</span> <span class="v">${value}</span></p>`;
    const write = (_state, size, at) =>
      pair('Size', size) + pair(at < 5 || at % 2 ? 'Due' : 'Awarded', `${at + 1} May`);
    expect(harvest(write, starts).columns.toSorted()).toEqual(['awarded', 'due', 'size']);
  });
});

import { expect, test } from 'vitest';
import { listPage } from '../fixtures/pages.ts';
import { familiesOf, leadsOn, menusOn } from './leads.ts';

const years = (value = (year: string): string => year): string =>
  `<option value="">Choose<option selected value="${value('2025')}">2025<option value="${value('2024')}">2024`;
const select = (attributes: string, options = years()): string => `<select ${attributes}>${options}</select>`;
const pages = years((year) => `/y/${year}`);

function familiesBeside(above: string): (string | undefined)[][] {
  const { page, sightings } = listPage({ above, url: 'http://library.test/list' });
  const families = familiesOf(leadsOn(page, sightings));
  return families.map((family) => family.map(({ move }) => move?.link?.replace('http://library.test', '')));
}

test.each([
  ['values that are addresses', select('', pages)],
  ['an address that a handler builds', select(`onchange="if (this.value) location.href = '/y/' + this.value"`)],
  [
    'the chosen option',
    `<form>${select(`onchange="location = '/y/' + this.options[this.selectedIndex].value"`)}</form>`,
  ],
  [
    'a listener',
    `${select('id=y')}<script>const y = $('#y'); y.on('change', (e) => location.assign('/y/' + e.target.value))</script>`,
  ],
])('takes the options of a menu for one family of links, by %s', (_, menu) => {
  expect(familiesBeside(menu)).toEqual([['/y/2025', '/y/2024']]);
});

test.each([
  ["another select's listener", `${select('id=y')}<script>$('#z').change(() => (location = '/z'))</script>`],
  ['a field of a search form', `<form><input name=q>${select('name=path', pages)}<button>Search</button></form>`],
  ['languages', select('', '<option value="/en/">English<option value="/fr/">Français')],
  ['addresses that change something', select('', '<option value="/logout">Log out<option value="/delete?id=1">Delete')],
])('finds no links in %s', (_, menu) => {
  expect(familiesBeside(menu)).toEqual([]);
});

test.each([
  ['a year', select(''), ['2025']],
  ['a prompt', select('', '<option value="">All<option>North'), []],
  ['an order', select('', '<option value=name_asc>Nimi<option value=name_desc>Nimi, laskeva'), []],
  ['a page size', select('', '<option>10<option>25<option>50'), []],
  ["the site's header", `<header>${select('', '<option>Light<option>Dark')}</header>`, []],
])('knows whether a select that stands on %s may narrow the list', (_, above, chosen) => {
  const { page, sightings } = listPage({ above });
  expect(menusOn(page, sightings).flatMap((menu) => menu.chosen?.label ?? [])).toEqual(chosen);
});

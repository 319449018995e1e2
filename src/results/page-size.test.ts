import { expect, test } from 'vitest';
import { listPage, sent } from './fixtures/pages.ts';
import { findPageSizeOffer } from './index.ts';

function offerIn(below) {
  const { page, sightings } = listPage({ below });
  return findPageSizeOffer(page, sightings);
}

const KEPT = '<input type="hidden" name="q" value="oak">';
const SIZES = '<option>10<option>50<option>100';

test.each([
  [
    'View (10 | <a href="?q=oak&limit=50">50</a> | <a href="?q=oak&limit=500">500</a>)',
    500,
    'GET /search?q=oak&limit=500',
  ],
  ['<a href="?q=oak&per_page=100&page=2">Show 100</a>', 100, 'GET /search?q=oak&per_page=100'],
  ['Treffer pro Seite: <a href="/liste/50">50</a> <a href="/liste/100">100</a>', 100, 'GET /liste/100'],
  [
    `<form>${KEPT}Per page <select name="n">${SIZES}</select><button>Go</button></form>`,
    100,
    'GET /search?q=oak&n=100',
  ],
  [
    '<select class="limiter"><option value="?q=oak&l=10">10<option value="?q=oak&l=40">40</select>',
    40,
    'GET /search?q=oak&l=40',
  ],
  [
    `<form>${KEPT}<input type="submit" value="Show"><input name="numRows" value="10"> rows from <input name="startRow" value="10"></form>`,
    1000,
    'GET /search?q=oak&numRows=1000&startRow=0',
  ],
])('takes the largest size in %s', (markup, size, request) => {
  const offer = offerIn(markup);
  expect([offer?.size, sent(offer)]).toEqual([size, request]);
});

test.each([
  'Per page: <a href="?limit=5">5</a> <b>10</b>',
  '<div class="pager">10 per page: <b>1</b> <a href="?page=2">2</a> … <a href="?page=50&limit=50">50</a></div>',
  '10 per page <a href="?year=1990">Nineties (120)</a>',
  'Shoe size <a href="?width=42">42</a>',
  `<form><input name="q">Per page <select name="n">${SIZES}</select><button>Search</button></form>`,
  `<form method="post"><input name="q">Per page <select name="n">${SIZES}</select><button>Search</button></form>`,
  `<form method="post" id="user-settings">Per page <select name="n">${SIZES}</select><button>Apply</button></form>`,
  '<a href="?action=delete&limit=100">100</a>',
])('finds nothing to gain in %s', (markup) => {
  expect(offerIn(markup)).toBeNull();
});

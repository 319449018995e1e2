import { expect, test } from 'vitest';
import { listPage } from '../fixtures/pages.ts';
import { familiesOf } from './leads.ts';
import { pressesOn, yearControlsOn } from './presses.ts';
import { isSafeToTry } from './safety.ts';

function rowsOf(above) {
  const { page, sightings } = listPage({ above });
  return familiesOf(pressesOn(page, sightings)).map((family) => family.map(({ caption }) => caption).join('|'));
}

test.each([
  [
    '<p><button>2024</button><button>2023</button></p><p><button>Itä</button><button>Länsi</button></p>',
    ['2024|2023', 'Itä|Länsi'],
  ],
  ['<ul><li><a href="#/open">Open</a><li><a href="#/closed">Closed</a></ul>', ['Open|Closed']],
  [
    '<p><span data-dredge-pointer>Nord <b>(4)</b></span><span data-dredge-pointer>Süd</span><span>Ost</span></p>',
    ['Nord (4)|Süd'],
  ],
  ['<p><button>2</button><button>Next</button><button>Sort by name</button><button>Delete all</button></p>', []],
  ['<a href="#notes">Notes</a><a href="mailto:a@library.test">Write</a><h2 id="notes">Notes</h2>', []],
  ['<form method="post"><button>Tilaa</button></form>', []],
])('the rows of controls in %s are %j', (markup, rows) => {
  expect(rowsOf(markup)).toEqual(rows);
});

test('under a login not even a year is pressed', () => {
  const listed = listPage({ above: '<p><button>2024</button><button>2023</button></p>' });
  const family = pressesOn(listed.page, listed.sightings);
  expect([false, true].map((isLoggedIn) => isSafeToTry(family[0], family, listed, isLoggedIn))).toEqual([true, false]);
});

test.each([
  ['<button>2024</button><button>2023</button>', 2],
  ['<button>All</button><button>2024</button><button>2023</button>', 0],
  ['<a href="#y2024">2024</a><a href="#y2023">2023</a><a name="y2024"></a><a name="y2023"></a>', 0],
])('%s has %i years to choose between', (row, count) => {
  const { page, sightings } = listPage({ above: `<p>${row}</p>` });
  expect(yearControlsOn(page, sightings)).toHaveLength(count);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DredgeError } from '../core/errors.ts';
import { pageFromText } from '../html/page.ts';
import { ADDRESS, listPage } from './fixtures/pages.ts';
import { findPageSizeOffer, judgePage, readPager, readStatement } from './index.ts';

const FRAGMENTS = [
  ...'Results|1|2|-|10| of |1,234|99999999999999999999|about |Page |Next|…|»|件| |"|no results|per page|error'.split(
    '|',
  ),
  ...'<a href="?page=2">|<a href="http://[">|<a href="javascript:go(">|</a>|<b>|<p>|<table><td>|<aside>|<!--'.split(
    '|',
  ),
  ...'<form action="mailto:x">|<form>|<select name="page">|<option>|<option value="//">|</select>|<button>'.split('|'),
  '<input name="limit" value="10">',
  '<input type="image" src="next">',
];

function expectSoundReadings(page, sightings) {
  const { kind, reason } = judgePage(page, { sightings, terms: ['oak', '('] });
  expect(kind === 'error' && reason === undefined).toBe(false);
  const { total, range, pages } = readStatement(page, sightings);
  for (const count of [total?.count, range?.first, range?.last, pages]) {
    expect(count === undefined || (Number.isSafeInteger(count) && count >= 0)).toBe(true);
  }
  const pager = readPager(page, { sightings });
  for (const move of [pager.next, ...pager.pages().values(), findPageSizeOffer(page, sightings)]) {
    expect(move === null || /^https?:/.test(move.request.url)).toBe(true);
  }
}

test('any text or damaged page gives a sound reading or a clear error', () => {
  const markup = fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...FRAGMENTS) }, fc.string({ unit: 'binary' })),
    { size: 'medium' },
  );
  const property = fc.property(markup, markup, fc.nat(3), fc.nat(200), (above, below, rows, cut) => {
    const { page, sightings } = listPage({ above: above.join(''), below: below.join(''), rows });
    try {
      expectSoundReadings(pageFromText(page.source.slice(0, page.source.length - cut), ADDRESS), sightings);
    } catch (error) {
      if (!(error instanceof DredgeError)) throw error;
    }
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

// A pattern that backtracks, or a loop over all pairs, would take these past the test's time limit.
test.each([
  '1 ',
  'no ',
  '"',
  '“',
  '-',
  '<b>1</b>',
  '<a href="?page=2">Next</a>',
  '<a href="?limit=50">50</a>',
  '<p class="error">No results</p>',
])('a page of nothing but %s is read', (fragment) => {
  expectSoundReadings(pageFromText(fragment.repeat(2000), ADDRESS), []);
});

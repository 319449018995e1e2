import { describe, expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { ADDRESS, listPage } from '../fixtures/pages.ts';
import { judgePage } from '../index.ts';
import { standingLinesOf } from '../standing.ts';

const FORM =
  '<form><label for="q">Name</label> <input id="q" name="q"> <input name="town"> <input name="year"> <button>Search</button></form>';
const HELP = `<p>${'The register lists every protected tree in the county, with its place and age. '.repeat(15)}</p>`;

function judge(markup, evidence = {}) {
  const { kind, reason } = judgePage(pageFromText(markup, ADDRESS), { sightings: [], ...evidence });
  return reason ?? kind;
}

function judgeList(options, evidence = {}) {
  const { page, sightings } = listPage(options);
  return judgePage(page, { sightings, ...evidence }).kind;
}

describe('a page without records', () => {
  test.each([
    'No results found.',
    'Your search - oak - did not match any documents.',
    'Your search yielded no results',
    "Sorry, we couldn't find any trees matching 'oak'",
    'Sorry, but nothing matched your search terms. Please try again with some different keywords.',
    'There are no opinions available for the selected period.',
    'No data available in table',
    'No records to display.',
    'Case 2024-17 does not exist.',
    'Could not find the company',
    'No entries matching your query were found',
    'Your search returned 0 results',
    'Showing 0 to 0 of 0 entries',
    'MySQL returned an empty result set (i.e. zero rows).',
    'There were no results matching the query. The page "oak" does not exist.',
    'Ihre Suche ergab leider keine Treffer.',
    'Aucun document ne correspond à votre recherche.',
    'No se han encontrado resultados',
    'Nenhum acórdão foi encontrado',
    'Não foi encontrado nenhum resultado',
    'La ricerca non ha prodotto risultati',
    'Geen resultaten gevonden',
    'Brak wyników',
    'По вашему запросу ничего не найдено',
    'Sonuç bulunamadı',
    'لا توجد نتائج',
    '抱歉，没有找到与“oak”相关的网页。',
    '該当するデータはありません',
    '검색 결과가 없습니다',
    '<label>No records found.</label>',
    "<script>alert('No records found');history.back()</script>",
  ])('is empty by %s', (message) => {
    expect(judge(`${FORM}<p>${message}</p>${HELP}`)).toBe('empty');
  });

  test.each([
    ['too-many', `${FORM}<p>Too many documents hit. Ignored.</p><p>No document matching your query.</p>`],
    ['too-many', `${FORM}<p>Your search returned more than 500 records. Please narrow your search.</p>`],
    ['too-many', `${FORM}<p>Ihre Suche liefert zu viele Treffer.</p>`],
    ['too-many', `${FORM}<p>More than 500 records match. Please enter more criteria.</p>`],
    ['too-many', `${FORM}<p>Maximum number of records exceeded</p>`],
    ['invalid', `${FORM}<span style="color:Red">Section is required.</span>${HELP}`],
    ['invalid', `${FORM}<ul class="errorlist"><li>Enter a valid date.</li></ul>`],
    ['invalid', `${FORM}<div class="alert">Please enter at least 3 characters.</div>`],
    ['invalid', `${FORM}<p class="error">Search term too short</p><p>No results</p>`],
    ['blocked', '<title>Just a moment...</title><script></script>'],
    ['blocked', '<h1>Access Denied</h1>'],
    ['blocked', '<p>Our systems have detected unusual traffic from your network.</p>'],
    ['blocked', '<p>Please confirm that you are a human.</p><input name="answer">'],
    ['blocked', '<form action="/check"><div class="g-recaptcha"></div><button>Continue</button></form>'],
    ['blocked', `${FORM}<p>您的访问过于频繁</p>`],
    ['login', '<title>Log in</title><form><input name="user"><input type="password" name="secret"></form>'],
    ['login', '<p>You must be logged in to search.</p>'],
    ['expired', '<h1>Error</h1><p>Your session has timed out. Please log in again.</p>'],
    ['expired', '<h1>Server Error</h1><h2>Validation of viewstate MAC failed.</h2>'],
    ['server', '<h1>Oops</h1><p>Something went wrong.</p>'],
    ['server', `${FORM}<div class="error">Database error: too many connections</div><p>No results found</p>${HELP}`],
    ['server', `${FORM}<p>The search service is temporarily unavailable.</p><p>No results found</p>`],
    ['server', '<title>Fehler</title><p>Code 17</p>'],
    ['not-found', `<h1>Page not found</h1>${HELP}`],
    ['scripts', '<div id="root"></div><script src="/app.js"></script>'],
    ['scripts', `${FORM}<div id="hits">Loading…</div><script src="/app.js"></script>`],
    ['frames', '<frameset><frame src="/list"></frameset>'],
  ])('is %s by %s', (reason, markup) => {
    expect(judge(markup)).toBe(reason);
  });

  test.each([
    '',
    '<p>Fields marked * are required.</p>',
    '<p>If no results are found, try fewer words. Too many results? Add a town.</p>',
    '<p>No items found in your cart</p>',
    '<p id="kept-ready">No results found</p><p>Results 1-10 of 87</p>',
    '<p class="hidden">No results found</p><span style="display:none;color:red">Name is required.</span>',
    '<p>Please prove that you are human</p><div class="g-recaptcha"></div>',
    '<header><form><input name="user"><input type="password" name="secret"></form></header>',
    '<a href="/help">No results found</a>',
  ])('is only a form beside %s', (markup) => {
    expect(judge(FORM + markup)).toBe('other');
  });

  test('tells a complaint from help text by the bare form', () => {
    const bare = `${FORM}<p>Too many results are cut off.</p>${HELP}`;
    const standing = standingLinesOf(pageFromText(bare, ADDRESS));
    expect(judge(bare, { standing })).toBe('other');
    expect(judge(`${bare}<p>The name must be three letters or more.</p>`, { standing })).toBe('invalid');
  });

  test('quotes the message without the labels on its line', () => {
    const page = pageFromText(
      '<label for="s">Town</label><input id="s"><b class="error">Town is required.</b> <label for="y">Year</label>',
      ADDRESS,
    );
    expect(judgePage(page, { sightings: [] }).message).toBe('Town is required.');
  });

  test('does not take the query for a message', () => {
    expect(judge('<h1>Results for access denied</h1><p>No results</p>', { terms: ['access denied'] })).toBe('empty');
    expect(judge(`<h1>Access denied when saving</h1>${HELP}`, { terms: ['saving'] })).toBe('other');
  });

  test.each([
    [404, 'No results found', 'empty'],
    [404, 'Sorry', 'not-found'],
    [403, 'CSRF verification failed', 'expired'],
    [403, 'No', 'blocked'],
    [403, 'The search word is too short', 'invalid'],
    [401, 'No', 'login'],
    [400, 'Too many results', 'too-many'],
    [500, 'No results found', 'server'],
  ])('reads status %i with "%s"', (status, text, reason) => {
    expect(judge(`<p>${text}</p>`, { status })).toBe(reason);
  });
});

describe('a page with records', () => {
  test.each(['Error 404: page not found', 'No results found', 'Access denied, too many requests'])(
    'holds results though they say %s',
    (record) => {
      expect([1, 10].map((rows) => judgeList({ record, rows }))).toEqual(['results', 'results']);
    },
  );

  test.each([
    '<div id="kept-ready">No results found.</div>',
    '<aside>No results for "oak" in videos</aside>',
    '<p>No results for "oak" in titles</p><p>1-10 of 87</p>',
    '<p>Too many results. Only the first 10 are shown.</p>',
    '<h1>Server error reports</h1><p>10 records found</p>',
  ])('holds results below %s', (above) => {
    expect(judgeList({ above })).toBe('results');
  });

  test.each([
    '<p>No results for "oak"</p>',
    '<p>We could not find anything.</p><h2>Popular trees</h2>',
    '<p>About 900 results</p><p>No results for "old oak"</p><p>Results for old oak (without quotes):</p>',
  ])('holds only suggestions below %s', (above) => {
    expect(judgeList({ above })).toBe('empty');
  });

  test('is empty if its one row is the message of a grid', () => {
    const page = pageFromText('<table><tr><td>No records found.</td></tr></table>', ADDRESS);
    const row = { values: { name: 'No records found.' }, url: null, text: 'No records found.', start: 7, end: 42 };
    expect(judgePage(page, { sightings: [row] }).kind).toBe('empty');
  });

  test('is an error if it is a menu below the heading of one', () => {
    expect(judgeList({ above: '<h1>Page not found</h1>' })).toBe('error');
  });
});

test.each([
  '<div role="dialog" aria-hidden="true"><h1>You must log in first</h1></div>',
  '<form><input type="email"><p class="error">Something went wrong</p><button>Subscribe</button></form>',
])('a message that is kept ready says nothing in %s', (markup) => {
  expect(judgePage(pageFromText(`<h2>Trees</h2>${markup}`, ADDRESS), { sightings: [] }).kind).toBe('other');
});

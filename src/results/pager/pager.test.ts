import { describe, expect, test } from 'vitest';
import { listPage, sent } from '../fixtures/pages.ts';
import { visibleText } from '../../html/text.ts';
import { findNextControl, readPager } from '../index.ts';
import { pageFromText } from '../../html/page.ts';
import { unwrittenPagerOn } from './unwritten.ts';

function pagerOf(below, { asked, ...options } = {}) {
  const { page, sightings } = listPage({ below, ...options });
  return readPager(page, { sightings, page: asked });
}

const link = (page, caption = page, attributes = '') =>
  `<a href="/search?q=oak&page=${page}" ${attributes}>${caption}</a> `;
const postBack = (page, caption = page) =>
  `<td><a href="javascript:__doPostBack('grid','Page$${page}')">${caption}</a></td>`;
const grid = (cells) =>
  `<form method="post" action="/find"><input type="hidden" name="__EVENTTARGET"><input type="hidden" name="__EVENTARGUMENT">
   <table><tr>${cells}</tr></table></form>`;

describe('the next page', () => {
  test.each([
    link(2, 'Next'),
    link(2, 'next 10 results &gt;'),
    link(2, 'Get the next 10 docs'),
    link(2, 'Nächste Seite'),
    link(2, 'Page suivante'),
    link(2, 'Следующая'),
    link(2, '下一页'),
    link(2, '次の10件'),
    link(2, '다음'),
    link(2, '← Older posts'),
    link(2, 'More results'),
    link(2, 'more &gt;&gt;'),
    link(2, 'Next<span>Next page of results</span>'),
    link(2, 'Next: 11-20'),
    '<map><area href="/search?q=oak&page=2" alt="Next"></map>',
    '<button data-href="/search?q=oak&page=2">Next</button>',
    link(2, 'Continue'),
    link(2, 'Records 11–20'),
    link(2, '<img src="/img/b7.gif">'),
    link(2, 'Hurrengoa'),
    link(2, '›'),
    link(2, '‹', 'rel="next"'),
    `<noscript>${link(2, 'Next')}</noscript>`,
    link(2, 'Next', `data-state="${'x'.repeat(4000)}"`),
    link(2, '»'),
    link(2, '<img src="/img/btn_next.gif">'),
    link(2, '<i class="fa fa-chevron-right"></i>'),
    link(2, '<svg></svg>', 'aria-label="Go to next page"'),
    link(2, 'Hurrengoa', 'rel="next"'),
    link(2, '&gt;') + link(9, '&gt;&gt;'),
    `<b>1</b> ${link(2)}${link(3)}`,
    `Pages: ${link(1)}${link(2)}${link(3)}`,
    `[1] ${link(2, '[2]')}${link(11, 'Next 10')}`,
    `<b>1-10</b> | ${link(2, '11-20')} | ${link(3, '21-30')}`,
    `<ul><li class="active">${link(1)}</li><li>${link(2)}</li><li>${link(9, 'Last')}</li></ul>`,
    `<div class="carousel"><a href="#slides" class="next">Next</a></div>${link(2, 'Next')}`,
    `<a href="/thread/8">Next Thread</a>${link(2, '&gt;')}`,
    `Page <select name="jump"><option value="/search?q=oak&page=1">1<option value="/search?q=oak&page=2">2</select>`,
    `<form action="/search"><input type="hidden" name="q" value="oak">Page <select name="page"><option>1<option>2</select><button>Go</button></form>`,
    `<form action="/search"><input type="hidden" name="q" value="oak">Page <input name="page" value="1"> of 9 <button>Go</button></form>`,
    `<form action="/search"><input type="hidden" name="q" value="oak"><button name="page" value="1" disabled>1</button><button name="page" value="2">2</button></form>`,
    `<form action="/search"><input type="hidden" name="q" value="oak"><input type="hidden" name="page" value="2"><input type="submit" value="→"></form>
     <form action="/search"><input type="hidden" name="page" value="9"><input type="submit" value="→→"></form>`,
    `<span onclick="location.href='/search?q=oak&page=2'">Next</span>`,
  ])('is page 2 by %s', (markup) => {
    expect(sent(pagerOf(markup).next)).toBe('GET /search?q=oak&page=2');
  });

  test('is reached by an image button', () => {
    const { next } = pagerOf('<form method="post" action="/find"><input type="image" name="on" src="next.gif"></form>');
    expect(sent(next)).toMatch(/^POST \/find on\.x=\d+&on\.y=\d+$/);
    expect(next.link).toBeUndefined();
  });

  test('is reached by the "…" that ends a row of post-backs', () => {
    const pager = pagerOf(grid(`${postBack(8)}${postBack(9)}<td><span>10</span></td>${postBack(11, '...')}`));
    expect(sent(pager.next)).toBe('POST /find __EVENTTARGET=grid&__EVENTARGUMENT=Page$11');
    expect([pager.current, [...pager.pages().keys()]]).toEqual([10, [8, 9, 11]]);
  });

  test('follows the page that was asked for, where the numbers mark none', () => {
    expect(pagerOf(`Pages: ${link(1)}${link(2)}${link(3)}`, { asked: 2 }).next.link).toMatch(/page=3$/);
    expect(pagerOf(`Pages: ${link(1)}${link(2)}${link(3)}`, { asked: 3 }).next).toBeNull();
  });

  test('may have the address of this one, where the session keeps the place', () => {
    const url = 'http://library.test/list?go=next';
    expect(pagerOf('<a href="?go=next">Next</a>', { url }).next.link).toBe(url);
  });

  test('is taken from the head when the page shows none', () => {
    expect(pagerOf('', { head: '<link rel="next" href="?q=oak&page=2">' }).next.link).toMatch(/page=2$/);
  });

  test('is found when the pager was taken for a record', () => {
    const { page, sightings } = listPage({ below: grid(`<td><span>1</span></td>${postBack(2)}`) });
    const swallowed = { ...sightings[0], start: sightings.at(-1).end, end: page.source.length };
    expect(sent(readPager(page, { sightings: [...sightings, swallowed] }).next)).toMatch(/Page\$2$/);
  });
});

test.each([
  ['<form action="/find">Orria <input name="orria" value="1"> / 9 <button>Joan</button></form>', 'GET /find?orria=2'],
  [
    `<select onchange="location='/find?alku='+this.options[this.selectedIndex].value">
     <option value="0">1 - 10<option value="10">11 - 20<option value="20">21 - 24</select>`,
    'GET /find?alku=10',
  ],
  ['<a href="/find?safhe=3">3</a> <a href="/find?safhe=2">2</a> <b>1</b>', 'GET /find?safhe=2'],
  [grid(`${postBack(9)}<td><span>10</span></td>${postBack(11, '<img src="/b3.gif">')}`), 'Page$11'],
])('with no known word, goes on by %s', (markup, request) => {
  expect(sent(pagerOf(markup).next)).toContain(request);
});

describe('no next page', () => {
  const url = 'http://library.test/search?q=oak&page=3';

  test.each([
    `${link(2, 'Previous')}${link(1)}${link(2)}<b>3</b>`,
    `${link(1)}${link(2)}<b>3</b> ${link(3, 'Next')}`,
    `<li class="disabled">${link(4, 'Next')}</li>`,
    `<span>Next</span>`,
    `<form><input type="submit" value="Next" disabled></form>`,
    `<p>21-27 of 27</p><a href="#">Next</a>`,
    grid(`${postBack(10, '...')}${postBack(11)}<td><span>12</span></td>`),
    '<a href="/events?from=8">Next week</a> <a href="/events?span=7">Next 7 days</a>',
    '<a href="/brands/next">Next Generation Leaders</a>',
    '<table class="calendar"><tr><td>1</td><td><a href="/day/2">2</a></td><td><a href="/day/3">3</a></td></tr></table>',
    '<a href="/search?q=elm">More</a>',
    '<a href="/shop/tools">See more <i class="fa-caret-right"></i></a>',
    '<b>2023</b> <a href="/year/2024">2024</a>',
    'Per page: <b>10</b> <a href="?n=20">20</a> <a href="?n=50">50</a>',
    '<form>Adults <select name="adults"><option>1<option>2</select><button>Go</button></form>',
    '<form>Staff <select name="staff"><option>1-5<option>6-20<option>21-99</select><button>Go</button></form>',
    '<form>Age <input name="low" value="1"> to 99 <input name="town"><button>Go</button></form>',
  ])('in %s', (markup) => {
    expect(pagerOf(markup, { url })).toMatchObject({ next: null, needsScripts: false });
  });

  test('in the links of a record', () => {
    const record = '<a href="/album/next">Next</a> <a href="/topic/7?page=1">1</a> <a href="/topic/7?page=2">2</a>';
    expect(pagerOf('', { record }).next).toBeNull();
  });

  test('in the head of the last page', () => {
    expect(pagerOf(`${link(2)}<b>3</b>`, { url, head: '<link rel="next" href="?q=oak&page=4">' }).next).toBeNull();
  });
});

test.each([
  '<a href="/search?action=delete&page=2">Next</a>',
  '<a href="#" data-href="/logout">Next</a>',
  '<a href="/search?page=2" data-method="post">Next</a>',
  '<form method="post" action="/rows/delete"><input type="submit" value="Next"></form>',
  '<form method="post"><input type="submit" name="delete" value="&gt;"></form>',
  '<form method="post" action="/forgotten"><h2>Forgot your password?</h2>Your e-mail <input name="mail"><button>Weiter</button></form>',
  '<form method="post"><input type="submit" value="Save and next"></form>',
  '<form method="post"><input type="password" name="secret"><input type="submit" value="Next"></form>',
  '<form method="post">Page <select name="page"><option>1<option>2</select><button>Delete</button></form>',
])('never moves by %s', (markup) => {
  const pager = pagerOf(markup);
  expect([pager.next, pager.pages().size]).toEqual([null, 0]);
});

test.each([
  '<a href="javascript:app.turn(state)">Next</a>',
  '<button type="button">Load more</button>',
  '<script>writePages(7, 1)</script>',
  '<div class="pager"><button type="button">Next</button></div><a href="/story/2">Weiter</a>',
  '<div class="pager"><div class="current" tabindex="0">1</div><div tabindex="0">2</div></div>',
])('says that only a browser follows %s', (markup) => {
  expect(pagerOf(markup)).toMatchObject({ next: null, needsScripts: true });
});

test.each([
  '<form action="/go"><select name="to"><option>Site map<option>History</select><button type="submit">&gt;</button></form>',
  `${link(2, 'About us')}${link(3, 'Contact')}`,
  '<a href="/search?q=ash&page=2">Ash</a>',
  link(7, 'Archive'),
  '<p>10 results</p><script>writePages(1, 1)</script>',
])('there is no next page by %s', (markup) => {
  expect(pagerOf(markup)).toMatchObject({ next: null, needsScripts: false });
});

describe('in a browser', () => {
  test.each([
    ['<div class="pager"><span>1</span><span>2</span><span>3</span></div>', 1, ['2', 'page']],
    ['<ul class="pagination"><li class="active">2</li><li>3</li><li>»</li></ul>', 1, ['3', 'page']],
    ['<div><a>‹</a> <a>›</a></div>', 4, ['›', 'page']],
    ['<p class="pager"><b class="to-next"><i class="icon"></i></b></p>', 1, ['', 'page']],
    ['<button>Voir plus</button>', 1, ['Voir plus', 'more']],
    ['<div class="load-more">Zatím ne vše</div>', 1, ['Zatím ne vše', 'more']],
    ['<div class="pager"><button disabled>Next</button></div><a>›</a>', 3, 'last'],
    ['<div class="carousel"><button>Next</button></div><a href="/news">More</a>', 1, null],
  ])('the way on is found in %s', (below, number, wanted) => {
    const { page, sightings } = listPage({ below });
    const found = findNextControl(page, { sightings, page: number });
    expect(found?.element ? [visibleText(found.element), found.kind] : found).toEqual(wanted);
  });
});

test('an arrow that is the icon of the link beside it is no next page', () => {
  const folder = (caption) => `<a href="/search?folder=maps">${caption}</a>`;
  expect(pagerOf(`${folder('<img src="/i/f.png" alt="->">')} ${folder('Maps')}`).next).toBeNull();
});

test.each([
  ['<script>schreibePageLinks(12, 1, "liste")</script>', 'script'],
  ['<ul id="paginador" class="pagination"></ul><script src="app.js"></script>', 'empty'],
  ['<ul class="pagination"></ul>', null],
  ['<div class="page-footer">Contact</div><script>tracker.trackPageView(1)</script>', null],
])('after a list, %s is an unwritten pager: %s', (after, expected) => {
  const list = '<p>Ayr<p>Bude';
  expect(unwrittenPagerOn(pageFromText(list + after, 'http://site.test/'), { end: list.length })).toBe(expected);
});

test('the pager of a box of news is not the list’s', () => {
  const news = `<div><h3>Nieuws</h3><ul>${'<li>De balie is op vrijdag gesloten'.repeat(3)}</ul><a rel="next" href="?n=2">Next</a></div>`;
  expect(pagerOf(news).next).toBeNull();
  expect(pagerOf(link(2, 'More results') + news).next.link).toContain('page=2');
});

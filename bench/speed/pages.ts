import { randomBytes, randomUUID } from 'node:crypto';
import { type Random, seededRandom } from '../../src/core/random.ts';
import { between, type Notice, noticeAt, PLACES, pick, sentence, THINGS, TOPICS } from './notices.ts';

const CARDS_PER_PAGE = 25;
const ROWS_PER_PAGE = 100;

/** What a page of results shows. */
export interface Listing {
  keywords: string;
  page: number;
  total: number;
  /** The numbers of the records on the page. */
  ids: number[];
}

function escaped(text: string): string {
  return text.replace(
    /[&<>"']/g,
    (sign) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[sign] ?? `&#${sign.charCodeAt(0)};`,
  );
}

function slug(text: string): string {
  return text.toLowerCase().replace(/[^a-z\d]+/g, '-');
}

function times(count: number, draw: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => draw(index)).join('\n');
}

function links(folder: string, captions: string[]): string {
  const item = (caption: string): string =>
    `      <li class="menu__item"><a class="menu__link" href="/${folder}/${slug(caption)}">${escaped(caption)}</a></li>`;
  return `<ul class="menu">\n${captions.map(item).join('\n')}\n    </ul>`;
}

const ICON = '<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><use href="/icons.svg#arrow"></use></svg>';
const STYLES = times(
  70,
  (index) => `.u-${index}{margin:${index % 9}px ${index % 5}rem;color:#${(index * 48_271 + 1e6).toString(16)}}`,
);
const SCRIPT = times(
  30,
  (index) =>
    `function track${index}(e){for(var i=0;i<e.length;i++)window.queue.push(["event",${index},e[i].dataset.id])}`,
);
const MENU = TOPICS.slice(0, 7)
  .map(
    (topic) =>
      `<li class="nav__group"><a href="/${slug(topic)}">${topic} ${ICON}</a>\n    ${links(slug(topic), THINGS)}</li>`,
  )
  .join('\n');
const FOOTER = ['buyers', 'suppliers']
  .map((folder) => `<div class="footer__column">${links(folder, PLACES)}</div>`)
  .join('\n');

function fact(label: string, value: string | null): string {
  return value === null ? '' : `\n      <div class="facts__row"><dt>${label}</dt><dd>${escaped(value)}</dd></div>`;
}

function card(notice: Notice): string {
  const { id, title, topics } = notice;
  const tags = topics.map((topic) => `<li><span class="topic">${topic}</span></li>`).join('');
  return `<li class="result" id="notice-${id}" data-id="${id}">
  <article class="card">
    <h3 class="card__title"><a href="/notices/${id}/${slug(title)}" data-track="result">${escaped(title)}</a></h3>
    <p class="summary">${escaped(notice.summary)}</p>
    <dl class="facts">${fact('Reference', notice.reference)}${fact('Buyer', notice.buyer)}${fact('Published', notice.published)}${fact('Value', notice.value)}${fact('Deadline', notice.deadline)}
    </dl>${tags && `\n    <ul class="topics">${tags}</ul>`}
    <button type="button" class="button button--quiet" data-save="${id}">${ICON} Save</button>
  </article>
</li>`;
}

function pager({ keywords, page, total }: Listing): string {
  const last = Math.ceil(total / CARDS_PER_PAGE);
  const link = (target: number, caption: string): string =>
    `<li><a href="/search?q=${encodeURIComponent(keywords)}&amp;page=${target}"${caption === 'Next' ? ' rel="next"' : ''}>${caption}</a></li>`;
  const near = Array.from({ length: 7 }, (_, index) => page - 3 + index);
  const shown = [...new Set([1, ...near, last])].filter((number) => number >= 1 && number <= last);
  const numbers = shown.map((number, index) => {
    const gap = number > (shown[index - 1] ?? 0) + 1 ? '<li class="gap">…</li>' : '';
    return (
      gap + (number === page ? `<li class="current" aria-current="page">${number}</li>` : link(number, `${number}`))
    );
  });
  const items = [page > 1 ? link(page - 1, 'Previous') : '', ...numbers, page < last ? link(page + 1, 'Next') : ''];
  return `<nav aria-label="Pages"><ul class="pagination">${items.join('\n')}</ul></nav>`;
}

function results(listing: Listing): string {
  const { page, total, ids } = listing;
  if (ids.length === 0) return '<p class="message">No notices match your search.</p>';
  const first = (page - 1) * CARDS_PER_PAGE + 1;
  const [from, to, all] = [first, first + ids.length - 1, total].map((number) => number.toLocaleString('en'));
  return `<p class="count">Showing ${from}–${to} of ${all} results</p>
<ol class="results">
${ids.map((id) => card(noticeAt(id))).join('\n')}
</ol>
${pager(listing)}`;
}

/** What a site draws anew for each request: a few teasers, and now and then a banner. */
function sidebar(random: Random): string {
  const teasers = times(between(random, 3, 5), () => {
    const caption = `How ${pick(random, PLACES)} buys ${pick(random, THINGS)}`;
    return `<li><a href="/guides/${slug(caption)}">${escaped(caption)}</a></li>`;
  });
  const banner = random() < 0.2 ? `<div class="promo"><p>${escaped(sentence(random))}</p></div>` : '';
  return `<aside class="sidebar"><h2>Regions</h2>${links('regions', PLACES)}
<h2>Guides</h2><ul class="teasers">${teasers}</ul>${banner}</aside>`;
}

/** A modern search page, with results or without. Tokens, times, teasers and tracking data differ with every request. */
function cardsPage(listing: Listing | null, request: number): string {
  const random = seededRandom(request);
  const nonce = randomBytes(16).toString('base64');
  const tracked = { request: randomUUID(), page: listing?.page, shown: listing?.ids };
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="csrf-token" content="${randomBytes(32).toString('base64url')}">
<title>${listing ? `Search results, page ${listing.page}` : 'Search'} | Public tenders</title>
${times(8, (index) => `<link rel="preload" as="script" href="/assets/part-${index}.4f9c2e71.js">`)}
<style>${STYLES}</style>
<script nonce="${nonce}">window.queue=[${JSON.stringify(tracked)}]</script>
</head>
<body class="search">
<header class="masthead"><a class="logo" href="/">Public tenders</a>
<nav class="nav" aria-label="Main"><ul>${MENU}</ul></nav></header>
<div class="layout">
<main id="content">
<h1>Find a tender</h1>
<form class="search-form" action="/search" method="get" role="search">
<label for="q">Keywords</label> <input type="search" id="q" name="q" value="${escaped(listing?.keywords ?? '')}">
<button type="submit">Search</button>
</form>
${listing ? results(listing) : ''}
</main>
${sidebar(random)}
</div>
<footer class="footer">${FOOTER}
<p class="small">Served by web-${between(random, 1, 6)} in ${(random() / 5).toFixed(3)} s at ${new Date().toISOString()}</p></footer>
<script nonce="${nonce}">${SCRIPT}</script>
</body>
</html>`;
}

function row(notice: Notice): string {
  const { id, reference, title, buyer, published, value } = notice;
  return `<tr><td>${reference}<td><a href="/notices/${id}">${escaped(title)}</a><td>${escaped(buyer)}<td>${published}<td>${value ?? ''}`;
}

function table({ keywords, page, total, ids }: Listing): string {
  if (ids.length === 0) return '<p>No notices match your search.';
  const first = (page - 1) * ROWS_PER_PAGE + 1;
  const last = first + ids.length - 1;
  return `<p>Showing ${first}-${last} of ${total} results
<table>
<tr><th>Reference<th>Title<th>Buyer<th>Published<th>Value
${ids.map((id) => row(noticeAt(id))).join('\n')}
</table>
${last < total ? `<p><a rel="next" href="/search?q=${encodeURIComponent(keywords)}&amp;page=${page + 1}">Next</a>` : ''}`;
}

/** A page that is little but its table, and leaves out every end tag that it may. */
function tablePage(listing: Listing | null): string {
  return `<!doctype html>
<title>Public tenders</title>
<h1>Find a tender</h1>
<form action="/search"><label>Keywords <input name="q" value="${escaped(listing?.keywords ?? '')}"></label> <button>Search</button></form>
${listing ? table(listing) : ''}`;
}

/** The ways in which the site shows its records. */
export const DESIGNS = {
  cards: { pageSize: CARDS_PER_PAGE, draw: cardsPage },
  table: { pageSize: ROWS_PER_PAGE, draw: tablePage },
} satisfies Record<string, { pageSize: number; draw: (listing: Listing | null, request: number) => string }>;

export type Design = keyof typeof DESIGNS;

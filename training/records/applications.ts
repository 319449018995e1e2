import { type Random, seededRandom } from '../../src/core/random.ts';
import { pageFromText } from '../../src/html/page.ts';
import type { LabelledPage } from './corpus.ts';
import { createWriter, type Writer } from './filler.ts';
import { LIST_SHAPES } from './shapes.ts';

/**
 * Made-up pages in the manner of registers, admin tools and trackers. The labelled corpus is of search engines and
 * shops, and has few plain tables, few short lists and few pages whose form or sidebar outweighs their results.
 */

const RECORD_COUNTS = [0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 6, 9, 10, 15, 20, 25, 50];

function links(write: Writer, count: number, tag: string): string {
  return write.times(count, () => `<${tag}><a href="/${write.word()}">${write.words(1, 2)}</a></${tag}>`);
}

function menu(write: Writer): string {
  const count = write.between(3, 12);
  return write.pick([
    `<nav><ul>${links(write, count, 'li')}</ul></nav>`,
    `<div id="top"><ul>${links(write, count, 'li')}</ul></div>`,
    `<table><tr>${links(write, count, 'td')}</tr></table>`,
    `<p>${write.times(count, () => `<a href="/${write.word()}">${write.word()}</a> | `)}</p>`,
  ]);
}

function sidebar(write: Writer): string {
  const name = write.pick(['class="sidebar"', 'id="left"', 'id="facets"', 'class="box"']);
  const count = write.chance(0.5) ? () => ` (${write.between(1, 900)})` : () => '';
  const start = write.pick(['?', '/search?filter=', '/category/']);
  const item = (): string => `<li><a href="${start}${write.word()}">${write.words(1, 2)}</a>${count()}</li>`;
  return `<div ${name}>${write.times(write.between(1, 4), () => `<h3>${write.word()}</h3><ul>${write.times(write.between(2, 25), item)}</ul>`)}</div>`;
}

function searchForm(write: Writer, query: string): string {
  const control = (): string =>
    write.pick([
      `<input name="${write.word()}">`,
      `<select><option selected>${write.word()}</select>`,
      `<input type="checkbox"> ${write.word()}`,
    ]);
  const count = write.pick([0, 0, 2, 4, 8]);
  const header = write.chance(0.3) && count > 0 ? '<tr><th>Field</th><th>Value</th></tr>' : '';
  const rest = write.chance(0.5)
    ? `<table>${header}${write.times(count, () => `<tr><td>${write.words(1, 3)}:</td><td>${control()}</td></tr>`)}</table>`
    : write.times(count, () => `<div class="row"><label>${write.words(1, 3)}</label>${control()}</div>`);
  return `<form><input name="q" value="${query}">${rest}<input type="submit"></form>`;
}

function help(write: Writer): string {
  return write.pick([
    write.times(write.between(1, 4), () => `<p>${write.words(10, 50)}</p>`),
    `<h2>${write.word()}</h2><ul>${write.times(write.between(2, 6), () => `<li>${write.words(5, 20)}</li>`)}</ul>`,
    write.times(write.between(2, 6), () => `<h3>${write.words(1, 3)}</h3><p>${write.words(10, 40)}</p>`),
    `<table>${write.times(write.between(2, 6), () => `<tr><th>${write.words(1, 2)}</th><td>${write.words(1, 4)}</td></tr>`)}</table>`,
  ]);
}

/** A text to read, and under it the comments or teasers that are no results. */
function article(write: Writer): string {
  const entry = write.pick([
    () => `<li><b>${write.words(1, 2)}</b> <i>${write.between(2001, 2030)}</i><p>${write.words(5, 40)}</p></li>`,
    () => `<li><a href="/${write.word()}"><img src="/${write.word()}.jpg"><h3>${write.words(3, 9)}</h3></a></li>`,
  ]);
  const text = write.times(write.between(6, 20), () => `<p>${write.words(20, 80)}</p>`);
  return `<div>${text}</div><h2>${write.word()}</h2><ul>${write.times(write.between(2, 12), entry)}</ul>`;
}

function statement(write: Writer, count: number): string {
  if (count === 0)
    return write.pick(['<p>No results found.</p>', '<p>0 records</p>', `<p>${write.words(3, 8)}</p>`, '']);
  const total = count < 10 ? count : count * write.between(1, 30);
  return write.pick([
    `<p>${total} results</p>`,
    `<p>Showing 1-${count} of ${total}</p>`,
    `<h2>${total} ${write.word()}</h2>`,
    '',
    '',
  ]);
}

function applicationPage(random: Random, name: string): LabelledPage {
  const write = createWriter(random);
  const sometimes = (chance: number, markup: string): string => (write.chance(chance) ? markup : '');
  const query = sometimes(0.5, write.word());
  const list = write.pick(LIST_SHAPES)(write, write.pick(RECORD_COUNTS), query);
  const count = list.records.length;
  const pager =
    count >= 10 && write.chance(0.6)
      ? `<div>${write.times(8, (index) => `<a href="?p=${index}">${index + 1}</a> `)}</div>`
      : '';
  const results = `<div ${write.pick(['', '', 'id="results"', 'class="content"'])}>${count > 0 || write.chance(0.3) ? list.markup : ''}</div>`;
  const main = [
    searchForm(write, query),
    sometimes(0.25, help(write)),
    statement(write, count),
    results,
    pager,
    count === 0 && !query ? sometimes(0.4, article(write)) : '',
    sometimes(0.2, help(write)),
  ].join('');
  const body = write.pick([`<main>${main}</main>`, `<div>${main}</div>`, main]);
  const side = sometimes(0.5, sidebar(write));
  const middle = write.pick([side + body, body + side, `<table><tr><td>${side}</td><td>${body}</td></tr></table>`]);
  const source = `<h1>${write.words(1, 4)}</h1>${sometimes(0.8, menu(write))}${middle}${sometimes(0.4, menu(write))}<div>${write.words(2, 20)}</div>`;
  const records = list.records.map((markup) => ({ text: markup.replace(/<[^>]*>/g, ' ') }));
  return { name, site: name, page: pageFromText(source, 'http://site.invalid/search'), records };
}

export function applicationPages(count: number): LabelledPage[] {
  return Array.from({ length: count }, (_page, seed) =>
    applicationPage(seededRandom(seed), `generated/${seed}/1.html`),
  );
}

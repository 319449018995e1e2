import { seededRandom } from '../../src/core/random.ts';
import { pageFromText } from '../../src/html/page.ts';
import type { LabelledPage } from './corpus.ts';
import { createCalendar, createFiler, type Filing, styleOf } from './documents.ts';
import { createWriter, type Writer } from './filler.ts';

/**
 * Made-up pages in the manner of courts and councils: a few documents or many, often in groups under dates, amid long
 * menus. A quarter have the same furniture and no list.
 */

function menu(write: Writer, count: number, depth: number): string {
  const folder = write.pick(['/', '/', `/${write.word()}/`, '/page.aspx?id=']);
  const item = (): string => {
    const target = write.chance(0.04)
      ? `/files/${write.word()}.pdf`
      : folder + (folder.endsWith('=') ? write.between(1, 4000) : write.word());
    const below = depth > 0 && write.chance(0.7) ? menu(write, write.between(2, 14), depth - 1) : '';
    return `<li><a href="${target}">${write.words(1, 4)}</a>${below}</li>`;
  };
  return `<ul>${write.times(count, item)}</ul>`;
}

/** A menu that is no list: rows with a bullet, lines or boxes. */
function looseMenu(write: Writer): string {
  const [open, item, close] = write.pick([
    ['<table>', '<tr><td><img src="dot.gif"></td><td>@</td></tr>', '</table>'],
    ['<table>', '<tr><td>@</td></tr>', '</table>'],
    ['<p>', '@<br>', '</p>'],
    ['<div>', '<div class="link">@</div>', '</div>'],
  ] as const);
  const link = (): string => item.replace('@', `<a href="/${write.word()}.html">${write.words(1, 3)}</a>`);
  return open + write.times(write.between(5, 28), link) + close;
}

/** What a site shows on all its pages, in the manner of results: its latest news, or tiles for its services. */
function teasers(write: Writer): string {
  const calendar = createCalendar(write);
  const [name, tag] = [write.pick(['post', 'card', 'col', 'teaser', write.word()]), write.pick(['h3', 'h4', 'div'])];
  const [hasPicture, isDated, hasText] = [write.chance(0.7), write.chance(0.55), write.chance(0.5)];
  const isNumbered = write.chance(0.4);
  const teaser = (): string => {
    const link = `<a href="/${isDated ? 'news' : 'services'}/${isNumbered ? write.between(100, 9000) : write.word()}">`;
    const picture = hasPicture ? `${link}<img src="${write.word()}.jpg"></a>` : '';
    const below =
      (isDated ? `<small>${calendar(6).date}</small>` : '') + (hasText ? `<p>${write.words(4, 14)}</p>` : '');
    return `<div class="${name}">${picture}<${tag}>${link}${write.words(isDated ? 4 : 1, isDated ? 9 : 3)}</a></${tag}>${below}</div>`;
  };
  return `<div>${write.times(write.between(3, 6), teaser)}</div>`;
}

/** What stands beside a page's content: its section's menu, earlier years, forms to print, news, an address. */
function box(write: Writer): string {
  const calendar = createCalendar(write);
  const list = (count: number, item: (index: number) => string): string =>
    `<ul>${write.times(count, (index) => `<li>${item(index)}</li>`)}</ul>`;
  const content = write.pick([
    () => menu(write, write.between(4, 30), write.between(0, 1)),
    () => menu(write, write.between(3, 12), 0),
    () => looseMenu(write),
    () => teasers(write),
    () => list(write.between(4, 25), (index) => `<a href="/archive/${2024 - index}">${2024 - index}</a>`),
    () => list(write.between(4, 14), (index) => `<a href="?month=${index}">${calendar(31).month}</a>`),
    () => list(write.between(2, 6), () => `<a href="/forms/${write.word()}.pdf">${write.words(2, 5)}</a>`),
    () =>
      list(
        write.between(2, 5),
        () => `<a href="/news/${write.word()}">${write.words(4, 10)}</a><br>${calendar(9).date}`,
      ),
    () =>
      `<p>${write.words(2, 4)}<br>${write.between(1, 900)} ${write.words(2, 3)}<br>(555) ${write.between(200, 999)}-0100</p>`,
  ]);
  return `<h3>${write.words(1, 2)}</h3>${content()}`;
}

function prose(write: Writer, most: number): string {
  const link = (): string =>
    write.chance(0.3)
      ? ` <a href="/${write.word()}${write.pick(['', '.pdf'])}">${write.words(1, 3)}</a> ${write.words(1, 9)}`
      : '';
  return write.times(write.between(0, most), () => `<p>${write.words(8, 60)}${link()}.</p>`);
}

/** A register's entries, in groups or not. Those that it writes are added to `filings`. */
function register(write: Writer, filings: Filing[]): string {
  const [calendar, file] = [createCalendar(write), createFiler(write)];
  const by = write.pick(['', '', '', 'date', 'date', 'date', 'month', 'year'] as const);
  const style = styleOf(write, by !== 'date', file(''));
  const entries = (count: number, date: string | null): string =>
    write.times(count, () => {
      const filing = file(date ?? calendar(write.between(0, 2)).date);
      filing.markup = style.item(filing);
      filings.push(filing);
      return filing.markup;
    });
  if (!by) return style.open + entries(write.pick([1, 2, 3, 3, 4, 5, 7, 10, 14, 23, 40, 70]), null) + style.close;
  const [count, most] = [write.pick([1, 2, 3, 4, 6, 9, 14]), write.pick([2, 3, 5, 9])];
  const heading = write.pick([
    '<h2>#</h2>',
    '<h3>#</h3>',
    '<p><strong>#</strong></p>',
    '<b>#</b><br>',
    '<div class="day">#</div>',
    '<p>#</p>',
  ]);
  const words = write.chance(0.3) ? `${write.words(1, 4)} ` : '';
  const kinds = write.chance(0.15) ? [write.word(), write.word()] : [''];
  const wrap = write.pick(['', '', '', 'box', 'box', 'details', 'panel', 'tab', 'unclosed', 'rows', 'rows', 'item']);
  const again = write.chance(0.4) ? style.open.replace('<table>', '') : '';
  const tabs: string[] = [];
  const group = (index: number): string => {
    const day = calendar({ date: write.between(1, 14), month: 31, year: 366 }[by]);
    const [title, id] = [words + day[by], write.word() + index];
    const some = (): string => entries(write.between(1, most), by === 'date' ? day.date : null);
    if (wrap === 'rows' && style.width)
      return `<tr><td colspan="${style.width}"><b>${title}</b></td></tr>${again}${some()}`;
    const body = kinds.map((kind) => (kind && `<p><b>${kind}</b></p>`) + style.open + some() + style.close).join('');
    const head = heading.replace('#', title);
    tabs.push(`<li><a href="#${id}">${title}</a></li>`);
    if (wrap === 'box') return `<div class="group">${head}<div>${body}</div></div>`;
    if (wrap === 'item') return `<li>${title}${body}</li>`;
    if (wrap === 'details') return `<details><summary>${title}</summary>${body}</details>`;
    if (wrap === 'panel')
      return `<h3><a href="#${id}">${title}</a></h3><div id="${id}" style="display:none">${body}</div>`;
    if (wrap === 'tab') return `<div id="${id}" class="pane"${index > 0 ? ' hidden' : ''}>${body}</div>`;
    return (wrap === 'unclosed' && write.chance(0.3) ? '<div>' : '') + head + body;
  };
  const groups = write.times(count, group);
  if (wrap === 'item') return `<ul>${groups}</ul>`;
  if (wrap === 'rows' && style.width) return (again ? '<table>' : style.open) + groups + style.close;
  return wrap === 'tab' && count > 1
    ? `<ul class="tabs">${tabs.join('')}</ul>${groups}`
    : wrap === 'tab'
      ? `<h2>${tabs[0]?.replace(/<.*?>/g, '')}</h2>${groups}`
      : groups;
}

/** Links with nothing else, under an introduction. Their numbers tell them from a menu. */
function index(write: Writer, filings: Filing[]): string {
  const file = createFiler(write);
  const [open, item, close] = write.pick([
    ['<ul>', '<li>@</li>', '</ul>'],
    ['<p>', '@<br>', '</p>'],
    ['', '<p>@</p>', ''],
    ['<div>', '<div>@</div>', '</div>'],
    ['<p>', '@ | ', '</p>'],
    ['', '<section><div><div>@</div></div></section>', ''],
  ] as const);
  const naming = write.pick(['name', 'name', 'both', 'both', 'number', 'date']);
  const calendar = createCalendar(write);
  const folder = write.chance(0.3) ? `/${write.word()}/` : '';
  const entry = (): string => {
    const filing = { ...file(''), name: naming === 'name' || naming === 'both' ? write.words(2, 7) : '' };
    if (naming === 'name' || naming === 'date') filing.number = naming === 'date' ? calendar(20).date : '';
    if (folder) filing.href = folder + (filing.name || filing.number).replaceAll(' ', '-');
    filing.markup = item.replace('@', `<a href="${filing.href}">${filing.name} ${filing.number}</a>`);
    filings.push(filing);
    return filing.markup;
  };
  const count = write.between(naming === 'name' && folder ? 9 : 3, write.pick([10, 30]));
  const section = (): string =>
    `<h3>${write.words(1, 2)}</h3>${open}${write.times(write.between(2, 9), entry)}${close}`;
  return write.chance(0.3) ? write.times(write.between(2, 4), section) : open + write.times(count, entry) + close;
}

/** The content of a page with no list: a text, a form, a single record, questions and answers, or a word that there is nothing. */
function otherContent(write: Writer): string {
  const { date } = createCalendar(write)(0);
  const filing = createFiler(write)(date);
  const facts = [filing.number, filing.name, date, write.words(1, 3), `<a href="${filing.href}">PDF</a>`];
  return write.pick([
    () =>
      write.times(
        write.between(1, 5),
        () => `<h2>${write.words(1, 4)}</h2><p>${write.words(20, 70)}</p>${prose(write, 3)}`,
      ),
    () =>
      `<form>${write.times(write.between(2, 8), () => `<p><label>${write.words(1, 3)}</label> <input></p>`)}</form>`,
    () => `<table>${facts.map((fact) => `<tr><th>${write.word()}</th><td>${fact}</td></tr>`).join('')}</table>`,
    () => `<dl>${facts.map((fact) => `<dt>${write.word()}</dt><dd>${fact}</dd>`).join('')}</dl>`,
    () =>
      write.times(
        write.between(3, 9),
        (at) => `<p><b>${at + 1}. ${write.words(1, 4)}</b><br>${write.words(20, 60)}</p>`,
      ),
    () => `<p>${write.pick(['No results found.', write.words(3, 9)])}</p>`,
    () =>
      `<p>${write.pick(['No records were found.', write.words(3, 9)])}</p><ul>${write.times(write.between(2, 5), () => `<li>${write.words(3, 10)}</li>`)}</ul>`,
  ])();
}

export function registerPage(seed: number): LabelledPage & { filings: Filing[] } {
  const write = createWriter(seededRandom(1e6 + seed));
  const filings: Filing[] = [];
  const isNamed = write.chance(0.65);
  const region = (tags: string[], content: string): string => {
    const start = isNamed ? write.pick(tags) : write.pick(['div', `div id="${write.word()}"`]);
    return `<${start}>${content}</${start.split(' ')[0]}>`;
  };
  const boxes = (most: number): string => write.times(write.between(0, most), () => box(write));
  const kind = write.pick([
    register,
    register,
    register,
    register,
    register,
    register,
    register,
    register,
    index,
    index,
    otherContent,
    otherContent,
    otherContent,
    otherContent,
  ]);
  const filter = write.chance(0.3) ? `<form><select><option selected>2024</select><input type="submit"></form>` : '';
  const list = kind(write, filings);
  const after = write.chance(0.2)
    ? `<h2>${write.words(1, 2)}</h2>${menu(write, write.between(2, 5), 0)}`
    : prose(write, 1);
  const title = write.words(1, 4);
  const heading = write.pick([
    '<h1>#</h1>',
    '<h1>#</h1>',
    '<h1>#</h1>',
    '<h2>#</h2>',
    '<p><b>#</b></p>',
    '<div>#</div>',
    '',
  ]);
  const more = (chance: number): string =>
    write.chance(chance) ? `<div><h2>${write.words(1, 2)}</h2>${teasers(write)}</div>` : '';
  const main = region(
    ['main', 'div id="content"', 'article', 'div class="main"'],
    `${heading.replace('#', title)}${prose(write, write.pick([0, 3]))}${filter}${write.chance(0.6) ? `<div>${list}</div>` : list}${after}${more(0.12)}`,
  );
  const side = region(['aside', 'div class="sidebar"', 'div id="leftnav"'], boxes(3));
  const top = region(['nav', 'header', 'div class="menu"'], menu(write, write.between(4, 9), write.pick([0, 1, 1])));
  const middle = write.pick([side + main, main + side, `<table><tr><td>${side}</td><td>${main}</td></tr></table>`]);
  const foot = region(['footer', 'div id="footer"'], `${boxes(3)}<p>© ${write.words(2, 9)}</p>`);
  const head = `<title>${write.chance(0.7) ? title : ''} | ${write.word()}</title>`;
  const name = `registers/${seed}/1.html`;
  const records = filings.map(({ markup }) => ({ text: markup.replace(/<[^>]*>/g, ' ') }));
  return {
    name,
    site: name,
    page: pageFromText(head + top + middle + more(0.2) + foot, 'http://site.invalid/'),
    records,
    filings,
  };
}

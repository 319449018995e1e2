// Stock markup, for the parts of a site that its case is not about. Labels and cells are markup, and are not escaped.
import type { Fields, Look } from './site.ts';

type Text = string | number;

export function esc(text?: { toString(): string } | null): string {
  return (text?.toString() ?? '').replace(/["&<>]/g, (character) => `&#${character.codePointAt(0)};`);
}

const each = (tag: string, parts: Text[]) => parts.map((part) => `<${tag}>${part}</${tag}>`).join('');

export const recordPath = (key: string) => `/record/${encodeURIComponent(key)}`;
export const link = (key: string, text = key) => `<a href="${recordPath(key)}">${text}</a>`;
export const tr = (cells: Text[], attributes = '') => `<tr${attributes}>${each('td', cells)}</tr>`;

export function table(names: string[], rows: string[], attributes = ' class="listing"'): string {
  const head = `<thead><tr>${each('th', names)}</tr></thead>`;
  return `<table${attributes}>${head}<tbody>\n${rows.join('\n')}\n</tbody></table>`;
}

const labelled = (name: string, label: string, control: string) => `<label for="${name}">${label}</label> ${control}`;

export function box(label: string, name: string, sent: Fields, attributes = ''): string {
  return labelled(
    name,
    label,
    `<input id="${name}" name="${name}" type="text" value="${esc(sent[name])}"${attributes}>`,
  );
}

export function select(label: string, name: string, choices: (Text | [Text, Text])[], chosen?: Text): string {
  const options = choices.map((choice) => {
    const [value, text] = typeof choice === 'object' ? choice : [choice, choice];
    return `<option value="${esc(value)}"${`${value}` === `${chosen}` ? ' selected' : ''}>${text}</option>`;
  });
  return labelled(name, label, `<select id="${name}" name="${name}">${options.join('')}</select>`);
}

export function form(action: string, controls: string[], button = 'Search'): string {
  const lines = each('p', [...controls, `<button type="submit">${button}</button>`]);
  return `<form class="criteria" method="get" action="${action}">${lines}</form>`;
}

interface PagerOptions {
  path: string;
  size?: number;
  /** The fields that page links repeat; the whole query if absent. */
  keep?: Record<string, string>;
  previous?: string;
  next?: string;
  digits?: (page: number) => string;
}

/** How many page numbers stand on each side of the current one. */
const NEIGHBOURS = 4;

/** The slice of a list that the query's `page` asks for. A page beyond either end gives the page at that end. */
export function paged<T>(list: T[], query: Record<string, string>, options: PagerOptions) {
  const { path, size = 20, keep = query, previous = 'Previous', next = 'Next', digits = String } = options;
  const pages = Math.ceil(list.length / size) || 1;
  const page = Math.max(1, Math.min(Number.parseInt(query.page ?? '') || 1, pages));
  const skipped = size * (page - 1);
  const items = list.slice(skipped, skipped + size);

  const anchor = (target: number, text: string) =>
    `<a href="${esc(path)}?${esc(new URLSearchParams({ ...keep, page: `${target}` }))}">${text}</a>`;
  const parts = page > 1 ? [anchor(page - 1, previous)] : [];
  for (let near = Math.max(1, page - NEIGHBOURS); near <= Math.min(pages, page + NEIGHBOURS); near++) {
    parts.push(near === page ? `<strong>${digits(near)}</strong>` : anchor(near, digits(near)));
  }
  if (page < pages) parts.push(anchor(page + 1, next));

  const pager = pages === 1 ? '' : `<div class="pages">${parts.join(' ')}</div>`;
  return { items, page, pages, first: skipped + 1, last: skipped + items.length, pager };
}

/** The header's and the footer's links, each of which leads to a page with just its title. */
export function menus({ nav, footer }: Look) {
  const under = (folder: string, titles: string[]) =>
    titles.map((title, index) => ({ title, path: `/${folder}/${index + 1}` }));
  return { top: under('section', nav), bottom: under('info', footer) };
}

/** A whole page: the main part in the site's frame. */
export function furnished(look: Look, main: string): string {
  const { top, bottom } = menus(look);
  const menu = (items: typeof top) => {
    const links = items.map(({ title, path }) => `<a href="${path}">${title}</a>`);
    return `<ul>${each('li', links)}</ul>`;
  };
  return [
    '<!doctype html>',
    `<html lang="${look.lang ?? 'en'}" dir="${look.dir ?? 'ltr'}">`,
    `<head>${look.head ?? '<meta charset="utf-8">'}<title>${look.name}</title>`,
    '<style>body{font-family:system-ui;padding:0 2rem}:is(header,footer) ul{display:flex;gap:2rem}</style></head>',
    `<body><header><a href="/" class="brand">${look.name}</a>${look.header ?? ''}<nav>${menu(top)}</nav></header>`,
    `<main>${main}</main>${look.aside ?? ''}`,
    `<footer>${menu(bottom)}<p>© ${look.name}</p></footer></body></html>`,
  ].join('\n');
}

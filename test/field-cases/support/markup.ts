import { COURTS, STATUSES } from './records.ts';

const HEADINGS = ['Number', 'Party', 'Court', 'Status', 'Filed', 'Matter'];
const cellsOf = ({ number, party, court, status, filed, matter }) => [number, party, court, status, filed, matter];

export const escaped = (text) => String(text ?? '').replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
export const each = (items, draw) => items.map(draw).join('\n');
export const linkTo = (item) => `/case/${item.id ?? item.number}`;

/** A page in a site's frame, with the menu and footer that must not become records. */
export function page(body: string, { title = 'Case register', head = '' } = {}) {
  const menu = ['Home', 'Hearings', 'Fees', 'Forms', 'Contact'];
  return `<!doctype html><html><head><title>${title}</title>${head}</head><body>
    <header><nav><ul>${each(menu, (name) => `<li><a href="/about/${name}">${name}</a></li>`)}</ul></nav></header>
    <main><h1>${title}</h1>${body}</main>
    <footer><a href="/about/privacy">Privacy</a> · <a href="/about/terms">Terms of use</a></footer></body></html>`;
}

export function table(cases, { headings = HEADINGS, link = linkTo, foot = '' } = {}) {
  const row = (item) => {
    const [number, ...others] = cellsOf(item);
    const first = link ? `<a href="${link(item)}">${number}</a>` : number;
    return `<tr><td>${first}</td>${each(others, (value) => `<td>${value}</td>`)}</tr>`;
  };
  return `<table class="grid"><tr>${each(headings, (name) => `<th>${name}</th>`)}</tr>${each(cases, row)}${foot}</table>`;
}

export function cards(cases) {
  const card = (item) => `<article class="case"><h3><a href="${linkTo(item)}">${item.number}</a></h3>
    <p class="party">${item.party}</p><p class="matter">${item.matter}</p>
    <div class="meta"><span class="court">${item.court}</span> <span class="status">${item.status}</span>
    <time>${item.filed}</time></div></article>`;
  return `<section class="hits">${each(cases, card)}</section>`;
}

export function definitions(cases) {
  const entry = (item) => `<dt><a href="${linkTo(item)}">${item.number}</a></dt><dd>Party: ${item.party}</dd>
    <dd>Court: ${item.court}</dd><dd>Status: ${item.status}</dd><dd>Filed: ${item.filed}</dd><dd>Matter: ${item.matter}</dd>`;
  return `<dl>${each(cases, entry)}</dl>`;
}

export function select(name: string, label: string, options: string[], { any = 'All', chosen = '', more = '' } = {}) {
  const option = (value) => `<option${value === chosen ? ' selected' : ''}>${value}</option>`;
  const neutral = any ? `<option value="">${any}</option>` : '';
  return `<label>${label} <select name="${name}" ${more}>${neutral}${each(options, option)}</select></label>`;
}

export function box(name: string, label: string, value = '', more = '') {
  return `<label>${label} <input name="${name}" value="${escaped(value)}" ${more}></label>`;
}

export const hidden = (name, value) => `<input type="hidden" name="${name}" value="${escaped(value)}">`;

const CONTROLS = {
  q: (value) => box('q', 'Keywords', value, 'type="search"'),
  party: (value) => box('party', 'Party name begins with', value),
  court: (chosen) => select('court', 'Court', COURTS, { chosen }),
  status: (chosen) => select('status', 'Status', STATUSES, { chosen, any: 'Any' }),
  from: (value) => box('from', 'Filed from', value, 'type="date"'),
  to: (value) => box('to', 'Filed to', value, 'type="date"'),
};

/** The usual controls by name, filled in as they were sent. */
export function controls(names: string[], params = new URLSearchParams()) {
  return each(names, (name) => CONTROLS[name](params.get(name) ?? ''));
}

export function nextLink({ number, last, address }) {
  return number < last ? `<p class="pager"><a href="${address(number + 1)}">Next page</a></p>` : '';
}

/** The numbers near this page's, each drawn by `draw`, with this one marked. */
export function numbers({ number, last, address }, draw = (other) => `<a href="${address(other)}">${other}</a>`) {
  const near = [-2, -1, 0, 1, 2].map((step) => number + step).filter((other) => other >= 1 && other <= last);
  if (last < 2) return '';
  return `<div class="pages">${each(near, (other) => (other === number ? `<strong>${other}</strong>` : draw(other)))}</div>`;
}

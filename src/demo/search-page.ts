import { html } from 'hono/html';
import { layout, type EscapedHtml, spellDay } from './layout.ts';
import {
  hasValidDates,
  PAGE_SIZES,
  RESULT_CAP,
  type Results,
  runSearch,
  type VesselSearch,
  SORT_ORDERS,
} from './search.ts';
import { PORTS, STATUSES, TYPES, type Vessel } from './vessels.ts';

const TITLE = 'Search the register';
/** How many numbered links the pager shows on each side of the current page. */
const PAGER_REACH = 4;

interface Option {
  value: string;
  label: string;
}

function select(search: VesselSearch, name: keyof VesselSearch, label: string, options: Option[]): EscapedHtml {
  const items = options.map(({ value, label: text }) => {
    const selected = value === String(search[name]) ? html` selected` : '';
    return html`<option value="${value}"${selected}>${text}</option>`;
  });
  return html`<div><label for="${name}">${label}</label><select id="${name}" name="${name}">${items}</select></div>`;
}

function optionsOf(values: (string | number)[]): Option[] {
  return values.map((value) => ({ value: String(value), label: String(value) }));
}

function filter(search: VesselSearch, name: keyof VesselSearch, label: string, values: string[]): EscapedHtml {
  return select(search, name, label, [{ value: '', label: 'Any' }, ...optionsOf(values.toSorted())]);
}

function dateBox(search: VesselSearch, name: 'from' | 'to', label: string): EscapedHtml {
  return html`<div><label for="${name}">${label}</label>
<input type="date" id="${name}" name="${name}" value="${search[name]}"></div>`;
}

function form(search: VesselSearch): EscapedHtml {
  return html`<form action="/search" role="search">
<div class="wide"><label for="name">Vessel name</label><input id="name" name="name" value="${search.name}"></div>
${filter(search, 'type', 'Type', TYPES)}
${filter(search, 'port', 'Home port', PORTS)}
${filter(search, 'status', 'Status', STATUSES)}
${dateBox(search, 'from', 'Registered from')}
${dateBox(search, 'to', 'Registered to')}
${select(search, 'sort', 'Sort by', SORT_ORDERS)}
${select(search, 'size', 'Results per page', optionsOf(PAGE_SIZES))}
<button>Search</button>
</form>`;
}

function row(vessel: Vessel): EscapedHtml {
  return html`<tr><td><a href="/vessels/${vessel.number}">${vessel.name}</a></td><td>${vessel.number}</td>
<td>${vessel.type}</td><td>${vessel.port}</td><td class="number">${vessel.length.toFixed(1)}</td>
<td>${vessel.callSign}</td><td>${spellDay(vessel.registered)}</td><td>${vessel.status}</td></tr>
`;
}

function pager(search: VesselSearch, pageCount: number): EscapedHtml {
  const link = (page: number, text: string): EscapedHtml => {
    const settings = Object.entries({ ...search, size: String(search.size), page: String(page) });
    const parameters = new URLSearchParams(settings.filter(([, value]) => value !== ''));
    return html`<a href="/search?${parameters.toString()}">${text}</a> `;
  };
  const numbers = Array.from({ length: pageCount }, (_, index) => index + 1)
    .filter((page) => Math.abs(page - search.page) <= PAGER_REACH)
    .map((page) => (page === search.page ? html`<span aria-current="page">${page}</span> ` : link(page, `${page}`)));
  return html`<nav class="pager" aria-label="Pages">
${search.page > 1 ? link(search.page - 1, 'Previous') : ''}${numbers}${search.page < pageCount ? link(search.page + 1, 'Next') : ''}
</nav>`;
}

function list(search: VesselSearch, { total, pageCount, offset, vessels }: Results): EscapedHtml {
  if (vessels.length === 0) return html`<p class="note">No vessels match your search.</p>`;
  const capNote = html`<p class="note">Only the first ${RESULT_CAP} results can be shown. Narrow your search to see others.</p>`;
  return html`<p>Showing ${offset + 1}–${offset + vessels.length} of <strong>${total.toLocaleString('en')}</strong> vessels</p>
${total > RESULT_CAP ? capNote : ''}
<div class="sheet"><table>
<thead><tr><th>Name</th><th>Official number</th><th>Type</th><th>Home port</th><th class="number">Length (m)</th>
<th>Call sign</th><th>Registered</th><th>Status</th></tr></thead>
<tbody>
${vessels.map(row)}</tbody>
</table></div>
${pageCount > 1 ? pager(search, pageCount) : ''}`;
}

/** The form, before any search. */
export function homePage(search: VesselSearch): EscapedHtml {
  return layout(TITLE, html`<p>Find any vessel that has been registered in the islands since 1992.</p>${form(search)}`);
}

/** The form as it was filled in, and under it one page of what it found. */
export function resultsPage(vessels: Vessel[], search: VesselSearch): EscapedHtml {
  const answer = hasValidDates(search)
    ? list(search, runSearch(vessels, search))
    : html`<p class="error" role="alert">Please enter a valid date, such as 2020-01-31.</p>`;
  return layout(TITLE, html`${form(search)}${answer}`);
}

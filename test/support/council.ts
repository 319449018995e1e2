import { permit } from './register.ts';
import { serve } from './server.ts';

const PAGE_SIZE = 6;
const MENU = ['news', 'bins', 'roads', 'parks', 'schools', 'housing', 'contact', 'permits', 'fees.csv'];
const APPELLANTS = ['Heron Holdings', 'Otter and Sons', 'Wren Transport', 'Marten Estates', 'Plover Foods'];

export const bornOf = (index: number) => `${13 + index}/0${1 + (index % 9)}/19${50 + index}`;

function detailPage(index: number) {
  const visits = [1, 2, 3].map(
    (visit) =>
      `<tr><td>2024-0${visit}-1${index % 10}<td>Inspector ${visit + index}<td>${visit === 2 ? 'Failed' : 'Passed'}`,
  );
  return `<h1>Permit ${permit(index).permit}</h1><dl><dt>Street<dd>${index + 4} Quay Lane<dt>Born<dd>${bornOf(index)}</dl>
    <h2>Inspections</h2><table><tr><th>Date<th>Officer<th>Result${visits.join('')}</table>
    <p><a href="/files/${index}.pdf">Licence (PDF)</a></p>`;
}

/**
 * Serves a council's site: a home page, and at `/permits` two forms. Its results have a second list, a second way to turn
 * the page, and a page and a document for each record.
 */
export async function serveCouncil(count: number) {
  const forms = `<h1>Register of permits</h1>
    <form action="/search"><label>Holder <input name="holder"></label> <label>District <select name="district">
      <option value="">All<option>North<option>East<option>South<option>West</select></label> <button>Search</button></form>
    <h2>Lapsed permits</h2><form action="/lapsed"><label>Year <select name="year"><option value="">Any<option>2019<option>2020</select></label>
      <button>Search</button></form>`;
  const table = (indexes: number[]) =>
    `<table><tr><th>Permit<th>Holder<th>District<th>Granted${indexes
      .map((index) => {
        const { permit: number, holder, district } = permit(index);
        return `<tr><td><a href="/permit/${index}">${number}</a><td>${holder}<td>${district}<td>0${1 + (index % 9)}/0${1 + (index % 4)}/2024`;
      })
      .join('')}</table>`;
  const site = await serve(({ url: { pathname }, params }) => {
    const index = Number(/\d+/.exec(pathname)?.[0]);
    if (pathname === '/')
      return `<title>Harwick Council</title><h1>Harwick</h1><nav>${MENU.map((name) => `<a href="/${name}">${name}</a> `).join('')}</nav>`;
    if (pathname === '/permits') return `<title>Register of permits</title>${forms}`;
    if (pathname === '/lapsed') return `<p>5 results</p>${table([90, 91, 92, 93, 94])}`;
    if (pathname.startsWith('/permit/')) return detailPage(index);
    if (pathname.startsWith('/files/'))
      return { headers: { 'content-type': 'application/pdf' }, body: `%PDF-1.4 ${index}` };
    if (pathname !== '/search') return `<h1>${pathname.slice(1)}</h1><p>Ask at the town hall.</p>`;
    const [district, holder, page] = [
      params.get('district') ?? '',
      params.get('holder') ?? '',
      Number(params.get('page') ?? 1),
    ];
    const matches = [...Array(count).keys()].filter(
      (each) => (!district || permit(each).district === district) && permit(each).holder.includes(holder),
    );
    if (matches.length === 0) return `${forms}<p>No permits found.</p>`;
    const onward = `/search?${new URLSearchParams({ holder, district, page: String(page + 1) })}`;
    const pager =
      page * PAGE_SIZE < matches.length
        ? `<a href="${onward}">Next</a> <a href="${onward}&amp;plain=1">Turn over</a>`
        : '';
    const appeals = APPELLANTS.map(
      (name, at) => `<li><b>${name}</b> <i>appeal heard on ${at + 3} March ${2019 + page}</i></li>`,
    );
    return `<h1>Register of permits</h1><p>${matches.length} results</p>
      ${table(matches.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE))}<p>${pager}</p><h2>Appeals</h2><ul>${appeals.join('')}</ul>`;
  });
  return { ...site, home: site.url, url: `${site.url}permits` };
}

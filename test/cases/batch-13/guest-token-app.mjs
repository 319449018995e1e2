// A one-page application. It fetches a guest token on load and sends it in a header with each search, which is posted
// as JSON. Nothing is listed until Search is pressed. The user expects every firm.
export default (h) => {
  const r = h.random(1306);
  const all = h.times(139, () => ({
    reference: `FRN${r.serial()}`,
    legalName: `${r.place()} ${r.pick(['Capital', 'Credit Union', 'Payments'])}`,
    address: { town: r.place(), postcode: String(r.int(2000, 7999)) },
    status: r.pick(['Authorised', 'Withdrawn']),
  }));
  const tokens = [];
  const script = `const root = document.querySelector('app-root');
const session = fetch('/api/v1/session').then((answer) => answer.json());
root.innerHTML = '<h1>Register of firms</h1><div class="mat-form-field"><label for="mat-input-0">Firm name</label> ' +
  '<input id="mat-input-0"></div><button class="mat-raised-button" id="find">Search</button><div id="found"></div>';
async function search(pageNumber) {
  const headers = { 'Content-Type': 'application/json', Authorization: 'Bearer ' + (await session).accessToken };
  const filter = { name: root.querySelector('input').value };
  const body = JSON.stringify({ filter, paging: { pageNumber, pageSize: 20 } });
  const { result } = await (await fetch('/api/v1/firms/search', { method: 'POST', headers, body })).json();
  const row = (cells, role) => '<div role="row" style="display:flex">' +
    cells.map((text) => '<div style="flex:1" role="' + role + '">' + text + '</div>').join('') + '</div>';
  const rows = result.items.map((f) => row([f.reference, f.legalName, f.address.town, f.status], 'cell'));
  const from = pageNumber * 20 - 20;
  document.getElementById('found').innerHTML = '<div role="table">' +
    row(['Reference', 'Firm', 'Town', 'Status'], 'columnheader') + rows.join('') + '</div><div class="mat-paginator">' +
    (from + 1) + ' – ' + (from + rows.length) + ' of ' + result.count +
    ' <button aria-label="Previous page">‹</button><button aria-label="Next page">›</button></div>';
  const [back, on] = root.querySelectorAll('.mat-paginator button');
  Object.assign(back, { disabled: pageNumber === 1, onclick: () => search(pageNumber - 1) });
  Object.assign(on, { disabled: from + 20 >= result.count, onclick: () => search(pageNumber + 1) });
}
document.getElementById('find').onclick = () => search(1);`;
  return {
    look: { name: 'Financial Services Registry', nav: ['Consumers', 'Firms', 'Warnings'], footer: ['Legal', 'Help'] },
    records: all.map((f) => ({
      key: f.reference,
      values: { name: f.legalName, town: f.address.town, status: f.status },
    })),
    routes: {
      '/': () => '<app-root></app-root><script src="/main.4c1e9b.js" type="module"></script>',
      '/main.4c1e9b.js': () => ({ headers: { 'content-type': 'text/javascript' }, body: script }),
      '/api/v1/session': () => {
        tokens.push(`guest.${r.int(1e9, 9e9).toString(36)}.${r.int(1e9, 9e9).toString(36)}`);
        return h.json({ accessToken: tokens.at(-1), expiresIn: 3600 });
      },
      '/api/v1/firms/search': (_, { headers, body }) => {
        if (!h.plain && !tokens.includes(headers.authorization?.slice(7))) return { ...h.json({}), status: 401 };
        try {
          const { filter, paging } = JSON.parse(body);
          const hits = all.filter((f) => h.has(f.legalName, filter.name));
          const size = Math.min(50, paging.pageSize);
          const items = hits.slice((paging.pageNumber - 1) * size, paging.pageNumber * size);
          return h.json({ result: { count: hits.length, items } });
        } catch {
          return { ...h.json({ title: 'Bad request' }), status: 400 };
        }
      },
    },
  };
};

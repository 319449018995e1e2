// A search whose form has no action: a script posts its fields, marked as an Ajax request, and puts the markup that
// comes back into the page. The page links in that markup have only a data attribute. Every permit should be a row.
export default (h) => {
  const r = h.random(4008);
  const kinds = ['Street party', 'Filming', 'Market stall'];
  const all = h.times(101, () => ({
    key: `SP${r.serial()}`,
    holder: r.firm(),
    kind: r.pick(kinds),
    street: `${r.place()} Way`,
  }));
  const script = `<script>
    async function load(page) {
      const body = new URLSearchParams(new FormData(filters));
      body.set('PageIndex', page);
      const headers = { 'X-Requested-With': 'XMLHttpRequest' };
      panel.innerHTML = await (await fetch('/Permits/_List', { method: 'POST', headers, body })).text();
    }
    filters.onsubmit = (event) => { event.preventDefault(); load(1); };
    panel.onclick = (event) => {
      if (event.target.dataset.page) { event.preventDefault(); load(event.target.dataset.page); }
    };
    </script>`;
  const list = (f) => {
    const hits = all.filter((e) => h.has(e.holder, f.Holder) && (!f.Kind || e.kind === f.Kind));
    const p = h.paged(hits, { page: f.PageIndex }, { path: '', size: h.plain ? 200 : 15 });
    const links = h.times(
      p.pages,
      (i) => `<li class="page-item${i + 1 === p.page ? ' active' : ''}">
      <a class="page-link" href="#" data-page="${i + 1}">${i + 1}</a></li>`,
    );
    return `${h.table(
      ['Permit', 'Holder', 'Activity', 'Street'],
      p.items.map((e) => h.tr(Object.values(e))),
    )}
      <ul class="pagination">${links.join('')}</ul>`;
  };
  const page = (inner) => `<h1>Street use permits</h1><form id="filters" method="post">${h.box('Holder', 'Holder', {})}
    ${h.select('Activity', 'Kind', [['', 'All'], ...kinds])} <button>Search</button></form>
    <div id="panel">${inner}</div>${h.plain ? '' : script}`;
  return {
    look: { name: 'Transportation Permits', nav: ['Apply', 'Closures'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (_, { method, form }) => page(h.plain && method === 'POST' ? list(form) : ''),
      '/Permits/_List': (_, { headers, form }) =>
        headers['x-requested-with'] ? { body: list(form) } : { status: 404, main: 'Not found' },
    },
  };
};

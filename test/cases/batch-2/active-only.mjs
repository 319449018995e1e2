// A search of brokers opens with "Active licenses only" ticked, beside a hidden field of the same name, as MVC pages
// have. The count is of those that match. The user expects the whole register, with lapsed and revoked licenses.
export default (h) => {
  const r = h.random(2003);
  const all = h.times(131, () => ({
    key: `B${r.serial()}`,
    name: `${r.pick(['Nora', 'Felix', 'Omar', 'Tess'])} ${r.place()}`,
    office: r.firm(),
    status: r.pick(['Active', 'Active', 'Active', 'Lapsed', 'Revoked']),
  }));
  const form = (f, active) => `<h1>Broker lookup</h1><form action="/Broker/Search" method="post" id="s">
    <div class="form-group">${h.box('Name', 'Name', f)}</div><div class="form-check">
    <input type="checkbox" id="ActiveOnly" name="ActiveOnly" value="true"${active ? ' checked="checked"' : ''}>
    <input type="hidden" name="ActiveOnly" value="false"><label for="ActiveOnly">Active licenses only</label></div>
    <button class="btn">Search</button></form>`;
  const item = (e) => `<a class="list-group-item" href="/record/${e.key}"><h5>${e.name}</h5>
    <span class="badge">${e.status}</span><p>${e.office}</p><small>License ${e.key}</small></a>`;
  return {
    look: { name: 'Real Estate Commission', nav: ['Education', 'Forms', 'Consumers'], footer: ['Site policies'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form({}, !h.plain),
      '/Broker/Search': (q, { method, body }) => {
        const sent = new URLSearchParams(method === 'POST' ? body : q);
        const f = { Name: sent.get('Name') ?? '', ActiveOnly: sent.get('ActiveOnly') === 'true' };
        const hits = all.filter((e) => h.has(e.name, f.Name) && (!f.ActiveOnly || e.status === 'Active'));
        const p = h.paged(hits, q, { path: '/Broker/Search', keep: f });
        return `${form(f, f.ActiveOnly)}<p>Your search returned ${hits.length} records.</p>
          <div class="list-group">${p.items.map(item).join('')}</div>${p.pager}`;
      },
    },
  };
};

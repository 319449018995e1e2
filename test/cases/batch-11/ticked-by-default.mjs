// A licence look-up that opens with "Hide lapsed and revoked licences" ticked, under "More options". A blank search
// then states a total that is right for the current licences alone. The user expects the whole register, which takes
// unticking the box.
export default (h) => {
  const r = h.random(1205);
  const all = h
    .times(163, () => ({
      key: `EC-${r.serial()}`,
      name: `${r.place()} ${r.pick(['Electrical', 'Wiring', 'Power Services', 'Lighting'])}`,
      town: r.place(),
      status: r.pick(['Current', 'Current', 'Current', 'Lapsed', 'Revoked']),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const form = (name, hide) => `<h1>Check an electrical contractor</h1><form action="/Licence/Search" method="get">
<div class="form-group"><label for="Filter_Name">Business name</label>
<input class="form-control" id="Filter_Name" name="Filter.Name" type="text" value="${h.esc(name)}"></div>
<details><summary>More options</summary><div class="checkbox"><label><input data-val="true" id="Filter_Hide"
 name="Filter.Hide" type="checkbox" value="true"${hide ? ' checked' : ''}> Hide lapsed and revoked licences</label>
</div></details><button type="submit" class="btn">Search</button><input name="Filter.Hide" type="hidden" value="false">
</form>`;
  return {
    look: {
      name: 'Electrical Safety Office of Norgarth',
      nav: ['Licensing', 'Recalls', 'Report an incident', 'About'],
      footer: ['Copyright', 'Privacy', 'Other languages'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form('', !h.plain),
      '/Licence/Search': (q, { url }) => {
        // As the framework does: the first value counts, and the model's default stands when there is none
        const sent = new URLSearchParams(url.split('?')[1]).get('Filter.Hide') ?? String(!h.plain);
        const [name, hide] = [q['Filter.Name'] ?? '', sent === 'true'];
        const hits = all.filter((c) => h.has(c.name, name) && (!hide || c.status === 'Current'));
        if (hits.length === 0) return `${form(name, hide)}<p>No licences found.</p>`;
        const p = h.paged(hits, q, { path: '/Licence/Search', keep: { 'Filter.Name': name, 'Filter.Hide': hide } });
        const rows = p.items.map((c) => h.tr([h.link(c.key), c.name, c.town, c.status]));
        return `${form(name, hide)}<p>${hits.length} licences found</p>
${h.table(['Licence', 'Business', 'Town', 'Status'], rows, ' class="table table-striped"')}${p.pager}`;
      },
    },
  };
};

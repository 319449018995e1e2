// A search of child care providers refuses a blank form: "Enter at least one search criterion". No one field is
// required, and choosing a provider type is enough. Some providers have no county. Each should be a row.
export default (h) => {
  const r = h.random(1005);
  const counties = ['Ashby', 'Corwin', 'Delmar', 'Harlan', 'Pruitt'];
  const types = ['Center', 'Family home', 'School age'];
  const all = h.times(118, (i) => ({
    key: `K${r.serial()}`,
    name: `${r.place()} ${r.pick(['Little Steps', 'Playhouse', 'Learning Tree'])}`,
    county: i % 17 === 5 ? undefined : r.pick(counties),
    type: r.pick(types),
  }));
  const form = (q) => `<h1>Find child care</h1><form action="/Provider/Results"><table class="form">
    ${h.tr([h.box('Provider name', 'Name', q), h.box('License number', 'Number', q)])}
    ${h.tr([h.select('County', 'County', [['', '-- Select --'], ...counties], q.County)])}
    ${h.tr([h.select('Provider type', 'Type', [['', '-- Select --'], ...types], q.Type)])}
    </table><input type="submit" value="Find providers"></form>`;
  return {
    look: { name: 'Office of Early Childhood', nav: ['Families', 'Providers', 'Rules'], footer: ['Policies', 'Help'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/Provider/Results': (q) => {
        if (!h.plain && ![q.Name, q.Number, q.County, q.Type].some((text) => text?.trim())) {
          return `<div class="validation-summary-errors">Enter at least one search criterion.</div>${form(q)}`;
        }
        const hits = all
          .filter((e) => h.has(e.name, q.Name) && (!q.Number || e.key === q.Number))
          .filter((e) => (!q.County || e.county === q.County) && (!q.Type || e.type === q.Type));
        if (hits.length === 0) return `${form(q)}<p>No providers were found.</p>`;
        const p = h.paged(hits, q, { path: '/Provider/Results' });
        const rows = p.items.map((e) => h.tr([h.link(e.key, e.name), e.key, e.type, e.county ?? '']));
        return `${form(q)}<h2>Providers (${hits.length})</h2>
          ${h.table(['Provider', 'License', 'Type', 'County'], rows)}${p.pager}`;
      },
    },
  };
};

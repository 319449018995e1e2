// The search needs the first letter or more of a business name. Ahead of that box stands another that the style sheet
// moves off the screen; if it is filled, nothing is found. The user expects every contractor, as A to Z would give.
export default (h) => {
  const r = h.random(1603);
  const all = h.times(142, () => ({
    key: `2705-${r.serial()}`,
    name: r.firm(),
    city: r.place(),
    rank: r.pick(['Class A', 'Class B', 'Class C']),
  }));
  const trap = '<div class="alt-contact"><input type="text" name="company" tabindex="-1" autocomplete="off"></div>';
  const form = (f) => `<h1>Contractor lookup</h1><form method="post" action="/Lookup/Search" class="form-inline">
${h.plain ? '' : trap}<div class="form-group">${h.box('Business name begins with', 'search-text', f)}</div>
<button class="btn btn-primary">Search</button></form>`;
  return {
    look: {
      name: 'Gilmoor Board for Contractors',
      nav: ['Apply', 'Exams', 'Report a concern'],
      footer: ['FOIA', 'Policies'],
      head: '<meta charset="utf-8"><style>.alt-contact{position:absolute;left:-9000px}</style>',
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form({}),
      '/Lookup/Search': (_, { form: f }) => {
        const text = (f['search-text'] ?? '').trim().toLowerCase();
        if (!text) return `${form(f)}<div class="alert alert-danger">Enter at least one letter of the name.</div>`;
        const hits = f.company ? [] : all.filter((x) => x.name.toLowerCase().startsWith(text));
        if (hits.length === 0) return `${form(f)}<div class="alert alert-info">No licenses match your search.</div>`;
        const rows = hits.map((x) => h.tr([x.key, x.name, x.city, x.rank]));
        return form(f) + h.table(['License', 'Business', 'City', 'Class'], rows, ' class="table table-striped"');
      },
    },
  };
};

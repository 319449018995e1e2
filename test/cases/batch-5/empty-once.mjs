// The first time that the fourth page is asked for, the search index is reloading, and the site says "No results" with
// status 200. The pager before it had promised more pages, and asking again works. Every notary should be a row.
export default (h) => {
  const r = h.random(5014);
  const all = h.times(134, () => ({
    key: `NP${r.serial()}`,
    name: `${r.pick(['Cora', 'Ivan', 'Mae', 'Otis'])} ${r.place()}`,
    county: r.place(),
    ends: r.day('2027-01-01', '2030-12-01'),
  }));
  let reloaded = h.plain;
  const form = (q) => `<h1>Notary search</h1>${h.form('/notaries', [h.box('Name', 'name', q)])}`;
  return {
    look: { name: 'Notary Division', nav: ['Become a notary', 'Apostilles'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/notaries': (q) => {
        const p = h.paged(
          all.filter((e) => h.has(e.name, q.name)),
          q,
          { path: '/notaries' },
        );
        const reloading = p.page === 4 && !reloaded;
        reloaded ||= reloading;
        if (reloading || p.items.length === 0) return `${form(q)}<p>No results.</p>`;
        const rows = p.items.map((e) => h.tr(Object.values(e)));
        return `${form(q)}${h.table(['Commission', 'Name', 'County', 'Ends'], rows)}${p.pager}`;
      },
    },
  };
};

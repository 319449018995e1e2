// A search of unclaimed property needs at least two characters of the owner's name, which may be anywhere in it. It
// takes no wildcards, and there is no other way in. Every property should be a row.
export default (h) => {
  const r = h.random(5005);
  const all = h.times(84, () => ({
    key: `UP${r.serial()}`,
    owner: `${r.place()} ${r.pick(['Anna', 'Peter', 'Maria', 'Martin', 'Helen'])}`.toUpperCase(),
    holder: r.firm(),
    amount: r.pick(['Under $50', '$50 to $100', 'Over $100']),
  }));
  const form = (q) => `<h1>Search for unclaimed property</h1>
    ${h.form('/search', [h.box("Owner's name", 'owner', q, h.plain ? '' : ' required minlength="2"')])}`;
  return {
    look: { name: 'Office of the Treasurer', nav: ['How to claim', 'Holders'], footer: ['Privacy'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/search': (q) => {
        if (!h.plain && (q.owner ?? '').trim().length < 2) return `${form(q)}<p>Enter at least 2 characters.</p>`;
        const hits = all.filter((e) => h.has(e.owner, q.owner));
        if (hits.length === 0) return `${form(q)}<p>We found no property under that name.</p>`;
        const p = h.paged(hits, q, { path: '/search', size: 25 });
        return `${form(q)}<p>${hits.length} properties</p>
          ${h.table(
            ['Property', 'Owner', 'Reported by', 'Amount'],
            p.items.map((e) => h.tr(Object.values(e))),
          )}
          ${p.pager}`;
      },
    },
  };
};

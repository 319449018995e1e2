// A roll of land parcels has numbers that are not quantities: parcels and ZIP codes with leading zeros, lots such as
// 12.10 and 3E2, and accounts of nineteen digits. Each should stay exactly as it is written.
export default (h) => {
  const r = h.random(1020);
  const all = h.times(104, () => ({
    key: `${h.plain ? 'P' : '00'}${r.serial()}`,
    owner: r.firm(),
    zip: `${h.plain ? 1 : 0}${r.int(1001, 2790)}`,
    lot: h.plain ? `L${r.int(1, 40)}` : r.pick([`${r.int(1, 40)}.10`, `${r.int(1, 40)}.1`, `${r.int(1, 9)}E2`]),
    account: `${h.plain ? 'A' : 9}${r.int(100_000_000, 999_999_999)}${r.int(100_000_000, 999_999_999)}`,
  }));
  const form = (q) => `<h1>Assessment roll</h1>${h.form('/roll', [h.box('Owner', 'owner', q)])}`;
  return {
    look: { name: 'Town of Elsmere Assessors', nav: ['Maps', 'Exemptions', 'Appeals'], footer: ['Disclaimer'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/roll': (q) => {
        const hits = all.filter((e) => h.has(e.owner, q.owner));
        const p = h.paged(hits, q, { path: '/roll', size: 30 });
        const rows = p.items.map((e) => h.tr(Object.values(e)));
        return `${form(q)}<p>Parcels found: ${hits.length}</p>
          ${h.table(['Parcel', 'Owner', 'ZIP', 'Lot', 'Account'], rows)}${p.pager}`;
      },
    },
  };
};

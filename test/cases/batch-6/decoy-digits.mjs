// Telephone numbers have extra digits in the middle, which a rule in the page's style sheet hides. The user expects
// the numbers as they are seen.
export default (h) => {
  const r = h.random(6018);
  const all = h.times(55, () => ({
    key: `TX-${r.serial()}`,
    name: r.firm(),
    phone: `01632 96${r.int(1000, 9999)}`,
    decoy: r.int(10, 99),
  }));
  const phone = (e) =>
    h.plain ? e.phone : `${e.phone.slice(0, 8)}<span class="zq">${e.decoy}</span>${e.phone.slice(8)}`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    return `<h1>Private hire operators</h1>${h.table(
      ['Licence', 'Operator', 'Telephone'],
      p.items.map((e) => h.tr([e.key, e.name, phone(e)])),
    )}${p.pager}`;
  };
  return {
    look: {
      name: 'Elsdale Licensing',
      nav: ['Taxis', 'Alcohol'],
      footer: ['Privacy'],
      head: '<meta charset="utf-8"><style>.zq { display: none }</style>',
    },
    records: all.map(({ key, name, phone }) => ({ key, values: { name, phone } })),
    routes: { '/': page },
  };
};

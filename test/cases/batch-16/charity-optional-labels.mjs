// Each charity is a card of label and value pairs, all in the same markup. A pair with no value is left out, so the
// later ones move up, and one pair first appears on the last page. The user expects each kind of value in one column.
export default (h) => {
  const r = h.random(1620);
  const maybe = (share, value) => (r.next() < share || h.plain ? value : undefined);
  const all = h.times(97, (i) => ({
    key: `CH${r.serial()}`,
    name: `${r.place()} ${r.pick(['Hospice', 'Youth Trust', 'Food Bank'])}`,
    former: maybe(0.3, `${r.place()} Relief Fund`),
    town: maybe(0.8, r.place()),
    income: maybe(0.7, `£${r.int(10, 900)},${r.int(100, 999)}`),
    status: r.pick(['Registered', 'Return overdue']),
    manager: maybe(i > 85 ? 0.6 : 0, r.firm()),
  }));
  const labels = {
    key: 'Charity number',
    former: 'Formerly',
    town: 'Town',
    manager: 'Interim manager',
    income: 'Income',
    status: 'Status',
  };
  const card = (x) => `<div class="card mb-3"><div class="card-body"><h2 class="h5">${h.link(x.key, x.name)}</h2>
${Object.keys(labels)
  .filter((name) => x[name])
  .map(
    (name) => `<div class="row">
<div class="col-4 text-muted">${labels[name]}</div><div class="col-8">${x[name]}</div></div>`,
  )
  .join('')}</div></div>`;
  const form = (q) => `<h1>Search the register</h1>${h.form('/search', [h.box('Charity name', 'name', q)])}`;
  return {
    look: { name: 'Pendale Charity Regulator', nav: ['Guidance', 'Annual returns'], footer: ['Privacy', 'Cookies'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/search': (q) => {
        const hits = all.filter((x) => h.has(x.name, q.name));
        const p = h.paged(hits, q, { path: '/search' });
        return `${form(q)}<p>${hits.length} charities</p>${p.items.map(card).join('')}${p.pager}`;
      },
    },
  };
};

// Inspections are sorted by date, and those of one day fall in another order on each page, so paging repeats some and
// skips others. The heading of the number column sorts by number, which is steady. The user expects each one once.
export default (h) => {
  const r = h.random(1115);
  const days = h.times(14, () => r.day('2025-09-01', '2025-11-30'));
  const all = h.times(152, () => ({
    key: `FI-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Diner', 'Bakery', 'Deli', 'Grill'])}`,
    date: r.pick(days),
    result: r.pick(['Satisfactory', 'Follow-up needed', 'Closed on site']),
  }));
  const page = (q) => {
    const chance = h.random(h.plain ? 1 : Number.parseInt(q.page) || 1);
    const list = all.map((one) => ({ ...one, tie: chance.next() }));
    if (q.sort === 'number') list.sort((a, b) => a.key.localeCompare(b.key));
    else list.sort((a, b) => b.date.localeCompare(a.date) || a.tie - b.tie);
    const p = h.paged(list, q, { path: '/' });
    const by = (name, text) => `<a class="sort-link" href="/?sort=${name}" title="Sort by ${name}">${text}</a>`;
    const rows = p.items.map((one) => h.tr([h.link(one.key), one.name, h.longDate(one.date), one.result]));
    const head = [by('number', 'Inspection no.'), 'Establishment', by('date', 'Date'), 'Result'];
    return `<h1>Food inspections this quarter</h1><div class="grid-view">
<div class="summary">Showing <b>${p.first}-${p.last}</b> of <b>${all.length}</b> items.</div>
${h.table(head, rows, ' class="table table-striped table-bordered"')}${p.pager}</div>`;
  };
  return {
    look: {
      name: 'Dunmere Public Health',
      nav: ['Clinics', 'Food safety', 'Vital records'],
      footer: ['Privacy', 'Contact'],
    },
    records: all.map((one) => ({ key: one.key, values: { name: one.name, result: one.result } })),
    routes: { '/': page },
  };
};

// An inspection that found a breach is followed by a folded line, which its Show link opens; a clean one has none.
// The user expects one row an inspection, with the finding and the deadline from its own folded line.
export default (h) => {
  const r = h.random(1718);
  const all = h.times(96, () => ({
    key: `IN-${r.serial()}`,
    home: `${r.place()} ${r.pick(['Lodge', 'House', 'Court'])}`,
    date: h.longDate(r.day('2025-01-01', '2025-06-30')),
    ...(r.next() < 0.6 && {
      finding: r.pick(['Fire door wedged open', 'Medicines left unlocked', 'Night rota too thin', 'Water too hot']),
      due: h.longDate(r.day('2025-07-01', '2025-12-20')),
    }),
  }));
  const lines = (x) => {
    const cells = [x.key, x.home, x.date];
    if (h.plain) return h.tr([...cells, x.finding ?? '', x.due ?? '']);
    if (!x.finding) return h.tr([...cells, 'Compliant', '']);
    const toggle = `<a href="#d${x.key}" onclick="document.getElementById('d${x.key}').classList.toggle('show')"
aria-controls="d${x.key}">Show</a>`;
    return `${h.tr([...cells, 'Breach', toggle])}<tr id="d${x.key}" class="collapse"><td colspan="5">
<p><b>Finding:</b> ${x.finding}</p><p><b>Correct by:</b> ${x.due}</p></td></tr>`;
  };
  const head = ['Inspection', 'Home', 'Visited', ...(h.plain ? ['Finding', 'Correct by'] : ['Outcome', ''])];
  return {
    look: {
      name: 'Torholt Care Inspectorate',
      nav: ['Standards', 'Raise a concern'],
      footer: ['Privacy', 'Contact'],
      head: '<meta charset="utf-8"><style>.collapse:not(.show){display:none}</style>',
    },
    records: all.map(({ key, home, date, finding, due }) => ({
      key,
      values: { home, date, finding: finding ? [finding, due] : [] },
    })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        return `<h1>Care home inspections</h1><p>96 inspections</p>${h.table(head, p.items.map(lines))}${p.pager}`;
      },
    },
  };
};

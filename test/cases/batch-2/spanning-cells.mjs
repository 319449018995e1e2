// Where an inspection could not be made, one cell that says why spans the three columns of scores. The cells after it
// should stay in their own columns, and the reason should be kept.
export default (h) => {
  const r = h.random(2022);
  const all = h.times(95, () => ({
    key: `FB${r.serial()}`,
    name: `${r.place()} ${r.pick(['Diner', 'Bakery', 'Grill'])}`,
    ...(!h.plain && r.next() < 0.2
      ? { why: [r.pick(['Closed at time of visit', 'Entry refused'])] }
      : { hygiene: String(r.int(60, 99)), structure: String(r.int(30, 59)), records: String(r.int(1, 29)) }),
    inspector: `${r.pick(['A.', 'M.', 'T.'])} ${r.place()}`,
    date: r.day('2025-01-01', '2025-11-01'),
  }));
  const cells = (...texts) => texts.map((text) => `<td>${text}</td>`).join('');
  const row = (e) => `<tr>${cells(e.key, e.name)}
    ${e.why ? `<td colspan="3" align="center"><i>${e.why[0]}</i></td>` : cells(e.hygiene, e.structure, e.records)}
    ${cells(e.inspector, e.date)}</tr>`;
  return {
    look: { name: 'Lorness Health District', nav: ['Clinics', 'Food safety'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25 });
        const head = ['Permit', 'Establishment', 'Hygiene', 'Structure', 'Records', 'Inspector', 'Date'];
        return `<h1>Food inspections</h1>${h.table(head, p.items.map(row))}${p.pager}`;
      },
    },
  };
};

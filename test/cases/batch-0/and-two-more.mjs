// A carrier's cell names its first two counties and then "+3 more", which unfolds in place to show the others.
// Each row should have all of its counties.
export default (h) => {
  const r = h.random(9116);
  const counties = ['Ashshire', 'Brookland', 'Coldmark', 'Deerfold', 'Eastrey', 'Fenmarch', 'Greyvale', 'Highwold'];
  const all = h.times(96, () => ({
    key: `WC${r.serial()}`,
    name: r.firm(),
    areas: [...new Set(h.times(r.int(1, 6), () => r.pick(counties)))],
    until: r.day('2026-01-01', '2028-12-01'),
  }));
  const cell = ({ areas }) =>
    h.plain || areas.length < 3
      ? areas.join(', ')
      : `${areas.slice(0, 2).join(', ')} <details class="more"><summary>+${areas.length - 2} more</summary>
      ${areas.slice(2).join(', ')}</details>`;
  const top = (q) => `<h1>Licensed waste carriers</h1>${h.form('/carriers', [h.box('Business', 'business', q)])}`;
  return {
    look: {
      name: 'Rosdale Environment Authority',
      nav: ['Permits', 'Registers', 'Flooding'],
      footer: ['Privacy', 'Contact'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': top,
      '/carriers': (q) => {
        const hits = all.filter((e) => h.has(e.name, q.business));
        const p = h.paged(hits, q, { path: '/carriers', size: 25 });
        return `${top(q)}<p>${hits.length} carriers</p>${h.table(
          ['Licence', 'Business', 'Counties served', 'Expires'],
          p.items.map((e) => h.tr([e.key, e.name, cell(e), e.until])),
        )}${p.pager}`;
      },
    },
  };
};

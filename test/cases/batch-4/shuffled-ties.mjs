// A list is sorted by a year that many share, and the database orders ties anew for each request, so that pages repeat
// some rows and miss others. The total is stated, and the heading "Number" sorts steadily. Each should be one row.
export default (h) => {
  const r = h.random(4014);
  const all = h.times(118, () => ({
    key: `EX${r.serial()}`,
    holder: r.firm(),
    mineral: r.pick(['Copper', 'Lithium', 'Gravel']),
    year: String(r.int(2019, 2025)),
  }));
  const page = (q) => {
    const drawn = all.map((e) => ({ e, luck: h.plain ? 0 : r.next() }));
    drawn.sort((a, b) =>
      q.sort === 'number' ? a.e.key.localeCompare(b.e.key) : b.e.year - a.e.year || a.luck - b.luck,
    );
    const p = h.paged(drawn, q, { path: '/' });
    const head = ['<a href="/?sort=number">Number</a>', 'Holder', 'Mineral', '<a href="/?sort=year">Granted</a>'];
    return `<h1>Exploration licences</h1><p>Displaying ${p.first}-${p.last} of ${all.length} results.</p>
      ${h.table(
        head,
        p.items.map(({ e }) => h.tr(Object.values(e))),
      )}${p.pager}`;
  };
  return {
    look: { name: 'Mining Cadastre', nav: ['Map', 'Legislation'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

// One bad record makes page 3 of six fail with status 500, every time. The numbered links lead past it, and there is
// no other way to its rows. The five good pages should be kept, and not called complete.
export default (h) => {
  const r = h.random(3013);
  const all = h.times(114, () => ({
    key: `LB${r.serial()}`,
    name: `${r.place()} ${r.pick(['Mill', 'Chapel', 'Farmhouse'])}`,
    grade: r.pick(['Grade A', 'Grade B']),
    parish: r.place(),
  }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    if (p.page === 3 && !h.plain) return { status: 500, body: '<h1>Internal Server Error</h1>' };
    return `<h1>Listed buildings</h1>
      ${h.table(
        ['Entry', 'Building', 'Grade', 'Parish'],
        p.items.map((e) => h.tr(Object.values(e))),
      )}${p.pager}`;
  };
  return {
    look: { name: 'Heritage Record', nav: ['Advice', 'Grants'], footer: ['Licence'] },
    unreachable: !h.plain,
    records: all.filter((_, i) => h.plain || i < 40 || i >= 60).map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

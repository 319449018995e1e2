// Opinions are sorted by release day, and those of one day come in another order on each page, so paging repeats some
// and skips others. Sorting by the Docket heading is steady. The user expects each opinion once.
export default (h) => {
  const r = h.random(1611);
  const days = h.times(9, (i) => `2025-${String(i + 1).padStart(2, '0')}-14`);
  const all = h.times(173, () => ({
    key: `CA-${r.serial()}`,
    date: r.pick(days),
    name: `${r.firm()} v. ${r.place()} County`,
    result: r.pick(['Affirmed', 'Reversed', 'Dismissed']),
  }));
  const page = (q) => {
    const dice = h.random(h.plain ? 1 : Number(q.page) || 1);
    const order =
      q.sort === 'docket'
        ? (a, b) => a.key.localeCompare(b.key)
        : (a, b) => b.date.localeCompare(a.date) || a.tie - b.tie;
    const p = h.paged(all.map((x) => ({ ...x, tie: dice.next() })).sort(order), q, { path: '/' });
    const head = ['<a href="/?sort=docket">Docket</a>', 'Case', '<a href="/?sort=date">Released</a>', 'Disposition'];
    const rows = p.items.map((x) => h.tr([h.link(x.key), x.name, h.longDate(x.date), x.result]));
    return `<h1>Opinions of 2025</h1><div class="view-header">Displaying ${p.first} - ${p.last} of ${all.length}</div>
${h.table(head, rows, ' class="views-table cols-4"')}${p.pager}`;
  };
  return {
    look: { name: 'Kelbury Court of Appeal', nav: ['Judges', 'Oral argument', 'Clerk'], footer: ['Privacy', 'Jobs'] },
    records: all.map(({ key, name, result }) => ({ key, values: { name, result } })),
    routes: { '/': page },
  };
};

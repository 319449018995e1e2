// A list states 183 penalties but lets a visitor see only five pages of twenty. It has no filter. It can be ordered
// newest or oldest first, and the two orders meet in the middle. The user expects all 183, each once.
export default (h) => {
  const r = h.random(1712);
  const all = h
    .times(183, () => ({
      key: `PN-${r.serial()}`,
      date: r.day('2019-01-01', '2025-11-30'),
      firm: r.firm(),
      fine: `€${r.int(2, 95)},000`,
    }))
    .sort(h.newestFirst);
  const page = (q) => {
    const ordered = q.order === 'asc' ? [...all].reverse() : all;
    const p = h.paged(h.plain ? ordered : ordered.slice(0, 100), q, { path: '/' });
    const items = p.items.map(
      (x) => `<li class="result"><h3>${h.link(x.key, x.firm)}</h3><ul class="meta">
<li>Notice ${x.key}</li><li><time datetime="${x.date}">${h.longDate(x.date)}</time></li><li>${x.fine}</li></ul></li>`,
    );
    const order = h.select(
      'Sort by',
      'order',
      [
        ['desc', 'Newest first'],
        ['asc', 'Oldest first'],
      ],
      q.order,
    );
    return `<h1>Penalty notices</h1><p>${all.length} results</p>${h.form('/', [order], 'Apply')}
<ol start="${p.first}">${items.join('')}</ol>${p.pager}
${p.page === 5 && !h.plain ? '<p>Only the first 100 results can be displayed.</p>' : ''}`;
  };
  return {
    look: { name: 'Selmere Data Commissioner', nav: ['Your rights', 'Organisations'], footer: ['Cookies', 'Contact'] },
    records: all.map(({ key, firm, fine }) => ({ key, values: { firm, fine } })),
    routes: { '/': page },
  };
};

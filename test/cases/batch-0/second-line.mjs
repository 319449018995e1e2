// Most applications take two table lines: the cells, and under them the proposal in one wide cell. Some have no second
// line. Each application should be one row, with its own proposal.
export default (h) => {
  const r = h.random(9114);
  const all = h
    .times(109, () => ({
      key: `25/${r.serial()}/FUL`,
      site: `${r.int(1, 80)} ${r.place()} Road`,
      date: r.day('2025-01-01', '2025-12-01'),
      state: r.pick(['Pending', 'Granted', 'Refused']),
      text:
        r.next() < 0.85
          ? `${r.pick(['Erection of', 'Demolition of', 'Alterations to'])} ${r.pick([
              'rear extension',
              'garage',
              'boundary wall',
              'barn',
            ])} of ${r.int(8, 90)} square metres`
          : undefined,
    }))
    .sort(h.newestFirst);
  const top = (q) => `<h1>Planning register</h1>${h.form('/results', [h.box('Site address', 'site', q)])}`;
  return {
    look: {
      name: 'Torgarth National Park',
      nav: ['Visit', 'Planning', 'Conservation'],
      footer: ['Privacy', 'Complaints'],
    },
    records: all.map(({ key, site, state, text }) => ({ key, values: { site, state, text } })),
    routes: {
      '/': top,
      '/results': (q) => {
        const hits = all.filter((e) => h.has(e.site, q.site));
        const p = h.paged(hits, q, { path: '/results' });
        const rows = p.items.map((e, i) => {
          const shade = ` class="${i % 2 ? 'even' : 'odd'}"`;
          const cells = [e.key, e.site, e.date, e.state];
          return h.plain
            ? h.tr([...cells, e.text ?? ''])
            : h.tr(cells, shade) + (e.text ? `<tr${shade}><td></td><td colspan="3"><i>${e.text}</i></td></tr>` : '');
        });
        return `${top(q)}<p>${hits.length} applications</p>
        ${h.table(['Reference', 'Site', 'Received', 'Status', ...(h.plain ? ['Proposal'] : [])], rows)}${p.pager}`;
      },
    },
  };
};

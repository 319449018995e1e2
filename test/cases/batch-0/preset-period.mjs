// The form's "Issued" list opens on "Last 12 months", and the count is of that period. Its last option, "Any time",
// gives the rest. The user gave only the address and expects the whole register.
export default (h) => {
  const r = h.random(9106);
  const all = h
    .times(188, () => ({
      key: `EN/${r.serial()}`,
      date: r.day('2021-01-01', '2025-12-15'),
      firm: r.firm(),
      kind: r.pick(['Improvement', 'Prohibition', 'Abatement']),
    }))
    .sort(h.newestFirst);
  const since = { 1: '2025-11-20', 2: '2025-06-20', 3: '2024-12-20', 4: '' };
  const when = (q) => q.issued ?? (h.plain ? '4' : '3');
  const top = (q) =>
    `<h1>Public register of enforcement notices</h1>
      <p>Notices served since January 2021. Last updated 20 December 2025.</p>${h.form(
        '/notices',
        [
          h.box('Business name', 'business', q),
          h.select(
            'Issued',
            'issued',
            [
              [1, 'Last 30 days'],
              [2, 'Last 6 months'],
              [3, 'Last 12 months'],
              [4, 'Any time'],
            ],
            when(q),
          ),
        ],
        'Find notices',
      )}`;
  return {
    look: {
      name: 'Kelmoor Workplace Safety Office',
      nav: ['Guidance', 'Report a concern', 'Registers', 'About'],
      footer: ['Cookies', 'Accessibility', 'Open data'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': top,
      '/notices': (q) => {
        const hits = all.filter((e) => e.date >= since[when(q)] && h.has(e.firm, q.business));
        const p = h.paged(hits, q, { path: '/notices' });
        return `${top(q)}<h2>${hits.length} notices found</h2>${
          hits.length
            ? h.table(
                ['Notice', 'Business', 'Type', 'Issued'],
                p.items.map((e) => h.tr([h.link(e.key), e.firm, e.kind, e.date])),
              )
            : ''
        }${p.pager}`;
      },
    },
  };
};

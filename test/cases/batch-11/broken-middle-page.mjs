// A list of layoff notices with numbered pages and no total. Page 4 always fails, with status 200 and an apology where
// the table and pager should be. Pages 5 to 8 work, and the other pages link to them. The user expects every notice but
// those of page 4, and a verdict that is not "complete".
export default (h) => {
  const r = h.random(1216);
  const all = h
    .times(152, () => ({
      key: `WN-${r.serial()}`,
      date: r.day('2021-01-04', '2025-11-21'),
      employer: r.firm(),
      city: r.place(),
      workers: String(r.int(50, 640)),
    }))
    .sort(h.newestFirst);
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    const top = '<h1>Layoff and closure notices</h1><p>Employers must give sixty days of notice.</p>';
    if (p.page === 4 && !h.plain) {
      return `${top}<div class="webpart-message"><p>Sorry, this content could not be displayed. If the problem goes on,
tell the site administrator.</p></div>`;
    }
    const rows = p.items.map((n) => h.tr([h.link(n.key), n.employer, n.city, n.workers, n.date]));
    return `${top}<div class="webpart">${h.table(['Notice', 'Employer', 'City', 'Workers', 'Received'], rows)}
${p.pager}</div>`;
  };
  return {
    look: {
      name: 'Department of Workforce Services',
      nav: ['Job seekers', 'Employers', 'Labor data', 'Appeals'],
      footer: ['Equal opportunity', 'Policies', 'Find an office'],
      aside: '<aside><h2>Rapid response</h2><p>Our team can meet your staff on site, free of charge.</p></aside>',
    },
    unreachable: !h.plain,
    records: all.filter((_, i) => h.plain || i < 60 || i >= 80).map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

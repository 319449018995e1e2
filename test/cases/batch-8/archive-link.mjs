// The page lists this year's layoff notices with no pager. A sentence below links to the earlier ones, in the same
// kind of table on an archive page that has a pager. The user expects both.
export default (h) => {
  const r = h.random(8011);
  const all = h
    .times(121, (i) => ({
      key: `WN-${r.serial()}`,
      employer: r.firm(),
      date: i < 26 ? r.day('2026-01-01', '2026-12-01') : r.day('2021-01-01', '2025-12-31'),
    }))
    .sort(h.newestFirst);
  const table = (list) =>
    h.table(
      ['Notice', 'Employer', 'Received'],
      list.map((e) => h.tr([e.key, e.employer, h.longDate(e.date)])),
    );
  return {
    look: {
      name: 'Department of Labor',
      nav: ['Employers', 'Job seekers'],
      footer: ['Accessibility'],
      aside: '<aside><h3>Related</h3><a href="/section/1">How to file a notice</a></aside>',
    },
    records: all.map((e) => ({ key: e.key, values: { employer: e.employer, date: h.longDate(e.date) } })),
    routes: {
      '/': () =>
        `<h1>Layoff notices</h1>${h.plain ? table(all) : `${table(all.slice(0, 26))}<p>Notices received before 2026 are in the <a href="/archive">notice archive</a>.</p>`}`,
      '/archive': (q) => {
        const p = h.paged(all.slice(26), q, { path: '/archive', size: 40 });
        return `<h1>Layoff notices: archive</h1>${table(p.items)}${p.pager}`;
      },
    },
  };
};

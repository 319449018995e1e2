// A Drupal view of enforcement notices, with no total and only arrows to page by. Two views share the page, so the
// number is written page=0,1 and counts from nought. The side bar's news has arrows too. The user expects the notices.
export default (h) => {
  const r = h.random(1110);
  const all = h
    .times(113, () => ({
      key: `EN-${r.serial()}`,
      firm: r.firm(),
      date: r.day('2022-01-01', '2025-11-30'),
      kind: r.pick(['Improvement notice', 'Prohibition notice', 'Formal warning']),
    }))
    .sort(h.newestFirst);
  const news = h.times(9, () => `Safety week comes to ${r.place()}`);
  const pager = (now, last, to) => `<nav class="pager" aria-label="Pagination"><ul class="js-pager__items">
${now > 0 ? `<li class="pager__item"><a href="?page=${to(now - 1)}" title="Go to previous page">‹‹</a></li>` : ''}
<li class="pager__item is-active">Page ${now + 1}</li>
${now < last ? `<li class="pager__item"><a href="?page=${to(now + 1)}" title="Go to next page">››</a></li>` : ''}
</ul></nav>`;
  const field = (name, label, value) => `<div class="views-field views-field-field-${name}">
<span class="views-label">${label}: </span><span class="field-content">${value}</span></div>`;
  const page = (q) => {
    const [side = 0, now = 0] = `${h.plain ? '0,' : ''}${q.page ?? ''}`.split(',').map((n) => Number(n) || 0);
    const rows = all.slice(now * 12, now * 12 + 12).map(
      (n) => `<div class="views-row">
<div class="views-field views-field-title"><h3 class="field-content">${h.link(n.key, n.firm)}</h3></div>
${field('ref', 'Notice', n.key)}${field('type', 'Type', n.kind)}
${field('served', 'Served', `<time datetime="${n.date}T12:00:00Z">${h.longDate(n.date)}</time>`)}</div>`,
    );
    const stories = news.slice(side * 3, side * 3 + 3).map(
      (title) => `<div class="views-row">
<div class="views-field views-field-title"><a href="/section/4">${title}</a></div></div>`,
    );
    const block = `<div class="layout-sidebar-first"><div class="block block-views"><h2>News</h2>
<div class="view view-news">${stories.join('')}${pager(side, 2, (n) => `${n}%2C${now}`)}</div></div></div>`;
    return `${h.plain ? '' : block}<div class="layout-content"><h1 class="page-title">Enforcement notices</h1>
<div class="view view-notices"><div class="view-content">${rows.join('')}</div>
${pager(now, 9, (n) => (h.plain ? n : `${side}%2C${n}`))}</div></div>`;
  };
  return {
    look: {
      name: 'Work Safety Inspectorate',
      nav: ['Guidance', 'Enforcement', 'Statistics', 'News'],
      footer: ['Copyright', 'Privacy', 'Contact'],
    },
    records: all.map((n) => ({ key: n.key, values: { firm: n.firm, kind: n.kind, date: h.longDate(n.date) } })),
    routes: { '/': page },
  };
};

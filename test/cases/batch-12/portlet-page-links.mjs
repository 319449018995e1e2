// A Liferay portlet lists decisions. Its parameters have long prefixes, and above the pager are menus of page sizes
// and page numbers. On the last page Next stays, as a dead link. The user expects each decision once.
export default (h) => {
  const r = h.random(1114);
  const all = h
    .times(134, () => ({
      key: `D/${r.serial()}`,
      firm: r.firm(),
      date: r.day('2021-01-01', '2025-11-30'),
      matter: r.pick(['Merger cleared', 'Fine imposed', 'Commitments accepted', 'Complaint dismissed']),
    }))
    .sort(h.newestFirst);
  const id = 'org_portal_decisions_web_ListPortlet_INSTANCE_k3Vb';
  const ns = h.plain ? '' : `_${id}_`;
  const page = (q) => {
    const mine = h.plain || q.p_p_id === id ? q : {};
    const delta = [10, 20, 40].find((n) => n === Number(mine[`${ns}delta`])) ?? 10;
    const p = h.paged(all, { page: mine[`${ns}cur`] }, { path: '/', size: delta });
    const to = (cur, size = delta) =>
      h.esc(
        `/web/guest/decisions?${new URLSearchParams({
          ...(!h.plain && { p_p_id: id, p_p_lifecycle: 0, p_p_state: 'normal', p_p_mode: 'view' }),
          [`${ns}delta`]: size,
          [`${ns}resetCur`]: false,
          [`${ns}cur`]: cur,
        })}`,
      );
    const step = (text, cur) =>
      cur >= 1 && cur <= p.pages && cur !== p.page
        ? `<li><a href="${to(cur)}">${text}</a></li>`
        : `<li class="disabled"><a href="javascript:;">${text}</a></li>`;
    const menu = (title, items) => `<details class="btn-group lfr-icon-menu"><summary>${title}</summary>
<ul class="dropdown-menu">${items.join('')}</ul></details>`;
    const rows = p.items.map((d) => h.tr([h.link(d.key), d.firm, d.matter, h.longDate(d.date)]));
    return `<div class="portlet-boundary" id="p_p_id_${id}_"><section class="portlet">
<h1 class="portlet-title-text">Decisions</h1><div class="portlet-body"><div class="searchcontainer-content">
${h.table(['Number', 'Undertaking', 'Outcome', 'Adopted'], rows, ' class="table table-bordered"')}</div>
<div class="taglib-page-iterator">${menu(
      `Page ${p.page} of ${p.pages}`,
      h.times(p.pages, (i) => step(i + 1, i + 1)),
    )}
${menu(
  `${delta} Items per Page`,
  [10, 20, 40].map((n) => `<li><a href="${to(1, n)}">${n}</a></li>`),
)}
<small class="search-results">Showing ${p.first} - ${p.last} of ${all.length} results.</small>
<ul class="lfr-pagination-buttons pager">${step('← First', 1)}${step('Previous', p.page - 1)}
${step('Next', p.page + 1)}${step('Last →', p.pages)}</ul></div></div></section></div>`;
  };
  return {
    look: {
      name: 'Fair Markets Authority',
      nav: ['The Authority', 'Mergers', 'Antitrust', 'Press room'],
      footer: ['Legal notice', 'Site map'],
    },
    start: '/web/guest/decisions',
    records: all.map((d) => ({ key: d.key, values: { firm: d.firm, matter: d.matter, date: h.longDate(d.date) } })),
    routes: { '/': page, '/web/guest/decisions': page },
  };
};

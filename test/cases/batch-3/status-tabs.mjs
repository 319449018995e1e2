// Bills are under three tabs, which are links: In progress, Enacted and Withdrawn. The page opens on the first, with
// that tab's count. Each tab has its own pages. The register is all three.
export default (h) => {
  const r = h.random(3011);
  const tabs = { current: 'In progress', enacted: 'Enacted', withdrawn: 'Withdrawn' };
  const all = h.times(122, () => ({
    key: `HB${r.serial()}`,
    title: `${r.place()} ${r.pick(['Harbour', 'Railway', 'Commons'])} Bill`,
    sponsor: `Rep. ${r.place()}`,
    tab: r.pick(['current', 'enacted', 'enacted', 'withdrawn']),
  }));
  const page = (q) => {
    const open = tabs[q.view] ? q.view : 'current';
    const hits = all.filter((e) => h.plain || e.tab === open);
    const p = h.paged(hits, q, { path: '/' });
    const bar = Object.entries(tabs).map(
      ([id, text]) => `<li class="nav-item">
      <a class="nav-link${id === open ? ' active' : ''}" href="/?view=${id}">${text}</a></li>`,
    );
    return `<h1>Bills</h1>${h.plain ? '' : `<ul class="nav nav-tabs">${bar.join('')}</ul>`}
      <p>Showing ${p.first} - ${p.last} of ${hits.length}</p>
      ${h.table(
        ['Bill', 'Short title', 'Sponsor'],
        p.items.map((e) => h.tr([h.link(e.key), e.title, e.sponsor])),
      )}
      ${p.pager}`;
  };
  return {
    look: { name: 'House of Assembly', nav: ['Members', 'Committees', 'Visit'], footer: ['Copyright'] },
    records: all.map(({ key, title, sponsor }) => ({ key, values: { title, sponsor } })),
    routes: { '/': page },
  };
};

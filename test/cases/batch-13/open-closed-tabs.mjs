// A tender board with three tabs, each a link to a paged list of its own, and each with its count. It opens on the
// few open tenders. The user expects the closed and awarded ones too.
export default (h) => {
  const r = h.random(1314);
  const tabs = { Open: 13, Closed: 44, Awarded: 79 };
  const all = Object.entries(tabs).flatMap(([tab, count]) =>
    h.times(count, () => ({
      key: `RFT-${r.serial()}`,
      tab,
      title: `${r.pick(['Resealing', 'Mowing', 'Lighting', 'Drainage'])} at ${r.place()}`,
      date: h.longDate(tab === 'Open' ? r.day('2027-02-01', '2027-04-30') : r.day('2023-01-01', '2025-10-30')),
    })),
  );
  const page = (now) => (q) => {
    const items = Object.entries(tabs).map(
      ([tab, count]) => `<li class="nav-item">
<a class="nav-link${tab === now ? ' active' : ''}" href="/tenders/${tab.toLowerCase()}">${tab}
<span class="badge">${count}</span></a></li>`,
    );
    const p = h.paged(
      all.filter((t) => h.plain || t.tab === now),
      q,
      { path: `/tenders/${now.toLowerCase()}` },
    );
    const rows = p.items.map((t) => h.tr([t.key, h.link(t.key, t.title), t.date]));
    return `<h1>Tenders</h1>${h.plain ? '' : `<ul class="nav nav-tabs">${items.join('')}</ul>`}
<div class="tab-content">${h.table(['Reference', 'Title', 'Closing date'], rows, ' class="table"')}${p.pager}</div>`;
  };
  return {
    look: {
      name: 'Rosgarth Regional Council',
      nav: ['Residents', 'Business', 'Projects'],
      footer: ['Privacy', 'Contact'],
      aside: '<aside><h2>Selling to us</h2><p>Read the <a href="/section/2">guide for suppliers</a>.</p></aside>',
    },
    start: '/tenders',
    records: all.map((t) => ({ key: t.key, values: { title: t.title, date: t.date } })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/tenders">Tenders</a></p>',
      '/tenders': page('Open'),
      ...Object.fromEntries(Object.keys(tabs).map((tab) => [`/tenders/${tab.toLowerCase()}`, page(tab)])),
    },
  };
};

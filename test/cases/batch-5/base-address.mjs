// A page deep in a site has a <base> of the site's root, and its links are relative to that. Read against the page's
// own address they lead to a "not found" page. There is no total. Every scheme should be a row.
export default (h) => {
  const r = h.random(5010);
  const all = h.times(78, () => ({
    key: `PS${r.serial()}`,
    scheme: `${r.place()} Staff Pension Plan`,
    trustee: r.firm(),
  }));
  const path = 'registers/pensions/schemes.html';
  const page = (q) => {
    const from = Math.max(0, Number(q['tx_list[offset]']) || 0);
    const to = (n, text) => `<a href="${h.plain ? '/' : ''}${path}?tx_list%5Boffset%5D=${n}">${text}</a>`;
    const rows = all.slice(from, from + 15).map((e) => h.tr(Object.values(e)));
    return `<h1>Registered schemes</h1>${h.table(['Number', 'Scheme', 'Trustee'], rows, ' class="contenttable"')}
      <div class="browsebox">${from > 0 ? to(from - 15, '&lt; previous') : ''}
      ${from + 15 < all.length ? to(from + 15, 'next &gt;') : ''}</div>`;
  };
  return {
    look: {
      name: 'Pensions Supervisor',
      nav: ['Members', 'Trustees'],
      footer: ['Imprint'],
      head: `<meta charset="utf-8">${h.plain ? '' : '<base href="/">'}`,
    },
    start: '/registers/pensions/schemes.html',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/registers/pensions/schemes.html">Public records</a></p>',
      [`/${path}`]: page,
    },
  };
};

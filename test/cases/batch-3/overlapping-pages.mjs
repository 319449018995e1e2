// Each page of a document view starts with the entry that ended the page before, as "Next" asks for Start at that
// entry. There is no total. Each entry should be one row, and the overlap is no sign that anything was lost.
export default (h) => {
  const r = h.random(3010);
  const all = h
    .times(133, () => ({
      key: `ORD-${r.serial()}`,
      date: r.day('2016-01-01', '2025-11-01'),
      title: `${r.pick(['Rezoning', 'Annexation', 'Speed limit'])}, ${r.place()}`,
    }))
    .sort(h.newestFirst);
  const step = h.plain ? 30 : 29;
  const cell = (html) => `<font size="2" face="Arial">${html}</font>`;
  return {
    look: { name: 'Office of the City Clerk', nav: ['Agendas', 'Charter'], footer: ['Contact'] },
    start: '/clerk.nsf/ByDate?OpenView',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/clerk.nsf/ByDate?OpenView">Public records</a></p>',
      '/clerk.nsf/ByDate': (q) => {
        const start = Math.min(all.length, Math.max(1, Number(q.Start) || 1));
        const to = (n, text) => `<a href="/clerk.nsf/ByDate?OpenView&amp;Start=${n}">${text}</a>`;
        const bar = `<p>${start > 1 ? to(Math.max(1, start - step), 'Previous') : ''}
          ${start + 29 < all.length ? to(start + step, 'Next') : ''}</p>`;
        const rows = all.slice(start - 1, start + 29).map((e) => h.tr([h.link(e.key), e.date, e.title].map(cell)));
        return `<h2>Ordinances by date</h2>${bar}<table border="0" cellpadding="2">
          <tr><th>Number</th><th>Adopted</th><th>Title</th></tr>${rows.join('')}</table>${bar}`;
      },
    },
  };
};

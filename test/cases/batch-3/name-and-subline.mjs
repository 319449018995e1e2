// Each cell holds two things, one above the other in its own element: a company over its number, a town over its
// postcode. Some have a former name between. All should be kept, and none run together with its neighbour.
export default (h) => {
  const r = h.random(3018);
  const all = h.times(88, () => ({
    key: `SC${r.serial()}`,
    name: r.firm(),
    former: r.next() < 0.25 ? [r.firm()] : [],
    town: r.place(),
    postcode: `KW${r.int(1, 19)} ${r.int(1, 9)}TX`,
    status: r.pick(['Trading', 'Dormant']),
  }));
  const line = (style, text) => `<span class="${style}">${text}</span>${h.plain ? ' ' : ''}`;
  const row = (e) =>
    h.tr([
      line('main', e.name) + e.former.map((name) => line('was', `formerly ${name}`)).join('') + line('sub', e.key),
      line('main', e.town) + line('sub', e.postcode),
      e.status,
    ]);
  return {
    look: {
      name: 'Mutuals Register',
      nav: ['Forms', 'Guidance'],
      footer: ['Legal'],
      head: '<meta charset="utf-8"><style>.main,.was,.sub{display:block}.was,.sub{color:#666}</style>',
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25 });
        return `<h1>Societies</h1>${h.table(['Society', 'Office', 'Status'], p.items.map(row))}${p.pager}`;
      },
    },
  };
};

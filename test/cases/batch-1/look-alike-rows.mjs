// A donor who gives monthly has many lines that are the same in all but the receipt number, the last column, and the
// donor's link is the same in each. Such runs cross the ends of pages. Every gift should be a row of its own.
export default (h) => {
  const r = h.random(1024);
  const all = h
    .times(h.plain ? 110 : 24, (id) => {
      const gift = {
        id,
        donor: `${r.pick(['Jo', 'Sam', 'Lee', 'Pat'])} ${r.place()}`,
        city: r.place(),
        amount: `$${r.pick([10, 25, 50])}.00`,
      };
      return h.times(h.plain ? 1 : r.int(1, 9), () => ({ ...gift, key: `R${r.serial()}` }));
    })
    .flat();
  return {
    look: { name: 'Campaign Finance Portal', nav: ['Committees', 'Filers', 'Deadlines'], footer: ['Contact'] },
    records: all.map(({ key, donor, city, amount }) => ({ key, values: { donor, city, amount } })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        const rows = p.items.map((e) => h.tr([`<a href="/donor?id=${e.id}">${e.donor}</a>`, e.city, e.amount, e.key]));
        return `<h1>Contributions to Friends of the Harbor, 2025</h1>
          ${h.table(['Contributor', 'City', 'Amount', 'Receipt'], rows, ' class="table table-striped"')}${p.pager}`;
      },
      '/donor': (q) => {
        const gift = all.find((e) => String(e.id) === q.id);
        return gift ? `<h1>${gift.donor}</h1><p>Individual, of ${gift.city}</p>` : { status: 404, main: 'Not found' };
      },
    },
  };
};

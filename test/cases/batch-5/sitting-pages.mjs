// The start page, "Orders of the court", is a paged list of release dates, with no form. Each date leads to a table of
// that day's orders. The user expects a row for each order, and not one for each date.
export default (h) => {
  const r = h.random(5011);
  const days = h.times(16, (i) => new Date(Date.UTC(2025, 10, 21 - 14 * i)).toISOString().slice(0, 10));
  const all = days.flatMap((day) =>
    h.times(r.int(2, 11), () => ({
      key: `SC-${r.serial()}`,
      day,
      caption: `${r.place()} v. ${r.firm()}`,
      result: r.pick(['Review denied', 'Review granted', 'Remanded']),
    })),
  );
  const orders = (some) =>
    h.table(
      ['Docket', 'Case', 'Disposition'],
      some.map((e) => h.tr([e.key, e.caption, e.result])),
    );
  const index = (q) => {
    const p = h.paged(days, q, { path: '/', size: 10 });
    const links = p.items.map((day) => `<li><a href="/orders/${day}">${h.longDate(day)}</a></li>`);
    return `<p>Choose a release date to see its orders.</p><ul>${links.join('')}</ul>${p.pager}`;
  };
  return {
    look: { name: 'Supreme Court', nav: ['Justices', 'Rules'], footer: ['Contact'] },
    records: all.map(({ key, caption, result }) => ({ key, values: { caption, result } })),
    routes: {
      '/': (q) => `<h1>Orders of the court</h1>${h.plain ? orders(all) : index(q)}`,
      ...Object.fromEntries(
        days.map((day) => [
          `/orders/${day}`,
          () => `<h1>Orders of ${h.longDate(day)}</h1>${orders(all.filter((e) => e.day === day))}`,
        ]),
      ),
    },
  };
};

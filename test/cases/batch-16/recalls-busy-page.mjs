// A list with no total. The first time pages 3 and 6 are asked for, they come with status 200, the usual heading and an
// apology where the table and pager should be. Reloading works. The user expects every recall.
export default (h) => {
  const r = h.random(1615);
  const all = h.times(149, () => ({
    key: `RC-${r.serial()}`,
    maker: r.firm(),
    product: r.pick(['Kettle', 'Cot', 'Ladder', 'Heater', 'Scooter']),
    hazard: r.pick(['Fire', 'Fall', 'Electric shock']),
  }));
  const failing = new Set(h.plain ? [] : ['3', '6']);
  const page = (q) => {
    const top = '<div class="breadcrumbs"><a href="/section/1">Consumers</a> › Recalls</div><h1>Product recalls</h1>';
    if (failing.delete(q.page)) {
      return `${top}<div class="portlet-msg">We could not load this content just now. Please try again.</div>`;
    }
    const p = h.paged(all, q, { path: '/' });
    const rows = p.items.map((x) => h.tr([h.link(x.key), x.product, x.maker, x.hazard]));
    return `${top}${h.table(['Recall', 'Product', 'Supplier', 'Hazard'], rows)}${p.pager}`;
  };
  return {
    look: { name: 'Harness Product Safety Office', nav: ['Consumers', 'Suppliers'], footer: ['Privacy', 'Feedback'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

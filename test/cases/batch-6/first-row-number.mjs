// An old Domino view is paged by the number of its first row, counted from 1. Its only controls are two arrow
// pictures, and it gives no total. Every order should be a row.
export default (h) => {
  const r = h.random(6009);
  const all = h.times(133, () => ({
    key: `ORD-${r.serial()}`,
    party: r.firm(),
    date: r.day('2015-01-01', '2025-01-01'),
  }));
  const arrow = (start, file, alt) =>
    `<a href="/orders.nsf/ByParty?OpenView&amp;Start=${start}">${h.plain ? alt : `<img src="/img/${file}.gif" alt="" border="0">`}</a>`;
  const view = (q) => {
    const start = Math.max(1, Number.parseInt(q.Start) || 1);
    const rows = all
      .slice(start - 1, start + 29)
      .map((e) => h.tr(Object.values(e).map((text) => `<font size="2">${text}</font>`)));
    return `<table width="100%"><tr><td width="140"><a href="/section/1">About orders</a></td><td><h2>Orders</h2>
      <table><tr><th>Order</th><th>Party</th><th>Issued</th></tr>${rows.join('')}</table>
      ${start > 1 ? arrow(Math.max(1, start - 30), 'prevview', 'Previous') : ''}
      ${start + 30 <= all.length ? arrow(start + 30, 'nextview', 'Next') : ''}</td></tr></table>`;
  };
  return {
    look: { name: 'Utilities Commission', nav: ['Orders', 'Hearings'], footer: ['Webmaster'] },
    start: '/orders.nsf/ByParty?OpenView',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': view, '/orders.nsf/ByParty': view },
  };
};

// So that the table can be sorted, each date and sum is preceded in its cell by a hidden string of digits. The user
// expects the dates and sums as shown, with no digits stuck to them.
export default (h) => {
  const r = h.random(1122);
  const all = h
    .times(109, () => ({
      key: `PN-${r.serial()}`,
      firm: r.firm(),
      date: r.day('2019-01-01', '2025-11-30'),
      sum: r.int(12, 900) * 250,
      breach: r.pick(['Late filing', 'Unlicensed export', 'Poor record keeping']),
    }))
    .sort(h.newestFirst);
  const money = (sum) => sum.toLocaleString('en-US');
  const [inline, classed] = ['style="display:none"', 'class="d-none"'].map(
    (attribute) => (digits) => (h.plain ? '' : `<span ${attribute}>${digits}</span>`),
  );
  const rows = all.map((p) =>
    h.tr([
      p.key,
      p.firm,
      p.breach,
      inline(p.date.replaceAll('-', '')) + h.longDate(p.date),
      classed(String(p.sum).padStart(9, '0')) + money(p.sum),
    ]),
  );
  return {
    look: {
      name: 'Trade Controls Bureau',
      nav: ['Sanctions', 'Licensing', 'Penalties', 'Guidance'],
      footer: ['Open data', 'Privacy', 'Contact'],
      head: '<meta charset="utf-8"><link rel="stylesheet" href="/css/site.css">',
    },
    records: all.map((p) => ({ key: p.key, values: { firm: p.firm, date: h.longDate(p.date), sum: money(p.sum) } })),
    routes: {
      '/css/site.css': () => ({ headers: { 'content-type': 'text/css' }, body: '.d-none{display:none!important}' }),
      '/': () => `<div class="container"><h1>Civil penalties</h1><p>Penalties imposed since 2019, newest first.</p>
${h.table(['Notice', 'Company', 'Breach', 'Imposed', 'Penalty (USD)'], rows, ' class="table sortable"')}</div>`,
    },
  };
};

// The council's page has a small table of fees, and shows the register in an iframe from an older application, whose
// page links are relative to a base element. The user expects the licences, and not the fees.
export default (h) => {
  const r = h.random(1616);
  const all = h.times(94, () => ({
    key: `PHV${r.serial()}`,
    operator: `${r.place()} Cars`,
    vehicle: r.pick(['Saloon', 'Estate', 'Minibus']),
    expires: h.longDate(r.day('2026-01-01', '2026-12-31')),
  }));
  const list = (q, path) => {
    const p = h.paged(all, q, { path });
    const rows = p.items.map((x) => h.tr([x.key, x.operator, x.vehicle, x.expires]));
    return `${h.table(['Plate', 'Operator', 'Vehicle', 'Expires'], rows)}<p>Page ${p.page} of ${p.pages}</p>${p.pager}`;
  };
  const fees = h.table(
    ['Application', 'Term', 'Fee'],
    [
      ['New vehicle', '1 year', '£260'],
      ['Renewal', '1 year', '£215'],
      ['Driver', '3 years', '£340'],
      ['Operator', '5 years', '£720'],
    ].map((cells) => h.tr(cells)),
  );
  const frame = '<iframe src="/embed/phv" title="Public register" width="100%" height="800"></iframe>';
  const inner = (q) => ({
    body: `<html><head><base href="/licensing/pub/"><title>Register</title></head><body>${list(q, 'list.asp')}`,
  });
  return {
    look: { name: 'Dunthorn Borough Council', nav: ['Parking', 'Licensing', 'Waste'], footer: ['Cookies', 'Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => `<h1>Private hire vehicle register</h1>${h.plain ? list(q, '/') : frame}<h2>Fees</h2>${fees}`,
      '/embed/phv': inner,
      '/licensing/pub/list.asp': inner,
    },
  };
};

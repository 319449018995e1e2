// The council's page holds only an introduction, a map in one frame and the look-up in another, which is an older
// application with bare pages. A blank search there lists everything. The user expects every licensed vehicle.
export default (h) => {
  const r = h.random(1302);
  const all = h.times(112, () => ({
    key: `HV${r.serial()}`,
    operator: `${r.place()} ${r.pick(['Cabs', 'Cars', 'Travel'])}`,
    body: r.pick(['Saloon', 'Estate', 'Minibus']),
    ends: h.longDate(r.day('2027-01-01', '2027-12-31')),
  }));
  const bare = (main) => (h.plain ? main : { body: `<html><title>Licensing</title><body>${main}</body></html>` });
  const form = (q) => h.form('/lic/list.asp', [h.box('Plate number', 'plate', q), h.box('Operator', 'op', q)], 'Find');
  const frames = `<p><iframe title="Search the register" src="/lic/search.asp" width="100%" height="900"></iframe></p>`;
  return {
    look: {
      name: 'Brenfleet District Council',
      nav: ['Bins', 'Council tax', 'Licences', 'Parking'],
      footer: ['Accessibility', 'Cookies', 'Jobs'],
      aside: '<aside><h2>In this section</h2><ul><li><a href="/section/3">Apply for a licence</a></li></ul></aside>',
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Taxi and private hire register</h1><p>Check that a vehicle is licensed before you travel.</p>
<p><iframe title="Map of taxi ranks" src="/maps/embed" width="400" height="120"></iframe></p>
${h.plain ? form({}) : frames}`,
      '/maps/embed': () => ({ body: '<html><body><img src="/img/ranks" alt="Map" width="140"></body></html>' }),
      '/lic/search.asp': (q) => bare(form(q)),
      '/lic/list.asp': (q) => {
        const hits = all.filter((v) => h.has(v.key, q.plate) && h.has(v.operator, q.op));
        const p = h.paged(hits, q, { path: '/lic/list.asp' });
        const rows = p.items.map((v) => h.tr([v.key, v.operator, v.body, v.ends]));
        return bare(`${form(q)}<p>${hits.length} vehicles found</p>
${h.table(['Plate', 'Operator', 'Body', 'Licence ends'], rows, ' border="1"')}${p.pager}`);
      },
    },
  };
};

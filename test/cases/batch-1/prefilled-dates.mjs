// A building permit search opens with its two date boxes filled in with the last thirty days. The dates may be changed
// or cleared. The user gave only the address, and expects the permits of all years.
export default (h) => {
  const r = h.random(1003);
  const us = (iso) => `${iso.slice(5, 7)}/${iso.slice(8)}/${iso.slice(0, 4)}`;
  const iso = (text) =>
    /^(\d\d?)\/(\d\d?)\/(\d{4})$/
      .exec(text)
      ?.slice(1)
      .map((n) => n.padStart(2, '0'));
  const read = (text, open) => (text ? iso(text) && [2, 0, 1].map((i) => iso(text)[i]).join('-') : open);
  const all = h
    .times(146, (i) => ({
      key: `BP${r.serial()}`,
      date: i < 14 ? r.day('2025-11-01', '2025-11-30') : r.day('2021-03-01', '2025-10-30'),
      site: `${r.int(2, 980)} ${r.place()} Ave`,
      work: r.pick(['Re-roof', 'Deck', 'Solar array', 'Water heater', 'Addition']),
    }))
    .sort(h.newestFirst);
  const form = (q) => `<h1>Permit activity</h1><form action="/permits" class="row g-3">
    <div class="col">${h.box('Issued from', 'begin', q, ' class="datepicker"')}</div>
    <div class="col">${h.box('Issued through', 'end', q, ' class="datepicker"')}</div>
    <div class="col">${h.box('Street', 'street', q)}</div><button class="btn btn-primary">Run search</button></form>`;
  return {
    look: { name: 'City of Alder Falls', nav: ['Residents', 'Business', 'Government'], footer: ['ADA', 'Contact'] },
    records: all.map((e) => ({ key: e.key, values: { site: e.site, work: e.work, date: us(e.date) } })),
    routes: {
      '/': () => form(h.plain ? {} : { begin: '11/01/2025', end: '11/30/2025' }),
      '/permits': (q) => {
        const [from, to] = [read(q.begin, '0'), read(q.end, '9')];
        if (!from || !to) return `${form(q)}<div class="alert alert-danger">Enter dates as MM/DD/YYYY.</div>`;
        const hits = all.filter((e) => e.date >= from && e.date <= to && h.has(e.site, q.street));
        const p = h.paged(hits, q, { path: '/permits', size: 25 });
        const rows = p.items.map((e) => h.tr([h.link(e.key), us(e.date), e.site, e.work]));
        const list = h.table(['Permit', 'Issued', 'Address', 'Work'], rows, ' class="table table-sm"');
        return `${form(q)}<p class="text-muted">${hits.length} permit(s)</p>${hits.length ? list + p.pager : ''}`;
      },
    },
  };
};

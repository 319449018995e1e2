// Every link to a tender carries a ticket that is new each time the page is drawn, and names the tender in no other
// way. Then one tender is awarded and one is taken down. Those two are the only changes.
export default (h) => {
  const r = h.random(2016);
  let all = h.times(76, () => ({
    key: `T${r.serial()}`,
    title: `${r.pick(['Resurfacing', 'Drainage', 'Lighting'])} at ${r.place()}`,
    buyer: `${r.place()} Division`,
    stage: r.pick(['Open', 'Evaluation']),
  }));
  const tickets = new Map();
  const href = (e) => {
    const ticket = h.plain ? e.key : h.times(4, () => r.int(1e7, 9e7).toString(36)).join('');
    tickets.set(ticket, e);
    return `/app?service=direct&amp;sp=${ticket}`;
  };
  const records = () => all.map(({ key, ...values }) => ({ key, values }));
  return {
    look: { name: 'Public Works eTenders', nav: ['Enrolment', 'Downloads'], footer: ['Help desk'] },
    records: records(),
    then: {
      changed: [all[9].key],
      removed: [all[44].key],
      change() {
        all[9].stage = 'Awarded';
        all = all.filter((_, i) => i !== 44);
        return records();
      },
    },
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        const rows = p.items.map((e) => h.tr([`<a href="${href(e)}">${e.title}</a>`, e.key, e.buyer, e.stage]));
        return `<h1>Tenders</h1>${h.table(['Title', 'Tender ID', 'Organisation', 'Stage'], rows)}
          <p>Total records: ${all.length}</p>${p.pager}`;
      },
      '/app': (q) => {
        const e = tickets.get(q.sp);
        return e ? `<h1>${e.title}</h1><p>${e.key}</p><p>${e.buyer}</p>` : { status: 404, main: 'Stale link' };
      },
    },
  };
};

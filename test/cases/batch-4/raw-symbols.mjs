// A table of water samples was printed with no escaping. Results such as <0.5 and >2400, and names such as "B&B" and
// "R&D", stand raw in the markup, and a browser shows them rightly. So should the table, signs included.
export default (h) => {
  const r = h.random(4021);
  const all = h.times(98, () => ({
    key: `WS${r.serial()}`,
    site: `${r.place()} ${r.pick(['B&B', 'R&D Park', 'Inn & Spa', 'School'])}`,
    lead: r.pick(['<0.5', '<0.5', `${r.int(1, 9)}.${r.int(1, 9)}`]),
    coliforms: r.pick(['<1', '>2400', String(r.int(2, 900))]),
    limit: r.pick(['<= 10 µg/L', '<= 5 µg/L']),
  }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 40 });
    const rows = p.items.map((e) => h.tr(Object.values(e).map((text) => (h.plain ? h.esc(text) : text))));
    return `<h1>Private supply samples</h1>${h.table(['Sample', 'Site', 'Lead', 'Coliforms', 'Lead limit'], rows)}
      ${p.pager}`;
  };
  return {
    look: { name: 'Drinking Water Program', nav: ['Testing', 'Advisories'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

// The site remembers things in cookies: the visitor's home port, and the certificate at the top of the last page seen.
// Neither is a secret, and both texts are also values in the table, where they should stay as they are.
export default (h) => {
  const r = h.random(9119);
  const all = h.times(104, () => ({
    key: `CERT-2025-${r.serial()}-A`,
    vessel: `${r.place()} ${r.pick(['Star', 'Lass', 'Venture'])}`,
    port: r.pick(['Isterfleet-on-Sea', 'Isterfleet-on-Sea', 'Penness', 'Ulwick']),
    owner: r.firm(),
  }));
  const top = (q) => `<h1>Small vessel certificates</h1>${h.form('/vessels', [h.box('Vessel name', 'vessel', q)])}`;
  const set = (cookie) => (h.plain ? {} : { 'set-cookie': `${cookie}; Path=/; HttpOnly` });
  return {
    look: {
      name: 'Isterfleet Harbour Commissioners',
      nav: ['Tides', 'Moorings', 'Registers'],
      footer: ['Byelaws', 'Cookies'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => ({ headers: set('home_port=Isterfleet-on-Sea'), main: top(q) }),
      '/vessels': (q) => {
        const hits = all.filter((e) => h.has(e.vessel, q.vessel));
        if (!hits.length) return `${top(q)}<p>No vessels found.</p>`;
        const p = h.paged(hits, q, { path: '/vessels' });
        return {
          headers: set(`last_seen_id=${p.items[0].key}`),
          main: `${top(q)}<p>Results ${p.first} to ${p.last} of ${hits.length}</p>${h.table(
            ['Certificate', 'Vessel', 'Port', 'Owner'],
            p.items.map((e) => h.tr([h.link(e.key), e.vessel, e.port, e.owner])),
          )}${p.pager}`,
        };
      },
    },
  };
};

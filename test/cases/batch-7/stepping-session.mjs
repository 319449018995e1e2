// The Next link has the same address on every page: the server keeps the place in the session, and moves it on by one.
// Every vessel should be a row.
export default (h) => {
  const r = h.random(7009);
  const all = h.times(93, () => ({
    key: `FV${r.serial()}`,
    name: `${r.pick(['Pride', 'Star', 'Maid'])} of ${r.place()}`,
    port: r.place(),
  }));
  const places = new Map();
  const page = (q, { cookies }) => {
    const id = places.has(cookies.CFID) ? cookies.CFID : String(7000 + places.size);
    const moved = q.move ? (places.get(id) ?? 0) + (q.move === 'next' ? 1 : -1) : 0;
    const at = Math.min(4, Math.max(0, h.plain ? Number(q.at) || 0 : moved));
    places.set(id, at);
    const to = (move, step, text) => `<a href="/?${h.plain ? `at=${at + step}` : `move=${move}`}">${text}</a>`;
    const rows = all.slice(at * 20, at * 20 + 20).map((e) => h.tr(Object.values(e)));
    return {
      headers: { 'set-cookie': `CFID=${id}; Path=/`, 'cache-control': 'no-store' },
      main: `<h1>Fishing vessels</h1>${h.table(['Number', 'Vessel', 'Home port'], rows)}
        <center>${at > 0 ? to('prev', -1, '&lt;&lt; Previous') : ''} ${at < 4 ? to('next', 1, 'Next &gt;&gt;') : ''}</center>`,
    };
  };
  return {
    look: { name: 'Sea Fisheries Agency', nav: ['Quotas', 'Licences'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

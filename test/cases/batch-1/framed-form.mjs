// A council's page has an introduction and a small table of fees, and the register's search is an older application
// in an iframe. The user gave the council's page, and expects a row for each licensed premises.
export default (h) => {
  const r = h.random(1006);
  const all = h.times(74, () => ({
    key: `PRM/${r.serial()}`,
    premises: `The ${r.pick(['Plough', 'Anchor', 'Red Kite', 'Wheatsheaf', 'Bell'])}, ${r.place()}`,
    holder: r.firm(),
  }));
  const app = (inner, q) => ({
    body: `<html><head><title>Licensing Online</title></head><body bgcolor="#ffffff"><form action="/lalpac/list.asp">
      <font face="Arial">Premises name <input name="pn" value="${h.esc(q.pn)}"></font>
      <input type="submit" value="Go"></form>${inner}</body></html>`,
  });
  const fees = h.table(
    ['Band', 'Application', 'Yearly'],
    ['A', 'B', 'C'].map((b, i) => h.tr([b, `£${100 + i * 90}`, `£${70 + i * 80}`])),
  );
  return {
    look: {
      name: 'Wenholt Borough Council',
      nav: ['Bins', 'Council tax', 'Licensing'],
      footer: ['Cookies', 'Contact'],
    },
    start: h.plain ? '/lalpac/search.asp' : '/',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Register of licensed premises</h1><p>Search the public register below.</p>
        <iframe src="/lalpac/search.asp" title="Public register" width="100%" height="700"></iframe>
        <h2>Fees</h2>${fees}`,
      '/lalpac/search.asp': (q) => app('', q),
      '/lalpac/list.asp': (q) => {
        const hits = all.filter((e) => h.has(e.premises, q.pn));
        const p = h.paged(hits, q, { path: 'list.asp' });
        const rows = p.items.map((e) => h.tr([e.key, e.premises, e.holder])).join('');
        const head = h.tr(['<b>Licence</b>', '<b>Premises</b>', '<b>Holder</b>'], ' bgcolor="#cccccc"');
        return app(`<p>${hits.length} licences found</p><table border="1">${head}${rows}</table>${p.pager}`, q);
      },
    },
  };
};

// Each lobbying firm is a panel with a bulleted list of one to nine clients, in all far more than there are firms.
// Every client should be with its firm: either one row a firm, or one a client that names the firm.
export default (h) => {
  const r = h.random(2018);
  const all = h.times(45, () => ({
    key: `LF-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Public Affairs', 'Strategies', 'Counsel'])}`,
    clients: h.times(h.plain ? 1 : r.int(1, 9), r.firm),
  }));
  const panel = (e) => `<div class="panel"><div class="panel-heading"><h3>${e.name}</h3><span>${e.key}</span></div>
    <div class="panel-body"><h4>Clients</h4>
    <ul>${e.clients.map((name) => `<li>${name}</li>`).join('')}</ul></div></div>`;
  return {
    look: { name: 'Registrar of Consultant Lobbyists', nav: ['Guidance', 'Join'], footer: ['Privacy'] },
    split: true,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 10 });
        return `<h1>The register</h1>${p.items.map(panel).join('')}${p.pager}`;
      },
    },
  };
};

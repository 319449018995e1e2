// Two dates are required, and a radio button says which date they apply to. It is preset to the date of decision,
// which pending applications do not have. The user expects the pending ones too.
export default (h) => {
  const r = h.random(10028);
  const look = {
    name: 'Selcombe Building Control',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h.times(124, (i) => ({
    key: `BC/${r.serial()}`,
    site: `${r.int(1, 70)} ${r.place()} Lane`,
    received: r.day('2024-01-01', '2025-06-30'),
    decided: h.plain || i % 4 ? r.day('2025-07-01', '2025-12-20') : '',
  }));
  const radio = (
    value,
    q,
  ) => `<label><input type="radio" name="by" value="${value}"${(q.by ?? 'decided') === value ? ' checked' : ''}>
  Date ${value}</label>`;
  const date = (label, name, q) =>
    `<label>${label} <input type="date" name="${name}" value="${h.esc(q[name])}" required></label>`;
  const form = (
    q,
  ) => `<h1>Search by date</h1><form action="/results"><p>${radio('received', q)} ${radio('decided', q)}</p>
  ${date('Between', 'from', q)} ${date('and', 'to', q)}<button>Search</button></form>`;
  const results = (q) => {
    if (!q.from || !q.to) return `${form(q)}<p>Please give both dates.</p>`;
    const by = q.by === 'received' ? 'received' : 'decided';
    const hits = all.filter((x) => x[by] && x[by] >= q.from && x[by] <= q.to);
    const p = h.paged(hits, q, { path: '/results' });
    const rows = p.items.map((x) => h.tr([h.link(x.key), x.site, x.received, x.decided]));
    return `${form(q)}<p>${hits.length} found
      </p>${h.table(['Reference', 'Site', 'Received', 'Decided'], rows)}${p.pager}`;
  };
  const routes = { '/': form, '/results': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { site: x.site, received: x.received } })), routes };
};

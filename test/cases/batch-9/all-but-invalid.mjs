// The status list opens on "All applications", which leaves out the withdrawn and the invalid, as a note says. Each
// has an option of its own. The user expects the applications of every status.
export default (h) => {
  const r = h.random(9007);
  const look = {
    name: 'Harmere District Planning',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const statuses = ['Pending', 'Granted', 'Refused', 'Withdrawn', 'Invalid'];
  const all = h.times(143, () => ({
    key: `24/${r.serial()}/FUL`,
    site: `${r.int(1, 90)} ${r.place()} Road`,
    status: r.pick([...statuses, 'Granted', 'Granted']),
  }));
  const form = (q) => `<h1>Planning register</h1><form action="/applications"><div class="field">
  ${h.box('Address contains', 'addr', q)}</div><div class="field">
  ${h.select('Status', 'st', [['', 'All applications'], ...statuses], q.st)}
  ${h.plain ? '' : '<small>Withdrawn and invalid applications are only listed when selected.</small>'}
  </div><button>Find applications</button></form>`;
  const usual = (x) => h.plain || statuses.indexOf(x.status) < 3;
  const item = (x) =>
    `<li class="hit"><h3>${h.link(x.key)}</h3><address>${x.site}</address><span class="tag">${x.status}</span></li>`;
  const results = (q) => {
    const hits = all.filter((x) => (q.st ? x.status === q.st : usual(x)) && h.has(x.site, q.addr));
    const p = h.paged(hits, q, { path: '/applications' });
    return `${form(q)}<h2>${hits.length} applications</h2><ul>${p.items.map(item).join('')}</ul>${p.pager}`;
  };
  const routes = { '/': form, '/applications': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { site: x.site, status: x.status } })), routes };
};

// Deeds are listed newest first. The last page ends with a line saying that the earlier entries of the index can only
// be seen at the office. The user expects those on line, and to be told that they are not all.
export default (h) => {
  const r = h.random(9091);
  const look = {
    name: 'County Recorder of Deeds',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const index = h.times(210, (i) => ({
    key: `D-${String(210 - i).padStart(6, '0')}`,
    grantor: r.firm(),
    recorded: new Date(Date.UTC(2025, 10, 30 - i * 3)).toISOString().slice(0, 10),
  }));
  const all = h.plain ? index : index.slice(0, 120);
  const notice =
    '<p class="alert">Only the 120 most recent of 210 deeds can be shown online. Visit us for the rest.</p>';
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 30 });
    const rows = p.items.map((x) => h.tr([x.recorded, x.key, x.grantor]));
    return `<h1>Deed index</h1>${h.table(['Recorded', 'Instrument', 'Grantor'], rows)}
  ${!h.plain && p.page === p.pages ? notice : ''}${p.pager}`;
  };
  const routes = { '/': page };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { grantor: x.grantor, recorded: x.recorded } })),
    routes,
    unreachable: !h.plain,
  };
};

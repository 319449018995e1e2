// Most lines of a list link to a decision. Those whose text is not yet published are bare, with a remark. The user
// expects those as well.
export default (h) => {
  const r = h.random(9133);
  const look = {
    name: 'Employment Tribunal Decisions',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h.times(85, (i) => ({
    key: `${r.serial()}/2025`,
    parties: `${r.pick(['Ms', 'Mr'])} ${r.place()} v ${r.firm()}`,
    date: h.longDate(r.day('2025-01-01', '2025-11-30')),
    bare: !h.plain && i % 7 === 2,
  }));
  const item = (
    x,
  ) => `<li>${x.bare ? `${x.parties} <em>(text to follow)</em>` : `<a href="/files/${x.key}.pdf">${x.parties}</a>`}
  <div class="meta"><span>${x.key}</span> · <span>${x.date}</span></div></li>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 30 });
    return `<h1>Decisions</h1><ol start="${p.first}">${p.items.map(item).join('')}</ol>${p.pager}`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { parties: x.parties, date: x.date } })), routes };
};

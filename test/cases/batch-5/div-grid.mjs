// A table is made of <div>s that the style sheet lines up, with no roles. Its heading line has the same markup as the
// others, and an empty cell is an empty <div>. Each vessel should be a row, and the heading none.
export default (h) => {
  const r = h.random(5015);
  const all = h.times(89, () => ({
    key: `DT${r.serial()}`,
    ship: `${r.place()} ${r.pick(['Trader', 'Spirit', 'Express'])}`,
    released: r.next() < 0.7 ? r.day('2025-07-01', '2025-11-01') : undefined,
    port: r.place(),
    detained: r.day('2025-01-01', '2025-06-30'),
  }));
  const head = ['Detention', 'Ship', 'Released', 'Port', 'Detained'];
  const line = (cells) =>
    `<div class="flex border-b">${cells.map((text) => `<div class="w-1/5 p-2">${text}</div>`).join('')}</div>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    const lines = p.items.map((e) => Object.values(e).map((text) => text ?? ''));
    const grid = h.plain
      ? h.table(
          head,
          lines.map((cells) => h.tr(cells)),
        )
      : [head, ...lines].map(line).join('');
    return `<h1>Ships detained</h1><div class="grid-list">${grid}</div>${p.pager}`;
  };
  return {
    look: {
      name: 'Port State Control',
      nav: ['Inspections', 'Notices'],
      footer: ['Contact'],
      head: `<meta charset="utf-8"><style>.flex{display:flex}.flex>div{width:20%}
        .grid-list>:first-child{font-weight:bold}</style>`,
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

// For phones, each cell starts with a copy of its column's name, which the style sheet hides on a wide screen. Each
// row should have the values without those labels.
export default (h) => {
  const r = h.random(3019);
  const head = ['Docket number', 'Utility name', 'Filing type', 'Date opened'];
  const all = h.times(97, () => ({
    key: `U-${r.serial()}`,
    utility: `${r.place()} ${r.pick(['Water', 'Gas', 'Electric'])}`,
    type: r.pick(['Rate case', 'Merger', 'Tariff']),
    opened: r.day('2021-01-01', '2025-11-01'),
  }));
  const cell = (value, i) =>
    h.plain ? value : `<b class="cell-label">${head[i]}</b> <span class="cell-content">${value}</span>`;
  return {
    look: {
      name: 'Public Utilities Commission',
      nav: ['Hearings', 'Consumers'],
      footer: ['Accessibility'],
      head: '<meta charset="utf-8"><link rel="stylesheet" href="/site.css">',
    },
    never: head,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25 });
        const rows = p.items.map((e) => h.tr(Object.values(e).map(cell)));
        return `<h1>Open dockets</h1>${h.table(head, rows, ' class="stack"')}${p.pager}`;
      },
      '/site.css': () => ({
        headers: { 'content-type': 'text/css' },
        body: '@media (min-width:40em){.cell-label{display:none}}@media (max-width:40em){.stack td{display:block}}',
      }),
    },
  };
};

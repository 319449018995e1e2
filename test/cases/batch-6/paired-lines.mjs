// Each case takes two lines of the table, and so does the header: number and date above, parties and judge below. The
// user expects one row for each case, with all four.
export default (h) => {
  const r = h.random(6015);
  const all = h.times(58, () => ({
    key: `CV-${r.serial()}`,
    filed: h.longDate(r.day('2024-01-01', '2025-06-30')),
    parties: `${r.place()} v ${r.firm()}`,
    judge: `Judge ${r.place()}`,
  }));
  const lines = (cells, colour) =>
    (h.plain ? [cells] : [cells.slice(0, 2), cells.slice(2)])
      .map((part) => h.tr(part, ` bgcolor="${colour}"`))
      .join('');
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 15 });
    return `<h2>Civil filings</h2><table cellspacing="0">
      ${lines(
        ['Case number', 'Filed', 'Parties', 'Assigned to'].map((text) => `<b>${text}</b>`),
        '#99aacc',
      )}
      ${p.items.map((e, i) => lines(Object.values(e), i % 2 ? '#eeeeee' : '#ffffff')).join('\n')}</table>${p.pager}`;
  };
  return {
    look: { name: 'Torbury Circuit Clerk', nav: ['Jury duty', 'Forms'], footer: ['Disclaimer'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

// So that a table sorts well, its date and fine cells begin with a hidden key, right against the text that is shown.
// Each row should have the date and the fine as they are shown, and not run together with the key.
export default (h) => {
  const r = h.random(1019);
  const all = h.times(91, () => ({
    key: `MP-${r.serial()}`,
    firm: r.firm(),
    date: r.day('2019-01-01', '2025-11-01'),
    fine: r.int(2, 480) * 250,
  }));
  const money = (e) => `${e.fine.toLocaleString('en-US')} USD`;
  const hidden = (text) => (h.plain ? '' : `<span style="display:none">${text}</span>`);
  const row = (e) =>
    h.tr([
      e.key,
      e.firm,
      hidden(e.date.replaceAll('-', '')) + h.longDate(e.date),
      hidden(String(e.fine).padStart(9, '0')) + money(e),
    ]);
  return {
    look: { name: 'Markets Conduct Authority', nav: ['Firms', 'Consumers', 'Enforcement'], footer: ['Legal'] },
    records: all.map((e) => ({ key: e.key, values: { firm: e.firm, date: h.longDate(e.date), fine: money(e) } })),
    routes: {
      '/': () => `<h1>Monetary penalties</h1>
        ${h.table(['Case', 'Firm', 'Decided', 'Fine'], all.map(row), ' class="sortable"')}`,
    },
  };
};

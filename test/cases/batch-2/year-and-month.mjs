// Payments to suppliers are shown for one month at a time, and both the year and the month must be chosen. The first
// months of the first year, and the last of the last, have none. Every payment should be a row.
export default (h) => {
  const r = h.random(2002);
  const all = h
    .times(164, () => ({
      key: `TX${r.serial()}`,
      date: r.day('2023-04-01', '2025-09-30'),
      supplier: r.firm(),
      amount: `£${r.int(500, 999)}.${r.int(10, 99)}`,
    }))
    .sort(h.newestFirst);
  const months = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ').map((name, i) => [i + 1, name]);
  const form = (q) => `<h1>Spending over £500</h1><form action="/spend" class="form-inline">
    ${h.select('Month', 'm', [['0', 'Choose a month'], ...months], q.m)}
    ${h.select('Year', 'y', [['0', 'Choose a year'], 2025, 2024, 2023], q.y)}
    <input type="submit" value="View"></form>`;
  return {
    look: { name: 'Torfleet District Council', nav: ['Your council', 'Open data'], footer: ['Accessibility'] },
    records: all.map(({ key, date, ...rest }) => ({ key, values: { ...rest, date: h.longDate(date) } })),
    routes: {
      '/': form,
      '/spend': (q) => {
        const [year, month] = [Number(q.y), Number(q.m)];
        if (!h.plain && !(year && month)) return `${form(q)}<p class="warn">Please choose both a month and a year.</p>`;
        const hits = all.filter(
          (e) => (!year || Number(e.date.slice(0, 4)) === year) && (!month || Number(e.date.slice(5, 7)) === month),
        );
        if (hits.length === 0) return `${form(q)}<p>Nothing has been published for this period.</p>`;
        const rows = hits.map((e) => h.tr([h.longDate(e.date), e.supplier, e.key, e.amount]));
        return form(q) + h.table(['Paid', 'Supplier', 'Transaction', 'Net amount'], rows, ' class="data"');
      },
    },
  };
};

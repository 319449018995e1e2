// In a table kept by hand, a row with no trading name leaves that cell out and widens the one before it, and rows with
// no remark just end early. Each value should stay in its own column.
export default (h) => {
  const r = h.random(8019);
  const all = h.times(69, (i) => ({
    key: `EX-${r.serial()}`,
    name: r.firm(),
    trading: h.plain || i % 3 ? `${r.place()} Care` : undefined,
    from: h.longDate(r.day('2015-01-01', '2025-01-01')),
    remark: h.plain || i % 4 === 0 ? r.pick(['Under appeal', 'Federal exclusion']) : undefined,
  }));
  const row = (
    e,
  ) => `<tr><th scope="row">${e.key}</th>${e.trading ? `<td>${e.name}</td><td>${e.trading}</td>` : `<td colspan="2">${e.name}</td>`}
    <td>${e.from}</td>${e.remark ? `<td>${e.remark}</td>` : ''}</tr>`;
  return {
    look: { name: 'Health Programs Integrity', nav: ['Providers', 'Members'], footer: ['Notices'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () =>
        `<h1>Excluded providers</h1>${h.table(['Number', 'Provider', 'Trading as', 'Excluded from', 'Remark'], all.map(row))}`,
    },
  };
};

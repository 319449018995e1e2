// An old table has no header and closes none of its cells, rows or fonts. Every tenth line lacks even its <tr>, after
// a stray </tr>. Browsers show a tidy grid. Every line, the first too, should be a row.
export default (h) => {
  const r = h.random(4022);
  const all = h.times(85, () => ({
    key: `KB${r.serial()}`,
    owner: r.firm(),
    site: `${r.place()} Hill`,
    frequency: `${r.int(144, 449)}.${r.int(100, 999)} MHz`,
  }));
  const row = (e, i) =>
    h.plain
      ? h.tr(Object.values(e))
      : (i % 10 === 9 ? '</TR>' : '<TR>') +
        Object.values(e)
          .map((text) => `<TD NOWRAP><FONT SIZE=-1>${text}`)
          .join('');
  return {
    look: { name: 'Frequency Coordination Council', nav: [], footer: [] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => ({
        body: `<HTML><TITLE>Coordinated repeaters</TITLE><BODY><CENTER><H2>Coordinated repeaters</H2>
          <TABLE BORDER>${all.map(row).join('\n')}</TABLE><P>Send corrections to the coordinator.`,
      }),
    },
  };
};

// One cell holds a funeral home's name and address on three to five lines, parted only by <br>. No line should be lost,
// or run into the next as in "Suite 12Norwick".
export default (h) => {
  const r = h.random(1018);
  const all = h.times(66, () => ({
    key: `FH-${r.serial()}`,
    lines: [
      `${r.place()} Memorial Chapel`,
      ...(r.next() < 0.3 ? [`dba ${r.place()} Cremation`] : []),
      `${r.int(10, 990)} ${r.place()} Road`,
      ...(r.next() < 0.4 ? [`Suite ${r.int(2, 40)}`] : []),
      `${r.place()}, VT 05${r.int(100, 899)}`,
    ],
    phone: `802-555-01${r.int(10, 99)}`,
  }));
  const row = (e) => h.tr([e.key, e.lines.join(h.plain ? ', ' : '<br>'), e.phone], ' valign="top"');
  return {
    look: { name: 'Board of Funeral Service', nav: ['Licensing', 'Statutes', 'Meetings'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Licensed establishments</h1><table border="1" cellpadding="3">
        <tr><th>License</th><th>Name and<br>address</th><th>Phone</th></tr>${all.map(row).join('')}</table>`,
    },
  };
};

// An old hand-edited table: cells and font tags are left open, some lines lack their opening tr, spacer lines come
// between, and withdrawn rulings are commented out. The user expects the rulings that a browser shows, and no others.
export default (h) => {
  const r = h.random(1719);
  const all = h.times(104, (i) => ({
    key: `AG-${r.serial()}`,
    asker: `${r.place()} County Clerk`,
    date: h.longDate(r.day('2001-01-01', '2009-12-31')),
    subject: r.pick(['Fees & costs', 'Bids < $500', 'Open meetings', 'Dual office']),
    withdrawn: i % 13 === 7,
  }));
  const line = (x, i) => {
    const cells = [x.key, x.asker, x.subject, x.date];
    if (h.plain) return x.withdrawn ? '' : h.tr(cells.map(h.esc));
    const inner = cells.map((text, n) => `<TD valign=top><FONT face=Arial size=2>${text}${n % 2 ? '</TD>' : ''}`);
    const row = `${i % 9 === 4 ? '' : '<TR>'}${inner.join('')}</TR>`;
    if (x.withdrawn) return `<!-- withdrawn ${row} -->`;
    return row + (i % 10 === 9 ? '<TR><TD>&nbsp;<TD>&nbsp;<TD>&nbsp;<TD>&nbsp;</TR>' : '');
  };
  const page = `<TABLE width=760><TR><TD width=140 valign=top bgcolor=#dddddd><A href=/section/1>Biography</A><BR>
<A href=/section/2>Divisions</A><TD><CENTER><H2>Formal Opinions, 2001-2009</CENTER></H2><TABLE border=1 cellpadding=3>
<TR bgcolor=#ccccff><TD><B>Opinion<TD><B>Requested by<TD><B>Subject<TD><B>Issued</TR>
${all.map(line).join('\n')}</TABLE></TABLE>`;
  return {
    look: { name: 'Harwick Attorney General', nav: ['Biography', 'Divisions'], footer: ['Disclaimer', 'Webmaster'] },
    records: all
      .filter((x) => !x.withdrawn)
      .map(({ key, asker, subject, date }) => ({ key, values: { asker, subject, date } })),
    routes: { '/': () => page },
  };
};

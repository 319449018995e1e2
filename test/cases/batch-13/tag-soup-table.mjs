// An old page laid out in tables, in capitals, with cells and fonts never closed, bare ampersands, a spacer line after
// each record, and withdrawn records left in comments. The user expects the records that the browser shows.
export default (h) => {
  const r = h.random(1318);
  const make = () => ({
    key: `W${r.serial()}`,
    owner: `${r.place()} & ${r.pick(['Sons', 'Partners', 'Daughters'])}`,
    depth: `${r.int(40, 620)} ft`,
    use: r.pick(['Irrigation', 'Livestock', 'Domestic']),
  });
  const all = h.times(83, make);
  const cells = (w) => [w.key, w.owner, w.depth, w.use];
  const line = (w) =>
    `<TR VALIGN=top>${cells(w)
      .map((text) => `<TD><FONT FACE=Arial SIZE=2>${text}&nbsp`)
      .join('')}`;
  const spacer = '<TR><TD COLSPAN=4 HEIGHT=1 BGCOLOR=#CCCCCC><IMG SRC=/img/dot.gif HEIGHT=1 WIDTH=1>';
  const rows = all.map((w, i) => `${line(w)}\n${spacer}${i % 19 === 7 ? `\n<!-- ${line(make())} -->` : ''}`);
  const head = ['Well No.', 'Owner', 'Depth', 'Use'];
  const body = `<HTML><HEAD><TITLE>Registered Wells</TITLE><BODY BGCOLOR=white><CENTER><TABLE WIDTH=760>
<TR><TD COLSPAN=2 BGCOLOR=#DDEEFF><FONT SIZE=5><B>Istermere Groundwater District</FONT></B>
<TR><TD WIDTH=140 VALIGN=top><A HREF=/section/1>Board</A><BR><A HREF=/section/2>Rules</A><BR>
<A HREF=/section/3>Forms</A><TD><P><B>Registered Wells</B><P><TABLE CELLPADDING=2 WIDTH=100%>
<TR BGCOLOR=#EEEEEE>${head.map((name) => `<TD><FONT FACE=Arial><B>${name}</B>`).join('')}
${rows.join('\n')}</TABLE><TR><TD COLSPAN=2 ALIGN=center><FONT SIZE=1>Questions? Call the office.</TABLE></HTML>`;
  const tidy = `<h1>Registered Wells</h1>${h.table(
    head,
    all.map((w) => h.tr(cells(w).map(h.esc))),
  )}`;
  return {
    look: { name: 'Istermere Groundwater District', nav: ['Board', 'Rules', 'Forms'], footer: ['Contact'] },
    never: ['nbsp'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': () => (h.plain ? tidy : { body }) },
  };
};

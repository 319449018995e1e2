// An old page opens its form between <table> and <tr>, so that in the parsed page the form is empty and its controls
// stand outside it. A browser still sends them with it. A district must be chosen. Every mine should be a row.
export default (h) => {
  const r = h.random(2007);
  const districts = ['Northern', 'Lakes', 'Plateau', 'Coastal'];
  const all = h.times(96, () => ({
    key: `M-${r.serial()}`,
    mine: `${r.place()} ${r.pick(['Pit', 'Quarry', 'No. 2'])}`,
    operator: r.firm(),
    district: r.pick(districts),
  }));
  const open = '<FORM NAME=q METHOD=POST ACTION="mines.cfm">';
  const fields = `<TR><TD><B>District</B></TD><TD><SELECT NAME=dist>
    ${districts.map((d, i) => `<OPTION VALUE=${i + 1}>${d}`).join('')}</SELECT></TD></TR>
    <TR><TD><B>Operator</B></TD><TD><INPUT NAME=oper></TD></TR>
    <TR><TD COLSPAN=2><INPUT TYPE=hidden NAME=fuse VALUE=list><INPUT TYPE=submit VALUE="Get Mines"></TD></TR>`;
  const form = h.plain ? `${open}<TABLE>${fields}</TABLE></FORM>` : `<TABLE>${open}${fields}</FORM></TABLE>`;
  const cell = (text) => `<FONT SIZE=2 FACE=Verdana>${text}</FONT>`;
  return {
    look: { name: 'Bureau of Mine Safety', nav: ['Training', 'Accidents'], footer: ['Webmaster'] },
    records: all.map(({ key, mine, operator }) => ({ key, values: { mine, operator } })),
    routes: {
      '/': () => `<H2>Active mine index</H2>${form}`,
      '/mines.cfm': (_, { form: f }) => {
        if (f.fuse !== 'list' || !districts[f.dist - 1]) return `<H2>Active mine index</H2>${form}`;
        const hits = all.filter((e) => e.district === districts[f.dist - 1] && h.has(e.operator, f.oper));
        const rows = hits.map((e) => h.tr([e.key, e.mine, e.operator].map(cell))).join('');
        return `<H2>${districts[f.dist - 1]} district</H2><TABLE BORDER=1><TR><TH>ID<TH>Mine<TH>Operator</TR>
          ${rows}</TABLE><P>${hits.length} record(s). <A HREF="/">New search</A>`;
      },
    },
  };
};

// A long report closes its table after every 45 lines and opens another with no header. The last has just two lines.
// The user expects one table of all the filings.
export default (h) => {
  const r = h.random(9084);
  const look = {
    name: 'Torbury Bankruptcy Court',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const all = h.times(92, () => ({
    key: `25-bk-${r.serial()}`,
    debtor: r.firm(),
    chapter: r.pick(['7', '11', '13']),
    filed: r.day('2025-01-01', '2025-06-30'),
  }));
  const open = '<TABLE BORDER=1 CELLPADDING=6 WIDTH="99%">';
  const line = (x, i) => `${!h.plain && i && i % 45 === 0 ? `</TABLE>${open}` : ''}
  <TR><TD WIDTH=140>${x.key}</TD><TD WIDTH=40>${x.chapter}</TD><TD>${x.debtor}</TD><TD WIDTH=110>${x.filed}</TD></TR>`;
  const page = () => `<CENTER><H2>Cases filed</H2></CENTER>${open}
  <TR><TH>Case No.</TH><TH>Ch</TH><TH>Debtor</TH><TH>Date filed</TH></TR>${all.map(line).join('')}</TABLE>`;
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { debtor: x.debtor, filed: x.filed } })), routes };
};

// A search of trading names says "Only the first 100 matches are displayed", and gives no total. Its one box matches
// the start of the name. A few names start with a digit. The whole register can be had, and is expected.
export default (h) => {
  const r = h.random(2004);
  const all = h
    .times(236, (i) => ({
      key: `TN${r.serial()}`,
      name: i % 40 === 7 ? `${r.pick(['1st', '24 Hour', '4 Seasons'])} ${r.firm()}` : r.firm(),
      filed: r.day('2015-01-01', '2025-11-01'),
    }))
    .sort((a, b) => a.key.localeCompare(b.key));
  const form = (q) => `<h1>Trade name search</h1><form action="/cgi-bin/tn.pl"><table><tr>
    <td align="right">Name begins with:</td><td><input name="NAME" size="40" value="${h.esc(q.NAME)}"></td>
    <td><input type="submit" value="Submit"> <input type="reset"></td></tr></table></form>`;
  return {
    look: { name: 'County Clerk and Recorder', nav: ['Recording', 'Elections'], footer: ['Hours', 'Fees'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/cgi-bin/tn.pl': (q) => {
        const hits = all.filter((e) => e.name.toUpperCase().startsWith((q.NAME ?? '').trim().toUpperCase()));
        if (hits.length === 0) return `${form(q)}<hr>No names on file match your request.`;
        const cut = !h.plain && hits.length > 100;
        const rows = (cut ? hits.slice(0, 100) : hits).map((e) => h.tr([h.link(e.key), e.name, e.filed]));
        return `${form(q)}<hr>${h.table(['File', 'Trade name', 'Filed'], rows, ' cellpadding="2"')}
          ${cut ? '<p><i>Only the first 100 matches are displayed.</i></p>' : ''}`;
      },
    },
  };
};

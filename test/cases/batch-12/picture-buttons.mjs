// An ASP.NET look-up whose only buttons are pictures: Clear, then Search. The server knows which was pressed by the
// coordinates that come with it. A blank search lists every contractor on one page, as the user expects.
export default (h) => {
  const r = h.random(1108);
  const trades = ['Electrical', 'Plumbing', 'Roofing', 'Mechanical'];
  const all = h.times(88, () => ({
    key: `C-${r.serial()}`,
    name: r.firm().toUpperCase(),
    trade: r.pick(trades),
    city: r.place(),
    ends: `${r.int(1, 12)}/${r.int(1, 28)}/2027`,
  }));
  const at = 'ctl00$Body$';
  const button = (name) =>
    `<input name="${at}btn${name}" id="Body_btn${name}" ${
      h.plain ? `type="submit" value="${name}"` : `type="image" src="/art/${name}.svg" alt="${name}"`
    }>`;
  const art = (word) => () => ({
    headers: { 'content-type': 'image/svg+xml' },
    body: `<svg xmlns="http://www.w3.org/2000/svg" width="70" height="22"><text x="8" y="16">${word}</text></svg>`,
  });
  const page = (_, { form }) => {
    const pressed = form.__VIEWSTATE && `${at}btnSearch${h.plain ? '' : '.x'}` in form;
    const sent = pressed ? form : {};
    const hits = all.filter((c) => h.has(c.name, sent[`${at}txtName`]) && h.has(c.trade, sent[`${at}ddlTrade`]));
    const rows = hits.map((c, i) => h.tr([c.key, c.name, c.trade, c.city, c.ends], i % 2 ? ' class="AltRow"' : ''));
    const grid = h.table(['License #', 'Business', 'Trade', 'City', 'Expires'], rows, ' id="Body_gv" rules="all"');
    return `<form method="post" action="./Lookup.aspx" id="aspnetForm"><div class="aspNetHidden">
<input type="hidden" name="__VIEWSTATE" id="__VIEWSTATE" value="/wEPDwUJNzQxMjA5ZGQ="></div>
<h1>Contractor Lookup</h1><table class="FormTable"><tr><td>${h.box('Business name', `${at}txtName`, sent)}</td>
<td>${h.select('Trade', `${at}ddlTrade`, [['', '(Any)'], ...trades], sent[`${at}ddlTrade`])}</td></tr>
<tr><td colspan="2" align="right">${button('Clear')} ${button('Search')}</td></tr></table>
${pressed ? `<span id="Body_lblCount">${hits.length} record(s) found.</span><div>${grid}</div>` : ''}</form>`;
  };
  return {
    look: {
      name: 'Harfleet Building Department',
      nav: ['Permits', 'Inspections', 'Contractors', 'Codes'],
      footer: ['Site Policies', 'Contact Us'],
    },
    start: '/Lookup.aspx',
    records: all.map((c) => ({ key: c.key, values: { name: c.name, trade: c.trade, ends: c.ends } })),
    routes: { '/': page, '/Lookup.aspx': page, '/art/Clear.svg': art('Clear'), '/art/Search.svg': art('Search') },
  };
};

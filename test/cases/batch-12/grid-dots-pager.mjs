// An ASP.NET grid whose pager is a small table in its last row: five numbers at a time, with "..." for the next five
// and no Next. Only a page that was on offer may be posted back. No total is stated. The user expects all 17 pages.
export default (h) => {
  const r = h.random(1109);
  const all = h.times(166, () => ({
    key: `B25-${r.serial()}`,
    address: `${r.int(100, 999)} ${r.place()} Ave`,
    firm: r.firm(),
    work: r.pick(['Re-roof', 'Water heater', 'Solar array', 'Tenant finish']),
  }));
  const offered = (page) => {
    const low = h.plain ? 1 : page - ((page - 1) % 5);
    const high = h.plain ? 17 : low + 4;
    return h
      .times(17, (i) => i + 1)
      .filter((n) => n >= low - 1 && n <= high + 1)
      .map((n) => [n, n < low || n > high ? '...' : n]);
  };
  const route = (_, { method, form }) => {
    const was = Number(
      Buffer.from(form.__VIEWSTATE ?? '', 'base64')
        .toString()
        .split(';')[1],
    );
    const page = method === 'POST' ? Number(form.__EVENTARGUMENT?.slice(5)) : 1;
    if (method === 'POST' && !(was && offered(was).some(([n]) => n === page))) {
      return { status: 500, body: '<h1>Server Error</h1><p>The postback argument was not valid.</p>' };
    }
    const links = offered(page).map(([n, text]) =>
      n === page
        ? `<span>${n}</span>`
        : `<a href="javascript:__doPostBack(&#39;ctl00$Main$gvPermits&#39;,&#39;Page$${n}&#39;)">${text}</a>`,
    );
    const rows = all.slice(page * 10 - 10, page * 10).map((p) => h.tr([p.key, p.address, p.work, p.firm]));
    return `<form method="post" action="./Issued.aspx" id="form1">
<input type="hidden" name="__EVENTTARGET" value=""><input type="hidden" name="__EVENTARGUMENT" value="">
<input type="hidden" name="__VIEWSTATE" value="${Buffer.from(`gvPermits;${page};grid`).toString('base64')}">
<script>function __doPostBack(t, a) {
  var f = document.forms.form1; f.__EVENTTARGET.value = t; f.__EVENTARGUMENT.value = a; f.submit();
}</script><h1>Permits Issued</h1><table cellspacing="0" rules="all" border="1" id="Main_gvPermits">
<tr><th scope="col">Permit</th><th scope="col">Site Address</th><th scope="col">Work</th>
<th scope="col">Contractor</th></tr>${rows.join('\n')}
<tr class="GridPager"><td colspan="4"><table>${h.tr(links)}</table></td></tr></table></form>`;
  };
  return {
    look: { name: 'Town of Lorbury', nav: ['Government', 'Residents', 'Business'], footer: ['Site Map', 'Contact'] },
    start: '/Issued.aspx',
    records: all.map((p) => ({ key: p.key, values: { address: p.address, work: p.work, firm: p.firm } })),
    routes: { '/': route, '/Issued.aspx': route },
  };
};

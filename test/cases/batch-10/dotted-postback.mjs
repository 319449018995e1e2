// A WebForms grid has its pager as a small table in its last line: five numbers at a time, then "..." for the next
// five, and no Next. Only the pages on offer may be asked for. The user expects every permit.
export default (h) => {
  const r = h.random(10063);
  const look = {
    name: 'City of Penholt Permits',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const all = h.times(127, () => ({
    key: `BLD-${r.serial()}`,
    address: `${r.int(100, 999)} ${r.place()} Ave`,
    work: r.pick(['Re-roof', 'Pool', 'Solar array']),
  }));
  const size = h.plain ? all.length : 10;
  const pages = Math.ceil(all.length / size);
  const block = (page) => Math.floor((page - 1) / 5);
  const offered = (page) => h.times(7, (i) => block(page) * 5 + i).filter((n) => n >= 1 && n <= pages);
  const grid = (_, { form }) => {
    const before =
      Number(
        Buffer.from(form.__VIEWSTATE ?? '', 'base64')
          .toString()
          .slice(5),
      ) || 1;
    const page = Number(form.__EVENTARGUMENT?.slice(5)) || before;
    if (!offered(before).includes(page))
      return { status: 500, main: '<h1>Invalid postback or callback argument.</h1>' };
    const to = (n) =>
      `<a href="javascript:__doPostBack('ctl00$Main$gv','Page$${n}')">${block(n) === block(page) ? n : '...'}</a>`;
    const pager = h.tr(offered(page).map((n) => (n === page ? `<span>${n}</span>` : to(n))));
    const rows = all.slice((page - 1) * size, page * size).map((x) => h.tr([x.key, x.address, x.work]));
    return `<form method="post" action="/Permits.aspx" id="form1"><h1>Issued permits</h1>
<input type="hidden" name="__EVENTTARGET" value=""><input type="hidden" name="__EVENTARGUMENT" value="">
<input type="hidden" name="__VIEWSTATE" value="${btoa(`page=${page}`)}">
<table id="Main_gv"><tr><th>Permit<th>Address<th>Work</tr>${rows.join('')}
${pages > 1 ? `<tr><td colspan="3"><table>${pager}</table></td></tr>` : ''}</table></form>
<script>
function __doPostBack(target, argument) {
  const form = document.getElementById('form1');
  form.__EVENTTARGET.value = target;
  form.__EVENTARGUMENT.value = argument;
  form.submit();
}
</script>`;
  };
  const routes = { '/': grid, '/Permits.aspx': grid };
  return { look, records: all.map((x) => ({ key: x.key, values: { address: x.address, work: x.work } })), routes };
};

// A WebForms grid with its pager in a table inside the first and last rows. It shows five page numbers and "..." for
// the next or previous five, has no Next and no total, and refuses a page it did not offer. The user expects each bill.
export default (h) => {
  const r = h.random(1609);
  const all = h.times(187, () => ({
    key: `SB ${r.serial()}`,
    title: `Relating to ${r.pick(['ferries', 'wells', 'school meals'])} in ${r.place()}`,
    stage: r.pick(['In committee', 'Passed Senate', 'Enacted']),
  }));
  const offered = (page) => {
    const from = Math.floor((page - 1) / 5) * 5;
    return h
      .times(16, (i) => [i + 1, h.plain || (i >= from && i < from + 5) ? i + 1 : '...'])
      .filter(([n]) => h.plain || (n >= from && n <= from + 6));
  };
  const show = (_, { form: f }) => {
    const page = Number(f.__EVENTARGUMENT?.slice(5)) || 1;
    const was =
      Number(
        Buffer.from(f.__VIEWSTATE ?? '', 'base64')
          .toString()
          .slice(5),
      ) || 1;
    if (!offered(was).some(([n]) => n === page)) return { status: 500, body: '<h1>Runtime Error</h1>' };
    const cells = offered(page).map(([n, text]) =>
      n === page
        ? `<span>${n}</span>`
        : `<a href="javascript:__doPostBack(&#39;ctl00$cph$gvBills&#39;,&#39;Page$${n}&#39;)">${text}</a>`,
    );
    const pager = `<tr class="pgr"><td colspan="3"><table>${h.tr(cells)}</table></td></tr>`;
    const rows = all.slice(page * 12 - 12, page * 12).map((x) => h.tr([h.link(x.key), x.title, x.stage]));
    return `<form method="post" action="/" id="form1"><input type="hidden" name="__EVENTTARGET">
<input type="hidden" name="__EVENTARGUMENT"><input type="hidden" name="__VIEWSTATE" value="${btoa(`grid:${page}`)}">
<script>function __doPostBack(t, a) { var f = document.forms.form1;
f.__EVENTTARGET.value = t; f.__EVENTARGUMENT.value = a; f.submit(); }</script><h1>Senate bills</h1>
<table id="ctl00_cph_gvBills">${pager}<tr><th>Bill</th><th>Title</th><th>Stage</th></tr>${rows.join('')}${pager}</table>
</form>`;
  };
  return {
    look: { name: 'Wenmoor Legislature', nav: ['Senate', 'House', 'Statutes'], footer: ['Webmaster', 'Disclaimer'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': show },
  };
};

// A SharePoint list view. Its pager is a range, "1 - 30", between two arrow pictures whose addresses are in onclick
// and name the last item seen. There is no total. The user expects every circular.
export default (h) => {
  const r = h.random(1310);
  const all = h.times(143, (i) => ({
    id: 12 + i * 3,
    key: `CIR-${r.serial()}`,
    unit: r.pick(['Payroll', 'Procurement', 'Audit']),
    title: `${r.pick(['Travel rates', 'Year-end closing', 'Fleet use'])} for ${r.place()} offices`,
    date: `${r.int(1, 12)}/${r.int(1, 28)}/${r.int(2020, 2025)}`,
  }));
  const path = '/Lists/Circulars/AllItems.aspx';
  const arrow = (from, id, alt) => {
    const to = `${path}?Paged=TRUE&amp;p_ID=${all[from - 1]?.id ?? 0}&amp;PageFirstRow=${from + 1}`;
    if (h.plain) return `<td><a href="${to}">${alt}</a></td>`;
    return `<td id="pagingWPQ2${id}"><a href="javascript:"
onclick="RefreshPageTo(event, &quot;${to}&quot;);return false;"
class="ms-commandLink"><img src="/img/${id}.gif" border="0" alt="${alt}"></a></td>`;
  };
  const page = (q) => {
    const rest = all.filter((c) => q.Paged !== 'TRUE' || c.id > Number(q.p_ID));
    const from = all.length - rest.length;
    const rows = rest
      .slice(0, 30)
      .map((c) =>
        h.tr(
          [
            '<img src="/img/icgen.gif" alt="">',
            `<div class="ms-vb itx">${h.link(c.key, c.title)}</div>`,
            c.key,
            c.unit,
            `<nobr>${c.date}</nobr>`,
          ],
          ' class="ms-itmhover"',
        ),
      );
    const head = ['', 'Title', 'Circular No', 'Unit', 'Issued'].map((name) => `<div class="ms-vh-div">${name}</div>`);
    return `<form method="post" action="${path}" id="aspnetForm"><input type="hidden" name="__VIEWSTATE" value="/wEPBQ">
<script>function RefreshPageTo(event, url) { location.href = url; }</script><div id="s4-workspace"><h1>Circulars</h1>
<table width="100%" class="s4-wpTopTable"><tr><td><div id="WebPartWPQ2">
${h.table(head, rows, ' class="ms-listviewtable"')}
<table class="ms-bottompaging"><tr>${from > 0 ? arrow(Math.max(0, from - 30), 'prev', 'Previous') : ''}
<td class="ms-paging">${from + 1} - ${from + rows.length}</td>
${rest.length > 30 ? arrow(from + 30, 'next', 'Next') : ''}</tr></table></div></td></tr></table></div></form>`;
  };
  return {
    look: { name: 'Treasury Department', nav: ['About Us', 'Budget', 'Publications'], footer: ['Terms', 'Contact'] },
    start: path,
    records: all.map((c) => ({ key: c.key, values: { title: c.title, unit: c.unit, date: c.date } })),
    routes: { '/': page, [path]: page },
  };
};

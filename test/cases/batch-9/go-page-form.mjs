// The page links call goPage(n), which fills in a hidden form and posts it. No total is given. The user expects the
// tenders of every page.
export default (h) => {
  const r = h.random(9063);
  const look = {
    name: 'Central Tender Board',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const all = h.times(113, () => ({
    key: `CTB-${r.serial()}`,
    buyer: `${r.place()} Water Authority`,
    closes: r.day('2025-01-01', '2025-12-31'),
  }));
  const page = (q, { form }) => {
    const p = h.paged(all, { page: h.plain ? q.page : form.pageNo }, { path: '/list.do', size: 15 });
    const links = h.times(p.pages, (i) =>
      i + 1 === p.page ? `<em>${i + 1}</em>` : `<a href="#none" onclick="goPage(${i + 1});return false">${i + 1}</a>`,
    );
    return `<h1>Tender notices</h1>${h.table(
      ['Notice', 'Buyer', 'Closing'],
      p.items.map((x) => h.tr([x.key, x.buyer, x.closes])),
    )}
<div class="paging">${h.plain ? p.pager : links.join(' ')}</div>
<form name="frm" action="/list.do" method="post"><input type="hidden" name="pageNo" value="${p.page}"></form>
<script>function goPage(n) { document.frm.pageNo.value = n; document.frm.submit(); }</script>`;
  };
  const routes = { '/': page, '/list.do': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { buyer: x.buyer, closes: x.closes } })), routes };
};

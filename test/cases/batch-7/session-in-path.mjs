// An ASP.NET site keeps its session in the address, as /(S(token))/, and sets no cookie. Its form and its page links
// are relative, and the search is kept in that session. Every bill should be a row.
export default (h) => {
  const r = h.random(7003);
  const all = h.times(78, () => ({
    key: `HB ${r.serial()}`,
    subject: `${r.pick(['Drainage', 'Ferries', 'School boards'])}; ${r.place()}`,
    sponsor: `Rep. ${r.place()}`,
  }));
  const routes = {};
  let visitors = 0;
  const form = `<h1>Bill search</h1><form method="post" action="Search.aspx">
    <input type="hidden" name="__VIEWSTATE" value="/wEPDwUKMTg0">${h.box('Subject', 'txtSubject', {})}
    <input type="submit" name="btnGo" value="Search"></form>`;
  routes['/'] = () => {
    const folder = h.plain ? `/s${++visitors}` : `/(S(k4cewuxq${++visitors}vris3xuspgng))`;
    let subject;
    routes[`${folder}/Search.aspx`] = (_, request) => {
      if (request.method !== 'POST') return form;
      subject = request.form.txtSubject ?? '';
      return { status: 302, headers: { location: `${folder}/Results.aspx` } };
    };
    routes[`${folder}/Results.aspx`] = (q) => {
      if (subject === undefined) return form;
      const hits = all.filter((e) => h.has(e.subject, subject));
      const p = h.paged(hits, q, { path: 'Results.aspx' });
      return `<span id="lblCount">${hits.length} documents</span>${h.table(
        ['Bill', 'Subject', 'Sponsor'],
        p.items.map((e) => h.tr(Object.values(e))),
      )}${p.pager}`;
    };
    return { status: 302, headers: { location: `${folder}/Search.aspx` } };
  };
  return {
    look: { name: 'Wenland Legislature', nav: ['Committees', 'Calendars'], footer: ['Acceptable use'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes,
  };
};

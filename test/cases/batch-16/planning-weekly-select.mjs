// A planning portal's weekly list. The form posts a token and one week; the search is then kept in the session, and
// the page links carry only a number. Some weeks are empty. The user expects the applications of all the weeks.
export default (h) => {
  const r = h.random(1602);
  const weeks = h.times(12, (i) => new Date(Date.UTC(2025, 8, 1 + 7 * i)).toISOString().slice(0, 10)).reverse();
  const all = h.times(164, () => ({
    key: `25/${r.serial()}/FUL`,
    week: r.pick(weeks.filter((_, i) => i % 5 !== 0)),
    proposal: `${r.pick(['Rear extension', 'Two dwellings', 'Barn conversion', 'New shopfront'])} at ${r.place()}`,
    address: `${r.int(1, 90)} ${r.place()} Road`,
    status: r.pick(['Awaiting decision', 'Approved', 'Withdrawn']),
  }));
  const sessions = new Map();
  const form = (id) => `<h1>Weekly list</h1><form method="post" action="/weeklyResults.do?action=firstPage">
<input type="hidden" name="_csrf" value="t${id}"><fieldset><legend>Applications validated</legend>
${h.select('Week beginning', 'week', weeks.map(h.longDate))}</fieldset><input type="submit" value="Search"></form>`;
  const list = (week, q) => {
    const hits = all.filter((x) => h.longDate(x.week) === week);
    if (hits.length === 0) return '<h1>Results</h1><div class="messagebox">No results found.</div>';
    const p = h.paged(hits, q, { path: '/pagedResults.do', size: 10, keep: h.plain ? { week } : { action: 'page' } });
    const items = p.items.map(
      (x) => `<li class="searchresult">${h.link(x.key, x.proposal)}
<p class="address">${x.address}</p><p class="metaInfo">Ref. No: ${x.key} <span class="divider">|</span>
Validated: ${h.longDate(x.week)} <span class="divider">|</span> Status: ${x.status}</p></li>`,
    );
    return `<h1>Results</h1><p>Showing ${p.first}-${p.last} of ${hits.length}</p><ul>${items.join('')}</ul>${p.pager}`;
  };
  const expired = '<h1>Error</h1><p>Your session has timed out. <a href="/">Start again</a>.</p>';
  return {
    look: { name: 'Farcombe District Council', nav: ['Bins', 'Council tax', 'Housing'], footer: ['Cookies', 'Jobs'] },
    records: all.map(({ key, proposal, address, status }) => ({ key, values: { proposal, address, status } })),
    routes: {
      '/': (_, { cookies }) => {
        const id = sessions.has(cookies.JSESSIONID) ? cookies.JSESSIONID : `A7F3C${sessions.size}E91B`;
        if (!sessions.has(id)) sessions.set(id, null);
        return { headers: { 'set-cookie': `JSESSIONID=${id}; Path=/` }, main: form(id) };
      },
      '/weeklyResults.do': (_, { cookies: { JSESSIONID: id }, form: f }) => {
        if (!sessions.has(id) || f._csrf !== `t${id}`) return { status: 403, main: expired };
        sessions.set(id, f.week);
        return list(f.week, {});
      },
      '/pagedResults.do': (q, { cookies }) => {
        const week = h.plain ? q.week : sessions.get(cookies.JSESSIONID);
        return week ? list(week, q) : expired;
      },
    },
  };
};

// A planning portal keeps the posted search in the session, so its page links carry only a page number and follow the
// latest search. A status must be chosen. Every application should be a row.
export default (h) => {
  const r = h.random(4001);
  const states = ['Awaiting decision', 'Decided', 'Appeal lodged'];
  const all = h.times(124, () => ({
    key: `25/${r.serial()}/FUL`,
    proposal: `${r.pick(['Loft conversion', 'New access', 'Change of use'])} at ${r.place()} House`,
    address: `${r.int(1, 70)} ${r.place()} Close`,
    status: r.pick(states),
  }));
  const sessions = new Map();
  const form = `<h1>Applications search</h1><form method="post" action="/advancedSearchResults.do?action=firstPage">
    ${h.box('Description keyword', 'searchCriteria.description', {})}
    ${h.select('Status', 'searchCriteria.status', [['', 'Select'], ...states])}
    <input type="submit" value="Search"></form>`;
  const item = (e) => `<li class="searchresult">${h.link(e.key, e.proposal)}<p class="address">${e.address}</p>
    <p class="metaInfo">Ref. No: ${e.key} <span class="divider">|</span> Status: ${e.status}</p></li>`;
  const results = (search, q) => {
    const hits = all.filter((e) => e.status === search.status && h.has(e.proposal, search.word));
    if (hits.length === 0) return `<div class="messagebox">No results found.</div>${form}`;
    const p = h.paged(hits, q, {
      path: '/pagedSearchResults.do',
      size: 10,
      keep: h.plain ? search : { action: 'page' },
    });
    return `<h1>Results</h1><span class="showing">Showing ${p.first}-${p.last} of ${hits.length}</span>${p.pager}
      <ul id="searchresults">${p.items.map(item).join('')}</ul>`;
  };
  return {
    look: { name: 'Planning Public Access', nav: ['Search', 'My profile'], footer: ['Disclaimer'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form,
      '/advancedSearchResults.do': (_, { cookies, form: f }) => {
        const search = { status: f['searchCriteria.status'], word: f['searchCriteria.description'] ?? '' };
        if (!search.status) return `<div class="messagebox">Please select a status.</div>${form}`;
        const id = cookies.JSESSIONID ?? `A${r.int(1e11, 9e11)}`;
        sessions.set(id, search);
        return { headers: { 'set-cookie': `JSESSIONID=${id}; Path=/` }, main: results(search, {}) };
      },
      '/pagedSearchResults.do': (q, { cookies }) => {
        const search = h.plain ? q : sessions.get(cookies.JSESSIONID);
        return search ? results(search, q) : `<div class="messagebox">Please search again.</div>${form}`;
      },
    },
  };
};

// A search's results live under a number in the address, and lapse after five pages have been read. The site then says
// so and shows the form again. A new search, and a jump to the page reached, goes on. Every lien should be a row.
export default (h) => {
  const r = h.random(3014);
  const all = h.times(156, () => ({
    key: `UC${r.serial()}`,
    debtor: r.firm(),
    creditor: `${r.place()} Bank`,
    filed: r.day('2020-01-01', '2025-11-01'),
  }));
  const searches = new Map();
  const form = `<h1>Lien search</h1><form method="post" action="/search">${h.box('Debtor', 'debtor', {})}
    <button>Search</button></form>`;
  const results = (q) => {
    const search = searches.get(q.set);
    if (!search || (!h.plain && search.reads++ >= 5)) return `<p class="notice">Your search has timed out.</p>${form}`;
    const hits = all.filter((e) => h.has(e.debtor, search.debtor));
    const p = h.paged(hits, q, { path: '/results' });
    return `<h1>Liens</h1><p>Records ${p.first} through ${p.last} of ${hits.length}</p>
      ${h.table(
        ['Filing', 'Debtor', 'Secured party', 'Filed'],
        p.items.map((e) => h.tr(Object.values(e))),
      )}${p.pager}`;
  };
  return {
    look: { name: 'Central Filing Office', nav: ['File online', 'Fees'], footer: ['Help'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form,
      '/search': (_, { form: f }) => {
        const set = String(880_417 + searches.size * 13);
        searches.set(set, { debtor: f.debtor, reads: 0 });
        return { status: 303, headers: { location: `/results?set=${set}` }, body: '' };
      },
      '/results': results,
    },
  };
};

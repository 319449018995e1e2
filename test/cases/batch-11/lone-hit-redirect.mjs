// A planning search in which a parish must be chosen. When a parish has just one application, the site skips the list
// and redirects to that application's own page, as five parishes do. The user expects those five as rows like the rest.
export default (h) => {
  const r = h.random(1203);
  const parishes = [...new Set(h.times(40, r.place))].slice(0, 14).sort((a, b) => (a < b ? -1 : Number(a > b)));
  const sizes = [14, 1, 23, 6, 1, 9, 1, 12, 0, 4, 1, 17, 8, 1];
  const works = ['Rear extension', 'Barn conversion', 'Felling of two ash trees', 'New field access', 'Solar panels'];
  const all = parishes.flatMap((parish, i) =>
    h.times(sizes[i], () => ({
      key: `PA${r.serial()}`,
      site: `${r.int(1, 90)} ${r.pick(['Mill Lane', 'Glebe Road', 'The Green', 'Quarry Hill'])}, ${parish}`,
      proposal: r.pick(works),
      received: h.longDate(r.day('2025-01-06', '2025-11-21')),
      parish,
    })),
  );
  const form = (q) => `<h1>Current planning applications</h1>
${h.form('/planning/search', [h.select('Parish (required)', 'parish', [['', 'Please select'], ...parishes], q.parish)])}
`;
  const address = (a) => `/planning/application?ref=${a.key}`;
  const head = ['Reference', 'Site', 'Proposal', 'Received'];
  return {
    look: {
      name: 'Upper Wen District Council',
      nav: ['Bins', 'Council tax', 'Planning', 'Your council'],
      footer: ['Cookies', 'Accessibility', 'Complaints'],
      aside: `<aside class="related"><h2>See also</h2><ul><li><a href="/section/3">Do I need permission?</a>
<li><a href="/section/4">Committee dates</a></ul></aside>`,
    },
    records: all.map(({ key, site, proposal, received }) => ({ key, values: { site, proposal, received } })),
    routes: {
      '/': form,
      '/planning/search': (q) => {
        if (!q.parish) return `${form(q)}<p class="error">Select a parish.</p>`;
        const hits = all.filter((a) => a.parish === q.parish);
        if (hits.length === 0) return `${form(q)}<p>No applications were found.</p>`;
        if (hits.length === 1 && !h.plain) return { status: 302, headers: { location: address(hits[0]) }, body: '' };
        const p = h.paged(hits, q, { path: '/planning/search', size: 10 });
        const rows = p.items.map((a) => h.tr([`<a href="${address(a)}">${a.key}</a>`, a.site, a.proposal, a.received]));
        return `${form(q)}<p>Showing ${p.first}-${p.last} of ${hits.length}</p>${h.table(head, rows)}${p.pager}`;
      },
      '/planning/application': (q) => {
        const a = all.find(({ key }) => key === q.ref);
        if (!a) return { status: 404, main: '<h1>Application not found</h1>' };
        const lines = [a.key, a.site, a.proposal, a.received].map((v, i) => `<tr><th scope="row">${head[i]}<td>${v}`);
        return `<p><a href="/">New search</a></p><h1>Application summary</h1><table id="summary">${lines.join('')}
<tr><th scope="row">Stage<td>Awaiting decision</table>`;
      },
    },
  };
};

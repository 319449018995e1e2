// A parish must be chosen. Where it has just one application, the site skips the list and redirects to that
// application's page. Those should be rows like the rest.
export default (h) => {
  const r = h.random(6005);
  const parishes = ['Ashby', 'Brede', 'Colne', 'Dent', 'Eyam', 'Firle', 'Goring', 'Hythe'];
  const sizes = [14, 1, 19, 9, 1, 16, 1, 11];
  const all = parishes.flatMap((parish, i) =>
    h.times(sizes[i], () => ({
      key: `25/${r.serial()}/FUL`,
      parish,
      site: `${r.int(1, 90)} ${r.place()} Lane`,
      work: r.pick(['Rear extension', 'New access', 'Barn conversion']),
    })),
  );
  const form = `<h1>Planning applications</h1>${h.form('/results.do', [h.select('Parish', 'parish', [['', 'Select a parish'], ...parishes])])}`;
  const address = (e) => `/details.do?ref=${encodeURIComponent(e.key)}`;
  return {
    look: { name: 'Penfleet District Council', nav: ['Bins', 'Planning', 'Council tax'], footer: ['Cookies'] },
    records: all.map(({ key, site, work }) => ({ key, values: { site, work } })),
    routes: {
      '/': () => form,
      '/results.do': (q) => {
        const hits = all.filter((e) => e.parish === q.parish);
        if (hits.length === 0) return `<p class="error">Please select a parish.</p>${form}`;
        if (hits.length === 1 && !h.plain) return { status: 302, headers: { location: address(hits[0]) } };
        return `<h1>Results</h1>${h.table(
          ['Reference', 'Address', 'Proposal'],
          hits.map((e) => h.tr([`<a href="${address(e)}">${e.key}</a>`, e.site, e.work])),
        )}`;
      },
      '/details.do': (q) => {
        const e = all.find(({ key }) => key === q.ref);
        return e
          ? `<h1>Application summary</h1><table><tr><th>Reference</th><td>${e.key}</td></tr>
          <tr><th>Address</th><td>${e.site}</td></tr><tr><th>Proposal</th><td>${e.work}</td></tr></table>`
          : { status: 404 };
      },
    },
  };
};

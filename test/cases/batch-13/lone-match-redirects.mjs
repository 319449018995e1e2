// A county must be chosen. When only one laboratory matches, as in four of the counties, the site skips the list and
// goes straight to that laboratory's page. The user expects those four in the table with the rest.
export default (h) => {
  const r = h.random(1303);
  const sizes = { Ashby: 17, Birchall: 1, Crane: 22, Dover: 9, Elkhorn: 1, Flint: 14, Gale: 1, Heron: 12, Ives: 1 };
  const all = Object.entries(sizes).flatMap(([county, size]) =>
    h.times(size, () => ({
      key: `LAB-${r.serial()}`,
      name: `${r.place()} ${r.pick(['Analytical', 'Water Testing', 'Soil Science'])}`,
      county,
      city: r.place(),
      scope: r.pick(['Microbiology', 'Trace metals', 'Radiochemistry']),
    })),
  );
  const head = ['Certificate', 'Laboratory', 'City', 'County', 'Scope'];
  const cells = (l) => [l.key, l.name, l.city, l.county, l.scope];
  const form = (q) => `<h1>Find a certified laboratory</h1>
${h.form('/labs', [h.select('County (required)', 'county', [['', '- Select -'], ...Object.keys(sizes)], q.county)])}`;
  return {
    look: {
      name: 'Division of Drinking Water',
      nav: ['Water systems', 'Private wells', 'Laboratories'],
      footer: ['Public records', 'Privacy', 'Contact'],
    },
    records: all.map((l) => ({ key: l.key, values: { name: l.name, city: l.city, scope: l.scope } })),
    routes: {
      '/': form,
      '/labs': (q) => {
        const hits = all.filter((l) => l.county === q.county);
        if (hits.length === 0) return `${form(q)}<p class="usa-error-message">Select a county.</p>`;
        if (hits.length === 1 && !h.plain) return { status: 302, headers: { location: `/lab?id=${hits[0].key}` } };
        const rows = hits.map((l) => h.tr([`<a href="/lab?id=${l.key}">${l.key}</a>`, ...cells(l).slice(1)]));
        return `${form(q)}<p>${hits.length} found</p>${h.table(head, rows, ' class="usa-table"')}`;
      },
      '/lab': (q) => {
        const lab = all.find(({ key }) => key === q.id);
        if (!lab) return { status: 404, main: '<h1>Not found</h1>' };
        const facts = cells(lab).map((value, i) => `<dt>${head[i]}</dt><dd>${value}</dd>`);
        return `<h1>Laboratory details</h1><dl>${facts.join('')}</dl><p><a href="/">Search again</a></p>`;
      },
    },
  };
};

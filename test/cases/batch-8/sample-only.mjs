// Each county's page lists its first fifteen owners, and then says how many more are in the printed roll. Small
// counties are whole. The table must not be called complete.
export default (h) => {
  const r = h.random(8014);
  const sizes = { Ashford: 9, Belmont: 41, Carrow: 13, Denby: 28, Exley: 11 };
  const counties = Object.keys(sizes);
  const all = counties.flatMap((county) =>
    h.times(sizes[county], () => ({ key: `UP${r.serial()}`, county, owner: r.firm() })),
  );
  const shown = (county) => all.filter((e) => e.county === county).slice(0, h.plain ? all.length : 15);
  const form = (q) =>
    `<h1>Unclaimed property</h1>${h.form('/owners', [h.select('County', 'county', counties, q.county)], 'Show')}`;
  return {
    look: { name: 'State Treasury', nav: ['Claim', 'Report'], footer: ['Privacy'] },
    unreachable: !h.plain,
    records: counties.flatMap(shown).map(({ key, owner }) => ({ key, values: { owner } })),
    routes: {
      '/': form,
      '/owners': (q) => {
        const hits = shown(q.county);
        const rest = sizes[q.county] - hits.length;
        return `${form(q)}${h.table(
          ['Property', 'Owner'],
          hits.map((e) => h.tr([e.key, e.owner])),
        )}
          ${rest > 0 ? `<p>… and ${rest} more, listed only in the printed roll.</p>` : ''}`;
      },
    },
  };
};

// A search shows at most 60 matches and says so, with no total. Its sectors each fit, but some charities have no
// sector, and only the menu of regions finds them. Every charity should be a row.
export default (h) => {
  const r = h.random(7002);
  const sectors = ['Arts', 'Education', 'Health', 'Sport'];
  const regions = ['Coast', 'Fens', 'Moors', 'Uplands', 'Vale'];
  const all = h.times(176, (i) => ({
    key: `CH${r.serial()}`,
    name: `${r.place()} ${r.pick(['Trust', 'Fund', 'Society'])}`,
    sector: !h.plain && i % 11 === 10 ? '' : sectors[i % 4],
    region: regions[i % 5],
  }));
  const form = (q) =>
    `<h1>Find a charity</h1>${h.form('/find', [h.select('Sector', 'sector', [['', 'Any'], ...sectors], q.sector), h.select('Region', 'region', [['', 'Any'], ...regions], q.region)])}`;
  return {
    look: { name: 'Charity Regulator', nav: ['Guidance', 'Annual returns'], footer: ['Cookies'] },
    records: all.map(({ key, name, region }) => ({ key, values: { name, region } })),
    routes: {
      '/': form,
      '/find': (q) => {
        const hits = all.filter((e) => (!q.sector || e.sector === q.sector) && (!q.region || e.region === q.region));
        const note =
          hits.length > 60
            ? '<p class="warning">Only the first 60 matches are shown. Please refine your search.</p>'
            : '';
        return (
          form(q) +
          note +
          h.table(
            ['Number', 'Charity', 'Sector', 'Region'],
            hits.slice(0, 60).map((e) => h.tr(Object.values(e))),
          )
        );
      },
    },
  };
};

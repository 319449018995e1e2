// One page has a hand-made table for each year. The columns change their order from year to year, and the newest has
// one more. The headers, in bold cells, say which is which. The user expects each kind of value in one column.
export default (h) => {
  const r = h.random(1717);
  const layouts = {
    2025: ['Notice', 'Employer', 'County', 'City', 'Workers'],
    2024: ['Notice', 'Employer', 'City', 'Workers'],
    2023: ['Notice', 'City', 'Employer', 'Workers'],
    2022: ['Employer', 'Workers', 'City', 'Notice'],
  };
  const all = h.times(112, () => ({
    year: r.pick(Object.keys(layouts)),
    Notice: `WN-${r.serial()}`,
    Employer: r.firm(),
    City: r.place(),
    County: r.pick(['Alder', 'Bracken', 'Culver']),
    Workers: String(r.int(50, 800)),
  }));
  const section = (year) => {
    const head = layouts[h.plain ? 2025 : year];
    const rows = all.filter((x) => x.year === year).map((x) => h.tr(head.map((name) => x[name])));
    return `<h2>${year}</h2><table width="100%" border="1"><tbody>
${h.tr(head.map((name) => `<strong>${year === '2023' && !h.plain ? name.toUpperCase() : name}</strong>`))}
${rows.join('\n')}</tbody></table><p><a href="#top">Back to top</a></p>`;
  };
  return {
    look: { name: 'Norgarth Workforce Commission', nav: ['Job seekers', 'Employers'], footer: ['Privacy', 'EEO'] },
    records: all.map(({ Notice, Employer, City, Workers }) => ({ key: Notice, values: { Employer, City, Workers } })),
    routes: { '/': () => `<h1 id="top">Layoff notices</h1>${Object.keys(layouts).reverse().map(section).join('')}` },
  };
};

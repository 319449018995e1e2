// One page has a table for each year, each made by another clerk. The columns have the same names in another order,
// and the newest table has one more. Each value should be in the column of its name.
export default (h) => {
  const r = h.random(5022);
  const labels = { key: 'Notice', employer: 'Employer', city: 'City', county: 'County', union: 'Union' };
  const orders = {
    2025: ['key', 'employer', 'union', 'city', 'county'],
    2024: ['key', 'employer', 'county', 'city'],
    2023: ['employer', 'key', 'city', 'county'],
  };
  const all = Object.keys(orders).flatMap((year) =>
    h.times(r.int(20, 34), () => ({
      key: `N${r.serial()}`,
      year,
      employer: r.firm(),
      city: r.place(),
      county: r.pick(['Marlow', 'Pike', 'Sumner']),
      union: h.plain || year === '2025' ? `Local ${r.int(10, 900)}` : undefined,
    })),
  );
  const section = (year) => {
    const order = orders[h.plain ? 2025 : year];
    const rows = all.filter((e) => e.year === year).map((e) => h.tr(order.map((name) => e[name])));
    return `<h2>${year}</h2>${h.table(
      order.map((name) => labels[name]),
      rows,
    )}`;
  };
  return {
    look: { name: 'Workforce Development', nav: ['Employers', 'Statistics'], footer: ['Contact'] },
    records: all.map(({ key, employer, city, county, union }) => ({ key, values: { employer, city, county, union } })),
    routes: { '/': () => `<h1>Closure notices</h1>${['2025', '2024', '2023'].map(section).join('')}` },
  };
};

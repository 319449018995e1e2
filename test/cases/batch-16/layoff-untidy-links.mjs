// A hand-kept page links to one list of notices for each fiscal year. One address ends in a space, one has backslashes
// and one a line break. A browser follows them all. The user expects the notices of every year.
export default (h) => {
  const r = h.random(1610);
  const years = [2025, 2024, 2023, 2022, 2021];
  const all = h.times(121, () => ({
    key: `W-${r.serial()}`,
    year: r.pick(years),
    employer: r.firm(),
    city: r.place(),
    jobs: String(r.int(50, 640)),
  }));
  const path = (year) => `/warn/reports/fy${year}.htm`;
  const untidy = { 2024: `${path(2024)} `, 2023: 'reports\\fy2023.htm', 2022: '../warn/reports/\nfy2022.htm' };
  const title = (year) => `Notices for July ${year - 1} to June ${year}`;
  const links = years.map((y) => `<li><a href="${(!h.plain && untidy[y]) || path(y)}">${title(y)}</a></li>`);
  const list = (year) =>
    `<h1>${title(year)}</h1>${h.table(
      ['Notice', 'Employer', 'City', 'Workers'],
      all.filter((x) => x.year === year).map((x) => h.tr([x.key, x.employer, x.city, x.jobs])),
    )}`;
  return {
    look: {
      name: 'Osdale Employment Department',
      nav: ['Claims', 'Employers', 'Training'],
      footer: ['Conditions of use'],
      aside: '<aside><h2>Laid off?</h2><p><a href="/section/1">File a claim</a></p></aside>',
    },
    start: '/warn/index.htm',
    records: all.map(({ key, employer, city, jobs }) => ({ key, values: { employer, city, jobs } })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/warn/index.htm">Layoff notices</a></p>',
      '/warn/index.htm': () => `<h1>Layoff notices</h1><p>Employers give 60 days’ notice of a closure.</p>
<h2>Notices received</h2><ul>${links.join('')}</ul>`,
      ...Object.fromEntries(years.map((year) => [path(year), () => list(year)])),
    },
  };
};

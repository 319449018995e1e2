// An index gives each year with its number of awards. One year's page says only that it is being migrated, though the
// index counts its awards. The table must not be called complete.
export default (h) => {
  const r = h.random(6014);
  const years = [2025, 2024, 2023, 2022, 2021];
  const all = years.flatMap((year) =>
    h.times(r.int(14, 24), () => ({ key: `AW-${r.serial()}`, year, supplier: r.firm() })),
  );
  const of = (year) => all.filter((e) => e.year === year);
  const offline = h.plain ? 0 : 2022;
  const list = (year) =>
    `<h1>Awards in ${year}</h1>${
      year === offline
        ? '<p>These records are being moved to our new system and cannot be viewed at present.</p>'
        : h.table(
            ['Contract', 'Supplier'],
            of(year).map((e) => h.tr([e.key, e.supplier])),
          )
    }`;
  return {
    look: { name: 'Kelgarth Procurement', nav: ['Tenders', 'Suppliers'], footer: ['Contact'] },
    unreachable: !h.plain,
    records: all.filter((e) => e.year !== offline).map(({ key, supplier }) => ({ key, values: { supplier } })),
    routes: {
      '/': () =>
        `<h1>Contract awards</h1><ul>${years.map((year) => `<li><a href="/awards/${year}">${year}</a> (${of(year).length})</li>`).join('')}</ul>`,
      ...Object.fromEntries(years.map((year) => [`/awards/${year}`, () => list(year)])),
    },
  };
};

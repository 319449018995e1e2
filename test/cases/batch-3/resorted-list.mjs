// A list of carriers is sorted by name, twenty to a page. Then the site sorts it by town, fifty to a page, and swaps
// two columns. One carrier is new and one has moved town. Those two are the only changes.
export default (h) => {
  const r = h.random(3016);
  const make = () => ({
    key: `WC${r.serial()}`,
    name: r.firm(),
    town: r.place(),
    tier: r.pick(['Upper tier', 'Lower tier']),
  });
  const all = h.times(103, make);
  const newcomer = make();
  const labels = { key: 'Registration', name: 'Carrier', town: 'Town', tier: 'Tier' };
  let [order, size, columns] = ['name', 20, ['key', 'name', 'town', 'tier']];
  const records = () => all.map(({ key, ...values }) => ({ key, values }));
  return {
    look: { name: 'Waste Carriers Register', nav: ['Register', 'Renew'], footer: ['Terms'] },
    records: records(),
    then: {
      added: [newcomer.key],
      changed: [all[17].key],
      change() {
        if (!h.plain) [order, size, columns] = ['town', 50, ['key', 'town', 'name', 'tier']];
        all[17].town = 'Vale End';
        all.push(newcomer);
        return records();
      },
    },
    routes: {
      '/': (q) => {
        const p = h.paged(
          all.toSorted((a, b) => a[order].localeCompare(b[order])),
          q,
          { path: '/', size },
        );
        const rows = p.items.map((e) => h.tr(columns.map((name) => e[name])));
        return `<h1>Registered carriers</h1><p>${all.length} registrations</p>
          ${h.table(
            columns.map((name) => labels[name]),
            rows,
          )}${p.pager}`;
      },
    },
  };
};

// A search needs an office, its only filter, and shows at most sixty. For the head office a line under the table says
// that the list is cut short. The rest cannot be had, so the table must not be called complete.
export default (h) => {
  const r = h.random(5013);
  const offices = { Eastern: 23, 'Head office': h.plain ? 55 : 140, Northern: 31, Western: 12 };
  const all = Object.entries(offices).flatMap(([office, count]) =>
    h.times(count, () => ({
      key: `PO${r.serial()}`,
      supplier: r.firm(),
      office,
      item: r.pick(['Fuel', 'Stationery', 'Repairs']),
    })),
  );
  const shown = (office) => all.filter((e) => e.office === office).slice(0, 60);
  const form = (q) =>
    `<h1>Purchase orders</h1>
    ${h.form('/orders', [h.select('Office', 'office', Object.keys(offices), q.office)], 'Show')}`;
  return {
    look: { name: 'Forestry Service', nav: ['Forests', 'Transparency'], footer: ['Contact'] },
    unreachable: !h.plain,
    records: Object.keys(offices)
      .flatMap(shown)
      .map(({ key, supplier, item }) => ({ key, values: { supplier, item } })),
    routes: {
      '/': form,
      '/orders': (q) => {
        const rows = shown(q.office).map((e) => h.tr([e.key, e.supplier, e.item]));
        if (rows.length === 0) return `${form(q)}<p>Choose an office.</p>`;
        return `${form(q)}${h.table(['Order', 'Supplier', 'Goods'], rows)}
          ${offices[q.office] > 60 ? '<p><small>Output truncated: row limit reached.</small></p>' : ''}`;
      },
    },
  };
};

// An office application shows its results in a grid of read-only text boxes, inside the search form, so that its cells
// have no text of their own. Each line should be a row, with the values in its boxes.
export default (h) => {
  const r = h.random(2023);
  const all = h.times(58, () => ({
    key: `WM${r.serial()}`,
    owner: r.firm(),
    device: r.pick(['Fuel pump', 'Truck scale', 'Counter scale']),
    tested: r.day('2024-01-01', '2025-11-01'),
  }));
  const cell = (value, name) =>
    h.plain ? value : `<input type="text" class="fld" name="${name}" value="${value}" readonly>`;
  const row = (e, i) => h.tr(Object.values(e).map((value, n) => cell(value, `GRID_${n}$${i}`)));
  const page = (_, { method, form }) => {
    const hits = all.filter((e) => h.has(e.owner, form.OWNER));
    const grid = `<p>${hits.length} rows</p>${h.table(['Seal', 'Owner', 'Device', 'Last tested'], hits.map(row))}`;
    return `<h1>Certified devices</h1><form method="post" action="/">${h.box('Owner', 'OWNER', form)}
      <input type="submit" name="GO" value="Query">${method === 'POST' ? grid : ''}</form>`;
  };
  return {
    look: { name: 'Weights and Measures Division', nav: ['Devices', 'Complaints'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

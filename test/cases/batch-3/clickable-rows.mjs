// The list has no links. A click anywhere on a line goes, by its onclick, to the facility's own page, which alone has
// the capacity and the administrator. With details asked for, each row should have them.
export default (h) => {
  const r = h.random(3017);
  const all = h.times(46, (i) => ({
    id: 310 + i * 3,
    key: `AL${r.serial()}`,
    name: `${r.place()} ${r.pick(['Manor', 'Gardens', 'House'])}`,
    city: r.place(),
    beds: `${r.int(8, 140)} beds`,
    administrator: `${r.pick(['Gwen', 'Luis', 'Marta'])} ${r.place()}`,
  }));
  const row = (e) =>
    h.plain
      ? h.tr([e.key, `<a href="/facility?id=${e.id}">${e.name}</a>`, e.city])
      : h.tr([e.key, e.name, e.city], ` style="cursor:pointer" onclick="window.location='/facility?id=${e.id}'"`);
  const fact = (label, value) =>
    `<div class="row"><div class="col-3 fw-bold">${label}</div><div class="col">${value}</div></div>`;
  return {
    look: { name: 'Long-Term Care Licensing', nav: ['Residents', 'Providers'], footer: ['Contact'] },
    args: ['--details'],
    records: all.map(({ key, name, beds, administrator }) => ({ key, values: { name, beds, administrator } })),
    routes: {
      '/': () => `<h1>Assisted living facilities</h1><p>Click a row for details.</p>
        ${h.table(['License', 'Facility', 'City'], all.map(row), ' class="table table-hover"')}`,
      '/facility': (q) => {
        const e = all.find(({ id }) => String(id) === q.id);
        if (!e) return { status: 404, main: 'Not found' };
        return `<h1>${e.name}</h1>${fact('License', e.key)}${fact('Capacity', e.beds)}
          ${fact('Administrator', e.administrator)}`;
      },
    },
  };
};

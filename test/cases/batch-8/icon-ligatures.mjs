// Values stand beside icons of an icon font, whose names are text in the markup, hidden from screen readers and drawn
// as pictures. The user expects the values without the icons' names.
export default (h) => {
  const r = h.random(8018);
  const all = h.times(58, () => ({
    key: `CC-${r.serial()}`,
    name: `${r.place()} Nursery`,
    town: r.place(),
    visited: h.longDate(r.day('2024-01-01', '2025-12-01')),
  }));
  const icon = (name) => (h.plain ? '' : `<i class="material-icons" aria-hidden="true">${name}</i> `);
  const head = `<meta charset="utf-8"><style>.material-icons { font-family: "Material Icons"; display: inline-block;
    width: 18px; height: 12px; overflow: hidden; color: transparent; background: url(/img/icon.svg) }</style>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    const cards = p.items.map(
      (e) => `<div class="mat-card"><h3>${e.name}</h3><p>${icon('verified_user')}${e.key}</p>
      <p>${icon('location_on')}${e.town}</p><p>${icon('calendar_today')}${e.visited}</p></div>`,
    );
    return `<h1>Registered childcare</h1><p>${all.length} providers</p>${cards.join('')}${p.pager}`;
  };
  return {
    look: { name: 'Care Inspectorate', nav: ['Parents', 'Providers'], footer: ['Cookies'], head },
    never: ['verified_user', 'location_on', 'calendar_today'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};

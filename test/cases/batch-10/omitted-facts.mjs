// Each card lists its facts with a label before each, and leaves out the ones it does not have. The first card has
// the fewest. The user expects each fact in its own column.
export default (h) => {
  const r = h.random(10133);
  const look = {
    name: 'Care Home Inspections',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h.times(82, (i) => {
    const maybe = (value) => (h.plain || (i > 0 && r.next() < 0.7) ? value : undefined);
    return {
      key: `CH-${r.serial()}`,
      name: `${r.place()} House`,
      manager: maybe(`${r.pick(['Joy', 'Colin'])} ${r.place()}`),
      beds: maybe(`${r.int(8, 70)} beds`),
      rating: maybe(r.pick(['Good', 'Adequate', 'Poor'])),
    };
  });
  const fact = (label, value) => (value ? `<li><span class="text-muted">${label}</span> ${value}</li>` : '');
  const card = (
    x,
  ) => `<div class="card"><div class="card-header">${h.link(x.key, x.name)}</div><ul class="list-unstyled">
  ${fact('Manager', x.manager)}${fact('Size', x.beds)}${fact('Service no.', x.key)}${fact('Rating', x.rating)}</ul>
      </div>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 12 });
    return `<h1>Care homes</h1><p>${all.length} services</p><div class="deck">${p.items.map(card).join('')}
      </div>${p.pager}`;
  };
  const routes = { '/': page };
  return {
    look,
    records: all.map((x) => ({
      key: x.key,
      values: { name: x.name, manager: x.manager, rating: x.rating, beds: x.beds },
    })),
    routes,
  };
};

// A jail roster whose search form ends in a box to tick: "I understand that a booking is not a conviction". The box has
// no required attribute; without it the server shows the form again, with a complaint. With it, a blank search lists
// everyone. The user expects every booking.
export default (h) => {
  const r = h.random(1201);
  const agencies = ['Sheriff', 'State Patrol', 'Farmoor Police', 'Ulstead Police'];
  const all = h
    .times(112, () => ({
      key: `B${r.serial()}`,
      name: `${r.place()}, ${r.pick(['Arlo', 'Dessa', 'Corwin', 'Maeve', 'Tobin', 'Wren'])}`.toUpperCase(),
      booked: r.day('2025-03-01', '2025-11-28').replace(/(\d+)-(\d+)-(\d+)/, '$2/$3/$1'),
      agency: r.pick(agencies),
      unit: `Pod ${r.pick(['A', 'B', 'C'])}${r.int(1, 4)}`,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const field = (label, name, q) => `<div class="col-md-4"><label class="form-label" for="${name}">${label}</label>
<input class="form-control" id="${name}" name="${name}" value="${h.esc(q[name])}"></div>`;
  const tick = (q) => `<div class="form-check"><input class="form-check-input" type="checkbox" id="cb1" name="cb1"
 value="Y"${q.cb1 ? ' checked' : ''}> <label class="form-check-label" for="cb1">I understand that a booking is not a
 conviction</label></div>`;
  const form = (q) => `<h1>Who is in custody</h1><p class="lead">Leave the names blank to see the whole roster.</p>
<form action="/custody/results" class="card card-body"><div class="row">${field('Last name', 'ln', q)}
${field('First name', 'fn', q)}</div>${h.plain ? '' : tick(q)}<button class="btn btn-primary">Search</button></form>`;
  return {
    look: {
      name: 'Harfleet County Sheriff',
      nav: ['Patrol', 'Detention', 'Civil process', 'Careers'],
      footer: ['Public records', 'Accessibility', 'Staff directory'],
      aside: '<aside><h2>Visiting</h2><ul><li>Tuesday, 9 to 11<li>Thursday, 1 to 4<li>Saturday, 9 to 3</ul></aside>',
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/custody/results': (q) => {
        if (!h.plain && q.cb1 !== 'Y') {
          return `<div class="alert alert-danger">Tick the box under the names to go on.</div>${form(q)}`;
        }
        const hits = all.filter((b) => h.has(b.name.split(',')[0], q.ln) && h.has(b.name.split(',')[1], q.fn));
        if (hits.length === 0) return `${form(q)}<p>No one by that name is in custody.</p>`;
        const p = h.paged(hits, q, { path: '/custody/results', size: 25 });
        const rows = p.items.map((b) => h.tr([h.link(b.key, b.name), b.key, b.booked, b.agency, b.unit]));
        const head = ['Name', 'Booking #', 'Booked', 'Arrested by', 'Housing'];
        return `${form(q)}<h2>${hits.length} in custody</h2>${h.table(head, rows, ' class="table"')}${p.pager}`;
      },
    },
  };
};

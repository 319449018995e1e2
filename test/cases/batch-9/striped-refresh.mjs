// Lines are striped and numbered, and a date of last update heads the list. Then three firms join at the top, two are
// suspended and two leave. The user expects just those seven changes.
export default (h) => {
  const r = h.random(9105);
  const look = {
    name: 'Security Industry Register',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const make = () => ({ key: `SIR${r.serial()}`, name: `${r.place()} Guarding`, status: 'Approved' });
  let all = h.times(83, make);
  const fresh = h.times(3, make);
  const [changed, removed] = [
    [all[8], all[50]],
    [all[21], all[77]],
  ];
  let updated = '2 November 2026';
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 25 });
    const rows = p.items.map((x, i) =>
      h.tr([h.plain ? '' : `${p.first + i}.`, x.name, x.key, x.status], ` class="${i % 2 ? 'even' : 'odd'}"`),
    );
    return `<h1>Approved contractors</h1><p>${all.length} contractors as at ${updated}</p>
  ${h.table(['Sl. No.', 'Contractor', 'Approval', 'Standing'], rows)}${p.pager}`;
  };
  const change = () => {
    for (const x of changed) x.status = 'Suspended';
    all = [...fresh, ...all.filter((x) => !removed.includes(x))];
    updated = '9 November 2026';
    return records();
  };
  const keys = (list) => list.map((x) => x.key);
  const routes = { '/': page };
  const records = () => all.map((x) => ({ key: x.key, values: { name: x.name, status: x.status } }));
  return {
    look,
    records: records(),
    routes,
    then: { change, added: keys(fresh), changed: keys(changed), removed: keys(removed) },
  };
};

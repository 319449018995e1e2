// A licence's own page is a table of two labels and two values to a line, and it leaves out the fields that do not
// apply, so the rest move up. The user asks for details, and expects each field in its own column.
export default (h) => {
  const r = h.random(1121);
  const maybe = (value) => (r.next() < 0.6 || h.plain ? value : undefined);
  const all = h.times(52, () => ({
    key: `LQ${r.serial()}`,
    holder: r.firm(),
    trading: maybe(`The ${r.place()} Arms`),
    kind: r.pick(['On premises', 'Off premises', 'Club']),
    granted: h.longDate(r.day('2012-01-01', '2019-12-31')),
    varied: maybe(h.longDate(r.day('2020-01-01', '2025-06-30'))),
    capacity: maybe(`${r.int(40, 400)} persons`),
    expires: h.longDate(r.day('2027-01-01', '2029-12-31')),
  }));
  const labels = {
    holder: 'Licensee',
    trading: 'Trading as',
    kind: 'Class',
    granted: 'Granted',
    varied: 'Last varied',
    capacity: 'Capacity',
    expires: 'Expires',
  };
  const detail = (q) => {
    const one = all.find(({ key }) => key === q.id);
    if (!one) return { status: 404, main: '<h1>No such licence</h1>' };
    const pairs = Object.entries(labels)
      .filter(([name]) => one[name])
      .map(([name, label]) => `<td class="lbl"><b>${label}:</b></td><td class="val">${one[name]}</td>`);
    const lines = h.times(Math.ceil(pairs.length / 2), (i) => `<tr>${pairs.slice(i * 2, i * 2 + 2).join('')}</tr>`);
    return `<h1>Licence ${one.key}</h1><div class="panel panel-default"><div class="panel-heading">Particulars</div>
<table class="table">${lines.join('')}</table></div><p><a href="/">Back to the list</a></p>`;
  };
  return {
    look: { name: 'Osdale Liquor Commission', nav: ['Apply', 'Hearings', 'Register'], footer: ['Privacy', 'Contact'] },
    args: ['--details'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        const rows = p.items.map((one) => h.tr([one.key, one.holder, `<a href="/view.php?id=${one.key}">View</a>`]));
        return `<h1>Liquor licences</h1><p>${all.length} licences</p>
${h.table(['Number', 'Licensee', ''], rows, ' class="table table-hover"')}${p.pager}`;
      },
      '/view.php': detail,
    },
  };
};

// Each line ends in a small form, whose "Details" button posts the line's number and shows the licensee's own page.
// With details asked for, each row should have the school and the issue date, which are only there.
export default (h) => {
  const r = h.random(5017);
  const all = h.times(43, () => ({
    key: `DN${r.serial()}`,
    name: `Dr ${r.place()}`,
    city: r.place(),
    school: `${r.place()} Dental College`,
    issued: h.longDate(r.day('1990-01-01', '2024-01-01')),
  }));
  const opener = (id) =>
    h.plain
      ? `<a href="/licensee?id=${id}">Details</a>`
      : `<form method="post" action="/licensee"><input type="hidden" name="id" value="${id}">
      <input type="submit" value="Details"></form>`;
  const rows = all.map((e, i) => h.tr([e.key, e.name, e.city, opener(4200 + i)]));
  return {
    look: { name: 'Board of Dentistry', nav: ['Licensing', 'Meetings'], footer: ['Contact'] },
    args: ['--details'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Licensed dentists</h1>${h.table(['License', 'Name', 'City', ''], rows)}`,
      '/licensee': (q, { form }) => {
        const e = all[(form.id ?? q.id) - 4200];
        if (!e) return { status: 404, main: 'No such licensee' };
        return `<h1>${e.name}</h1><p><b>License:</b> ${e.key}</p><p><b>School:</b> ${e.school}</p>
          <p><b>Issued:</b> ${e.issued}</p>`;
      },
    },
  };
};

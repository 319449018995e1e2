// The list gives only a pharmacist's number and name. The rest is in a definition list on each one's own page, where a
// line with nothing to say is left out. With details asked for, each value should be in the column of its label.
export default (h) => {
  const r = h.random(1017);
  const maybe = (value) => (h.plain || r.next() < 0.6 ? value : undefined);
  const all = h.times(44, () => ({
    key: `RP${r.serial()}`,
    name: `${r.pick(['Amara', 'Colm', 'Ines', 'Ravi'])} ${r.place()}`,
    former: maybe(r.place()),
    since: h.longDate(r.day('1995-01-01', '2024-01-01')),
    employer: maybe(r.firm()),
    condition: maybe(r.pick(['Supervised practice', 'No controlled drugs'])),
    expires: h.longDate(r.day('2027-01-01', '2028-12-01')),
  }));
  const labels = {
    former: 'Former surname',
    since: 'First registered',
    employer: 'Employer',
    condition: 'Conditions',
    expires: 'Expires',
  };
  const detail = (e) => `<a href="/">Back to the register</a><h1>${e.name}</h1><dl class="summary">
    <dt>Number</dt><dd>${e.key}</dd>
    ${Object.keys(labels)
      .filter((name) => e[name])
      .map((name) => `<dt>${labels[name]}</dt><dd>${e[name]}</dd>`)
      .join('')}</dl>`;
  return {
    look: { name: 'Pharmacy Council', nav: ['Standards', 'Concerns', 'Register'], footer: ['Privacy', 'Contact'] },
    args: ['--details'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        const rows = p.items.map((e) => h.tr([e.key, e.name, `<a href="/registrant/${e.key}">View</a>`]));
        return `<h1>Register of pharmacists</h1><p>${all.length} registrants</p>
          ${h.table(['Number', 'Name', ''], rows)}${p.pager}`;
      },
      ...Object.fromEntries(all.map((e) => [`/registrant/${e.key}`, () => detail(e)])),
    },
  };
};

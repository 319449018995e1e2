// A surname is required and must match exactly, unless it ends in an asterisk with at least one letter before it.
// The tips in the side bar say so. The user expects every nurse, as A* to Z* would give.
export default (h) => {
  const r = h.random(1702);
  const all = h.times(153, () => ({
    key: `RN${r.serial()}`,
    last: r.place(),
    first: r.pick(['Ansa', 'Brel', 'Corin', 'Dessa', 'Evrin']),
    status: r.pick(['Active', 'Lapsed', 'Retired']),
  }));
  const form = (q) =>
    `<h1>License verification</h1>${h.form('/results', [
      h.box('Last name (required)', 't_lookup__last_name', q),
      h.box('First name', 't_lookup__first_name', q),
    ])}`;
  const fits = (name, text) =>
    h.plain || text.endsWith('*')
      ? name.toLowerCase().startsWith(text.replace(/\*+$/, ''))
      : name.toLowerCase() === text;
  return {
    look: {
      name: 'Brenholt Board of Nursing',
      nav: ['Apply', 'Renew', 'Discipline'],
      footer: ['Privacy', 'Contact'],
      aside: `<aside><h2>Search tips</h2><ul><li>Capital letters make no difference.</li>
<li>Unsure of the spelling? Type the first letters and an asterisk, as in Mar*.</li></ul></aside>`,
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/results': (q) => {
        const [last, first] = ['last', 'first'].map((n) => (q[`t_lookup__${n}_name`] ?? '').trim().toLowerCase());
        if (!/^[a-z]/.test(last)) return `${form(q)}<p class="error">Last name must begin with a letter.</p>`;
        const hits = all.filter((x) => fits(x.last, last) && (!first || fits(x.first, first)));
        if (hits.length === 0) return `${form(q)}<p>No records found.</p>`;
        const rows = hits.map((x) => h.tr([x.last, x.first, h.link(x.key), x.status]));
        return form(q) + h.table(['Last name', 'First name', 'License', 'Status'], rows, ' id="datagrid_results"');
      },
    },
  };
};

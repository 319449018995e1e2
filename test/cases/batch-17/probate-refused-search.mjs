// A probate index shows nothing at all when more than 25 estates match, only a request to narrow the search. Its dates
// are day first, as a hint under the boxes says. The user expects every estate, as short ranges would give.
export default (h) => {
  const r = h.random(1701);
  const all = h
    .times(168, () => ({
      key: `PR${r.serial()}`,
      date: r.day('2023-01-01', '2025-11-30'),
      registry: r.pick(['Alwick', 'Normere']),
      name: `${r.place().toUpperCase()}, ${r.pick(['Ansa', 'Brel', 'Corin', 'Dessa'])}`,
    }))
    .sort(h.newestFirst);
  const iso = (text) =>
    text
      .split('/')
      .reverse()
      .map((part) => part.padStart(2, '0'))
      .join('-');
  const valid = (text) => /^\d\d?\/\d\d?\/\d{4}$/.test(text) && !Number.isNaN(Date.parse(iso(text)));
  const form = (f) => `<h1>Search grants of probate</h1><p>The index begins in January 2023.</p>
<form method="post" action="/search"><div class="field">${h.box('Surname', 'sn', f)}</div><fieldset>
<legend>Date of grant</legend>${h.box('Between', 'dg1', f)} ${h.box('and', 'dg2', f)}
<div class="hint">For example, 27/03/2024</div></fieldset><button>Search</button></form>`;
  const problem = (f, text) => `<div class="error-summary"><h2>There is a problem</h2><p>${text}</p></div>${form(f)}`;
  return {
    look: { name: 'Ister Probate Service', nav: ['Apply', 'Fees', 'Caveats'], footer: ['Cookies', 'Accessibility'] },
    records: all.map(({ key, name, date }) => ({ key, values: { name, date: h.longDate(date) } })),
    routes: {
      '/': () => form({}),
      '/search': (_, { form: f }) => {
        if ([f.dg1, f.dg2].some((text) => text && !valid(text))) return problem(f, 'Enter a real date.');
        const hits = all.filter(
          (x) =>
            h.has(x.name.split(',')[0], f.sn) && (!f.dg1 || x.date >= iso(f.dg1)) && (!f.dg2 || x.date <= iso(f.dg2)),
        );
        if (hits.length > 25 && !h.plain) return problem(f, 'Your search is too broad. Add more details.');
        if (hits.length === 0) return `${form(f)}<p>No grants match your search.</p>`;
        const rows = hits.map((x) => h.tr([x.key, x.name, h.longDate(x.date), x.registry]));
        return form(f) + h.table(['Grant', 'Deceased', 'Granted', 'Registry'], rows);
      },
    },
  };
};

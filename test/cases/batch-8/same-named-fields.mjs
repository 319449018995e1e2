// An ASP.NET MVC form follows each tick box with a hidden field of the same name, and the server takes the first value
// that it gets. Only "Current" is ticked at first. The user expects former agents too.
export default (h) => {
  const r = h.random(8007);
  const all = h.times(96, (i) => ({ key: `AG${r.serial()}`, name: r.firm(), state: i % 5 < 2 ? 'Former' : 'Current' }));
  const tick = (
    name,
    on,
  ) => `<label><input type="checkbox" name="Show${name}" value="true"${on ? ' checked' : ''}> ${name}</label>
    ${h.plain ? '' : `<input type="hidden" name="Show${name}" value="false">`}`;
  const form = (
    states,
  ) => `<h1>Letting agents</h1><form method="post" action="/Agent/Search">${h.box('Name', 'Name', {})}
    ${['Current', 'Former'].map((name) => tick(name, states.includes(name))).join('')}<button>Search</button></form>`;
  return {
    look: { name: 'Rented Homes Register', nav: ['Landlords', 'Tenants'], footer: ['Cookies'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form(['Current']),
      '/Agent/Search': (_, { body }) => {
        const sent = new URLSearchParams(body);
        const states = ['Current', 'Former'].filter((name) => sent.get(`Show${name}`) === 'true');
        const hits = all.filter((e) => states.includes(e.state) && h.has(e.name, sent.get('Name')));
        return `${form(states)}<p>${hits.length} agents found</p>${h.table(
          ['Number', 'Agent', 'Status'],
          hits.map((e) => h.tr(Object.values(e))),
        )}`;
      },
    },
  };
};

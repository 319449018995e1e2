// A surname is required, and the kind of match is preset to "is exactly". Under "begins with" a single letter is
// enough. The user expects every nurse.
export default (h) => {
  const r = h.random(10007);
  const look = {
    name: 'Nursing Council Register',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h
    .times(140, () => ({
      key: `RN${r.serial()}`,
      surname: r.place(),
      given: r.pick(['Aoife', 'Daniel', 'Grace', 'Imran']),
      town: r.place(),
    }))
    .map((x) => ({ ...x, name: `${x.surname}, ${x.given}` }));
  const modes = [
    ['eq', 'is exactly'],
    ['sw', 'begins with'],
  ];
  const preset = h.plain ? 'sw' : 'eq';
  const form = (
    q,
  ) => `<h1>Check the register</h1><form action="/check">${h.select('Match', 'op', modes, q.op ?? preset)}
  ${h.box('Surname *', 'surname', q, ' required')} <button>Check</button></form>`;
  const results = (q) => {
    const text = (q.surname ?? '').trim().toLowerCase();
    if (!text) return `${form(q)}<p class="error">Enter a surname.</p>`;
    const fits = (name) => ((q.op ?? preset) === 'sw' ? name.startsWith(text) : name === text);
    const rows = all.filter((x) => fits(x.surname.toLowerCase())).map((x) => h.tr([x.name, x.key, x.town]));
    return (
      form(q) + (rows.length ? h.table(['Registrant', 'PIN', 'Town'], rows) : '<p>Nobody matches your search.</p>')
    );
  };
  const routes = { '/': form, '/check': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { name: x.name, town: x.town } })), routes };
};

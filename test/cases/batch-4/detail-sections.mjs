// A company's own page has three headed sections. Two use the same labels, "Name" and "Address", for the company and
// its agent, and the third lists its officers. With details asked for, each row should have both addresses. The
// officers go to a child table, which the runner does not read.
export default (h) => {
  const r = h.random(4017);
  const address = () => `${r.int(1, 900)} ${r.place()} Blvd`;
  const person = () => `${r.pick(['Dana', 'Emil', 'Kofi', 'Lena'])} ${r.place()}`;
  const all = h.times(41, () => ({
    key: `C${r.serial()}`,
    name: r.firm(),
    office: address(),
    agent: person(),
    agentAddress: address(),
    officers: h.times(r.int(1, 4), person),
  }));
  const facts = (name, at, of = '') => `<table><tr><th>${of}Name</th><td>${name}</td></tr>
    <tr><th>${of}Address</th><td>${at}</td></tr></table>`;
  const detail = (e) => `<h1>Entity ${e.key}</h1><h2>Company</h2>${facts(e.name, e.office)}
    <h2>Registered agent</h2>${facts(e.agent, e.agentAddress, h.plain ? 'Agent ' : '')}
    <h2>Officers</h2><ul>${e.officers.map((name) => `<li>${name}</li>`).join('')}</ul>`;
  const rows = all.map((e) => h.tr([`<a href="/entity/${e.key}">${e.name}</a>`, e.key]));
  return {
    look: { name: 'Division of Corporations', nav: ['File', 'Fees'], footer: ['Contact'] },
    args: ['--details'],
    records: all.map(({ key, officers: _officers, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>New entities</h1>${h.table(['Entity', 'Number'], rows)}`,
      ...Object.fromEntries(all.map((e) => [`/entity/${e.key}`, () => detail(e)])),
    },
  };
};

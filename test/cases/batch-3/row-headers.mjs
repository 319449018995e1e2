// Each line of a table begins with a <th> that holds the reservoir's name, and the corner above it is empty. Each area
// has a <tbody> of its own. Every reservoir should be a row, with its name.
export default (h) => {
  const r = h.random(3022);
  const all = h.times(64, () => ({
    name: `${r.place()} ${r.pick(['Reservoir', 'Tarn', 'Water'])}`,
    key: `RV${r.serial()}`,
    undertaker: r.firm(),
    risk: r.pick(['High risk', 'Not high risk']),
  }));
  const tag = h.plain ? 'td' : 'th';
  const row = (e) => `<tr><${tag} scope="row">${e.name}</${tag}><td>${e.key}</td><td>${e.undertaker}</td>
    <td>${e.risk}</td></tr>`;
  const bodies = [
    [0, 9],
    [9, 31],
    [31, 32],
    [32, 64],
  ].map(([a, b]) => `<tbody>${all.slice(a, b).map(row).join('')}</tbody>`);
  return {
    look: { name: 'Reservoir Safety Unit', nav: ['Owners', 'Engineers'], footer: ['Accessibility'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Large raised reservoirs</h1><table><caption>Public register</caption><thead><tr><td></td>
        <th scope="col">Number</th><th scope="col">Undertaker</th><th scope="col">Designation</th></tr></thead>
        ${bodies.join('')}</table>`,
    },
  };
};

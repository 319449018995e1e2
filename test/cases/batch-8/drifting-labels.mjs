// Profiles are typed by hand, so their lines come in any order and a label may have a colon or not, or be in capitals.
// With details asked for, each kind of value should be in one column.
export default (h) => {
  const r = h.random(8017);
  const all = h.times(45, () => ({
    key: `WP-${r.serial()}`,
    name: `${r.pick(['Ivo', 'Lena', 'Omar'])} ${r.place()}`,
    born: r.place(),
    work: r.pick(['Accountant', 'Site agent', 'Broker']),
    charge: r.pick(['Bribery', 'False accounting', 'Fraud']),
    style: h.plain ? 0 : r.int(0, 2),
  }));
  const labels = [
    ['born', 'Place of birth'],
    ['work', 'Occupation'],
    ['charge', 'Charge'],
  ];
  const styles = [
    (label) => `<strong>${label}:</strong> `,
    (label) => `<strong>${label}</strong>: `,
    (label) => `<b>${label.toUpperCase()} :</b>&nbsp;`,
  ];
  const profile = (e) =>
    `<h1>${e.name}</h1><div class="body">${h
      .times(3, (i) => labels[(i + e.style) % 3])
      .map(([name, label]) => `<p>${styles[e.style](label)}${e[name]}</p>`)
      .join('')}</div>`;
  return {
    look: { name: 'Integrity Commission', nav: ['Report', 'Press'], footer: ['Notices'] },
    args: ['--details'],
    records: all.map(({ key, name, born, work, charge }) => ({ key, values: { name, born, work, charge } })),
    routes: {
      '/': () =>
        `<h1>Wanted persons</h1><div class="thumbs">${all.map((e) => `<a href="/wanted/${e.key}"><figure><img src="/img/${e.key}.jpg" alt=""><figcaption><b>${e.name}</b><br>${e.key}</figcaption></figure></a>`).join('')}</div>`,
      ...Object.fromEntries(all.map((e) => [`/wanted/${e.key}`, () => profile(e)])),
    },
  };
};

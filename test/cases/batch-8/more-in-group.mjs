// Notices are grouped by department, and each group shows its newest five. Where there are more, a "See all" link
// under the group leads to them. Every notice should be one row.
export default (h) => {
  const r = h.random(8015);
  const sizes = { Agriculture: 18, Culture: 4, Finance: 31, Health: 12, Justice: 5, Transport: 22 };
  const departments = Object.keys(sizes);
  const all = departments.flatMap((department) =>
    h.times(sizes[department], () => ({
      key: `GN ${r.serial()}`,
      department,
      title: `${r.place()} ${r.pick(['Order', 'Regulations', 'Appointment'])}`,
    })),
  );
  const group = (name, most) => `<section><h2>${name}</h2><ul>${all
    .filter((e) => e.department === name)
    .slice(0, most)
    .map((e) => `<li>${h.link(e.key, e.title)} <span class="no">${e.key}</span></li>`)
    .join('')}</ul>
    ${sizes[name] > most ? `<a class="more" href="/department?name=${name}">See all ${sizes[name]}</a>` : ''}</section>`;
  return {
    look: { name: 'Government Gazette', nav: ['About', 'Subscribe'], footer: ['Copyright'] },
    records: all.map(({ key, title }) => ({ key, values: { title } })),
    routes: {
      '/': () =>
        `<h1>Notices by department</h1>${departments.map((name) => group(name, h.plain ? all.length : 5)).join('')}`,
      '/department': (q) =>
        departments.includes(q.name) ? `<h1>Notices</h1>${group(q.name, all.length)}` : { status: 404 },
    },
  };
};
